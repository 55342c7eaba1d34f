import type { Status, Verdict } from "../../../src/generated.js";
import type { IconName } from "./icon.js";

/** Each is a class that sets `--tone`. */
export type Tone = "good" | "held" | "bad" | "busy" | "calm";

export const TONES: Record<Status | Verdict, Tone> = {
  proceed: "good",
  done: "good",
  confirm: "held",
  escalate: "held",
  max_steps: "held",
  dry_run: "calm",
  stop: "calm",
  error: "bad",
};

export const iconOf = (status: Status): IconName => (status === "done" ? "check" : status === "stop" ? "stop" : "alert");
