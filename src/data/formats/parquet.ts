import { InputError } from "../../core/errors.ts";
import type { DataFile } from "../files/data-file.ts";
import type { Column } from "../tables/column.ts";
import { type Database, escapeGlobPath, isEngineError } from "../tables/database.ts";
import { createDatabaseColumns, createStoredTable, dropTable, fetchNumbers } from "../tables/database-column.ts";
import { MemoryColumn } from "../tables/memory-column.ts";
import { checkSize, type LoadedColumns, type TableParts } from "../tables/table.ts";
import { runWithDecompressedCopy } from "./decompressed-copy.ts";
import { addRangeIndex } from "./pandas-index.ts";
import { buildScan, describeFields, type ParquetField, resolveFields } from "./parquet-fields.ts";

/** One Parquet file, or several as one table. */
export async function readParquet(
  files: readonly DataFile[],
  tableSource: Pick<TableParts, "file" | "name">,
  database: Database,
): Promise<TableParts> {
  try {
    const paths = files.map((file) => escapeGlobPath(file.path));
    const loaded = await (files.length > 1
      ? loadColumns(paths, tableSource.name, database)
      : runWithDecompressedCopy(files[0], (path) => loadColumns([path], tableSource.name, database)));
    return { ...tableSource, ...loaded };
  } catch (error) {
    if (error instanceof InputError || isEngineError(error)) throw error;
    const reason = (error as Error).message.split("\n")[0];
    throw new InputError(`${tableSource.name}: the Parquet file is truncated or damaged (${reason}).`, {
      file: tableSource.file,
    });
  }
}

/** How many rows each file has. */
export function countParquetRows(files: readonly DataFile[], database: Database): Promise<number[]> {
  const sql = "SELECT count(*)::DOUBLE FROM read_parquet($1, hive_partitioning = false)";
  return Promise.all(
    files.map(({ path }) => database.query(sql, [escapeGlobPath(path)], (result) => result.numbers()[0])),
  );
}

async function loadColumns(paths: readonly string[], name: string, database: Database): Promise<LoadedColumns> {
  const source = buildScan(paths);
  const schema = await describeFields({ database, paths });
  const rowCount = await database.query(
    `SELECT count(*)::DOUBLE FROM ${source}`,
    paths,
    (result) => result.numbers()[0],
  );
  checkSize(name, rowCount, schema.length);
  const fields = await resolveFields({ database, paths, rowCount }, schema);

  // Fractions go straight from the file to arrays, so that they are never held twice.
  const floatFields = fields.filter(({ type }) => type === "DOUBLE" || type === "FLOAT");
  const expressions = floatFields.map(({ expression }) => expression);
  const arrays = await fetchNumbers({ database, rowCount }, expressions, source, paths);
  const columns = new Map<ParquetField, Column>(
    floatFields.map((field, index) => [field, new MemoryColumn(arrays[index])]),
  );
  const others = fields
    .filter((field) => !columns.has(field))
    .map((field, index) => ({ field, name: `c${index}`, nested: /^(STRUCT|MAP)|\]$/.test(field.type) }));
  const selected = others.map((other) => `${other.field.expression} AS ${other.name}`);
  const pandasMetadata = paths.length === 1 ? await readPandasMetadata(paths[0], database) : undefined;
  const table = await createStoredTable(database, `SELECT ${selected.join() || "true"} FROM ${source}`, paths);
  if (table.rowCount !== rowCount || arrays.some(({ length }) => length !== rowCount)) {
    await dropTable(table);
    throw new Error("it changed while it was read");
  }
  for (const [index, column] of (await createDatabaseColumns(table, others)).entries())
    columns.set(others[index].field, column);
  const named = fields.map((field) => [field.name, columns.get(field) as Column] as const);
  return {
    rowCount,
    columns: addRangeIndex({ columns: named, rowCount }, pandasMetadata),
    free: () => dropTable(table),
  };
}

function readPandasMetadata(path: string, database: Database): Promise<string | null | undefined> {
  const sql = "SELECT decode(value) FROM parquet_kv_metadata($1) WHERE key = 'pandas'";
  return database.query(sql, [path], (result) => result.texts()[0]);
}
