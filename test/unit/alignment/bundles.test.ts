import assert from "node:assert/strict";
import * as fc from "fast-check";
import { bundleLinks } from "../../../webview/tasks/alignment/bundles.ts";

const getLinks = (pairs: number[][]) => pairs.map(([source, target]) => ({ source, target }));
const getSpans = (serialized: string) =>
  bundleLinks(getLinks(serialized.split(" ").map((link) => link.split("-").map(Number)))).map(
    ({ source, target }) => `${source.join("..")} ${target.join("..")}`,
  );

describe("Bundling links", () => {
  it("makes one band of each block that moves together", () => {
    assert.deepEqual(getSpans("0-3 1-4 2-0 3-1 4-2 5-5"), ["0..1 3..4", "2..4 0..2", "5..5 5..5"]);
  });

  it("carries a band through words that have several links", () => {
    assert.deepEqual(getSpans("0-0 1-1 2-1 3-2 3-3 4-4 4-5 5-4 5-5"), ["0..5 0..5"]);
  });

  it("breaks a band at a swap and at an unlinked word", () => {
    assert.deepEqual(getSpans("0-1 1-0 3-2"), ["0..0 1..1", "1..1 0..0", "3..3 2..2"]);
  });

  it("puts each link in one band, which covers only the words of its links", async () => {
    const property = fc.property(fc.uniqueArray(fc.nat(35), { maxLength: 30 }), (cells) => {
      const links = getLinks(cells.sort((a, b) => a - b).map((cell) => [Math.floor(cell / 6), cell % 6]));
      const bundles = bundleLinks(links);
      const members = bundles.flatMap((each) => each.links);
      assert.deepEqual([members.length, new Set(members).size], [links.length, links.length]);
      for (const each of bundles) {
        for (const side of ["source", "target"] as const) {
          const words = [...new Set(each.links.map((link) => link[side]))];
          assert.deepEqual(each[side], [Math.min(...words), Math.max(...words)]);
          assert.equal(words.length, each[side][1] - each[side][0] + 1);
        }
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });
});
