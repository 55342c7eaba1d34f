// Tells the reader what widgets keep in the page's own world: a custom element's ARIA, and a code editor's text.
import { Message } from "../channel";
import { answer, on } from "./bus";

const PROPERTIES = {
  role: "role",
  label: "ariaLabel",
  checked: "ariaChecked",
  pressed: "ariaPressed",
  selected: "ariaSelected",
  current: "ariaCurrent",
  expanded: "ariaExpanded",
  disabled: "ariaDisabled",
  readonly: "ariaReadOnly",
  required: "ariaRequired",
  invalid: "ariaInvalid",
  haspopup: "ariaHasPopup",
  valuenow: "ariaValueNow",
  valuetext: "ariaValueText",
} as const;

interface Editor {
  getValue(): string;
}

/** Where CodeMirror 5 and 6 and Ace keep themselves. */
interface EditorElement extends Element {
  CodeMirror?: Editor;
  env?: { editor?: Editor };
  cmView?: { view: { state: { doc: object } } };
  cmTile?: { view: { state: { doc: object } } };
}

declare const monaco: { editor: { getEditors(): (Editor & { getDomNode(): Element | null })[] } } | undefined;

const { apply } = Reflect;

/** Answers a question about an element. The page's own errors must not come from us. */
function answerAbout(message: string, say: (target: EventTarget) => string | undefined): void {
  on(message, (event) => {
    const target = (event as FocusEvent).relatedTarget;
    try {
      answer((target && say(target)) ?? "");
    } catch {
      answer("");
    }
  });
}

function textIn(element: EditorElement): string | undefined {
  const editor =
    element.CodeMirror ??
    element.env?.editor ??
    (typeof monaco === "object" ? monaco.editor.getEditors().find((one) => one.getDomNode() === element) : undefined);
  const text = editor?.getValue() ?? (element.cmView ?? element.cmTile)?.view.state.doc.toString();
  return text === undefined ? undefined : `=${text}`;
}

export function reportWidgets(): void {
  const attached = new WeakMap<EventTarget, ElementInternals>();
  HTMLElement.prototype.attachInternals = new Proxy(HTMLElement.prototype.attachInternals, {
    apply(original, element, args) {
      const internals = apply(original, element, args);
      attached.set(element, internals);
      return internals;
    },
  });
  answerAbout(Message.internals, (target) => {
    const internals = attached.get(target);
    if (!internals) return undefined;
    let lines = "";
    for (const name in PROPERTIES) lines += `${name}=${internals[PROPERTIES[name as keyof typeof PROPERTIES]] ?? ""}\n`;
    return lines;
  });
  answerAbout(Message.editorText, (target) => textIn(target as EditorElement));
}
