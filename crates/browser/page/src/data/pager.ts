// Finds how each list goes on: a next link, a page number, or a button that loads more.
import { attribute } from "../dom";
import { idOf } from "../registry";
import { tidy } from "../text";
import { isRich } from "./cards";
import { iconWords, lineOf, spokenName } from "./cells";
import type { Paging } from "./shape";
import type { Found } from "./tables";
import { above, classOf, copy, find, isButton, isPager, type Part, roleOf, within, wrappers } from "./tree";

const NEXT =
  /^((go to )?(the )?next( page| results| \d+( \w+)?)?|older( \w+)?|weiter|nächste( seite)?|(page )?suivante?|(página )?siguiente|próxim[ao]( página)?|seguinte|successiv[ao]|avanti|volgende|далее|вперёд|следующая( страница)?|次へ?|次のページへ?|次の\d+件|下一?[页頁]|다음( 페이지)?)$/;
const PREVIOUS =
  /^((go to )?(the )?(prev(ious)?|first)( page| results| \d+( \w+)?)?|newer( \w+)?|zurück|vorherige( seite)?|(page )?précédente?|(página )?anterior|precedente|vorige|назад|предыдущая( страница)?|前へ?|前のページへ?|上一?[页頁]|이전( 페이지)?)$/;
const MORE =
  /^((load|show|view|see) (\d+ )?(more|older)( \w+)?|more( results| items| posts| stories)|mehr (laden|anzeigen)|weitere( \w+)? (laden|anzeigen)|(voir|afficher|charger) plus|(cargar|ver|mostrar|carregar) (más|mais)|(carica|mostra) altr[io]|(показать|загрузить) ещё|もっと見る|さらに(表示|読み込む)|(加载|查看|显示|載入)更多|더 ?보기)$/;
const CURRENT_CLASS = /active|current|selected|this-page/i;
const RANGE = /(\d[\d,.]*)\s*(?:[-–—~]|\.\.|to|bis|à|a)\s*(\d[\d,.]*)\s*(?:of|out of|\/|von|sur|de|di|из)\s*(\d(?:[\d,.]*\d)?)(?![\d+])/i;
const PAGE_OF = /\b(?:page|seite|página|pagina)\s*(\d+)\s*(?:of|\/|von|sur|de|di)\s*(\d+)/i;

type Way = "next" | "previous" | "more" | "number";

interface Control {
  part: Part;
  way: Way;
  label: string;
  /** Lower is surer: `»` may mean the next page or the last. */
  rank: number;
  disabled: boolean;
}

const inPager = (part: Part): boolean => nearby(part, 5).some(isPager);

function nearby(part: Part, levels: number): Part[] {
  return part.parent && levels > 0 ? [part, ...nearby(part.parent, levels - 1)] : [part];
}

/** The part, with the wrappers that hold nothing else. */
const withWrappers = (part: Part): Part[] => nearby(part, 2).filter((outer) => outer.length === part.length && (outer === part || part.length > 0 || outer.tag === "li"));

function isControl(part: Part): boolean {
  if (part.tag === "a" || isButton(part) || roleOf(part) === "link") return true;
  if (part.tag === "input") return /^(submit|button)$/.test(attribute(part.element, "type"));
  const pointsAt = (one: Part | undefined): boolean => one !== undefined && getComputedStyle(one.element).cursor === "pointer";
  return part.length < 30 && /^(li|span|div)$/.test(part.tag) && inPager(part) && pointsAt(part) && !pointsAt(part.parent) && !find(part, (inner) => inner.tag === "a" || inner.tag === "button");
}

function wayOf(part: Part, label: string): [Way, number] | undefined {
  const rel = attribute(part.element, "rel");
  const names = [label, attribute(part.element, "aria-label"), attribute(part.element, "title")];
  const words = names.map((name) => tidy(name.toLowerCase().replace(/\(.*\)|[^\p{L}\p{N}\s]/gu, " ")));
  if (/^\d{1,6}$/.test(label)) return ["number", 0];
  if (/\bnext\b/.test(rel) || words.some((name) => NEXT.test(name))) return ["next", inPager(part) || rel ? 0 : 1];
  if (/\bprev/.test(rel) || words.some((name) => PREVIOUS.test(name))) return ["previous", 0];
  if (words.some((name) => MORE.test(name))) return ["more", 5];
  if (/^[›>→❯⟩▶]$/.test(label)) return ["next", 3];
  if (/^[‹<←❮⟨◀«]$/.test(label)) return ["previous", 3];
  if (/^(»|>>)$/.test(label)) return ["next", 4];
  if (words.some((name) => /\p{L}/u.test(name))) return undefined;
  const code = [...withWrappers(part).map(classOf), attribute(part.element, "id"), ...[...within(part)].slice(1).map(iconWords)].join(" ");
  if (/last|double|skip/i.test(code)) return undefined;
  if (/next/i.test(code) || (inPager(part) && /right|forward/i.test(code))) return ["next", 2];
  return /prev/i.test(code) || (inPager(part) && /left|back/i.test(code)) ? ["previous", 2] : undefined;
}

function controlOf(part: Part): Control | undefined {
  if (part.length > 40 || !isControl(part)) return undefined;
  const label = lineOf(part) || attribute(part.element, "value") || spokenName(part);
  const [way, rank = 0] = wayOf(part, label) ?? [];
  const isOff = (one: Part): boolean =>
    one.element.matches(":disabled,[aria-disabled=true],[disabled]") || /(^|[\s_-])disabled($|\s)/i.test(classOf(one));
  return way && { part, way, label, rank, disabled: withWrappers(part).some(isOff) };
}

