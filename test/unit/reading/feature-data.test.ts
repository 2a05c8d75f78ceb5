import assert from "node:assert/strict";
import { join } from "node:path";
import * as fc from "fast-check";
import { DataCache } from "../../../src/data/data-cache.ts";
import { readFeatureData } from "../../../src/data/features/feature-data.ts";
import { loadExperiment } from "../../../src/engine/load-experiment.ts";
import { readClassificationData } from "../../../src/tasks/classification/reading/read.ts";
import { createTempDirectory, type Files } from "../support.ts";

async function readTestFeatures(features: Files[string], weights = "feature,weight\n") {
  const directory = createTempDirectory({
    "e.offdiag.json": {
      examples: "t.csv",
      models: { m: { predictions: "t.csv", features: "f.jsonl", weights: "w.csv" } },
    },
    "t.csv": "id,label,prediction\na,neg,neg\nb,pos,neg\n",
    "f.jsonl": features,
    "w.csv": weights,
  });
  const reader = new DataCache().createReader(await loadExperiment([join(directory, "e.offdiag.json")]));
  const { examples, labels, getCode, models } = await readClassificationData(reader);
  const featureData = await readFeatureData(reader, models[0].source, examples, { names: labels, getCode });
  const { names, offsets, codes, values } = featureData.features;
  const getActiveFeatures = (row: number) =>
    Array.from(codes.subarray(offsets[row], offsets[row + 1]), (code, at) => [names[code], values[offsets[row] + at]]);
  return { ...featureData, fired: getActiveFeatures, directory };
}

describe("features and weights", () => {
  it("names features as DictVectorizer does, in the examples' order", async () => {
    const { fired: getActiveFeatures, features } = await readTestFeatures([
      { id: "b", features: { first: "what", short: true, never: false, size: -0.25 } },
      { features: { 'say "é"': 2, tags: ["x", "y"] }, id: "a" },
    ]);
    assert.deepEqual(getActiveFeatures(0), [
      ['say "é"', 2],
      ["tags=x", 1],
      ["tags=y", 1],
    ]);
    assert.deepEqual(getActiveFeatures(1), [
      ["first=what", 1],
      ["short", 1],
      ["size", -0.25],
    ]);
    assert.ok(features.names.includes("never"));
  });

  it("reads any names and numbers as JSON.parse does", async () => {
    const features = fc.dictionary(
      fc.string({ unit: "binary", minLength: 1 }).map((name) => `f${name}`),
      fc.oneof(
        fc.double({ noNaN: true, min: -1e15, max: 1e15 }),
        fc.nat().map((digits) => digits / 1000),
      ),
    );
    const checkProperty = async (rawFeatures: Record<string, number>) => {
      const { fired: getActiveFeatures } = await readTestFeatures([{ id: "a", features: rawFeatures }]);
      assert.deepEqual(
        getActiveFeatures(0),
        Object.entries(rawFeatures).filter(([, value]) => value !== 0),
      );
    };
    await fc.assert(fc.property(features, checkProperty), { seed: 1, numRuns: 50 });
  });

  it("keeps each token's features, a model's own contributions, and given sources", async () => {
    const featureData = await readTestFeatures([
      { id: "a", features: [{ w: "x" }, { w: "y", end: true }], sources: { end: "src/f.py:7" } },
      { id: "b", contributions: [{ start: 0, end: 2, value: 0.5 }] },
    ]);
    assert.deepEqual([...(featureData.features.tokens ?? [])], [0, 1, 1]);
    assert.deepEqual(featureData.getAttributions?.(1).getValues(), [{ start: 0, end: 2, value: 0.5 }]);
    assert.deepEqual(featureData.sources.get("end"), { file: join(featureData.directory, "src", "f.py"), line: 7 });
  });

  it("gives a binary model's one column to both labels", async () => {
    const { weights } = await readTestFeatures(
      [{ id: "a", features: { id: 1, other: 1 } }],
      "feature,neg\n(intercept),3\nid,2\n",
    );
    assert.deepEqual(
      weights?.columns.map((column) => [...column]),
      [[2], [-2]],
    );
    assert.deepEqual([...weights.intercepts], [3, -3]);
    assert.deepEqual([...weights.indexOfFeature], [0, -1]);
  });

  it("packs the texts of a small and a large file alike", async () => {
    for (const size of [1, 9000]) {
      const texts = Array.from(
        { length: 500 },
        (_, row) => ["", "é", `${row} ${"天".repeat(size)}`, "thirteen long"][row % 4],
      );
      const directory = createTempDirectory({
        t: texts.map((text) => ({ text, label: "a", padding: "x".repeat(size) })),
      });
      const dataCache = new DataCache();
      const { examples } = await readClassificationData(
        dataCache.createReader(await loadExperiment([join(directory, "t")])),
      );
      const { bytes, offsets } = await examples.packedTexts();
      assert.deepEqual(
        texts.map((_, row) => Buffer.from(bytes.subarray(offsets[row], offsets[row + 1])).toString()),
        texts,
      );
      await dataCache.close();
    }
  });

  it("rejects a line that is truncated", async () => {
    await assert.rejects(
      readTestFeatures('{"id": "a", "features": {"x": 1}}\n{"id": "b", "features": {"x": 1'),
      /f\.jsonl, line 2: .*truncated/,
    );
  });
});
