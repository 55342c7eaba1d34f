// Stands in for loaded.ts in dist/index.cjs. Playwright's test runner, for one, turns `import` into `require`.
import { requireEngine } from "./engine.js";

export const { core, engine } = requireEngine();
