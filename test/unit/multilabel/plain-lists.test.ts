import assert from "node:assert/strict";
import * as fc from "fast-check";
import { packTexts } from "../../../src/data/tables/text-store.ts";
import { parseListItems } from "../../../src/data/values/lists.ts";
import { scanSimpleLists } from "../../../src/data/values/simple-lists.ts";
import { evaluateFiles } from "../support.ts";

function scanCells(cells: string[]) {
  const lists = scanSimpleLists(packTexts(cells));
  if (!lists) return undefined;
  const { offsets, codes, items, hasList } = lists;
  const getItems = (row: number) => Array.from(codes.subarray(offsets[row], offsets[row + 1]), (code) => items[code]);
  return cells.map((_, row) => (hasList[row] ? getItems(row) : undefined));
}

describe("Scanning plain lists", () => {
  it("reads JSON and Python, and distinguishes an empty list from an empty cell", () => {
    assert.deepEqual(scanCells(['["a, b","é"]', "", "['c', \"d's\"]", "[]", "[3, 17]"]), [
      ["a, b", "é"],
      undefined,
      ["c", "d's"],
      [],
      ["3", "17"],
    ]);
  });

  it("finds the parser's items, or leaves the column to it", async () => {
    const fragment = fc.constantFrom('"a"', "'b c'", '""', "12", "0", ",", ", ", " ", '"', "'", "\\", "]", ".", "x");
    const cell = fc.array(fragment, { maxLength: 5 }).map((fragments) => `[${fragments.join("")}]`);
    const property = fc.property(cell, (rawCell) => {
      const scanned = scanCells([rawCell, '["z"]']);
      if (scanned) assert.deepEqual(scanned, [parseListItems(rawCell), ["z"]]);
    });
    await fc.assert(property, { seed: 1, numRuns: 5000 });
  });

  it("scores a large file as a small one", async () => {
    const rows = [
      { gold: ["sport", "weather"], prediction: ["weather", "Travel"] },
      { gold: ["travel"], prediction: [] },
      { gold: ["withheld"], prediction: ["sport"] },
      { gold: [] },
    ];
    const scored = async (copies: number) => {
      const lines = Array(copies).fill(rows.map((row) => ({ ...row, text: "word ".repeat(400) })));
      const settings = { examples: "m.jsonl", unlabelled: ["withheld"] };
      const { metrics, missing } = (await evaluateFiles({ "m.jsonl": lines.flat(), "x.offdiag.json": settings })).models
        .m;
      return [metrics.micro_f1, metrics.hamming_loss, missing / copies];
    };
    for (const copies of [1, 600]) assert.deepEqual(await scored(copies), [2 / 5, 3 / 9, 1]);
  });
});
