// Carries out the core's HTTP requests. Retries and error shapes are the core's business.
import { type Core, messageOf } from "./core.js";
import type { HttpRequest, HttpResponse } from "./generated.js";

export type Fetch = (url: string, init: RequestInit) => Promise<Response>;

export async function post(core: Core, request: HttpRequest, cancelled: AbortSignal, fetchImpl?: Fetch): Promise<HttpResponse> {
  const controller = new AbortController();
  const { signal } = controller;
  const late = new Error(`it took longer than ${request.timeoutMs / 1000} s`);
  const timer = setTimeout(() => controller.abort(late), Math.min(request.timeoutMs, LONGEST_TIMER_MS));
  cancelled.addEventListener("abort", () => controller.abort());
  // A caller's own fetch may pay no heed to the signal.
  const aborted = new Promise<never>((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)));

  async function exchange(): Promise<HttpResponse> {
    const headers = request.headers as Record<string, string>;
    const init: RequestInit = { method: "POST", headers, body: request.body, redirect: "manual", signal };
    const response = await (fetchImpl?.(request.url, init) ?? core.post?.(request, signal) ?? fetch(request.url, init));
    const body = await readBody(response, request.maxBytes);
    return { status: response.status ?? (response.ok ? 200 : 500), headers: headersOf(response), body };
  }

  try {
    return await Promise.race([aborted, exchange()]);
  } catch (error) {
    const cause = (error as { cause?: unknown } | undefined)?.cause;
    throw new Error(cause ? `${messageOf(error)} (${messageOf(cause)})` : messageOf(error));
  } finally {
    clearTimeout(timer);
  }
}

/** A longer delay would overflow, and fire at once. */
export const LONGEST_TIMER_MS = 2 ** 31 - 1;

function headersOf(response: Response) {
  const headers: Record<string, string> = {};
  response.headers?.forEach?.((value, name) => (headers[name] = value));
  return headers;
}

/** Stops once it is past `maxBytes`. */
async function readBody(response: Response, maxBytes: number): Promise<string> {
  const reader = response.body?.getReader?.();
  // A stand-in for fetch often answers with no more than `text()` or `json()`.
  if (!reader) return response.text ? response.text() : JSON.stringify(await response.json());
  const decoder = new TextDecoder();
  let text = "";
  for (let bytes = 0; bytes <= maxBytes; ) {
    const { done, value } = await reader.read();
    if (done) break;
    bytes += value.byteLength;
    text += decoder.decode(value, { stream: true });
  }
  await reader.cancel();
  return text + decoder.decode();
}
