import { unquoteField } from "../formats/delimited/fields.ts";
import { isSelfDescribing } from "../formats/formats.ts";
import { getNameHints, isOutputName } from "../inference/name-hints.ts";
import { SAMPLE_SIZE } from "../tables/column.ts";
import { MemoryColumn } from "../tables/memory-column.ts";
import { ColumnTable, createFileParts } from "../tables/table.ts";
import type { Reader, Table } from "../types.ts";
import { areNumbers, parseDecimal } from "../values/numbers.ts";
import { isKnownName, listConfiguredColumnKeys } from "./column-names.ts";

const delimiters = ["\t", ",", ";", "|"];

/**
 * The examples' table. If its header is really its first row, the columns are named `column 1`, `column 2` and so on,
 * except in an answer key: a label a line is `gold`, and a distinct value before it is `id`.
 */
export async function readExamplesTable(reader: Reader, path: string): Promise<Table> {
  const table = await reader.table(path);
  const configured = listConfiguredColumnKeys(reader.experiment).filter((name) => !/^(column_\d+|gold|id)$/.test(name));
  if (table.columns.some((name) => isKnownName(name, configured))) return table;
  const head = await reader.readHead(path);
  const lines = isSelfDescribing(head) ? [] : head.split(/[\r\n]+/, SAMPLE_SIZE).filter((line) => line.trim());
  const width = table.columns.length;
  const delimiter = width === 1 ? "\n" : delimiters.find((mark) => splitLine(lines[0] ?? "", mark).length === width);
  if (delimiter === undefined || lines.length < 2) return table;
  const [firstRow, ...rows] = lines.map((line) => splitLine(line, delimiter));
  const samples = firstRow.map((_, index) => rows.map((row) => row[index] ?? ""));
  if (firstRow[0] !== table.columns[0] || !isDataRow(firstRow, samples)) return table;

  // The table lacks every line that equals the first, which it took for a repeated header.
  const file = reader.file(path);
  const columns = firstRow.map((): (string | null)[] => []);
  const lineNumbers: number[] = [];
  await file.forEachLine((line, number) => {
    if (!line.trim()) return;
    const fields = splitLine(line, delimiter);
    if (fields.length !== width)
      throw file.createInputError(`the file has no header, and this line has ${fields.length} fields, not ${width}.`, {
        line: number,
      });
    for (const [index, field] of fields.entries()) columns[index].push(field || null);
    lineNumbers.push(number);
  });
  const names = getColumnNames(samples);
  return new ColumnTable({
    ...createFileParts(file, (row) => lineNumbers[row]),
    rowCount: lineNumbers.length,
    columns: columns.map((cells, index) => [names[index], new MemoryColumn(cells)]),
  });
}

function splitLine(line: string, delimiter: string): string[] {
  const field = new RegExp(`(?:^|[${delimiter}])("(?:[^"]|"")*"(?=[${delimiter}]|$)|[^${delimiter}]*)`, "g");
  return Array.from(line.matchAll(field), (match) => unquoteField(match[1].trim()));
}

/** Whether each field is like the cells below it: a number above numbers, and at least one a value that recurs. */
function isDataRow(fields: readonly string[], samples: readonly string[][]): boolean {
  const recurs = (field: string, index: number): boolean => samples[index].includes(field);
  const isName = (field: string, index: number): boolean => {
    if (recurs(field, index) || parseDecimal(field) !== undefined) return false;
    const hints = getNameHints(field);
    return areNumbers(samples[index]) || (hints.words.length <= 3 && isOutputName(hints));
  };
  // pandas numbers the columns of an array.
  if (fields.every((field, index) => field === String(index)))
    // Above nothing but ones, 0 is the other label.
    return fields.every(recurs) || (fields.length === 1 && samples[0].every((cell) => cell === "1"));
  return !fields.some(isName) && (fields.some(recurs) || fields.every((field) => parseDecimal(field) !== undefined));
}

function getColumnNames(samples: readonly string[][]): string[] {
  if (samples.length === 1) return ["gold"];
  const [first] = samples;
  const isDistinct = new Set(first).size === first.length;
  // Distinct numbers in no order may be the gold of a regression.
  const isKey = areNumbers(first)
    ? first.every((cell, row) => /^\d+$/.test(cell) && (cell.length > 3 || !(Number(cell) < Number(first[row - 1]))))
    : first.every((cell) => /^\S+$/.test(cell));
  return samples.length === 2 && isDistinct && isKey
    ? ["id", "gold"]
    : samples.map((_, index) => `column ${index + 1}`);
}
