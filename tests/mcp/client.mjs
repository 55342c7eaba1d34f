// Starts `jev-cu mcp` under the official client.
import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { Client } from "@modelcontextprotocol/client";
import { StdioClientTransport } from "@modelcontextprotocol/client/stdio";
import { binary, isolated, scratch } from "../support/cli.mjs";

const CALL_LIMIT_MS = 60_000;

/** With `person`, the client offers elicitation and passes each form to that function. */
export async function connect(flags = [], { env, person, protocol } = {}) {
  const home = scratch();
  const client = new Client(
    { name: "test", version: "1" },
    { capabilities: person ? { elicitation: {} } : {}, versionNegotiation: { mode: protocol ? { pin: protocol } : "legacy" } },
  );
  if (person) client.setRequestHandler("elicitation/create", (request) => person(request.params));
  const transport = new StdioClientTransport({ command: binary, args: ["mcp", ...flags], cwd: home, env: isolated(home, env) });
  await client.connect(transport);
  // Once it has the list, the client checks every result against its tool's schema.
  const { tools } = await client.listTools();
  const call = async (name, args = {}, options = {}) => {
    const result = await client.callTool({ name, arguments: args }, { timeout: CALL_LIMIT_MS, ...options });
    assert.equal(result.isError, result.structuredContent.status === "error");
    return result.structuredContent;
  };
  return { call, client, tools, pid: transport.pid, close: () => client.close() };
}

/** The number of the first listed element whose line, after the number, matches. */
export function indexOf(result, pattern) {
  const line = result.elements?.find((element) => pattern.test(element.replace(/^\d+ /, "")));
  assert.ok(line, `no element matches ${pattern} in ${JSON.stringify(result, null, 1)}`);
  return Number.parseInt(line, 10);
}

/** Waits for `check` to give something truthy, and returns that. */
export async function until(what, check) {
  for (const deadline = Date.now() + CALL_LIMIT_MS; Date.now() < deadline; await sleep(100)) {
    const value = await check();
    if (value) return value;
  }
  throw new Error(`gave up waiting until ${what}`);
}
