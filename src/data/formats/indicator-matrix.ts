import type { DataFile } from "../files/data-file.ts";
import { formatCountWithNoun } from "../message-format.ts";
import { createFileParts, type TableParts } from "../tables/table.ts";
import { parseFlag } from "../values/lists.ts";
import { RowBuilder } from "./row-builder.ts";

/** With two columns, `0,1` could be pandas' default header. With more, a row of flags repeats a value, and a header does not. */
const MIN_COLUMN_COUNT = 3;
const SAMPLED_LINE_COUNT = 5;

function parseFlags(line: string): (number | undefined)[] {
  return line
    .trim()
    .split(/\s*[,;\s]\s*/)
    .map(parseFlag);
}

/** Whether the first lines are rows of 0 and 1 without a header, as `numpy.savetxt` writes a label matrix. */
export function isIndicatorMatrix(head: string): boolean {
  if (!/^\s*[01]/.test(head)) return false;
  const rows = head
    .trim()
    .split(/[\r\n]+/, SAMPLED_LINE_COUNT + 1)
    .slice(0, SAMPLED_LINE_COUNT)
    .map(parseFlags);
  return rows.every((flags) => flags.length >= MIN_COLUMN_COUNT && !flags.includes(undefined));
}

/** A table whose one column has each row's flags as a list. */
export async function readIndicatorMatrix(file: DataFile): Promise<TableParts> {
  const rows = new RowBuilder(file.name);
  let columnCount: number | undefined;
  await file.forEachLine((excerpt, line) => {
    if (!excerpt.trim()) return;
    const flags = parseFlags(excerpt);
    columnCount ??= flags.length;
    if (flags.length !== columnCount || flags.includes(undefined))
      throw file.createInputError(
        `expected ${formatCountWithNoun(columnCount, "value")} of 0 or 1, as in the first row.`,
        {
          line,
          excerpt,
        },
      );
    rows.startRow(line);
    rows.set("label", JSON.stringify(flags));
  });
  return { ...createFileParts(file, (row) => rows.lines[row]), ...rows.finish() };
}
