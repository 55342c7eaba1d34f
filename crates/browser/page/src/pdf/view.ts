// A PDF in the browser's own viewer, which no script can read: its text comes from the file, some pages at a time.
import type { Reading } from "../screen";
import { tidy } from "../text";

export interface Pdf {
  pages: number;
  /** Pages count from 1. */
  textOf(page: number): Promise<string>;
}

export type OpenPdf = (data: Uint8Array) => Promise<Pdf>;

const MAX_CHARS = 12_000;
const MAX_PAGES = 20;
const MAX_BYTES = 50_000_000;
const FETCH_CAP_MS = 15_000;

export const showsPdf = (): boolean => document.contentType === "application/pdf";

const library = (): OpenPdf | undefined => (globalThis as { jevCuOpenPdf?: OpenPdf }).jevCuOpenPdf;

export const needsPdfLibrary = (): boolean => showsPdf() && !library();

let opened: Promise<Pdf> | undefined;
/** The first page of each screen of text that was shown so far. The last is shown now. */
const starts = [1];
let nextStart: number | undefined;

async function fetchFile(): Promise<Blob> {
  const response = await fetch(location.href, { cache: "force-cache", signal: AbortSignal.timeout(FETCH_CAP_MS) });
  if (!response.ok || response.headers.get("content-type")?.includes("html")) throw new Error("not given again");
  return response.blob();
}

async function open(parse: OpenPdf): Promise<Pdf> {
  const blob = await fetchFile();
  if (blob.size > MAX_BYTES) throw new RangeError("too large");
  return parse(new Uint8Array(await blob.arrayBuffer()));
}

/** The viewer's own button is out of reach, so the page gets one. */
export function offerDownload(): void {
  if (!showsPdf() || document.querySelector("a[download]")) return;
  const link = Object.assign(document.createElement("a"), { href: location.href, download: "" });
  link.textContent = "Download PDF";
  link.style.cssText = "position:fixed;right:24px;bottom:16px;padding:6px 12px;background:#fff;font:14px sans-serif";
  document.documentElement.append(link);
}

function whyUnread(error: unknown): string {
  const { name } = error as Error;
  if (name === "PasswordException") return "it asks for a password";
  if (name === "RangeError") return `it is larger than ${MAX_BYTES / 1e6} MB`;
  return name === "InvalidPDFException" ? "the file is damaged" : "the file could not be fetched again";
}

/** What the PDF adds to a reading of its frame. */
export async function readPdf({ elements }: Reading): Promise<Partial<Reading>> {
  const parse = library();
  if (!parse) return { slots: [], leftOut: ["The PDF's text is not read by this build of jev-cu."] };
  try {
    const pdf = await (opened ??= open(parse));
    const first = starts.at(-1) ?? 1;
    const lines: string[] = [];
    let page = first;
    for (let chars = 0; page <= pdf.pages && page < first + MAX_PAGES; page++) {
      const text = await pdf.textOf(page);
      chars += text.length;
      if (chars > MAX_CHARS && page > first) break;
      lines.push(...text.slice(0, MAX_CHARS).split("\n").map(tidy).filter(Boolean));
    }
    nextStart = page <= pdf.pages ? page : undefined;
    const leftOut = [
      (first > 1 || nextStart) && `The text is that of pages ${first} to ${page - 1} of ${pdf.pages}; scrolling reaches the others.`,
      !lines.length && "These pages of the PDF hold pictures and no text.",
    ].filter((note) => typeof note === "string");
    const scroll = { up: first > 1, down: nextStart !== undefined, offset: first - 1 };
    // In a frame, an element stands for the document's scrolling.
    for (const element of elements) element.scroll &&= scroll;
    return { lines, leftOut, slots: [], scroll };
  } catch (error) {
    return { slots: [], leftOut: [`The PDF's text was not read: ${whyUnread(error)}.`] };
  }
}

export function turnPdf(forward: boolean): void {
  if (forward && nextStart) starts.push(nextStart);
  else if (!forward && starts.length > 1) starts.pop();
  nextStart = undefined;
}
