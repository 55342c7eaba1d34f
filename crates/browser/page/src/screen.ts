// What the reader sends to the driver. These mirror crates/core/src/screen.rs; what is unset is left out.
import type { Area, Point, Rect } from "./geometry";

export type Ability = "click" | "right_click" | "type" | "select" | "hover" | "drag" | "drop" | "upload" | "scroll";

export interface Context {
  row: string;
  section: string;
  form: string;
  dialog: string;
  column: string;
}

export interface Scroll {
  up: boolean;
  down: boolean;
  offset: number;
}

export interface Described {
  index: number;
  role: string;
  label: string;
  value: string;
  states: Record<string, boolean | undefined>;
  context: Context;
  hints: Record<string, string>;
  abilities: Ability[];
  options?: { label: string; group: string; selected: boolean; disabled: boolean }[];
  form?: number;
  tableRow?: number;
  scroll?: Scroll;
  rect: Rect;
}

export interface Dialog {
  title: string;
  text: string;
  modal: boolean;
}

export interface Form {
  id: number;
  name: string;
  text: string;
  action: string;
  method: string;
  search: boolean;
}

/** A frame that the driver reads next, and where its content belongs. */
export interface Slot extends Point {
  id: number;
  src: string;
  scale: number;
  /** The part of the frame that is in view, in its own pixels. */
  view: Area;
  /** How many elements and lines of text come before it. */
  element: number;
  line: number;
  context: Context;
  form?: number;
  focused: boolean;
  fresh: boolean;
}

export interface Message {
  kind: "error" | "warning" | "success" | "empty" | "info";
  text: string;
}

export interface Reading {
  url: string;
  title: string;
  lines: string[];
  language: string;
  messages: Message[];
  edited: number[];
  elements: Described[];
  focus?: number;
  dialog?: Dialog;
  forms: Form[];
  scroll?: Scroll;
  busy: boolean;
  slots: Slot[];
  leftOut: string[];
  viewport: Rect;
}

export const MASK = "••••••";

/** JSON without empty strings, which the driver takes as the default anyway. Arrays keep their positions. */
export function encode(value: unknown): string {
  return JSON.stringify(value ?? null, function (this: unknown, _key, item: unknown) {
    if (typeof item !== "string") return item;
    return item || Array.isArray(this) ? item.toWellFormed() : undefined;
  });
}
