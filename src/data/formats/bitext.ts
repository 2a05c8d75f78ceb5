import type { DataFile } from "../files/data-file.ts";
import { createFileParts, type TableParts } from "../tables/table.ts";
import { RowBuilder } from "./row-builder.ts";

const SEPARATOR = /(?:^|[ \t]+)\|\|\|(?:[ \t]|$)/;
const LINKS = /^(?:\d+[-?pP]\d+(?:\s+|$))*$/;
const SAMPLED_LINE_COUNT = 50;
/** fast_align writes the last two with its option `-f`. */
const columnNames = ["source", "target", "links", "log_probability"];

function splitFields(line: string): string[] {
  // `trim` would also remove U+3000, which is a token.
  return line.split(SEPARATOR).map((field) => field.replace(/^[ \t]+|[ \t\r]+$/g, ""));
}

/** Whether the lines are `source ||| target`, perhaps with links after a second separator. */
export function isBitext(head: string): boolean {
  const lines = head.split(/[\r\n]+/, SAMPLED_LINE_COUNT).filter((line) => line.trim());
  // The head may end within its last line.
  const rows = (lines.length > 1 ? lines.slice(0, -1) : lines).map(splitFields);
  const pairs = rows.filter((fields) => fields.length > 1 && LINKS.test(fields[2] ?? ""));
  // In `label ||| text`, the first field is one word.
  const sentences = pairs.filter(([source, , links]) => links || /[^ ] +[^ ]/.test(source));
  return rows[0]?.length > 1 && rows[0] === pairs[0] && 2 * sentences.length > rows.length;
}

/** The input format of fast_align, eflomal and awesome-align. */
export async function readBitext(file: DataFile): Promise<TableParts> {
  const rows = new RowBuilder(file.name);
  await file.forEachLine((excerpt, line) => {
    if (!excerpt.trim()) return;
    const fields = splitFields(excerpt);
    // A separator without its ASCII spaces would turn the links into target words.
    const hasUnspacedSeparator = fields.some((field) => field.includes("|||"));
    if (fields.length < 2 || fields.length > columnNames.length || hasUnspacedSeparator)
      throw file.createInputError('expected "source ||| target", or "source ||| target ||| links".', { line, excerpt });
    rows.startRow(line);
    for (const [index, field] of fields.entries()) rows.set(columnNames[index], field);
  });
  return { ...createFileParts(file, (row) => rows.lines[row]), ...rows.finish() };
}
