import { createLazy } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { type DataFile, RowLengthError } from "../files/data-file.ts";
import { isKnownName, roleNames, toColumnKey } from "../joining/column-names.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun, quoteValue } from "../message-format.ts";
import { createFileParts, type TableParts } from "../tables/table.ts";
import * as json from "../values/json.ts";
import { isJsonObject, type Json, type JsonObject } from "../values/json.ts";
import { loadJsonLines } from "./large-json-lines.ts";
import { RowBuilder } from "./row-builder.ts";
import type { TableContext } from "./table-context.ts";

/** A smaller file is parsed in less time than DuckDB needs to start. */
const LARGE_BYTES = 4_000_000;
/** Shorter lists beside other values may be the labels of one example. */
const MIN_COLUMN_LENGTH = 10;
const TOO_DEEP = `the JSON nests deeper than the limit of ${limits.nesting} levels.`;

export function isJson(head: string): boolean {
  return /^\s*(\{\s*["}]|\[\s*([[{"\]]|-?\d[\d.e+-]*\s*[,\]]|true|false|null|NaN))/.test(head);
}

export function createJsonLineError(file: DataFile, excerpt: string, line: number): InputError {
  const isTruncated = /^\s*[[{]/.test(excerpt) && !/[\]}]\s*$/.test(excerpt);
  return file.createInputError(`this line is ${isTruncated ? "truncated" : "not valid JSON"}.`, { line, excerpt });
}

/** JSON Lines, or one JSON document. */
export async function readJson(file: DataFile, head: string, context: TableContext): Promise<TableParts> {
  if (!(await hasSeveralLines(file, head))) return readDocument(file, context);
  const isLarge = file.size * (file.compression ? 4 : 1) >= LARGE_BYTES;
  const loaded = isLarge && (await loadJsonLines(file, head, context));
  if (!loaded) return readLines(file);
  const lines = createLazy(() =>
    listNonBlankLines(file, loaded.rowCount).catch((error) => {
      // The table is a snapshot. If its file has since become unreadable, its rows have no lines.
      if (error instanceof InputError) return [];
      throw error;
    }),
  );
  const getLine = (row: number): Promise<number | undefined> =>
    lines().then((lineNumbers) => (lineNumbers ? lineNumbers[row] : row + 1));
  return { ...createFileParts(file, getLine), ...loaded };
}

/** The line of each record, or undefined if every line has one. */
async function listNonBlankLines(file: DataFile, recordCount: number): Promise<number[] | undefined> {
  if ((await file.lineCount()) === recordCount) return undefined;
  const lines: number[] = [];
  await file.forEachLine((text, line) => text.trim() && lines.push(line));
  return lines;
}

