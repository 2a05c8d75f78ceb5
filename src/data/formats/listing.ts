import { join } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { computePrefixSums } from "../../core/metrics/counts.ts";
import type { DataFile } from "../files/data-file.ts";
import type { Listing } from "../files/paths.ts";
import type { Column } from "../tables/column.ts";
import { concatenateColumns } from "../tables/column-slices.ts";
import { MemoryColumn } from "../tables/memory-column.ts";
import { ColumnTable, type TableParts } from "../tables/table.ts";
import type { Cell } from "../types.ts";
import { isDeltaTable, listDeltaParts } from "./delta.ts";
import { readDocuments } from "./documents.ts";
import { readFile } from "./formats.ts";
import { countParquetRows, readParquet } from "./parquet.ts";
import type { Part } from "./part.ts";
import { isSavedDataset, listDatasetParts } from "./saved-dataset.ts";
import type { TableContext } from "./table-context.ts";

const MARKER_FILE = /(^|\/)_(SUCCESS|metadata|common_metadata|committed|started|temporary)/;
/** In a directory, Hadoop's convention applies: a name that starts with `_` holds no rows, unless it is a partition. */
const HIDDEN_FILE = /(^|\/)_[^/=]*(\/|$)/;
const PART_FILE = /(^|\/)part-\d|=.*\/|\.(csv|tsv|jsonl?|ndjson|parquet|pq|xml|xlsx|arrow|feather)(\.gz|\.zstd?)?$/i;

/** Undefined if the files are documents. */
async function listParts(listing: Listing, name: string, context: TableContext): Promise<Part[] | undefined> {
  if (isDeltaTable(listing)) return listDeltaParts(listing, name, context);
  if (isSavedDataset(listing)) return listDatasetParts(listing, name, context);
  const isGlob = name.includes("*");
  const paths = listing.files.filter((file) => !(isGlob ? MARKER_FILE : HIDDEN_FILE).test(file));
  const hasLabelDirectories = !isGlob && paths.every((file) => /^[^=/]+\/[^=]*(?<!\.parquet|\.arrow)$/.test(file));
  if (paths.length === 0 || hasLabelDirectories || !paths.every((file) => PART_FILE.test(file))) return undefined;
  return paths.map((path) => ({ path, partition: parsePartition(path) }));
}

/** The `key=value` directories in `path`. */
function parsePartition(path: string): Part["partition"] {
  return Array.from(path.matchAll(/([^/=]+)=([^/]*)\//g), ([, key, value]) => [
    key,
    value === "__HIVE_DEFAULT_PARTITION__" ? null : percentDecode(value),
  ]);
}

/** A directory or glob: the parts of one table, as Spark, Delta, pandas and Datasets write them, or else documents. */
export async function readListing(listing: Listing, name: string, context: TableContext): Promise<ColumnTable> {
  const parts = await listParts(listing, name, context);
  if (!parts) return new ColumnTable(readDocuments(listing, name, context.encoding));

  // Spark writes an empty file for a partition with no rows.
  const all = parts.map((part) => ({ part, file: context.openFile(join(listing.directory, part.path)) }));
  const nonEmptyParts = all.filter(
    ({ file }, index) => file.size > 0 || (index === 0 && all.every((other) => !other.file.size)),
  );
  const files = nonEmptyParts.map(({ file }) => file);
  const tableSource = { file: listing.directory, name };
  const [table, counts] = (await files[0].readSignature()).startsWith("PAR1")
    ? [await readParquet(files, tableSource, context.database), await countParquetRows(files, context.database)]
    : await concatenateFiles(files, tableSource, context);
  const keys = createPartitionColumns(
    nonEmptyParts.map(({ part }) => part),
    counts,
  );
  const added = keys.filter(([key]) => !table.columns.some(([column]) => column === key));
  return new ColumnTable({ ...table, columns: [...table.columns, ...added] });
}

async function concatenateFiles(
  files: readonly DataFile[],
  tableSource: Pick<TableParts, "file" | "name">,
  context: TableContext,
): Promise<[TableParts, number[]]> {
  const tables: ColumnTable[] = [];
  for (const file of files) tables.push(await readFile(file, context));
  const namesByTable = tables.map((table) => new Set(table.columns));
  const columns: [string, Column][] = [];
  for (const name of new Set(tables.flatMap((table) => table.columns))) {
    const chunks = tables.map((table, index) => {
      return { rowCount: table.rowCount, column: namesByTable[index].has(name) ? table.column(name) : undefined };
    });
    columns.push([name, await concatenateColumns(chunks)]);
  }
  for (const table of tables) await table.free();
  const counts = tables.map(({ rowCount }) => rowCount);
  const starts = computePrefixSums(counts);
  const getOrigin: TableParts["getOrigin"] = (row) => {
    const index = tables.findLastIndex((_, tableIndex) => starts[tableIndex] <= row);
    return tables[index].getOrigin(row - starts[index]);
  };
  const warnings = tables.flatMap((table) => table.warnings);
  return [{ ...tableSource, rowCount: starts[tables.length], columns, getOrigin, warnings }, counts];
}

/** A column for each partition key. */
function createPartitionColumns(parts: readonly Part[], counts: readonly number[]): TableParts["columns"] {
  const length = counts.reduce((sum, count) => sum + count, 0);
  const values = new Map<string, Cell[]>();
  let start = 0;
  for (const [index, part] of parts.entries()) {
    for (const [key, value] of part.partition) {
      const cells = values.get(key) ?? new Array<Cell>(length).fill(null);
      values.set(key, cells.fill(value, start, start + counts[index]));
    }
    start += counts[index];
  }
  return Array.from(values, ([key, cells]) => [key, new MemoryColumn(cells)]);
}
