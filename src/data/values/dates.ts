const months = "january february march april may june july august september october november december".split(" ");
const weekday = /^(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? +/i;
const timePattern =
  /(?:T|,? +(?:at )?)(\d\d?):(\d\d)(?::(\d\d(?:[.,]\d+)?))? ?([ap]m)? ?(?:Z|UTC|GMT)?(?:([-+])(\d\d):?(\d\d)?)?$/i;

/** The usual date formats. `a` and `b` are a day and a month, in an order that only the column can tell. */
const dateFormats = [
  /^(?<year>\d{4})[-/.](?<month>\d\d?)[-/.](?<day>\d\d?)$/,
  /^(?<year>\d{4})[-/](?<month>\d\d)$/,
  /^(?<a>\d\d?)(?<mark>[-/.])(?<b>\d\d?)\k<mark>(?<year>\d{4}|\d\d)$/,
  /^(?<day>\d\d?)(?:st|nd|rd|th|\.)?[- ](?<month>[a-z]{3,9})\.?,?[- ](?<year>\d{4}|\d\d)$/i,
  /^(?<month>[a-z]{3,9})\.? (?<day>\d\d?)(?:st|nd|rd|th)?,? (?<year>\d{4})$/i,
  /^(?<month>[a-z]{3,9})\.?[- ](?<year>\d{4})$/i,
];

function parseMonth(month: string): number {
  return Number(month) || months.findIndex((name) => name.startsWith(month.toLowerCase())) + 1;
}

/** NaN for an invalid time, such as 25:99. ISO 8601 allows 24:00 and a leap second. */
function parseTimeOfDay([
  ,
  hour,
  minute,
  second = "0",
  meridiem,
  sign,
  zoneHours,
  zoneMinutes = "0",
]: string[]): number {
  const seconds = Number(second.replace(",", "."));
  const maxHour =
    meridiem === undefined && Number(minute) + seconds === 0 ? 24 : meridiem?.toLowerCase() === "am" ? 12 : 23;
  if (Number(hour) > maxHour || Number(minute) > 59 || seconds >= 61) return NaN;
  if (Number(zoneHours) > 23 || Number(zoneMinutes) > 59) return NaN;
  const hours = meridiem ? (Number(hour) % 12) + (meridiem.toLowerCase() === "pm" ? 12 : 0) : Number(hour);
  const zone = sign ? Number(`${sign}1`) * (Number(zoneHours) * 60 + Number(zoneMinutes)) : 0;
  return Math.round(((hours * 60 + Number(minute) - zone) * 60 + seconds) * 1000);
}

/** Milliseconds since 1970. A time with no zone is taken as UTC. */
function parseDate(rawValue: string, dayFirst: boolean): number | undefined {
  if (rawValue.length > 60) return undefined;
  const text = rawValue.trim().replace(weekday, "");
  const time = timePattern.exec(text);
  const date = text.slice(0, time?.index);
  const parts = dateFormats.find((format) => format.test(date))?.exec(date)?.groups;
  if (!parts) return undefined;
  const day = Number(parts.day ?? (dayFirst ? parts.a : parts.b) ?? 1);
  const month = parseMonth(parts.month ?? (dayFirst ? parts.b : parts.a));
  const century = parts.year.length > 2 ? 0 : Number(parts.year) < 69 ? 2000 : 1900;
  const midnight = new Date(Date.UTC(century + Number(parts.year), month - 1, day));
  if (midnight.getUTCMonth() !== month - 1 || midnight.getUTCDate() !== day) return undefined;
  return midnight.getTime() + (time ? parseTimeOfDay(time) : 0);
}

function parseAll(values: readonly string[], dayFirst: boolean): number[] | undefined {
  const dates: number[] = [];
  for (const value of values) {
    const date = /^\s*(|NaT|N\/?A|null|none|nan)\s*$/i.test(value) ? NaN : parseDate(value, dayFirst);
    if (date === undefined) return undefined;
    dates.push(date);
  }
  return dates.every(Number.isNaN) ? undefined : dates;
}

/** Milliseconds since 1970 as `2024-12-31 23:59:00` in UTC, or as the date alone at midnight. */
export function formatTimestamp(milliseconds: number): string {
  const date = new Date(milliseconds);
  if (Number.isNaN(date.getTime())) return String(milliseconds);
  return date
    .toISOString()
    .replace(/(T00:00:00)?\.000Z$|Z$/, "")
    .replace("T", " ");
}

/** A column's values as dates; "ambiguous" if they read both day first and month first; undefined if not dates. */
export function readDates(values: readonly string[]): number[] | "ambiguous" | undefined {
  const dayFirst = parseAll(values, true);
  if (dayFirst && !values.some((value) => /^\D*\d\d?[-/.]\d/.test(value))) return dayFirst;
  const monthFirst = parseAll(values, false);
  if (!dayFirst || !monthFirst) return dayFirst ?? monthFirst;
  return dayFirst.every((date, index) => Object.is(date, monthFirst[index])) ? dayFirst : "ambiguous";
}
