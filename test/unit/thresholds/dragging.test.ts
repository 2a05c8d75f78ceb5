import assert from "node:assert/strict";
import * as fc from "fast-check";
import { computeDecisionCurve, getCandidateScores } from "../../../src/core/metrics/threshold-curves.ts";
import { computeConfusionAtThresholds, findRoundThreshold } from "../../../src/core/metrics/thresholds.ts";
import { assertClose, evaluateFiles, openExperiment } from "../support.ts";
import { getCellsByName, scoredFiles, threshold } from "./models.ts";

describe("A dragged matrix equals a full recount, ties included", () => {
  for (const [kind, file] of Object.entries(scoredFiles)) {
    it(`for ${kind}`, async () => {
      const settings = fc.array(fc.array(threshold, { minLength: 4, maxLength: 4 }), { minLength: 5 });
      const property = fc.property(file, settings, fc.constantFrom("", "part != 1"), async (text, all, filter) => {
        const { sendRequest } = await openExperiment({ "m.csv": text });
        const table = await sendRequest("thresholdTable", undefined, { filter });
        const { labels } = table.labelSet;
        assert.deepEqual(
          getCellsByName(table.originalConfusion, labels),
          getCellsByName(await sendRequest("confusion", undefined, { filter }), labels),
        );
        for (const values of all) {
          const set = table.adjustable.filter((code: number) => values[code] !== undefined);
          if (set.length === 0) continue;
          const thresholds = { m: Object.fromEntries(set.map((code: number) => [labels[code], values[code]])) };
          const byCode = Float64Array.from(labels, (label: string) => thresholds.m[label] ?? Number.NaN);
          const recounted = await sendRequest("confusion", undefined, { filter, thresholds });
          assert.deepEqual(
            getCellsByName(computeConfusionAtThresholds(table, byCode), labels),
            getCellsByName(recounted, labels),
          );
        }
      });
      await fc.assert(property, { seed: 4, numRuns: 25 });
    });
  }
});

describe("A label's curves", () => {
  const files = {
    "gold.csv": "id,gold\n1,a\n2,a\n3,a\n4,b\n5,b\n6,noise\n",
    "m.csv": "id,score_a,score_b\n1,0.9,0.1\n2,0.6,0.3\n3,0.7,0.8\n4,0.6,0.2\n5,0.1,0.9\n6,0.3,0.2\n",
    "n.csv": "id,score_a,score_b\n1,3,1\n2,2,1\n3,2,1\n4,0,2\n5,0,2\n6,1,2\n",
  };

  it("follow the decision rule, which never reaches an example that another label wins", async () => {
    const { sendRequest } = await openExperiment(files);
    assert.deepEqual(computeDecisionCurve(getCandidateScores(await sendRequest("thresholdTable"), 0)), {
      positives: 3,
      negatives: 3,
      points: [
        { threshold: 1, right: 0, wrong: 0 },
        { threshold: 0.8, right: 1, wrong: 0 },
        { threshold: 0.4, right: 2, wrong: 1 },
        { threshold: 0, right: 2, wrong: 2 },
      ],
    });
  });

  it("include one against the rest, its area, and other models'", async () => {
    const { sendRequest } = await openExperiment(files);
    const [labelCurve, other] = await sendRequest("labelCurves", { label: "a", others: ["n"] });
    const getPairs = ({ points }: any) => points.map(({ right, wrong }: any) => `${right}:${wrong}`).join(" ");
    assert.equal(getPairs(labelCurve.rest), "0:0 1:0 2:0 3:1 3:3");
    assertClose(labelCurve.areas.roc_auc, 8.5 / 9);
    assert.equal(getPairs(other.rule), "0:0 1:0 3:0");
    assert.equal(other.areas.roc_auc, 1);
  });

  it("stay a few hundred points long, however many examples there are", () => {
    const getScores = (count: number) => Float64Array.from({ length: count }, (_, index) => Math.sqrt(index / count));
    const { points } = computeDecisionCurve({
      right: getScores(50_000),
      wrong: getScores(70_001),
      positives: 50_000,
      negatives: 90_000,
    });
    assert.ok(points.length > 200 && points.length < 700, `${points.length} points`);
    assert.deepEqual(points.at(-1), { threshold: 0, right: 50_000, wrong: 70_001 });
  });
});

