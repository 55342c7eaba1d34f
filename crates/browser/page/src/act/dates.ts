// Turns a date or a time as people write it into the form that an input takes. What is unclear is left as it is.

const pad = (part: number | string, length = 2): string => String(part).padStart(length, "0");

function dayComesFirst(): boolean {
  const parts = new Intl.DateTimeFormat().formatToParts(0).map(({ type }) => type);
  return parts.indexOf("day") < parts.indexOf("month");
}

/** The month that the text names, in English or in the page's language. */
function namedMonth(text: string): number | undefined {
  const words = text.toLowerCase().match(/\p{L}{3,}/gu) ?? [];
  const language = /^[a-z]{2,3}\b/i.exec(document.documentElement.lang)?.[0];
  for (const locale of ["en", language, undefined]) {
    const format = new Intl.DateTimeFormat(locale, { month: "long", day: "numeric" });
    for (let month = 1; month <= 12; month++) {
      const name = format.formatToParts(new Date(2001, month - 1, 15)).find(({ type }) => type === "month")?.value;
      if (words.some((word) => name?.toLowerCase().startsWith(word))) return month;
    }
  }
  return undefined;
}

function toDate(text: string, withDay: boolean): string | undefined {
  const numbers = text.match(/\d+/g) ?? [];
  const year = numbers.find((part) => part.length === 4);
  const rest = numbers.filter((part) => part !== year).map(Number);
  const named = namedMonth(text);
  if (!year || rest.length + (named ? 1 : 0) !== (withDay ? 2 : 1)) return undefined;
  let [month = 0, day = 0] = named ? [named, ...rest] : rest;
  const yearLast = withDay && !named && numbers[0] !== year;
  if (yearLast && day <= 12 && (month > 12 || text.includes(".") || dayComesFirst())) [month, day] = [day, month];
  return `${year}-${pad(month)}${withDay ? `-${pad(day)}` : ""}`;
}

const TIME = /(\d{1,2})(?:(?::|時|时|h)\s*(\d{2})?分?(?::(\d{2}))?\s*([ap])?|\s*([ap]))(?:\.?m\.?)?/i;

function toTime(text: string): string | undefined {
  const [, hours, minutes = "00", seconds, half, bareHalf] = TIME.exec(text) ?? [];
  if (!hours) return undefined;
  const said = /午後|下午|오후/.test(text) ? "p" : (half ?? bareHalf)?.toLowerCase();
  const hour = said ? (Number(hours) % 12) + (said === "p" ? 12 : 0) : Number(hours);
  return `${pad(hour)}:${minutes}${seconds ? `:${seconds}` : ""}`;
}

export function inputForm(type: string, written: string): string {
  const text = written.normalize("NFKC").trim();
  if (type === "date" || type === "month") return toDate(text, type === "date") ?? text;
  if (type === "time") return toTime(text) ?? text;
  if (type !== "datetime-local") return text;
  const [date, time] = [toDate(text.replace(TIME, " "), true), toTime(text)];
  return date && time ? `${date}T${time}` : text;
}
