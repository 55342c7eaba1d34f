// How the reader, in its isolated world, talks to the hook in the page's own world. Worlds share only DOM objects,
// so messages are events on `performance`: document.open() keeps its listeners, and it retargets no shadow node.
// The page could forge an answer. That would change what is offered or how long we wait, never what is checked.

export const Message = {
  /** Reader to hook, cancelled if a hook is there: an action begins, and older timers are no longer of interest. */
  begin: "jev-cu:begin",
  /** Reader to hook: what is the shortest delay among the timers that the action set off? */
  timers: "jev-cu:timers",
  /** Reader to hook: what does `relatedTarget` listen for? `Listens` bits, a space, and a delegated selector a line. */
  listeners: "jev-cu:listeners",
  /** Reader to hook: what does the custom element `relatedTarget` say through `ElementInternals`? `name=value` lines. */
  internals: "jev-cu:internals",
  /** Reader to hook: what does the code editor `relatedTarget` hold? An equals sign, then the text. */
  editorText: "jev-cu:editor-text",
  /** Hook to reader, while a question is being dispatched. */
  answer: "jev-cu:answer",
  /** Hook to reader: one of those timers ran or was cleared. */
  timerEnded: "jev-cu:timer-ended",
} as const;

export const Listens = {
  press: 1,
  hover: 2,
  key: 4,
  drop: 8,
  wheel: 16,
  down: 32,
  move: 64,
  click: 128,
  doubleClick: 256,
  menu: 512,
} as const;

/** Starts a delegated selector that is for the right button. */
export const MENU_MARK = "!";
