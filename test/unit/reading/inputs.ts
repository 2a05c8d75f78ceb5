import { readFileSync } from "node:fs";
import { join } from "node:path";
import { DuckDBInstance } from "@duckdb/node-api";
import { createTempDirectory, evaluateFiles, type Files } from "../support.ts";

/** The first model's part of the report. */
export async function getFirstModelReport(files: Files): Promise<any> {
  return Object.values((await evaluateFiles(files)).models)[0];
}

export function encodeNpy(descr: string, shape: number[], data: ArrayBufferView, columnMajor = false) {
  const header = `{'descr': '${descr}', 'fortran_order': ${columnMajor ? "True" : "False"}, 'shape': (${shape},), }\n`;
  const start = Buffer.from(`\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}`, "latin1");
  return Buffer.concat([start, Buffer.from(data.buffer)]);
}

/** The bytes of a Parquet file that holds a query's rows. */
export async function encodeParquet(select: string, parameters: string[] = []) {
  const file = join(createTempDirectory({}), "table.parquet");
  const database = await DuckDBInstance.create();
  const connection = await database.connect();
  await connection.run(`COPY (${select}) TO '${file.replaceAll("'", "''")}' (FORMAT parquet)`, parameters);
  connection.closeSync();
  database.closeSync();
  return readFileSync(file);
}
