import { convertRowsToMask, type Mask, type Rows } from "../../core/collections/rows.ts";
import { findLowerBound } from "../../core/collections/sorting.ts";
import type { Cell, Groups, PackedTexts, TextSearch, Vectors } from "../types.ts";
import { isJsonObject, parseJson } from "../values/json.ts";
import { type Column, createSearchPattern, SAMPLE_SIZE } from "./column.ts";
import { type Database, ignoreDataError, type QueryResult } from "./database.ts";
import { groupFingerprints } from "./fingerprints.ts";
import { allocatePackedTexts } from "./text-store.ts";

/** Above this row count, fetching the whole column is faster than listing the row ids. */
const MAX_LISTED_ROW_IDS = 20_000;
const NUMBERS_PER_QUERY = 1_000_000;
/** How much text one query joins. DuckDB cannot spill that work to the disk. */
const JOINED_BYTES = 8_000_000;
const JOINED_ROWS = 100_000;

export interface StoredTable {
  database: Database;
  name: string;
  rowCount: number;
}

interface StoredColumn {
  name: string;
  /** A list, struct or map, which reads as JSON. */
  nested?: boolean;
}

/** Fills a new table from a query. Its row ids are then the row numbers. */
export async function createStoredTable(
  database: Database,
  select: string,
  parameters: readonly string[],
): Promise<StoredTable> {
  const name = database.createTableName();
  await database.run(`CREATE TABLE ${name} AS ${select}`, parameters);
  const rowCount = await database.query(`SELECT count(*)::UINTEGER FROM ${name}`, [], (result) => result.words()[0]);
  return { database, name, rowCount };
}

export function dropTable(table: StoredTable): Promise<void> {
  return table.database.run(`DROP TABLE IF EXISTS ${table.name}`);
}

/** Copies numeric expressions over `source` into arrays, a few at a time so that little is ever held twice. */
export async function fetchNumbers(
  { database, rowCount }: Omit<StoredTable, "name">,
  expressions: readonly string[],
  source: string,
  parameters: readonly string[],
  onFetched?: (expression: string) => Promise<void>,
): Promise<Float64Array[]> {
  const batchSize = Math.max(1, Math.min(200, Math.floor(NUMBERS_PER_QUERY / rowCount)));
  const arrays: Float64Array[] = [];
  for (let start = 0; start < expressions.length; start += batchSize) {
    const batch = expressions.slice(start, start + batchSize);
    const sql = `SELECT ${batch.map((expression) => `coalesce(${expression}::DOUBLE, 'NaN'::DOUBLE)`)} FROM ${source}`;
    arrays.push(...(await database.query(sql, parameters, (result) => batch.map((_, index) => result.numbers(index)))));
    for (const expression of batch) await onFetched?.(expression);
  }
  return arrays;
}

export function createDatabaseColumns(table: StoredTable, columns: readonly StoredColumn[]): Promise<Column[]> {
  if (columns.length === 0) return Promise.resolve([]);
  const texts = columns.map(buildTextExpression);
  return table.database.query(`SELECT ${texts} FROM ${table.name} LIMIT ${SAMPLE_SIZE}`, [], (result) =>
    columns.map((column, index) => new DatabaseColumn(table, column, result.texts(index))),
  );
}

function buildTextExpression({ name, nested }: StoredColumn): string {
  return `${nested ? `to_json(${name})` : name}::VARCHAR`;
}

/** A column that stays in DuckDB, and is fetched a page at a time. */
class DatabaseColumn implements Column {
  readonly sample: readonly Cell[];
  private readonly table: StoredTable;
  private readonly columnName: string;
  private readonly nested?: boolean;
  private readonly text: string;

  constructor(table: StoredTable, column: StoredColumn, sample: readonly Cell[]) {
    this.table = table;
    this.columnName = column.name;
    this.nested = column.nested;
    this.text = buildTextExpression(column);
    this.sample = sample;
  }

  async cells(rows: ArrayLike<number>): Promise<Cell[]> {
    const requestedRows = Uint32Array.from(rows);
    if (requestedRows.every((row) => row < this.sample.length))
      return Array.from(requestedRows, (row) => this.sample[row]);
    if (requestedRows.length > MAX_LISTED_ROW_IDS) {
      const texts = await this.texts();
      return Array.from(requestedRows, (row) => texts[row]);
    }
    return this.select(`${this.text}, rowid::UINTEGER`, `WHERE rowid IN (${requestedRows})`, [], (result) => {
      const texts = result.texts();
      const textByRow = new Map(Array.from(result.words(1), (row, index) => [row, texts[index]]));
      return Array.from(requestedRows, (row) => textByRow.get(row) ?? null);
    });
  }

