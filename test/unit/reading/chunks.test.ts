// Parsing a file in any number of chunks must give the same result as parsing it in one.

import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { DataFile } from "../../../src/data/files/data-file.ts";
import { findLayout, type Layout } from "../../../src/data/formats/delimited/layout.ts";
import { getChunkCount, readInThreads, readRange } from "../../../src/data/formats/delimited/threads.ts";
import { type Block, TextStore } from "../../../src/data/tables/text-store.ts";
import { createTempDirectory } from "../support.ts";

const getLayout = (head: string) => ({ ...findLayout(head, []), quoting: "doubled" }) as Layout;
const inThisThread: any = (_: string, request: any) => readRange(request);

async function readInChunks(file: DataFile, count: number) {
  try {
    const chunks = await readInThreads(file, getLayout("id,text\n"), 1, count, inThisThread);
    const store = new TextStore(chunks.flatMap(({ columns }) => columns[1] as Block[]));
    const lineCount = chunks.reduce((sum, chunk) => sum + chunk.lineCount, 0);
    return [lineCount, Array.from({ length: store.length }, (_, row) => store.get(row))];
  } catch (error: any) {
    return [error.line, error.message];
  }
}

describe("a file in chunks", () => {
  it("has the same rows, or the same fault on the same line", async () => {
    const validLines = ["1,é", "2,b\r", "", '3,"a ""b"""', `4,"${"\nlike,rows".repeat(12)}"`];
    const line = fc.oneof(
      { arbitrary: fc.constantFrom(...validLines), weight: 40 },
      { arbitrary: fc.constantFrom("5,ragged,row", '6,"open'), weight: 1 },
    );
    const checkProperty = async (lines: string[], count: number) => {
      const file = new DataFile(join(createTempDirectory({ t: `\uFEFFid,text\n${lines.join("\n")}` }), "t"), "t");
      assert.deepEqual(await readInChunks(file, count), await readInChunks(file, 1));
    };
    const lines = fc.array(line, { maxLength: 40, size: "max" });
    await fc.assert(fc.property(lines, fc.integer({ min: 2, max: 8 }), checkProperty), { seed: 1, numRuns: 60 });
  });

  it("is left whole if it has thousands of columns of text", async () => {
    const header = Array.from({ length: 2000 }, (_, position) => `c${position}`);
    const file = { size: 1e9, getEncoding: async () => "utf-8" } as DataFile;
    assert.equal(await getChunkCount(file, getLayout(`${header}\n`)), 1);
  });
});
