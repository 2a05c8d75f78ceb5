import { isKnownName, isModelName, isScoreName, roleNames, toColumnKey } from "../../joining/column-names.ts";
import { parseDecimal } from "../../values/numbers.ts";
import { CsvParseError, type Syntax } from "./fields.ts";
import { RecordScanner } from "./records.ts";

/** How a delimited file is laid out, as its first lines show. */
export interface Layout extends Syntax {
  /** The header as written. */
  header: readonly string[];
  /** A name for each field of a row: the header, with "" for an implied index or after a trailing delimiter. */
  names: readonly string[];
  headerLine: number;
  isNumeric: readonly boolean[];
  decimalComma: boolean;
}

interface FileRecord {
  fields: string[];
  line: number;
}

const delimiters = [",", "\t", ";", "|", " "];
const MAX_TITLE_ROWS = 30;
const SAMPLE_RECORDS = 200;

export function findLayout(head: string, namedColumns: readonly string[]): Layout | undefined {
  const lines = head.split("\n", 5 * SAMPLE_RECORDS).join("\n");
  const candidates = delimiters.flatMap((delimiter) => {
    const quoting = delimiter === "\t" && hasEvenTabs(lines) ? "lines" : "loose";
    return evaluateDelimiter(lines, { delimiter, quoting }, namedColumns) ?? [];
  });
  const [best] = candidates.sort((a, b) => a.scores.map((score, rank) => b.scores[rank] - score).find(Boolean) ?? 0);
  if (!best) return undefined;
  const { syntax, header, names, rows } = best;
  const decimalComma =
    syntax.delimiter !== "," && rows.some(({ fields }) => fields.some((field) => /^-?0,\d+$/.test(field)));
  const isNumeric = names.map((name, index) => {
    const cells = rows.map(({ fields }) => fields[index] ?? "").filter(Boolean);
    return isNumericColumn(name, decimalComma ? cells.map(swapDecimalMark) : cells, namedColumns);
  });
  return {
    ...syntax,
    header: header.fields,
    names,
    headerLine: header.line,
    isUnquotedNaMissing: quotesAllText(lines.split("\n").slice(header.line - 1, -1), syntax.delimiter),
    isNumeric,
    decimalComma,
  };
}

/** Leaves a number with a decimal point unreadable, since that point may separate thousands. */
export function swapDecimalMark(field: string): string {
  return field.includes(".") ? "" : field.replace(",", ".");
}

/** Whether every line below the header has as many tabs as the next. */
function hasEvenTabs(text: string): boolean {
  const counts = text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => line.split("\t").length);
  return new Set(counts.slice(counts.findIndex((count) => count > 1) + 1)).size <= 1;
}

function parseSampleRecords(text: string, syntax: Syntax): FileRecord[] {
  const records: FileRecord[] = [];
  const scanner = new RecordScanner(syntax, (record) => {
    const fields = records.length < SAMPLE_RECORDS ? record.texts() : [];
    if (countNonEmpty(fields) > 0 && !/^sep=.?$/.test(fields[0])) records.push({ fields, line: record.line });
  });
  try {
    scanner.write(Buffer.from(`${text}\n`));
  } catch (error) {
    if (!(error instanceof CsvParseError)) throw error;
  }
  return records;
}

function countNonEmpty(fields: readonly string[]): number {
  return fields.filter((field) => field.trim()).length;
}

function findMostFrequent(counts: readonly number[]): number {
  const frequencies = new Map<number, number>();
  for (const count of counts) frequencies.set(count, (frequencies.get(count) ?? 0) + 1);
  return [...frequencies].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0]?.[0] ?? 0;
}

/** Parses the sample with one delimiter. `scores` rank the result, in descending order of priority. */
function evaluateDelimiter(
  text: string,
  syntax: Syntax,
  namedColumns: readonly string[],
): { syntax: Syntax; header: FileRecord; names: string[]; rows: FileRecord[]; scores: number[] } | undefined {
  const records = parseSampleRecords(text, syntax);
  if (records.length === 0) return undefined;
  const cells = records.map(({ fields }) => fields);
  const knownNameCounts = countKnownNames(cells, namedColumns);
  const position = locateHeader(cells, knownNameCounts);
  const header = records[position];
  const rows = records.slice(position + 1);
  const names = deriveColumnNames(header.fields, rows);
  const fit = rows.filter(({ fields }) => fields.length === names.length).length / (rows.length || 1);
  // Spaces also separate the words of a name or a title, so a space delimiter needs stronger evidence.
  if (
    syntax.delimiter === " " &&
    (knownNameCounts[position] < 2 || fit < 0.9 || /[,;|\t]/.test(header.fields.join("")))
  ) {
    return undefined;
  }
  const scores = [
    knownNameCounts[position] ?? 0,
    Number(header.fields.length > 1 && fit > 0.5),
    fit * Number(isFullySplit(header)),
    -position,
    names.length,
  ];
  return { syntax, header, names, rows, scores };
}