  async texts(): Promise<Cell[]> {
    const { bytes, offsets } = await this.packedTexts();
    const missing = await this.select(`(${this.columnName} IS NULL)::UINTEGER`, "", [], (result) => result.words());
    const buffer = Buffer.from(bytes.buffer);
    return Array.from(missing, (isMissing, row) =>
      isMissing ? null : buffer.toString("utf8", offsets[row], offsets[row + 1]),
    );
  }

  async packedTexts(): Promise<PackedTexts> {
    const sizes = await this.select(`coalesce(strlen(${this.text}), 0)::UINTEGER`, "", [], (result) => result.words());
    const { bytes, offsets } = allocatePackedTexts(sizes);
    const copy = (start: number, end: number): Promise<void> =>
      this.select(
        `string_agg(${this.text}, '' ORDER BY rowid)`,
        `WHERE rowid >= ${start} AND rowid < ${end}`,
        [],
        (result) => bytes.set(result.bytes()[0] ?? [], offsets[start]),
      );
    const copies: Promise<void>[] = [];
    for (let start = 0, end = 0; start < sizes.length; start = end) {
      end = findLowerBound(offsets, offsets[start] + JOINED_BYTES, start, Math.min(sizes.length, start + JOINED_ROWS));
      copies.push(copy(start, end));
    }
    await Promise.all(copies);
    return { bytes, offsets };
  }

  groups(): Promise<Groups> {
    const hash = `CASE WHEN ${this.columnName} IS NULL THEN 0::UBIGINT ELSE hash(${this.text}) END`;
    return this.select(hash, "", [], (result) => groupFingerprints(result.words(0, 2)));
  }

  async parseNumbers(): Promise<Float64Array | undefined> {
    return (await ignoreDataError(fetchNumbers(this.table, [this.columnName], this.table.name, [])))?.[0];
  }

  async vectors(): Promise<Vectors | undefined> {
    const first = parseJson(this.sample.find((cell) => cell !== null) ?? "");
    const values = typeof first === "object" && first ? Object.values(first) : [];
    if (values.length === 0 || values.some((value) => typeof value !== "number")) return undefined;
    const names = isJsonObject(first) ? Object.keys(first) : undefined;
    const paths = names?.map((name) => `/${name.replaceAll("~", "~0").replaceAll("/", "~1")}`) ?? [];
    // A cell with other keys, or a list of another length, fails the cast, and the caller then parses each cell.
    const byName = `CASE WHEN len(json_keys(${this.text})) <> ${paths.length} THEN [] ELSE json_extract_string(${this.text}, [${paths.map((_, index) => `$${index + 1}::VARCHAR`)}]) END`;
    const byPosition = this.nested ? this.columnName : `from_json_strict(${this.text}, '["DOUBLE"]')`;
    const lists = `SELECT (${names ? byName : byPosition})::DOUBLE[${values.length}] AS items FROM ${this.table.name}`;
    const items = values.map((_, index) => `coalesce(items[${index + 1}], 'NaN'::DOUBLE)`);
    const read = (result: QueryResult): Vectors => ({ names, arrays: items.map((_, index) => result.numbers(index)) });
    const vectors = await ignoreDataError(this.table.database.query(`SELECT ${items} FROM (${lists})`, paths, read));
    return names && vectors?.arrays.some((numbers) => numbers.includes(NaN)) ? undefined : vectors;
  }

  search(match: TextSearch["match"], value: string): Promise<Mask> {
    const test = match === "exact" ? `${this.text} = $1` : `regexp_matches(${this.text}, $1, 'i')`;
    const parameter = match === "exact" ? value : createSearchPattern(match, value);
    const read = (result: QueryResult): Mask => convertRowsToMask(result.words(), this.table.rowCount);
    return this.select("rowid::UINTEGER", `WHERE ${test}`, [parameter], read);
  }

  order(): Promise<Rows> {
    const order = `ORDER BY TRY_CAST(${this.text} AS DOUBLE), coalesce(${this.text}, ''), rowid`;
    return this.select("rowid::UINTEGER", order, [], (result) => result.words());
  }

  private select<Value>(
    expressions: string,
    clauses: string,
    parameters: readonly string[],
    read: (result: QueryResult) => Value,
  ): Promise<Value> {
    return this.table.database.query(`SELECT ${expressions} FROM ${this.table.name} ${clauses}`, parameters, read);
  }
}
