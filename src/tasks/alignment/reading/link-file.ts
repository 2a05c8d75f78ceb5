import { MemoryColumn } from "../../../data/tables/memory-column.ts";
import { ColumnTable, createFileParts } from "../../../data/tables/table.ts";
import type { Reader, Table } from "../../../data/types.ts";
import { countLeadingLinks } from "./notation.ts";

/** Whether a file has links and no header: its first non-blank line starts with a link, or every line is blank. */
export function isLinkFile(head: string): boolean {
  const first = /\S.*/.exec(head)?.[0];
  return first === undefined ? head !== "" : /^\d/.test(first) && countLeadingLinks(first) > 0;
}

/** A file with a line per sentence pair. A blank line is a pair with no links, unless it comes after the last pair. */
export async function readLinkFile(reader: Reader, path: string, examples: Table): Promise<Table> {
  const file = reader.file(path);
  const lines = (await file.text()).split(/\r\n?|\n/);
  if (lines.at(-1) === "") lines.pop();
  while (lines.length > examples.rowCount && !lines.at(-1)?.trim()) lines.pop();
  if (lines.length !== examples.rowCount) {
    throw file.createInputError(
      `the file needs a line for each of the ${examples.rowCount} sentence pairs in ${examples.name}, but has ${lines.length}. A pair with no links has a blank line.`,
    );
  }
  return new ColumnTable({
    ...createFileParts(file, (row) => row + 1),
    rowCount: lines.length,
    columns: [["prediction", new MemoryColumn(lines)]],
  });
}
