import assert from "node:assert/strict";
import { Database } from "../../../src/data/tables/database.ts";
import { createDatabaseColumns, createStoredTable } from "../../../src/data/tables/database-column.ts";

describe("a column of text that DuckDB holds", () => {
  it("comes back in order over many batches, with missing cells apart from empty ones", async () => {
    const [rows, huge] = [250_000, 100_003];
    const database = new Database();
    const cell = `CASE WHEN i = ${huge} THEN repeat('x', 9000000) WHEN i % 7 = 0 THEN NULL ELSE repeat(i || 'é', i % 5) END`;
    const table = await createStoredTable(database, `SELECT ${cell} AS text FROM range(${rows}) AS numbers(i)`, []);
    const [column] = await createDatabaseColumns(table, [{ name: "text" }]);
    const texts = await column.texts();
    await database.close();
    const getExpected = (row: number) =>
      row === huge ? "x".repeat(9_000_000) : row % 7 === 0 ? null : `${row}é`.repeat(row % 5);
    assert.equal(texts.length, rows);
    assert.equal(
      texts.findIndex((text, row) => text !== getExpected(row)),
      -1,
    );
  });
});
