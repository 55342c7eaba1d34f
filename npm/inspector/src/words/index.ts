import { preferences } from "../preferences.js";
import { en } from "./en.js";
import { ja } from "./ja.js";

/** The UI's own words, in the person's language. The root component renders again when that changes. */
export const words = () => ({ en, ja })[preferences.value.language];