/** The page numbers around a numbered control, and which of them is the current one. */
function numbersAround(control: Control, controls: Control[]): { current?: number; highest: number } | undefined {
  const outermost = withWrappers(control.part).at(-1)?.parent;
  const row = above(outermost, (part) => part.length > control.part.length);
  if (!row || row.length > 400) return undefined;
  const numbers = [...within(row)].filter((part) => part.length && part.length < 7 && part.parent?.length !== part.length && /^\d+$/.test(lineOf(part)));
  const values = numbers.map((part) => Number(lineOf(part)));
  const isLink = (part: Part): boolean => controls.some((other) => !other.disabled && wrappers(part).includes(other.part));
  const isMarked = (part: Part): boolean =>
    wrappers(part).some((inner) => !/^(false|)$/.test(attribute(inner.element, "aria-current")) || CURRENT_CLASS.test(classOf(inner)));
  const unlinked = numbers.filter((part) => !isLink(part));
  const marked = numbers.find(isMarked) ?? (unlinked.length === 1 ? unlinked[0] : undefined);
  const bare = row.children.flatMap((child) => (typeof child === "string" && /^[\s|[\]]*\d+[\s|[\]]*$/.test(child) ? Number(child.replace(/\D/g, "")) : []));
  const current = marked ? Number(lineOf(marked)) : bare[0];
  const all = new Set([...values, ...bare]);
  const counts = [...all].some((value) => all.has(value + 1)) && values.every((value, at) => value > (values[at - 1] ?? 0));
  return counts && (inPager(row) || all.has(1)) ? { current, highest: Math.max(...all) } : undefined;
}

function pagingOf(list: Found, own: Control[]): Paging {
  const paging: Paging = { total: list.total };
  const goes = ({ part, label, way }: Control): Paging => ({ ...paging, next: idOf(part.element), nextLabel: label, appends: way === "more" });
  const numbered = own.filter(({ way }) => way === "number").flatMap((control) => ({ control, around: numbersAround(control, own) }));
  const { current, highest = 0 } = numbered.find(({ around }) => around)?.around ?? {};
  paging.earlier = current ? current > 1 : own.some(({ way, disabled, part }) => way === "previous" && !disabled && (part.tag !== "a" || /^[^#]/.test(attribute(part.element, "href"))));
  if (current === highest) return { ...paging, last: true };
  const following = numbered.find(({ control, around }) => around?.current && Number(control.label) === around.current + 1)?.control;
  const [next] = own.filter(({ way }) => way === "next" || way === "more").sort((a, b) => a.rank - b.rank);
  if (following && (!next || next.rank > 0)) return goes(following);
  if (next) return next.disabled && next.way === "next" ? { ...paging, last: true } : next.disabled ? paging : goes(next);
  return { ...paging, later: highest > (current ?? 1) };
}

/** What the text near a list says of its length: "21–40 of 57", "Page 2 of 3". */
function stated(list: Found, paging: Paging, text: string): Paging {
  const [from = 0, to = 0, total] = RANGE.exec(text)?.slice(1).map((digits) => Number(digits.replace(/\D/g, ""))) ?? [];
  if (total && to - from + 1 === list.rows.length) return { ...paging, total, earlier: from > 1, last: to >= total };
  const [page, pages] = PAGE_OF.exec(text)?.slice(1).map(Number) ?? [];
  return page && pages ? { ...paging, earlier: page > 1, last: page >= pages, later: page < pages } : paging;
}

const weightOf = ({ columns, holder, aside }: Found): number =>
  columns.reduce((sum, { texts }) => sum + texts.slice(0, 50).join("").length, 1) * (aside || holder.aside ? 0.01 : 1);

/** A table may keep its pager in its foot, or in a last row with one cell across it. */
function feetOf({ holder }: Found): Part[] {
  const feet = holder.taken ? holder.element.querySelectorAll(":scope > tfoot,:scope > tbody > tr:last-child > [colspan]:only-child") : [];
  return [...feet].flatMap((foot) => copy(foot, holder) ?? []);
}

/** Gives each control, and each remark on a list's length, to the largest list in the smallest box that has one. */
export function findPaging(root: Part, lists: Found[]): Map<Found, Paging> {
  const rich = lists.filter((list) => isRich(list) && !list.aside && !list.holder.aside && !inPager(list.holder));
  const owners = rich.length ? rich : lists.filter((list) => !inPager(list.holder));
  const largest = new Map<Part, Found>();
  for (const list of owners.map((one) => ({ one, weight: weightOf(one) })).sort((a, b) => a.weight - b.weight)) {
    for (let part: Part | undefined = list.one.holder; part; part = part.parent) largest.set(part, list.one);
  }
  const items = new Set(owners.flatMap((list) => (list.rows.length > 2 && isRich(list) ? (list.items ?? []) : [])));
  const ownerOf = (part: Part): Found | undefined => {
    const box = above(part, (outer) => largest.has(outer) || items.has(outer));
    return box && !items.has(box) ? largest.get(box) : undefined;
  };

  const controls = new Map<Found | undefined, Control[]>();
  const remarks = new Map<Found | undefined, string>();
  for (const part of [root, ...owners.flatMap(feetOf)].flatMap((whole) => [...within(whole)])) {
    const control = controlOf(part);
    if (control) controls.set(ownerOf(part), [...(controls.get(ownerOf(part)) ?? []).slice(-200), control]);
    else if (part.length > 4 && part.length < 80 && (part.block || (part.parent?.length ?? 0) >= 80)) {
      const text = lineOf(part);
      if (RANGE.test(text) || PAGE_OF.test(text)) remarks.set(ownerOf(part), text);
    }
  }
  return new Map(lists.map((list) => [list, stated(list, pagingOf(list, controls.get(list) ?? []), remarks.get(list) ?? "")]));
}
