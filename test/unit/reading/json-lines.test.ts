import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { DataFile } from "../../../src/data/files/data-file.ts";
import { loadJsonLines } from "../../../src/data/formats/large-json-lines.ts";
import type { TableContext } from "../../../src/data/formats/table-context.ts";
import { limits } from "../../../src/data/limits.ts";
import { Database } from "../../../src/data/tables/database.ts";
import { parseJson } from "../../../src/data/values/json.ts";
import { createTempDirectory } from "../support.ts";
import { readCells } from "./read-table.ts";

async function readWithDuckDb(text: string, database: Database) {
  const file = new DataFile(join(createTempDirectory({ lines: text }), "lines"), "lines");
  const loaded = await loadJsonLines(file, await file.readHead(), {
    database,
    namedColumns: [],
  } as unknown as TableContext);
  assert.ok(loaded, "DuckDB rejected the file");
  const columns = await Promise.all(loaded.columns.map(async ([name, column]) => [name, await column.texts()]));
  return Object.fromEntries(columns);
}

describe("JSON Lines", () => {
  const scalar = fc.oneof(
    fc.constantFrom(
      "7.0",
      "-0.0",
      "-0",
      "1e2",
      "2.50",
      "1E21",
      "1e-7",
      "1e-05",
      "1.5e+300",
      "1e20",
      "9007199254740993.0",
    ),
    fc.constantFrom("NaN", "Infinity", "-Infinity", "null", "true", "false", '"NaN"', '"7.0"', '""', '"1e5"'),
    fc.integer().map((integer) => `${integer}.0`),
    fc.bigInt({ min: -(10n ** 25n), max: 10n ** 25n }).map(String),
    fc.double({ noNaN: true, min: -1e300, max: 1e300 }).map(String),
    fc.string({ unit: "grapheme", maxLength: 80, size: "max" }).map((text) => JSON.stringify(text)),
  );
  const nested = fc.array(scalar, { maxLength: 3 }).map((items) => `[${items.join(", ")}]`);
  const record = fc.record({ id: scalar, label: scalar, note: scalar, items: nested }, { requiredKeys: ["id"] });

  it("has the same cells in the reader for large files as in the one for small files", async () => {
    const database = new Database();
    // A list is JSON text, whose items every consumer parses.
    const parseLists = ({ items, ...rest }: any) => ({
      ...rest,
      items: items?.map((cell: string | null) => (parseJson(cell ?? "[]") as unknown[]).map(String)),
    });
    const property = fc.asyncProperty(
      fc.array(record, { minLength: 2, maxLength: 30, size: "max" }),
      async (records) => {
        const lines = records.map((fields) => Object.entries(fields).map(([key, value]) => `"${key}": ${value}`));
        const text = lines.map((members) => `{${members.join(", ")}}\n`).join("");
        assert.deepEqual(parseLists(await readWithDuckDb(text, database)), parseLists(await readCells({ text })));
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 80 }).finally(() => database.close());
  });

  it("reports a failure of DuckDB instead of reading the file another way", async () => {
    const database = { query: () => Promise.reject(new Error("Out of Memory Error: no space")) } as unknown as Database;
    await assert.rejects(readWithDuckDb('{"id": 1}\n{"id": 2}\n', database), /Out of Memory/);
  });

  for (const line of [1, 2, 3]) {
    it(`names the limit if line ${line} is too long`, async () => {
      const records = [1, 2, 3].map((id) => ({ id, text: "x".repeat(id === line ? limits.rowLength + 1 : 1) }));
      await assert.rejects(readCells({ records }), new RegExp(`line ${line}: .*limit of 32,000,000 characters`));
    });
  }
});
