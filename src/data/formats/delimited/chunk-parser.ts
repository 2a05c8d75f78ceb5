import { limits } from "../../limits.ts";
import { formatCountWithNoun } from "../../message-format.ts";
import { checkSize } from "../../tables/table.ts";
import type { Block } from "../../tables/text-store.ts";
import { ColumnBuilder, type NumericColumn } from "./column-builder.ts";
import { CsvParseError, type Fields } from "./fields.ts";
import type { Layout } from "./layout.ts";
import { RecordScanner } from "./records.ts";

/** The rows of a file, or of a chunk of it, as data that can pass between threads. */
export interface ParsedChunk {
  rowCount: number;
  lineCount: number;
  /** The rows that do not start on the line after the last row's, and their lines, counted within the chunk. */
  lineGaps: { rows: number[]; lines: number[] };
  columns: (Block[] | NumericColumn)[];
}

/** Reads the records below the layout's header line, less empty ones and repeats of the header. */
export async function parseChunk(
  name: string,
  buffers: AsyncIterable<Uint8Array>,
  layout: Layout,
  expectedRows: number,
): Promise<ParsedChunk> {
  const { names, headerLine } = layout;
  const builder = new ColumnBuilder(layout, expectedRows);
  const shouldSkip = createSkipPredicate(layout);
  const lineGaps: ParsedChunk["lineGaps"] = { rows: [], lines: [] };
  let lastLine = -1;
  const scanner = new RecordScanner(layout, (fields) => {
    const { line, count } = fields;
    if (line <= headerLine || shouldSkip(fields)) return;
    if (count !== names.length) throw new CsvParseError(line, describeFieldCountError(count, layout));
    if (line !== lastLine + 1) {
      lineGaps.rows.push(builder.rowCount);
      lineGaps.lines.push(line);
    }
    lastLine = line;
    builder.add(fields);
  });
  for await (const buffer of buffers) {
    scanner.write(buffer);
    checkSize(name, builder.rowCount, 0);
  }
  const lineCount = scanner.end();
  return { rowCount: builder.rowCount, lineCount, lineGaps, columns: builder.columns() };
}

/** Returns a predicate for records that are empty or repeat the header. */
function createSkipPredicate({ header, names }: Layout): (fields: Fields) => boolean {
  const trimmed = header.map((name) => name.trim());
  const initials = trimmed.map((name) => name.charCodeAt(0));
  return (fields) => {
    const { bytes, starts, ends, count } = fields;
    if (count > limits.columns) return false;
    // Nearly every record is ruled out by one visible ASCII character, with no string made.
    for (let index = 0; index < Math.min(count, initials.length); index++) {
      const initial = ends[index] > starts[index] ? bytes[starts[index]] : 0;
      if (initial > 0x20 && initial < 0x80 && initial !== initials[index]) return false;
    }
    const texts = fields.texts().map((text) => text.trim());
    return (names.length > 1 && !texts.some(Boolean)) || trimmed.every((name, index) => texts[index] === name);
  };
}

function describeFieldCountError(count: number, { names, delimiter }: Layout): string {
  const delimiterName = delimiter === "\t" ? "a tab" : `"${delimiter}"`;
  const hint =
    count > names.length ? `Text that holds ${delimiterName} must be quoted.` : "Is the row or the file truncated?";
  return `this row has ${formatCountWithNoun(count, "field")}, but the table has ${formatCountWithNoun(names.length, "column")}. ${hint}`;
}
