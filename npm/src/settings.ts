// Keys and addresses, from a key file, the environment and .env files.
import { readFileSync, statSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { callCore } from "./core.js";
import { codeOf, environment, locate, repl } from "./host.js";
import { core } from "./loaded.js";

const IS_SETTING = /^(TYPESAFE_|OPENROUTER_|TEXT_MODEL|CHROME_PATH$)/;

/** Windows PowerShell saves text as UTF-16. */
function readText(path: string) {
  const bytes = readFileSync(path);
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

const settingsIn = (text: string, file: string) => callCore<Record<string, string>>(core, "parseEnv", { text, file });

function fromKeyFile(keyFile: string) {
  let text;
  try {
    text = readText(locate(keyFile));
  } catch (error) {
    // The name is left out: people pass the key itself here by mistake.
    throw new Error(`The keyFile cannot be read (${codeOf(error)}). Give the path of a file that holds the key.`);
  }
  const settings = settingsIn(text, "the keyFile");
  if (Object.entries(settings).some(([name, value]) => IS_SETTING.test(name) && value)) return settings;
  const key = /^(["']?)([\w.~+/-]+=*)\1$/.exec(text.trim())?.[2];
  if (key && !IS_SETTING.test(key)) return { TYPESAFE_API_KEY: key };
  throw new Error("The keyFile holds no key. Put the key alone in it, or a line TYPESAFE_API_KEY=….");
}

function fromOptionalFile(path: string) {
  let text;
  try {
    // A Python environment is often a folder named .env.
    text = statSync(path, { throwIfNoEntry: false })?.isFile() ? readText(path) : "";
  } catch (error) {
    // Codex's sandbox may keep a project's files from the REPL, which should not stop a run that needs none.
    if (repl) return {};
    throw new Error(`${path} cannot be read (${codeOf(error)}). Mend its permissions, or move it away.`);
  }
  return text ? settingsIn(text, path) : {};
}

/** The first source that has a value wins. The last is the package's own folder, which the skill imports from. */
export function readSettings(keyFile?: string) {
  const files = [locate(".env.local"), locate(".env"), fileURLToPath(new URL("../.env.local", import.meta.url).href)];
  const sources = [keyFile ? fromKeyFile(keyFile) : {}, environment, ...files.map(fromOptionalFile)];
  const settings: Record<string, string> = {};
  for (const [name, value] of sources.flatMap((source) => Object.entries<string | undefined>(source))) {
    if (IS_SETTING.test(name) && value?.trim()) settings[name] ??= value.trim();
  }
  return settings;
}
