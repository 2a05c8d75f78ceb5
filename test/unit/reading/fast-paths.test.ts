import assert from "node:assert/strict";
import * as fc from "fast-check";
import { NameTable } from "../../../src/data/features/name-table.ts";
import { sortRowsByText } from "../../../src/data/tables/text-order.ts";
import { parseDecimal } from "../../../src/data/values/numbers.ts";

const text = fc.string({ unit: fc.constantFrom("a", "b", "1", "0", "é", "😀", "\uffff"), maxLength: 5 });

describe("the radix sort of texts", () => {
  function compareTexts(first: string, second: string) {
    const [firstNumber, secondNumber] = [first, second].map((cell) => parseDecimal(cell) ?? Infinity);
    if (firstNumber !== secondNumber) return firstNumber - secondNumber;
    return first < second ? -1 : Number(first > second);
  }

  it("equals a stable sort with a comparator", async () => {
    const prefix = fc.constantFrom("", "example ", "x".repeat(70));
    const property = fc.property(
      prefix,
      fc.array(text, { minLength: 1, maxLength: 50, size: "max" }),
      (start, suffixes) => {
        // Fewer than 2,000 tied rows are sorted with a comparator.
        const texts = Array.from({ length: 5000 }, (_, row) => start + suffixes[row % suffixes.length]);
        const expectedRows = [...texts.keys()].sort((first, second) => compareTexts(texts[first], texts[second]));
        assert.deepEqual([...sortRowsByText(texts)], expectedRows);
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe("NameTable", () => {
  it("assigns the same codes to a batch of byte ranges as to strings", async () => {
    const property = fc.property(fc.array(text, { maxLength: 100, size: "max" }), (names) => {
      const distinctNames = [...new Set(names)];
      const expectedCodes = names.map((name) => distinctNames.indexOf(name));
      let offset = 0;
      const ranges = names.flatMap((name, index) => {
        const start = offset;
        offset += Buffer.byteLength(name);
        return [start, offset, index];
      });
      const table = new NameTable();
      const codes = new Int32Array(names.length);
      table.lookUpCodes(Buffer.from(names.join("")), Int32Array.from(ranges), ranges.length, codes);
      assert.deepEqual([...codes], expectedCodes);
      assert.deepEqual(
        names.map((name) => table.getCode(name)),
        expectedCodes,
      );
      assert.deepEqual(table.names, distinctNames);
    });
    await fc.assert(property, { seed: 1 });
  });
});
