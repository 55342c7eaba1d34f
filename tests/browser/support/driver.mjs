// Drives the browser driver alone, through crates/native/examples/browse.rs: no decider and no gate.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const built = new URL(
  `../../../target/debug/examples/browse${process.platform === "win32" ? ".exe" : ""}`,
  import.meta.url,
);
const program = process.env.JEV_CU_BROWSE ?? fileURLToPath(built);

export const contextOf = (element) => Object.values(element.context ?? {}).join(" · ");

export const table = (screen) =>
  screen.elements
    .map(
      (e) =>
        `${e.index} ${e.role} "${e.label}" ${e.value ?? ""} [${e.abilities}] ${JSON.stringify(e.states ?? "")} ${contextOf(e)}`,
    )
    .join("\n");

export class Driver {
  screen;
  goal = "";

  constructor(options = {}, env = {}) {
    this.child = spawn(program, [JSON.stringify(options)], {
      stdio: ["pipe", "pipe", "inherit"],
      env: { ...process.env, ...env },
    });
    this.child.stdin.on("error", () => {});
    this.exited = once(this.child, "exit");
    this.lines = createInterface({ input: this.child.stdout })[Symbol.asyncIterator]();
  }

  async send(command) {
    this.child.stdin.write(`${JSON.stringify(command)}\n`);
    const answer = JSON.parse((await this.lines.next()).value ?? '{"error":"the driver ended"}');
    if (answer.error) throw new Error(answer.error);
    return answer;
  }

  async open(url, { goal = "", ...options } = {}) {
    this.goal = goal;
    await this.send({ do: "open", url, ...options });
    return this.look();
  }

  async look() {
    this.screen = await this.send({ do: "observe", goal: this.goal });
    return this.screen;
  }

  /** The elements of the last screen with this label (a string or a pattern), and these words in their context. */
  all(label, { within = "", can } = {}) {
    const named = (e) => (label instanceof RegExp ? label.test(e.label) : e.label === label);
    return this.screen.elements.filter(
      (e) => named(e) && contextOf(e).includes(within) && (!can || e.abilities.includes(can)),
    );
  }

  find(label, filter) {
    const found = this.all(label, filter);
    assert.equal(found.length, 1, `${found.length} of ${label} ${JSON.stringify(filter)} in\n${table(this.screen)}`);
    return found[0];
  }

  act(action) {
    return this.send({ do: "act", action });
  }

  /** Acts, expects that to work, and looks again. */
  async step(action) {
    const acted = await this.act(action);
    assert.equal(acted.result, "done", `${JSON.stringify(action)}: ${acted.reason}`);
    await this.look();
    return acted;
  }

  click(label, within) {
    return this.step({ kind: "click", target: this.find(label, { within, can: "click" }).index });
  }

  typing(label, value, secret = false) {
    return { kind: "type_text", target: this.find(label, { can: "type" }).index, text: { value, secret } };
  }

  type(label, value, secret) {
    return this.step(this.typing(label, value, secret));
  }

  select(label, choice) {
    const { index, options } = this.find(label, { can: "select" });
    return this.step({ kind: "select", target: index, option: options.findIndex((option) => option.label === choice) });
  }

  press(key) {
    return this.step({ kind: "press_key", key });
  }

  hover(label) {
    return this.step({ kind: "hover", target: this.find(label, { can: "hover" }).index });
  }

  drag(label, onto) {
    return this.step({
      kind: "drag",
      target: this.find(label, { can: "drag" }).index,
      drop: this.find(onto, { can: "drop" }).index,
    });
  }

  upload(label, path) {
    return this.step({ kind: "upload", target: this.find(label, { can: "upload" }).index, path });
  }

  scroll(direction, label) {
    return this.step({ kind: "scroll", direction, target: label ? this.find(label, { can: "scroll" }).index : null });
  }

  async close() {
    this.child.stdin.end();
    await this.exited;
  }
}