describe("A threshold between two scores", () => {
  it("always parts them", async () => {
    const pair = fc.uniqueArray(fc.double({ noNaN: true, min: -1e12, max: 1e12 }), {
      minLength: 2,
      maxLength: 2,
      comparator: "SameValueZero",
    });
    const property = fc.property(pair, (getScores) => {
      const [below, reached] = getScores.sort((a, b) => a - b);
      const actualThreshold = findRoundThreshold(below, reached);
      return below < actualThreshold && actualThreshold <= reached;
    });
    await fc.assert(property, { seed: 4, numRuns: 2000 });
  });

  it("has no more digits than it needs", () => {
    assert.equal(findRoundThreshold(0.61234, 0.62871), 0.62);
    assert.equal(findRoundThreshold(-0.3, 0.9), 0);
  });
});

describe("Before any threshold", () => {
  it("a binary handle stands where the predictions put the boundary", async () => {
    const { sendRequest } = await openExperiment({
      "m.csv": "gold,prediction,prob_y\nn,n,0.2\ny,n,0.65\ny,y,0.74\nn,y,0.9\n",
    });
    const { boundary, overriddenCount } = await sendRequest("thresholdTable");
    assert.deepEqual({ boundary, overriddenCount }, { boundary: { positive: 1, threshold: 0.7 }, overriddenCount: 0 });
  });

  it("the table counts the predictions that are not the best-scoring label", async () => {
    const { sendRequest } = await openExperiment({
      "m.csv": "gold,prediction,score_a,score_b\na,a,2,1\nb,b,2,1\nb,b,1,1\n",
    });
    assert.equal((await sendRequest("thresholdTable")).overriddenCount, 1);
  });

  it("a model with no scores is reported as having none", async () => {
    const { sendRequest } = await openExperiment({ "m.csv": "gold,prediction\na,a\nb,a\n" });
    await assert.rejects(sendRequest("thresholdTable"), /need scores, and m has none/);
  });
});

describe("Rejection", () => {
  const files = {
    "e.offdiag.json": {
      examples: "m.csv",
      noise: ["hiss"],
      models: { m: { predictions: "m.csv", thresholds: { a: 0.5, b: 0.5 } } },
    },
    "m.csv":
      "gold,score_a,score_b\na,0.9,0\na,0.5,0\na,0.4,0\nb,0.8,0.1\nb,0,0.7\nother,0,0.6\nother,0,0.2\nhiss,0.1,0\n",
  };

  it("gives the six overall metrics", async () => {
    const { metrics, labels } = (await evaluateFiles(files)).models.m;
    const expected = {
      classification_accuracy: 3 / 4,
      rejection_accuracy: 2 / 3,
      total_accuracy: 5 / 8,
      total_precision: 3 / 5,
      total_recall: 3 / 5,
      total_f1: 3 / 5,
    };
    for (const [key, value] of Object.entries(expected)) assertClose(metrics[key], value);
    assert.equal(labels.other.rejection_accuracy, 0.5);
  });

  it("lets a query name the label that a rejected example scored best for", async () => {
    const filter = 'm.best = a AND m.prediction = "(rejected)"';
    assert.equal((await evaluateFiles(files, { filter })).examples, 2);
  });

  it("does not count a predicted label that has no score towards the recall of signal", async () => {
    const text = "gold,prediction,score_a,score_b\na,a,0.9,0\nb,b,0,0.8\nother,other,0.1,0.1\n";
    const { metrics } = (await evaluateFiles({ "m.csv": text })).models.m;
    assert.deepEqual([metrics.total_recall, metrics.classification_accuracy, metrics.total_f1], [1, 1, 1]);
  });
});