/** Whether the first line is a whole value, and another follows. */
async function hasSeveralLines(file: DataFile, head: string): Promise<boolean> {
  const lines = head.split("\n").filter((line) => line.trim());
  if (lines.length < 2) {
    lines.length = 0;
    try {
      await file.forEachLine((line) => line.trim() !== "" && lines.push(line) === 2);
    } catch (error) {
      // A document may have a line that is longer than any row. `readDocument` tells it from JSON Lines.
      if (!(error instanceof RowLengthError)) throw error;
    }
  }
  return (
    lines.length > 1 &&
    (json.parseJson(lines[0]) !== undefined || (/^\{.*"/.test(lines[0]) && /^\{.*\}\s*$/.test(lines[1])))
  );
}

/** A value that is not an object is read as a prediction, or its scores. */
function addRecord(rows: RowBuilder, record: Json, line: number): void {
  rows.startRow(line);
  if (!isJsonObject(record)) rows.set("prediction", json.convertJsonToCell(record));
  else for (const key in record) rows.set(key, json.convertJsonToCell(record[key]));
}

/** Parses each line of a JSON Lines file that is not blank. Throws at invalid or too deeply nested JSON. */
function forEachJsonLine(
  file: DataFile,
  visit: (record: Json, location: { line: number; excerpt: string }) => void,
): Promise<void> {
  return file.forEachLine((excerpt, line) => {
    const trimmed = excerpt.trim();
    if (!trimmed) return;
    const record = json.parseJson(trimmed);
    if (record === undefined) throw createJsonLineError(file, excerpt, line);
    if (json.exceedsDepth(record, limits.nesting)) throw file.createInputError(TOO_DEEP, { line, excerpt });
    visit(record, { line, excerpt });
  });
}

/** Reads a JSON Lines file in which every line must be an object. */
export async function readJsonObjects(file: DataFile): Promise<{ record: JsonObject; line: number }[]> {
  const objects: { record: JsonObject; line: number }[] = [];
  await forEachJsonLine(file, (record, location) => {
    if (!isJsonObject(record)) throw file.createInputError("expected a JSON object on this line.", location);
    objects.push({ record, line: location.line });
  });
  return objects;
}

async function readLines(file: DataFile): Promise<TableParts> {
  const rows = new RowBuilder(file.name);
  await forEachJsonLine(file, (record, { line }) => addRecord(rows, record, line));
  return { ...createFileParts(file, (row) => rows.lines[row]), ...rows.finish() };
}

async function readDocument(file: DataFile, { hasListCells }: TableContext): Promise<TableParts> {
  const text = await file.text();
  if (json.getNestingDepth(text) > limits.nesting) throw file.createInputError(TOO_DEEP);
  const document = json.parseJson(text);
  if (document === undefined) {
    // JSON Lines whose first or second line is too long: `forEachLine` throws the error that names the limit.
    if (text.length > limits.rowLength && /[}\]]\r?\n\s*[{[]/.test(text)) await file.forEachLine(() => false);
    throw await createSyntaxError(file, text);
  }
  const rows = new RowBuilder(file.name);
  const isOneRecord = hasListCells && isJsonObject(document) && containsLabelLists(document);
  for (const record of isOneRecord ? [document] : extractRecords(document, text, file)) addRecord(rows, record, 0);
  const lines = Array.isArray(document) ? findItemLines(text) : [];
  return { ...createFileParts(file, (row) => lines[row]), ...rows.finish() };
}

/** Whether every value is a list of texts: columns of such a task would hold lists of lists, or 0 and 1. */
function containsLabelLists(document: JsonObject): boolean {
  return Object.values(document).every(
    (value) => Array.isArray(value) && value.every((item) => typeof item === "string" && !/[[|;]/.test(item)),
  );
}

function zip(names: readonly Json[], values: Json): JsonObject {
  return Object.fromEntries(names.map((name, index) => [name, Array.isArray(values) ? (values[index] ?? null) : null]));
}

function extractRecords(document: Json, text: string, file: DataFile): Json[] {
  if (!isJsonObject(document)) return Array.isArray(document) ? document : [document];
  const { columns, data, index } = document;
  if (Array.isArray(columns) && Array.isArray(data)) {
    const ragged = data.findIndex((row) => !Array.isArray(row) || row.length !== columns.length);
    if (ragged >= 0)
      throw file.createInputError(
        `row ${ragged + 1} of "data" does not have ${formatCountWithNoun(columns.length, "value")}.`,
      );
    return data.map((row, position) => ({
      ...(Array.isArray(index) && { "": index[position] }),
      ...zip(columns, row),
    }));
  }
  // One sentence's tokens and tags would pass for columns.
  if ((Array.isArray(document.tokens) && typeof document.tokens[0] === "string") || "clusters" in document)
    return [document];
  const names = Object.keys(document);
  const values = Object.values(document);
  const lists = values.filter((value) => Array.isArray(value));
  // Records under one key, as in pandas' table orientation or { "data": [...] }.
  const wrapped = lists.length === 1 && isJsonObject(lists[0][0]) && !names.some((name) => /^(text|id)$/.test(name));
  if (wrapped) return lists[0];
  if (lists.length > 0 && lists.length === values.length) {
    const other = lists.findIndex((list) => list.length !== lists[0].length);
    if (other >= 0) {
      const sizes = [0, other].map(
        (position) => `${quoteValue(names[position])} has ${formatCountWithNoun(lists[position].length, "value")}`,
      );
      throw file.createInputError(`${sizes.join(", but ")}.`);
    }
    return lists[0].map((_, row) =>
      zip(
        names,
        lists.map((list) => list[row]),
      ),
    );
  }
  // Parallel lists of gold and predictions, beside the run's metrics or settings.
  const rowCount = lists.reduce((max, { length }) => Math.max(max, length), 0);
  const columnNames = names.filter((_, index) => Array.isArray(values[index]) && values[index].length === rowCount);
  const describesOneExample = names.some((name) => roleNames.text.includes(toColumnKey(name)));
  if (rowCount >= MIN_COLUMN_LENGTH && columnNames.length > 1 && !describesOneExample) {
    const getRow = (row: number): Json[] => columnNames.map((name) => (document[name] as Json[])[row]);
    return Array.from({ length: rowCount }, (_, row) => zip(columnNames, getRow(row)));
  }
  const isById =
    !names.some((name) => isKnownName(name, [])) &&
    values.every((value) => typeof value !== "object" || value === null);
  if (isById) return names.map((id) => ({ id, prediction: document[id] }));
  return values.every(isJsonObject) ? extractIndexedRecords(document, text) : [document];
}

/** pandas' default, { column: { index: value } }, or its transpose, with the rows in the order written. */
function extractIndexedRecords(document: JsonObject, text: string): Json[] {
  const marked = json.parseJson(json.prefixKeys(text, "_")) as Record<string, JsonObject>;
  const getKeys = (object: object): string[] => Object.keys(object).map((key) => key.slice(1));
  const outer = getKeys(marked);
  const inner = [...new Set(Object.values(marked).flatMap(getKeys))];
  const isPosition = (key: string): boolean => /^\d+$/.test(key);
  const areColumns = inner.every(isPosition) || outer.some((key) => isKnownName(key, []));
  const rowsAreOuter = !areColumns && (outer.every(isPosition) || outer.length > inner.length);
  const getCell = (first: string, second: string): Json => (document[first] as JsonObject)[second] ?? null;
  if (rowsAreOuter) return outer.map((row) => ({ "": row, ...(document[row] as JsonObject) }));
  return inner.map((row) => ({
    "": row,
    ...zip(
      outer,
      outer.map((column) => getCell(column, row)),
    ),
  }));
}

/** The line on which each object of a top-level array opens. */
function findItemLines(text: string): number[] {
  const lines: number[] = [];
  let line = 1;
  let depth = 0;
  for (const [token] of text.matchAll(/"[^"\\]*(?:\\.[^"\\]*)*"|[\n[\]{}]/g)) {
    if (token === "\n") line++;
    else if (token === "]" || token === "}") depth--;
    else if (token.length === 1 && ++depth === 2) lines.push(line);
  }
  return lines;
}

async function createSyntaxError(file: DataFile, text: string): Promise<InputError> {
  const { visit } = await import("jsonc-parser");
  const standard = json.toStandardJson(text).trimEnd();
  let firstError: { line: number; offset: number } | undefined;
  const onError = (_: unknown, offset: number, length: number, line: number): void => {
    firstError ??= { line: line + 1, offset: length > 1 ? offset + length : offset };
  };
  visit(standard, { onError }, { disallowComments: true });
  const line = firstError?.line ?? 1;
  const reason = (firstError?.offset ?? 0) >= standard.length ? "the JSON is truncated." : "this is not valid JSON.";
  return file.createInputError(reason, { line, excerpt: text.split("\n", line)[line - 1] });
}
