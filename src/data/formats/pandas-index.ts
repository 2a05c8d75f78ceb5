import { allocateSharedNumbers } from "../tables/column.ts";
import { MemoryColumn } from "../tables/memory-column.ts";
import { INDEX, isIndexName, type TableParts } from "../tables/table.ts";
import { isJsonObject, parseJson } from "../values/json.ts";

/**
 * Prepends the `RangeIndex` that pandas describes in the `pandas` metadata of a Parquet or Arrow file. Any other index
 * is stored as a column already.
 */
export function addRangeIndex(
  { columns, rowCount }: Pick<TableParts, "columns" | "rowCount">,
  metadata: string | null | undefined,
): TableParts["columns"] {
  const description = parseJson(metadata ?? "");
  const [range] =
    isJsonObject(description) && Array.isArray(description.index_columns) ? description.index_columns : [];
  if (!isJsonObject(range) || range.kind !== "range") return columns;
  const [start, stop, step] = [range.start, range.stop, range.step].map(Number);
  // Tools that filter or partition a table copy its metadata unchanged.
  if (Math.ceil((stop - start) / step) !== rowCount) return columns;
  const name = range.name === null || range.name === undefined ? INDEX : String(range.name);
  // The default index must not displace a column that holds an earlier index, such as "Unnamed: 0".
  const isDefault = name === INDEX && start === 0 && step === 1;
  if (columns.some(([column]) => column === name || (isDefault && isIndexName(column)))) return columns;
  const values = allocateSharedNumbers(rowCount);
  for (let row = 0; row < rowCount; row++) values[row] = start + row * step;
  return [[name, new MemoryColumn(values)], ...columns];
}
