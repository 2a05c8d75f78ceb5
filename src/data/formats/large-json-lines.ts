import type { DataFile } from "../files/data-file.ts";
import { limits } from "../limits.ts";
import type { Column } from "../tables/column.ts";
import { type Database, ignoreDataError, quoteIdentifier } from "../tables/database.ts";
import {
  createDatabaseColumns,
  createStoredTable,
  dropTable,
  fetchNumbers,
  type StoredTable,
} from "../tables/database-column.ts";
import { MemoryColumn } from "../tables/memory-column.ts";
import type { LoadedColumns } from "../tables/table.ts";
import { isJsonObject, type JsonObject, parseJson } from "../values/json.ts";
import { runWithDecompressedCopy } from "./decompressed-copy.ts";
import { isNumericColumn } from "./delimited/layout.ts";
import type { TableContext } from "./table-context.ts";

const OPTIONS = "format = 'newline_delimited', compression = 'none', hive_partitioning = false";

/** How a key's values are read, and how they then become a cell. Only JSON can tell a NaN from a label "NaN". */
const columnTypes = {
  numeric: { type: "DOUBLE", cell: (field: string) => field },
  textual: { type: "JSON", cell: buildCellExpression },
};

/** The SQL equivalent of `convertJsonToCell`. DuckDB writes numbers as JavaScript does, except for `7.0`, `-0.0` and `1e21`. */
function buildCellExpression(field: string): string {
  const raw = `${field}::VARCHAR`;
  return `CASE
    WHEN starts_with(${raw}, '"') THEN ${field} ->> '$'
    WHEN ${raw} = 'NaN' THEN NULL
    WHEN ${raw} IN ('-0.0', '-0') THEN '0'
    WHEN ends_with(${raw}, '.0') THEN left(${raw}, -2)
    WHEN contains(${raw}, 'e') THEN regexp_replace(${raw}, '^(-?[0-9.]+e)([0-9])', '\\1+\\2')
    ELSE ${raw} END`;
}

/** Reads JSON Lines whose every line is an object. Undefined if one is not: the line reader then reads or rejects it. */
export function loadJsonLines(file: DataFile, head: string, context: TableContext): Promise<LoadedColumns | undefined> {
  const { database, namedColumns } = context;
  const records = head.split("\n", 200).map(parseJson).filter(isJsonObject);
  return runWithDecompressedCopy(file, async (path) => {
    const keys = await ignoreDataError(listKeys(path, records, database));
    // DuckDB would take keys that differ only in case for one.
    if (!keys?.length || new Set(keys.map((key) => key.toLowerCase())).size < keys.length) return undefined;
    const selectedTypes = keys.map((key) => {
      const values = records.map((record) => record[key]).filter((value) => value !== undefined && value !== null);
      const cells = values.map((value) => JSON.stringify(value));
      return isNumericColumn(key, cells, namedColumns) ? columnTypes.numeric : columnTypes.textual;
    });
    const types = `{${keys.map((key, index) => `${quoteIdentifier(key)}: '${selectedTypes[index].type}'`)}}`;
    const fields = keys.map((_, index) => `c${index}`);
    const cells = selectedTypes.map(({ cell }, index) => `${cell(fields[index])} AS ${fields[index]}`);
    const select = `SELECT ${cells} FROM read_json($1, ${OPTIONS}, records = true, columns = ${types}) AS lines(${fields})`;
    const table = await ignoreDataError(createStoredTable(database, select, [path]));
    return (
      table &&
      loadColumns(
        table,
        keys,
        selectedTypes.map((columnType) => columnType === columnTypes.numeric),
      )
    );
  });
}

/** Those of the first records, in their order, and then any that appear only later. */
function listKeys(path: string, records: readonly JsonObject[], database: Database): Promise<string[] | undefined> {
  // A line that may be past the limit has no keys here, so the line reader measures it.
  const keysOfLine = `CASE WHEN strlen(json) <= ${limits.rowLength} THEN json_keys(json) END`;
  const keysOfLines = `SELECT DISTINCT ${keysOfLine} AS keys FROM read_json_objects($1, ${OPTIONS})`;
  const sql = `SELECT DISTINCT unnest(CASE WHEN len(keys) > 0 THEN keys ELSE [NULL] END) FROM (${keysOfLines}) ORDER BY 1 LIMIT ${limits.columns + 1}`;
  return database.query(sql, [path], (result) => {
    const keys = result.texts();
    if (keys.length > limits.columns || !keys.every((key): key is string => Boolean(key))) return undefined;
    return [...new Set([...records.flatMap(Object.keys), ...keys])];
  });
}

/** The columns c0, c1 and so on of a new table. Numeric columns are moved into arrays. */
async function loadColumns(
  table: StoredTable,
  names: readonly string[],
  isNumeric: readonly boolean[],
): Promise<LoadedColumns> {
  const fields = names.map((_, index) => ({ name: `c${index}` }));
  const [numericFields, textFields] = [true, false].map((expected) =>
    fields.filter((_, index) => isNumeric[index] === expected),
  );
  const arrays = await fetchNumbers(
    table,
    numericFields.map(({ name }) => name),
    table.name,
    [],
    async (name) => {
      if (table.rowCount > 200_000 && textFields.length > 0)
        await table.database.run(`ALTER TABLE ${table.name} DROP COLUMN ${name}`);
    },
  );
  const stored = await createDatabaseColumns(table, textFields);
  const columns = isNumeric.map(
    (isMoved) => (isMoved ? new MemoryColumn(arrays.shift() ?? []) : stored.shift()) as Column,
  );
  const pairs = names.map((name, index) => [name, columns[index]] as const);
  return { rowCount: table.rowCount, columns: pairs, free: () => dropTable(table) };
}
