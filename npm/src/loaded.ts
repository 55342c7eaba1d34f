import { type Engine, importEngine } from "./engine.js";

const loaded = await importEngine();

export const core = loaded.core;
/** The build of the core in use. `JEV_CU_ENGINE` forces one. */
export const engine: Engine = loaded.engine;
