// The columns that an experiment names can change how a file is parsed, but most changes of a role do not.
import type { Cache } from "../files/cache.ts";
import { isNumericColumn } from "../formats/delimited/layout.ts";
import { findColumn } from "../joining/column-names.ts";
import type { Table } from "../types.ts";

/** The cache key of a table that parsing the file with `namedColumns` would reproduce, or else a new key. */
export async function selectTableKey(cache: Cache, prefix: string, namedColumns: readonly string[]): Promise<string> {
  for (const [key, pending] of cache.listEntries<Table>(prefix)) {
    const cachedColumns: string[] = JSON.parse(key.slice(prefix.length));
    if (!cachedColumns.every((name) => namedColumns.includes(name))) continue;
    // The load that started a failed parse reports its error.
    const [result] = await Promise.allSettled([pending]);
    const added = namedColumns.filter((name) => !cachedColumns.includes(name));
    if (result.status === "fulfilled" && added.every((name) => isStoredVerbatim(result.value, name))) return key;
  }
  return prefix + JSON.stringify(namedColumns);
}

/** Naming such a column confirms the table's header, and does not turn numbers back into text. */
function isStoredVerbatim(table: Table, name: string): boolean {
  const column = findColumn(table.columns, [name]);
  if (column === undefined) return false;
  const cells = table.sample(column).filter((cell) => cell !== null);
  // The parser decided on another sample, so any fraction counts.
  return cells.length > 0 && !isNumericColumn(column, cells, []) && !cells.some((cell) => /^-?\d\.\d/.test(cell));
}
