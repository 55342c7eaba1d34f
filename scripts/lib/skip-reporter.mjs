// A reporter for Node's test runner. It fails the run if a test was skipped, since CI installs all that they need.

/** @param {AsyncIterable<import("node:test/reporters").TestEvent>} events */
export default async function* failOnSkips(events) {
  for await (const event of events) {
    if (event.type !== "test:pass" || !event.data.skip) continue;
    process.exitCode = 1;
    yield `✖ CI may skip no test, but skipped "${event.data.name}" (${event.data.skip}). Install what it needs in .ci/run.\n`;
  }
}
