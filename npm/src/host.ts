// What differs between ordinary Node and Codex's cua_repl, which has no `process`.
import { homedir, tmpdir } from "node:os";
import { isAbsolute, join, resolve } from "node:path";

type Environment = Record<string, string | undefined>;

interface NodeRepl {
  write(text: string): void;
  cwd: string;
  homeDir: string | null;
  tmpDir: string;
  env?: Environment;
}

export const repl = (globalThis as { nodeRepl?: NodeRepl }).nodeRepl;
export const isNode = typeof process === "object" && !repl;
export const environment: Environment = (isNode ? process.env : repl?.env) ?? {};

const homeFolder = () => repl?.homeDir ?? homedir();

/** Where traces and used approvals go: the command line's folder, or in Codex one that its sandbox can write. */
export function stateFolder() {
  if (!isNode) return join(repl?.tmpDir ?? tmpdir(), "jev-cu");
  const { XDG_STATE_HOME = "", LOCALAPPDATA } = environment;
  const usual = join(homeFolder(), process.platform === "darwin" ? "Library/Application Support" : ".local/state");
  return join(isAbsolute(XDG_STATE_HOME) ? XDG_STATE_HOME : (LOCALAPPDATA ?? usual), "jev-cu");
}

/** An absolute path. `~/` stands for the home folder. */
export function locate(path: string) {
  return /^~[\\/]/.test(path) ? resolve(homeFolder(), path.slice(2)) : resolve(repl?.cwd ?? ".", path);
}

export const codeOf = (error: unknown) => (error as { code?: string } | undefined)?.code;
