import type { Categories, Field } from "../core/query/field.ts";
import { toColumnKey } from "./joining/column-names.ts";
import { quoteValue } from "./message-format.ts";
import type { MetadataColumn, Reader, Table } from "./types.ts";
import { readDates } from "./values/dates.ts";
import { isJsonObject, parseJson } from "./values/json.ts";
import { parseList } from "./values/literals.ts";
import { areNumbers } from "./values/numbers.ts";

type Kind = MetadataColumn["kind"];

/** Digits that form an identifier, not a quantity: a leading zero, or more digits than a double can represent. */
const IDENTIFIER_DIGITS = /^(0\d|\d{16,}$)/;

/** A predicate on the sampled cells for each kind. The first match wins. */
const kindTests: [Kind, (cells: string[]) => boolean][] = [
  ["number", (cells) => areNumbers(cells) && !cells.some((cell) => IDENTIFIER_DIGITS.test(cell))],
  ["date", (cells) => readDates(cells) !== undefined],
  ["tree", (cells) => cells.every((cell) => /^\s*\([^\s()]*\s*\(/.test(cell) && cell.trimEnd().endsWith(")"))],
  ["features", (cells) => cells.every(isFeatureVector)],
  ["text", (cells) => new Set(cells).size > cells.length / 2 && cells.join("").length > 25 * cells.length],
];

function isFeatureVector(cell: string): boolean {
  const value = cell.startsWith("{") && parseJson(cell);
  return isJsonObject(value) && Object.values(value).every((item) => typeof item !== "object");
}

/** A spreadsheet counts days from the end of 1899, and may save a column of dates as those counts. */
const SERIAL_OF_1970 = 25_569;
const DAY_MS = 86_400_000;

function areSerialDates(column: string, cells: readonly string[]): boolean {
  return (
    /(^|_)date$/.test(toColumnKey(column)) &&
    cells.length > 0 &&
    cells.every((cell) => /^[2-5]\d{4}(\.\d+)?$/.test(cell))
  );
}

export async function inferMetadataKind(table: Table, column: string, reader: Reader): Promise<Kind> {
  const cells = table.sample(column).filter((cell) => cell !== null);
  if (areSerialDates(column, cells)) return "date";
  const kind =
    table.getKind(column) ?? kindTests.find(([, matches]) => cells.length > 0 && matches(cells))?.[0] ?? "category";
  if (kind !== "date" || readDates(cells) !== "ambiguous") return kind;
  if (readDates((await table.categories(column)).values) !== "ambiguous") return kind;
  const reason = `its dates, such as ${quoteValue(cells[0])}, could have the day or the month first. Write them as 2024-12-31.`;
  reader.warn({
    message: `${table.name}: column ${quoteValue(column)} is read as text, because ${reason}`,
    file: table.file,
  });
  return "category";
}

/** A whole column for queries and slices. If a later cell is not of its kind, it is a column of categories. */
export async function loadField(table: Table, column: string, kind: Kind | undefined): Promise<Field> {
  if (kind === "number") {
    const numbers = await table.numbers(column).catch(() => undefined);
    if (numbers) return { kind, numbers };
  }
  const categories = await table.categories(column);
  const convertSerialDates = (): number[] =>
    categories.values.map((value) => Math.round((Number(value) - SERIAL_OF_1970) * DAY_MS));
  const dates =
    kind === "date" &&
    (areSerialDates(column, categories.values) ? convertSerialDates() : readDates(categories.values));
  if (Array.isArray(dates))
    return { kind: "date", numbers: Float64Array.from(categories.codes, (valueCode) => dates[valueCode] ?? NaN) };
  return parseSetField(categories) ?? { kind: "category", ...categories };
}

/** A column whose cells are all lists of plain values. */
function parseSetField({ codes, values }: Categories): Field | undefined {
  const codeByItem = new Map<string, number>();
  const lists: number[][] = [];
  for (const value of values) {
    const items = parseList(value);
    if (!items || items.some((item) => typeof item === "object")) return undefined;
    lists.push(items.map(String).map((item) => codeByItem.get(item) ?? codeByItem.set(item, codeByItem.size).size - 1));
  }
  if (lists.length === 0) return undefined;
  const offsets = new Uint32Array(codes.length + 1);
  for (let row = 0; row < codes.length; row++) offsets[row + 1] = offsets[row] + (lists[codes[row]]?.length ?? 0);
  const items = new Int32Array(offsets[codes.length]);
  for (let row = 0; row < codes.length; row++) items.set(lists[codes[row]] ?? [], offsets[row]);
  return { kind: "set", codes: items, offsets, values: [...codeByItem.keys()] };
}
