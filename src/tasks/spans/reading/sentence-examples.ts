import { basename } from "node:path";
import { createTableExamples } from "../../../data/examples.ts";
import { MemoryColumn } from "../../../data/tables/memory-column.ts";
import { ColumnTable } from "../../../data/tables/table.ts";
import type { Examples, Reader } from "../../../data/types.ts";
import type { AnnotationColumn } from "./annotation-column.ts";

/** The examples of a gold whose sentences are not the rows of one file. */
export function createSentenceExamples(
  reader: Reader,
  gold: AnnotationColumn,
  texts: readonly string[],
): Promise<Examples> {
  const table = new ColumnTable({
    file: reader.locate(reader.experiment.settings.examples),
    name: gold.name,
    rowCount: gold.count,
    columns: [
      ["id", new MemoryColumn({ length: gold.count, getValue: (row) => gold.ids?.[row] ?? row })],
      ["text", new MemoryColumn(texts)],
    ],
    async getOrigin(row) {
      const { file, line } = await gold.getLocation(row);
      return { file: { path: file, name: basename(file) }, line };
    },
  });
  return createTableExamples(table, { id: "id", text: ["text"], metadata: [] }, reader);
}
