import { createWriteStream } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import type { Rows } from "../../core/collections/rows.ts";
import { parseTableSort } from "../../core/query/table-sort.ts";
import type { AnalysisContext, HasExperiment, HasProgress, HasQueries } from "../context.ts";
import { getListRows } from "../examples.ts";
import { listTableColumns } from "../table/columns.ts";
import { type ExportColumn, listExportColumns, type Value } from "../table/export-columns.ts";
import { sortTableRows } from "../table/sorting.ts";
import { checkOutput } from "./output.ts";
import { describeScope } from "./scope-description.ts";

const BATCH_SIZE = 5000;

/** A spreadsheet runs a cell that starts like a formula; an apostrophe keeps it text. A number is left a number. */
function formatCsvCell(value: Value): string {
  const text = Array.isArray(value) ? JSON.stringify(value) : String(value ?? "");
  const safe =
    /^\s*[=+\-@＝＋－＠]|^[\t\r]/.test(text) && !/^[+-]?\d*\.?\d+(e[+-]?\d+)?$/i.test(text) ? `'${text}` : text;
  return /[",;\t\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

const formats = {
  csv: {
    // Without the byte-order mark, Excel reads UTF-8 as the local code page.
    formatHeader: (columns: string[]): string => `\uFEFF${columns.map(formatCsvCell).join()}\r\n`,
    formatLine: (_: string[], values: Value[]): string => `${values.map(formatCsvCell).join()}\r\n`,
  },
  jsonl: {
    formatHeader: (): string => "",
    formatLine: (columns: string[], values: Value[]): string =>
      `${JSON.stringify(Object.fromEntries(columns.map((name, index) => [name, values[index]])))}\n`,
  },
};

export interface ExportRequest {
  file: string;
  format: keyof typeof formats;
  focus?: string;
  /** The table's sort option, which is empty for the order of the data. If absent, the order is that of the list. */
  tableSort?: string;
}

async function getExportedRows(
  context: AnalysisContext & HasQueries,
  { focus, tableSort }: ExportRequest,
): Promise<Rows> {
  if (tableSort === undefined) return getListRows(context, focus);
  const [rows, columns] = await Promise.all([context.select(focus), listTableColumns(context)]);
  const sort = parseTableSort(tableSort, columns);
  return sort ? sortTableRows(context, rows, sort) : rows;
}

/** Writes the listed examples, with each model's prediction and the user's notes, and says how many there were. */
export async function exportExamples(
  context: AnalysisContext & HasQueries & HasProgress,
  request: ExportRequest,
): Promise<number> {
  const { file, format, focus } = request;
  await checkOutput(context, file);
  const rows = await getExportedRows(context, request);
  const scope = [await describeScope(context), focus?.trim() && `Listed by: ${focus}.`].filter(Boolean).join(" ");
  const lines = generateLines(context, rows, await listExportColumns(context, scope), formats[format]);
  // Writing to a temporary file means that a cancelled export leaves no partial content in `file`.
  const partial = `${file}.${process.pid}.partial`;
  try {
    await pipeline(lines, createWriteStream(partial), { signal: context.signal });
    await rename(partial, file);
  } finally {
    await rm(partial, { force: true });
  }
  return rows.length;
}

async function* generateLines(
  context: HasExperiment & HasProgress,
  rows: Rows,
  columns: readonly ExportColumn[],
  format: (typeof formats)[keyof typeof formats],
): AsyncIterable<string> {
  const { examples } = context.dataset;
  const names = columns.map(({ name }) => name);
  yield format.formatHeader(names);
  for (let start = 0; start < rows.length; start += BATCH_SIZE) {
    context.progress({ message: "Exporting", fraction: start / rows.length });
    const batch = rows.slice(start, start + BATCH_SIZE);
    const [ids, texts, cells] = await Promise.all([examples.ids(batch), examples.texts(batch), examples.cells(batch)]);
    yield Array.from(batch, (row, index) => {
      const example = { row, id: ids[index], text: texts[index], cells: cells[index] };
      return format.formatLine(
        names,
        columns.map(({ getValue }) => getValue(example)),
      );
    }).join("");
  }
}
