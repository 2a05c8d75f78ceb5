import assert from "node:assert/strict";
import { join } from "node:path";
import { findExperiments } from "../../../src/extension/experiment-lookup.ts";
import { createTempDirectory } from "../support.ts";

describe("A data file that an experiment names through a glob", () => {
  const cases: [file: string, expectedModels: (string | undefined)[]][] = [
    ["data/part-1.csv", [undefined]],
    ["out/svm.csv", ["svm"]],
    ["out/baseline.csv", ["all_baseline"]],
    ["runs/second/pred.csv", ["second"]],
    ["out/nested/svm.csv", []],
    ["out/svm.tsv", []],
  ];
  for (const [file, expectedModels] of cases) {
    it(`${expectedModels.length > 0 ? "includes" : "excludes"} ${file}`, async () => {
      const models = { baseline: "b.csv", all: "out/*.csv", runs: { predictions: "runs/*/pred.csv" } };
      const directory = createTempDirectory({
        "a.offdiag.json": { examples: "data/part-*.csv", models },
        "runs/first/pred.csv": "",
        [file]: "",
      });
      const matches = await findExperiments([join(directory, file)], [join(directory, "a.offdiag.json")]);
      assert.deepEqual(
        matches.map(({ model }) => model),
        expectedModels,
      );
    });
  }
});