/** A header of one field that holds another delimiter was split by the wrong one. */
function isFullySplit({ fields }: FileRecord): boolean {
  return fields.length > 1 || !/[,;|\t]/.test(fields[0]);
}

/** The index of the header among the first non-empty `records` of a table, which may start with title rows. */
export function findHeaderIndex(records: readonly string[][], namedColumns: readonly string[]): number {
  return locateHeader(records, countKnownNames(records, namedColumns));
}

function countKnownNames(records: readonly string[][], namedColumns: readonly string[]): number[] {
  return records
    .slice(0, MAX_TITLE_ROWS)
    .map((fields) => new Set(fields.filter((field) => isKnownName(field, namedColumns)).map(toColumnKey)).size);
}

/** The first record with names that we know and only titles above it, or else the first that is as wide as the rows. */
function locateHeader(records: readonly string[][], knownNameCounts: readonly number[]): number {
  const sizes = records.map(countNonEmpty);
  for (const minCount of [2, 1]) {
    const position = knownNameCounts.findIndex((count) => count >= minCount);
    const isTitle = (size: number, above: number): boolean =>
      size < sizes[position] || (minCount > 1 && knownNameCounts[above] === 0);
    if (position >= 0 && sizes.slice(0, position).every(isTitle)) return position;
  }
  const width = findMostFrequent(sizes);
  const position = records.findIndex((fields, index) => {
    return width < 2 || (sizes[index] >= width - 1 && (sizes[index] > 1 || (fields.length > 1 && !fields[0])));
  });
  return Math.max(0, position);
}

function deriveColumnNames(header: string[], rows: readonly FileRecord[]): string[] {
  const width = findMostFrequent(rows.map(({ fields }) => fields.length));
  if (width > 0 && width < header.length && countNonEmpty(header.slice(width)) === 0) return header.slice(0, width);
  if (width !== header.length + 1 || rows[0].fields.length !== width) return header;
  if (2 * rows.filter(({ fields }) => fields.length === width).length <= rows.length) return header;
  if (rows.every(({ fields }) => !fields[width - 1]?.trim())) return [...header, ""];
  // "0,5" under one name is a decimal comma, and text cut at a comma is no index.
  const firsts = rows.map(({ fields }) => fields[0]);
  const isIndex =
    new Set(firsts).size === rows.length || (header.length > 1 && firsts.every((first) => /^\d+$/.test(first)));
  const isSplitText = rows.every(({ fields }) => fields.some((field, index) => index > 0 && /^ \S/.test(field)));
  return isIndex && !isSplitText ? ["", ...header] : header;
}

function quotesAllText(lines: readonly string[], delimiter: string): boolean {
  const unquotedText = lines.join("\n").replace(/"[^"]*(?:"|$)/g, "");
  const isText = (field: string): boolean => !/^(NA|TRUE|FALSE|-?Inf|NaN|[-+\d.,e: ]*)$/.test(field.trim());
  return lines[0]?.startsWith('"') === true && !unquotedText.replaceAll("\n", delimiter).split(delimiter).some(isText);
}

/** Whether a column can be stored as numbers because its original format does not matter. */
export function isNumericColumn(name: string, cells: readonly string[], namedColumns: readonly string[]): boolean {
  const key = toColumnKey(name);
  const { id, gold, prediction } = roleNames;
  if (!key || [...id, ...gold, ...prediction, ...namedColumns].includes(key) || isModelName(key)) return false;
  if (cells.length === 0 || !cells.every((cell) => cell === "NA" || parseDecimal(cell) !== undefined)) return false;
  // Few distinct values, or short ones such as 2.10, may be codes.
  return isScoreName(key) || (new Set(cells).size > 50 && cells.some((cell) => /^-?\d\.\d{3}/.test(cell)));
}
