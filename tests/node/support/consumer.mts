// Must compile under `strict` against the installed package, with no other types.
import { type Outcome, createCuaDriver, evaluatePolicy, extract, parseAX, runTask, selectCandidates, streamTask } from "jev-cu";

declare const cua: { getApp(name: string | { windowId: string | number }): Promise<unknown> };

const outcome: Outcome = await runTask({
  driver: createCuaDriver(cua),
  appName: "Calendar",
  goal: "show today",
  policy: { allow: ["send"], thresholds: { minConfidence: 0.7 } },
  resources: (step, decision) => ({ text: `${step} ${decision?.targetLabel}` }),
  onConfirm: ({ gate, planned }) => gate.class === "send" && planned.summary.length > 0,
  decide: ({ candidates }) => ({ action: "click_element", targetIndex: candidates[0]?.index, confidence: 1, risk: 0, done: 0 }),
});
await runTask({ resume: outcome.resume, approve: outcome.gate?.id });

for await (const state of streamTask({ url: "https://example.org", goal: "look" })) {
  console.log(state.status === "running" ? state.screen.elements.length : state.verified);
}
const [best] = selectCandidates(parseAX(""), "goal");
evaluatePolicy({ app: "Calendar", decision: { targetLabel: best?.label } });

// @ts-expect-error: a class that does not exist
await runTask({ policy: { allow: ["everything"] } });
// @ts-expect-error: a status that does not exist
console.log(outcome.status === "finished");

const byKind = await extract({ url: "https://example.org", fields: { title: "text", price: "number" } });
const asWritten = await extract({ url: "https://example.org", fields: ["title", "sold:flag"] });
const values: [number | null | undefined, boolean | null | undefined] = [byKind.data[0]?.price, asWritten.data[0]?.sold];
// @ts-expect-error: a field that was not asked for
console.log(values, byKind.data[0]?.weight);
