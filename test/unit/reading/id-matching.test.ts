import assert from "node:assert/strict";
import * as fc from "fast-check";
import { PairIndex } from "../../../src/core/collections/pair-index.ts";
import { findRowsByFingerprint, IdIndex } from "../../../src/data/joining/id-matching.ts";
import { computeFingerprints, groupFingerprints } from "../../../src/data/tables/fingerprints.ts";
import { packTexts } from "../../../src/data/tables/text-store.ts";

describe("PairIndex", () => {
  it("assigns the same codes as a Map, also after it grows", async () => {
    const integer = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.integer());
    const property = fc.property(fc.array(fc.tuple(integer, integer), { maxLength: 300, size: "max" }), (pairs) => {
      const index = new PairIndex(0);
      const codeByPair = new Map<string, number>();
      for (const [first, second] of pairs) {
        const code = index.getOrInsert(first, second);
        assert.equal(code, codeByPair.getOrInsert(`${first} ${second}`, codeByPair.size));
        assert.deepEqual([index.getFirst(code), index.getSecond(code)], [first, second]);
      }
    });
    await fc.assert(property, { seed: 1 });
  });
});

describe("id matching", () => {
  const id = fc.string({ unit: fc.constantFrom("a", "7", "é", "天"), maxLength: 3 });
  const ids = fc.array(id, { maxLength: 30, size: "max" });

  it("groups fingerprints as it would group the strings", async () => {
    const property = fc.property(ids, (texts) => {
      const distinctTexts = [...new Set(texts.filter(Boolean))];
      const { codes, firstRows } = groupFingerprints(computeFingerprints(packTexts(texts)));
      assert.deepEqual(
        [...codes],
        texts.map((text) => distinctTexts.indexOf(text)),
      );
      assert.deepEqual(
        [...firstRows],
        distinctTexts.map((text) => texts.indexOf(text)),
      );
    });
    await fc.assert(property, { seed: 1 });
  });

  it("finds the same rows by fingerprint as by string", async () => {
    const sides = fc
      .uniqueArray(id.filter(Boolean), { maxLength: 20 })
      .chain((allIds) => fc.tuple(fc.constant(allIds), fc.shuffledSubarray(allIds), fc.boolean(), fc.boolean()));
    const property = fc.property(sides, ([allIds, subset, isModelSubset, hasSpaces]) => {
      const subsetIds = subset.map((text) => (hasSpaces ? `${text} ` : text));
      const [exampleIds, modelIds] = isModelSubset ? [allIds, subsetIds] : [subsetIds, allIds];
      const expectedRows = new IdIndex(modelIds).findRows(exampleIds);
      assert.equal(expectedRows.filter((row) => row >= 0).length, subset.length);
      const actualRows = findRowsByFingerprint(packTexts(exampleIds), packTexts(modelIds));
      assert.deepEqual(actualRows, hasSpaces && subset.length > 0 ? undefined : expectedRows);
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
  });

  it("resolves a repeated id to its first row, and a missing id to no row", () => {
    const modelIds = ["a", "b", "a"];
    const index = new IdIndex([...modelIds, null]);
    assert.deepEqual(index.duplicate, { row: 2, firstRow: 0 });
    assert.deepEqual(index.findRows(["a", null]), Int32Array.of(0, -1));
    assert.deepEqual(findRowsByFingerprint(packTexts(["a"]), packTexts(modelIds)), Int32Array.of(0));
  });
});
