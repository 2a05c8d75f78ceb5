import { createTableExamples } from "./examples.ts";
import type { DataFile } from "./files/data-file.ts";
import { MemoryColumn, type Value } from "./tables/memory-column.ts";
import { ColumnTable, createFileParts } from "./tables/table.ts";
import type { Examples, MetadataColumn, Reader } from "./types.ts";

/** A value for each example. Without `kind`, that is inferred as for a table's column. */
export interface ParsedColumn {
  name: string;
  values: ArrayLike<Value>;
  kind?: MetadataColumn["kind"];
}

/** Examples that a task parsed itself, from a format that is not a table. */
export interface ParsedExamples {
  file: DataFile;
  /** The line on which each example starts. */
  lines: ArrayLike<number>;
  ids?: readonly string[];
  /** Called only when a text is shown or searched. */
  getText(row: number): string;
  metadata?: readonly ParsedColumn[];
}

/** Wraps `parsed` in an in-memory table, so that the examples can be searched and sorted. */
export function createParsedExamples(reader: Reader, parsed: ParsedExamples): Promise<Examples> {
  const { file, lines, ids, getText, metadata = [] } = parsed;
  const { length } = lines;
  const table = new ColumnTable({
    ...createFileParts(file, (row) => lines[row]),
    rowCount: length,
    columns: [
      ["id", new MemoryColumn({ length, getValue: (row) => ids?.[row] ?? row })],
      ["text", new MemoryColumn({ length, getValue: getText })],
      ...metadata.map(({ name, values }) => [name, new MemoryColumn(values)] as const),
    ],
    kinds: new Map(metadata.map(({ name, kind }) => [name, kind])),
  });
  return createTableExamples(
    table,
    { id: "id", isRowNumber: !ids, text: ["text"], metadata: table.columns.slice(2) },
    reader,
  );
}
