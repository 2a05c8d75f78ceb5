import assert from "node:assert/strict";
import * as fc from "fast-check";
import { openExperiment } from "../support.ts";

/** The example with index `row` is wrong if `row` is a multiple of 3. */
async function openTabularModel(cells: (string | number)[], model: object = {}) {
  return openExperiment({
    "e.offdiag.json": { examples: "t.csv", models: { m: { predictions: "t.csv", features: "x.csv", ...model } } },
    "t.csv": `id,label,prediction\n${cells.map((_, row) => `e${row},${"ab"[row % 2]},${"ab"[(row + Number(row % 3 === 0)) % 2]}\n`).join("")}`,
    "x.csv": `id,x\n${cells.map((cell, row) => `e${row},${cell}\n`).join("")}`,
    "shap.csv": `id,x\n${cells.map((_, row) => `e${row},1\n`).join("")}`,
  });
}

const summarizeBins = (bins: any[]) => bins.map((bin) => [bin.title, bin.exampleCount, bin.errorCount]);

describe("the error rate by a feature's value", () => {
  it("has a bin for each of a few numbers, and separates 0 from a missing value", async () => {
    const { sendRequest } = await openTabularModel([0, 0, 2, "", 2, 2]);
    const { bins } = await sendRequest("featureValues", { name: "x" });
    assert.deepEqual(summarizeBins(bins), [
      ["0", 2, 1],
      ["2", 3, 0],
      ["(missing)", 1, 1],
    ]);
  });

  it("lists all categories of the feature's column, within the filter", async () => {
    const { sendRequest } = await openTabularModel(["red", "blue", "blue", "", "red", "blue"]);
    const { name, bins } = await sendRequest("featureValues", { name: "x=red" }, { filter: "id != e4" });
    assert.equal(name, "x");
    assert.deepEqual(summarizeBins(bins), [
      ["blue", 3, 0],
      ["(missing)", 1, 1],
      ["red", 1, 1],
    ]);
  });

  it("partitions the examples into bins whose queries select exactly their examples", async () => {
    const number = fc.oneof(fc.constantFrom(0, ""), fc.double({ noNaN: true, min: 0, max: 1e6 }), fc.nat(50));
    const columns = [number, fc.integer(), fc.constantFrom("a b", "c=d", "")].map((cell) =>
      fc.array(cell, { minLength: 30, maxLength: 60 }),
    );
    const property = fc.asyncProperty(fc.oneof(...columns), async (cells) => {
      const { sendRequest } = await openTabularModel(cells);
      const { bins } = await sendRequest("featureValues", { name: "x" });
      assert.equal(
        bins.reduce((sum: number, bin: any) => sum + bin.exampleCount, 0),
        cells.length,
      );
      for (const { query, exampleCount, errorCount } of bins) {
        const report = await sendRequest("report", undefined, { filter: query });
        assert.equal(report.examples, exampleCount, query);
        assert.equal(Math.round(exampleCount * (1 - report.models.m.metrics.accuracy)), errorCount, query);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

describe("the explanation of a tabular example", () => {
  it("names its method, and has each column's value", async () => {
    const { sendRequest } = await openTabularModel([0, "", 2], { contributions: "shap.csv", method: "shap" });
    for (const [row, columnValue] of [0, null, 2].entries()) {
      const { method, isTabular, features } = await sendRequest("explanation", { row });
      assert.deepEqual([method, isTabular, features[0].columnValue], ["shap", true, columnValue]);
    }
  });
});
