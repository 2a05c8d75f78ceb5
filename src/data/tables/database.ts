import { randomUUID } from "node:crypto";
import { rmSync } from "node:fs";
import { availableParallelism, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import type * as DuckDB from "@duckdb/node-bindings";
import type { Cell } from "../types.ts";
import { allocateSharedNumbers } from "./column.ts";

type Bindings = typeof DuckDB;

/** Above this, DuckDB spills to the temporary directory, which leaves memory for the scores. */
const MAX_MEBIBYTES = 1000;

/** Escapes glob characters, because DuckDB treats every path as a glob. */
export function escapeGlobPath(path: string): string {
  return path.replace(/[*?[]/g, "[$&]");
}

export function quoteIdentifier(name: string): string {
  return `"${name.replaceAll('"', '""')}"`;
}

/** Whether DuckDB rejected a value or the syntax of a file. */
export function isDataError(error: unknown): error is Error {
  return error instanceof Error && /^(Invalid Input|Conversion|Out of Range) Error/.test(error.message);
}

/** Whether DuckDB failed to load, ran out of memory or had an internal error, none of which says that a file is bad. */
export function isEngineError(error: unknown): boolean {
  const { code, message } = error as NodeJS.ErrnoException;
  return code !== undefined || /^(Out of Memory|INTERNAL|FATAL|Parser|Catalog) Error/.test(message);
}

/** Resolves to undefined if DuckDB rejects the data, so that the caller can parse it and name the invalid row. */
export async function ignoreDataError<Value>(query: Promise<Value>): Promise<Value | undefined> {
  try {
    return await query;
  } catch (error) {
    if (isDataError(error)) return undefined;
    throw error;
  }
}

/** A query's result, copied out a column at a time and never through an object per row. */
export class QueryResult {
  readonly rowCount: number;
  private readonly duckdb: Bindings;
  private readonly chunks: DuckDB.DataChunk[];

  constructor(duckdb: Bindings, chunks: DuckDB.DataChunk[]) {
    this.duckdb = duckdb;
    this.chunks = chunks;
    this.rowCount = this.chunks.reduce((sum, chunk) => sum + duckdb.data_chunk_get_size(chunk), 0);
  }

  /** A DOUBLE column without nulls. */
  numbers(column = 0): Float64Array {
    return this.copy(column, allocateSharedNumbers(this.rowCount));
  }

  /** An unsigned column without nulls, of `wordsPerValue` 32-bit words. */
  words(column = 0, wordsPerValue = 1): Uint32Array {
    return this.copy(column, new Uint32Array(this.rowCount * wordsPerValue));
  }

  /** A VARCHAR column. Each cell costs a call, so a great many are better joined first. */
  bytes(column = 0): (Uint8Array | null)[] {
    const { duckdb } = this;
    return this.chunks.flatMap((chunk) => {
      const vector = duckdb.data_chunk_get_vector(chunk, column);
      const length = duckdb.data_chunk_get_size(chunk);
      return Array.from({ length }, (_, row) => duckdb.vector_get_string_data(vector, row));
    });
  }

  texts(column = 0): Cell[] {
    return this.bytes(column).map((cell) => cell && Buffer.from(cell.buffer, cell.byteOffset, cell.length).toString());
  }

  private copy<Target extends Float64Array | Uint32Array>(column: number, target: Target): Target {
    const { duckdb } = this;
    const bytes = new Uint8Array(target.buffer);
    const width = bytes.length / this.rowCount;
    let offset = 0;
    for (const chunk of this.chunks) {
      const length = duckdb.data_chunk_get_size(chunk) * width;
      bytes.set(duckdb.vector_get_data(duckdb.data_chunk_get_vector(chunk, column), length), offset);
      offset += length;
    }
    return target;
  }
}

/** DuckDB, started by the first query. Queries may run at the same time. */
export class Database {
  private readonly spillDirectory = join(tmpdir(), `offdiag-${randomUUID()}`);
  private started?: Promise<{ duckdb: Bindings; instance: DuckDB.Database }>;
  private tableCount = 0;

  createTableName(): string {
    return `table${++this.tableCount}`;
  }

  /** Users' text goes in `parameters`, as $1, $2 and so on. The result is valid only within `read`. */
  async query<Value>(sql: string, parameters: readonly string[], read: (result: QueryResult) => Value): Promise<Value> {
    this.started ??= this.start();
    const { duckdb, instance } = await this.started;
    const connection = await duckdb.connect(instance);
    try {
      const statement = await duckdb.prepare(connection, sql);
      for (const [index, value] of parameters.entries()) duckdb.bind_varchar(statement, index + 1, value);
      const result = await duckdb.execute_prepared(statement).finally(() => duckdb.destroy_prepare_sync(statement));
      const chunks = Array.from({ length: duckdb.result_chunk_count(result) }, (_, index) =>
        duckdb.result_get_chunk(result, index),
      );
      try {
        return read(new QueryResult(duckdb, chunks));
      } finally {
        // The garbage collector does not know how much a chunk holds, and would leave it for long.
        for (const chunk of chunks) duckdb.data_chunk_reset(chunk);
        duckdb.destroy_result_sync(result);
      }
    } finally {
      duckdb.disconnect_sync(connection);
    }
  }

  run(sql: string, parameters: readonly string[] = []): Promise<void> {
    return this.query(sql, parameters, () => {});
  }

  async close(): Promise<void> {
    const started = await this.started;
    this.started = undefined;
    started?.duckdb.close_sync(started.instance);
    rmSync(this.spillDirectory, { recursive: true, force: true });
  }

  private async start(): Promise<{ duckdb: Bindings; instance: DuckDB.Database }> {
    const duckdb = (await import("@duckdb/node-bindings")).default;
    const config = duckdb.create_config();
    const settings = {
      autoinstall_known_extensions: "false",
      autoload_known_extensions: "false",
      enable_external_file_cache: "false",
      temp_directory: this.spillDirectory,
      memory_limit: `${Math.min(MAX_MEBIBYTES, Math.round(totalmem() / 2 ** 21))}MiB`,
      threads: String(availableParallelism()),
    };
    for (const [name, value] of Object.entries(settings)) duckdb.set_config(config, name, value);
    return { duckdb, instance: await duckdb.open(":memory:", config) };
  }
}
