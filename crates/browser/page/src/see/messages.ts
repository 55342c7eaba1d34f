// The alerts, toasts, status lines and field errors that the page shows.
import { attribute, closest, contains, is, parentOf, referenced } from "../dom";
import { areaOf, height, isSolid } from "../geometry";
import type { Seen } from "../registry";
import { MASK, type Message } from "../screen";
import { clip, codeWords, textOf, tidy } from "../text";
import { BUTTON_SELECTOR, controlRole, FIELD_SELECTOR, FIELDS, isEditor } from "./roles";
import type { Box, Tree } from "./walk";

type Kind = Message["kind"];

const MAX_MESSAGES = 20;
const MAX_TEXT = 300;
/** A taller element is a part of the page, whatever it is called. */
const MAX_HEIGHT = 400;
const MAX_FIELD_WRAPPER = 220;

const KINDS: [Kind, RegExp][] = [
  ["error", /\b(errors?(note|list|box|msg|message)?|danger|negative|invalid|fail(ed|ure)?|critical|destructive|red|rose)\b/],
  ["warning", /\b(warn(ing)?(box)?|caution)\b/],
  ["success", /\b(success(ful|box)?|positive|green|emerald)\b/],
  ["empty", /\b(no (results?|data|records|matches|rows|options)|empty (state|placeholder|results?)|blankslate|tables empty)\b/],
];
/** A quick test that spares most elements the slower ones. */
const HINT =
  /alert|toast|snack|flash|noti[cf]|messag|msg|banner|callout|feedback|error|danger|invalid|warn|success|empty|blankslate|no-?(res|dat|rec|mat|row|opt)|text-(red|rose|destr)/i;
/** These are messages whatever their kind. */
const ALWAYS = /\b(alert|toast|snackbar|flash|messagelist)\b/;
/** These are messages once they have a kind. Without one, they may be a chat's or an inbox's. */
const WITH_KIND = /\b(messages?|msg|notice|notification|banner|callout|feedback|validation|help|helper)\b/;
const BY_KIND_ALONE = /\b(errors?(note|list|box|msg|message)?|(success|warning)box)\b|(^| )(success|warning)$/;
const NEVER = /\b(badge|btn|button|chip|tag|pill|icon|count(er)?|progress)\b/;
const LIVE = "[role=alert],[role=status],[aria-live=polite],[aria-live=assertive],[data-sonner-toast]";
/** What is worth finding in the parts of the page that the walk only skimmed. */
const FAR = "[role=alert],.error,.errorlist,.errornote,.invalid-feedback,.alert-danger,.field-error,.error-message";
const NOT_PROSE = "html,body,main,form,label,legend,a,option,pre *,code,code *,table,tr,svg,svg *,dialog,[role*=dialog]";

const NO_RESULTS = new RegExp(
  [
    "^(sorry,? )?(there (are|were|is) )?no (\\S+ ){0,3}(results?|match(es|ed|ing)?|found)\\b",
    "^no (data|records|rows|entries|items|options)( available| to (show|display))?( in table)?\\.?$",
    "^0 (results?|records?|rows?|matches|items found)\\b",
    "^nothing (was )?(found|matche[sd])|(did not|didn.t) match any|(could not|couldn.t) find any",
    "^keine (\\S+ )?(ergebnisse|treffer|gefunden)|^aucun (résultat|élément)|^(sin resultados|no se encontr|no hay resultados)",
    "^nessun risultato|^nenhum resultado|^geen resultaten|ничего не найдено|見つかりません|没有找到|暂无数据|결과가 없",
  ].join("|"),
  "i",
);

/** The classes and data that say how an element is styled, without those for a state such as `hover:`. */
function styleWords(element: Element): string {
  const classes = [...element.classList].filter((name) => !name.includes(":"));
  const data = ["data-type", "data-variant", "data-status", "data-severity", "variant"].map((name) =>
    attribute(element, name),
  );
  return codeWords(tidy([...classes, ...data].join(" ")));
}

function kindIn(words: string): Kind | undefined {
  const kindOfWords = (some: string): Kind | undefined => KINDS.find(([, pattern]) => pattern.test(some))?.[0];
  // In `notice-success form-error`, the word joined to the message's own class is the one that styles it.
  const joined = words.match(/(?<=\b(alert|notice|toast|flash|message) )\w+/g) ?? [];
  return kindOfWords(joined.join(" ")) ?? kindOfWords(words);
}

function kindByColour(element: Element): Kind | undefined {
  const { color, backgroundColor } = getComputedStyle(element);
  for (const colour of [backgroundColor, color].filter((text) => text.startsWith("rgb"))) {
    const [red = 0, green = 0, blue = 0, alpha = 1] = colour.match(/[\d.]+/g)?.map(Number) ?? [];
    if (alpha && red > 120 && red > 2 * green && red > 1.6 * blue) return "error";
    if (alpha && green > 90 && green > 1.4 * red && green > 1.2 * blue) return "success";
  }
  return undefined;
}

/** An icon inside a toast, or the wrapper around it, often carries its kind. */
function kindOf(element: Element, text: string): Kind {
  const parent = parentOf(element);
  const inner = [...element.querySelectorAll(`:not(${BUTTON_SELECTOR},a)`)].slice(0, 8);
  const near = [element, ...inner, ...(parent?.childElementCount === 1 ? [parent] : [])];
  const said = near.map((other) => kindIn(styleWords(other))).find(Boolean);
  if (NO_RESULTS.test(text) && said !== "error") return "empty";
  return said ?? kindByColour(element) ?? "info";
}

