// Which fields and buttons are submitted together, with or without a <form> around them.
import { attribute, closest, is, parentOf } from "../dom";
import { height } from "../geometry";
import type { Form } from "../screen";
import { clip } from "../text";
import { formName, proseOf } from "./context";
import type { Control } from "./controls";
import { FIELDS } from "./roles";

const MARKED = "form,search,[role=form],[role=search]";
const BOUNDARIES =
  "body,main,nav,aside,dialog,[role=dialog],[role=alertdialog],[role=main],body > header,body > footer";

function markedForm(element: Element): Element | null {
  const owner = (element as HTMLInputElement).form;
  return owner instanceof HTMLFormElement ? owner : closest(element, (around) => is(around, MARKED));
}

function* ancestorsOf(element: Element): Generator<Element> {
  for (let around = parentOf(element); around; around = parentOf(around)) {
    yield around;
    if (is(around, BOUNDARIES)) return;
  }
}

/** A frame may hold the card fields that a button beside it submits. */
const isField = ({ role, box }: Control): boolean => FIELDS.has(role) || (role === "frame" && height(box.area) < 400);

/** Finds the form of each control. A loose field's form is the nearest ancestor that also holds a button. */
export function groupForms(controls: Control[]): Map<Element, Element> {
  const forms = new Map<Element, Element>();
  const loose: Control[] = [];
  for (const control of controls) {
    const form = markedForm(control.box.element);
    if (form) forms.set(control.box.element, form);
    else loose.push(control);
  }
  const fields = loose.filter(isField);
  if (!fields.length) return forms;
  const buttons = loose.filter(
    ({ role, abilities }) => role === "button" || (role === "item" && abilities.has("click")),
  );
  const captioned = buttons.filter(({ box }) => box.element.textContent?.trim() || box.element.localName === "input");
  const holders = (list: Control[]): Set<Element> => new Set(list.flatMap(({ box }) => [...ancestorsOf(box.element)]));
  const [withCaptioned, withAny] = [holders(captioned), holders(buttons)];
  const groups = new Set<Element | undefined>();
  for (const { box, role } of fields) {
    const around = [...ancestorsOf(box.element)];
    groups.add(
      around.find((e) => withCaptioned.has(e)) ??
        around.find((e) => withAny.has(e)) ??
        (role === "frame" ? undefined : around[0]),
    );
  }
  for (const { box } of [...fields, ...buttons]) {
    const group = [...ancestorsOf(box.element)].findLast((around) => groups.has(around));
    if (group) forms.set(box.element, group);
  }
  return forms;
}

export function describeForm(form: Element, id: number): Form {
  const action = attribute(form, "action");
  const method = attribute(form, "method").toLowerCase();
  return {
    id,
    name: formName(form),
    text: proseOf(form),
    action: action && URL.canParse(action, document.baseURI) ? clip(new URL(action, document.baseURI).href, 500) : "",
    method: method === "get" || method === "post" ? method : "",
    search: closest(form, (around) => is(around, "search,[role=search]")) !== null,
  };
}
