import { ensureCapacity } from "../../../core/collections/capacity.ts";
import { findLowerBound } from "../../../core/collections/sorting.ts";
import { InputError } from "../../../core/errors.ts";
import { computePrefixSums } from "../../../core/metrics/counts.ts";
import type { DataFile } from "../../files/data-file.ts";
import { limits } from "../../limits.ts";
import type { Column } from "../../tables/column.ts";
import { MemoryColumn, type Value } from "../../tables/memory-column.ts";
import { checkSize, createFileParts, type TableParts } from "../../tables/table.ts";
import { TextColumn } from "../../tables/text-column.ts";
import { type Block, TextStore } from "../../tables/text-store.ts";
import type { TableContext } from "../table-context.ts";
import { type ParsedChunk, parseChunk } from "./chunk-parser.ts";
import type { NumericColumn } from "./column-builder.ts";
import { CsvParseError, type Quoting } from "./fields.ts";
import { findLayout, type Layout } from "./layout.ts";
import { getChunkCount, readInThreads } from "./threads.ts";

/** Reads CSV, TSV and similar formats. Retries with each quoting mode until one parses the whole file. */
export async function readDelimited(file: DataFile, head: string, context: TableContext): Promise<TableParts> {
  const start = (await file.hasCarriageReturnEndings()) ? head.replaceAll("\r", "\n") : head;
  const detectedLayout = findLayout(start, context.namedColumns);
  if (!detectedLayout)
    throw file.createInputError("there is no table in it: it has no header, or a quote in the header never closes.");
  checkSize(file.name, 0, detectedLayout.names.length);

  const quotings: Quoting[] = ["doubled", "backslash", "loose"];
  if (detectedLayout.delimiter === "\t") quotings.unshift("lines");
  let furthestError: CsvParseError | undefined;
  let excerpt: string | undefined;
  for (const quoting of quotings) {
    const layout = { ...detectedLayout, quoting };
    try {
      return buildTableParts(file, layout, await readChunks(file, layout, start, context), context);
    } catch (error) {
      if (!(error instanceof CsvParseError)) throw error;
      if (furthestError && error.line < furthestError.line) continue;
      furthestError = error;
      excerpt = await readExcerpt(file, error.line);
      if (quoting !== "lines" && !excerpt?.includes('"')) break;
    }
  }
  throw file.createInputError(furthestError?.message ?? "", { line: furthestError?.line, excerpt });
}

/** Undefined if the line is too long or is not text. The parse error is reported either way. */
async function readExcerpt(file: DataFile, line: number): Promise<string | undefined> {
  try {
    return await file.readLine(line);
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

async function readChunks(
  file: DataFile,
  layout: Layout,
  start: string,
  { runInThread }: TableContext,
): Promise<ParsedChunk[]> {
  const expected = estimateRowCount(file, layout, start);
  if (await file.hasCarriageReturnEndings())
    return [await parseChunk(file.name, streamLineFeedBuffers(file), layout, expected)];
  const count = await getChunkCount(file, layout);
  if (runInThread && count > 1) return readInThreads(file, layout, expected, count, runInThread);
  return [await parseChunk(file.name, file.streamUtf8(), layout, expected)];
}

async function* streamLineFeedBuffers(file: DataFile): AsyncGenerator<Buffer> {
  for await (const text of file.streamWithLineFeeds()) yield Buffer.from(text);
}

/** Overestimates slightly, because growing a column costs a copy and unused capacity costs nothing. */
function estimateRowCount(file: DataFile, { names }: Layout, start: string): number {
  const size = file.size * (file.compression ? 3 : 1.25);
  // A row has a byte for each column, however short the first lines are.
  const rowLength = Math.max(names.length, start.length / start.split("\n").length);
  return Math.min(limits.rows, Math.ceil(size / rowLength));
}

function buildTableParts(
  file: DataFile,
  { names, isNumeric }: Layout,
  chunks: readonly ParsedChunk[],
  { runInThread }: TableContext,
): TableParts {
  const firstRows = computePrefixSums(chunks.map(({ rowCount }) => rowCount));
  const linesBefore = computePrefixSums(chunks.map(({ lineCount }) => lineCount));
  const columns = names.map((name, position) => {
    const columnChunks = chunks.map((chunk) => chunk.columns[position]);
    const column = isNumeric[position]
      ? buildNumericColumn(columnChunks as NumericColumn[], firstRows)
      : new TextColumn(new TextStore((columnChunks as Block[][]).flat()), runInThread);
    return [name, column] as const;
  });
  const rows = chunks.flatMap(({ lineGaps }, index) => lineGaps.rows.map((row) => firstRows[index] + row));
  const lines = chunks.flatMap(({ lineGaps }, index) => lineGaps.lines.map((line) => linesBefore[index] + line));
  const getLine = (row: number): number | undefined => {
    const gapIndex = findLowerBound(rows, row + 1) - 1;
    return gapIndex < 0 ? undefined : lines[gapIndex] + row - rows[gapIndex];
  };
  return { ...createFileParts(file, getLine), rowCount: firstRows[chunks.length], columns };
}

function buildNumericColumn(columnChunks: readonly NumericColumn[], firstRows: readonly number[]): Column {
  const length = firstRows[columnChunks.length];
  const numbers = ensureCapacity(columnChunks[0].numbers, length).subarray(0, length);
  const { nonNumericCells } = columnChunks[0];
  for (let index = 1; index < columnChunks.length; index++) {
    const first = firstRows[index];
    numbers.set(columnChunks[index].numbers.subarray(0, firstRows[index + 1] - first), first);
    for (const [row, word] of Object.entries(columnChunks[index].nonNumericCells))
      nonNumericCells[first + Number(row)] = word;
  }
  const getValue = (row: number): Value => nonNumericCells[row] ?? numbers[row];
  return new MemoryColumn(nonNumericCells.length > 0 ? { length, getValue } : numbers);
}