/** The one field in the small wrapper that holds the element. */
function fieldBeside(element: Element): Element | undefined {
  let around = parentOf(element);
  for (let level = 0; around && level < 3 && !is(around, "form,body"); around = parentOf(around), level++) {
    const fields = around.querySelectorAll(FIELD_SELECTOR);
    if (fields.length) return fields.length === 1 && height(areaOf(around)) < MAX_FIELD_WRAPPER ? fields[0] : undefined;
  }
  return undefined;
}

function isMessage(element: Element): boolean {
  const live = is(element, LIVE);
  if (!live && !HINT.test(attribute(element, "class"))) return false;
  if (is(element, NOT_PROSE) || controlRole(element) || element.querySelector(`${FIELD_SELECTOR},table`)) return false;
  if (live) return true;
  const words = styleWords(element);
  const kind = kindIn(words);
  if (NEVER.test(words) || closest(element, isEditor)) return false;
  if (ALWAYS.test(words) || kind === "empty") return true;
  // A heading in red names a part of the page, such as a danger zone.
  if (!kind || (is(element, "h1,h2,h3,h4,h5,h6") && !WITH_KIND.test(words) && /\bheader\b/.test(words))) return false;
  if (WITH_KIND.test(words)) return true;
  // A cell that says "Failed" is a record's value, and red text is a message only beside a field.
  const besideField = kind === "error" && fieldBeside(element) !== undefined;
  const isPanel = element.querySelectorAll(BUTTON_SELECTOR).length > 2;
  return besideField || (BY_KIND_ALONE.test(words) && !isPanel && !element.closest("td,[role=row]"));
}

function isShown({ reachable, faded, style, area }: Box): boolean {
  return reachable && !faded && style.clip === "auto" && style.clipPath === "none" && height(area) <= MAX_HEIGHT;
}

function markedMessages(tree: Tree): Element[] {
  const found = tree.boxes.filter((box) => box.reachable && isMessage(box.element) && isShown(box));
  const far = tree.skimmed.size ? [...document.querySelectorAll(FAR)].slice(0, 200) : [];
  const shownFar = far.filter(
    (element) =>
      closest(element, (around) => tree.skimmed.has(around)) &&
      isMessage(element) &&
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      isSolid(areaOf(element)),
  );
  const all = [...found.map(({ element }) => element), ...shownFar].slice(0, 200);
  // A stack of toasts has no kind of its own, and is read toast by toast.
  const holders = all.filter(
    (outer) =>
      !kindIn(styleWords(outer)) &&
      all.some((inner) => inner !== outer && contains(outer, inner) && kindIn(styleWords(inner))),
  );
  const single = all.filter((element) => !holders.includes(element));
  return single.filter((inner) => !single.some((outer) => outer !== inner && contains(outer, inner)));
}

const proseIn = (element: Element): string =>
  textOf(element, MAX_TEXT, (inner) => is(inner, BUTTON_SELECTOR) || isEditor(inner));

const aboutField = (label: string | undefined, text: string): string =>
  label && !text.includes(label) ? clip(`${label.replace(/[\s:：*]+$/, "")}: ${text}`, MAX_TEXT) : text;

/** What the page or the browser says is wrong with a field. `told` has the messages that are known already. */
function fieldError({ element, described }: Seen, told: Element[]): string {
  const field = element as HTMLInputElement;
  if (is(element, ":user-invalid") && !field.form?.noValidate)
    // The browser's own words may quote the value.
    return described.value === MASK ? "The value is not valid." : field.validationMessage;
  const notes = ["aria-errormessage", "aria-describedby"].flatMap((name) => referenced(element, name));
  if (notes.some((note) => told.some((known) => contains(known, note) || contains(note, known)))) return "";
  const note = notes.find((other) => other.checkVisibility() && (notes.length === 1 || kindByColour(other) === "error"));
  return note ? proseIn(note) : "";
}

export function findMessages(tree: Tree, lines: string[], seen: Seen[]): Message[] {
  const marked = markedMessages(tree);
  const messages: Message[] = marked.map((element) => {
    const text = proseIn(element);
    const kind = kindOf(element, text);
    const field = kind === "error" && /\p{L}/u.test(text) ? fieldBeside(element) : undefined;
    return { kind, text: aboutField(field && seen.find((entry) => entry.element === field)?.described.label, text) };
  });
  for (const entry of seen) {
    const { states, role, label } = entry.described;
    const text = states.invalid && FIELDS.has(role) ? fieldError(entry, marked) : "";
    if (text) messages.push({ kind: "error", text: aboutField(label, text) });
  }
  for (const text of lines.flatMap((line) => line.split("\t"))) {
    if (text.length < 120 && NO_RESULTS.test(text) && !messages.some((known) => known.text.includes(text)))
      messages.push({ kind: "empty", text });
  }
  const distinct = new Map(messages.filter(({ text }) => /\p{L}/u.test(text)).map((message) => [message.text, message]));
  return [...distinct.values()].slice(0, MAX_MESSAGES);
}
