import assert from "node:assert/strict";
import * as fc from "fast-check";
import { createRowRange } from "../../../src/core/collections/rows.ts";
import { sortNumbers, sortRows } from "../../../src/core/collections/sorting.ts";
import { orderByConfusion } from "../../../src/core/layout/seriation.ts";
import { computeAucScores, rankOneVsRest } from "../../../src/core/metrics/auc.ts";
import { createSeededRandom } from "../../../src/core/statistics/random.ts";
import { computeMcNemarPValue } from "../../../src/core/statistics/significance.ts";
import { assertClose, evaluateFiles, openExperiment } from "../support.ts";

const animals = `id,text,gold,prediction,prob_cat,prob_dog,prob_fox
1,purrs,cat,cat,0.8,0.1,0.1
2,naps,cat,cat,0.5,0.3,0.2
3,fetches,cat,dog,0.3,0.6,0.1
4,barks,dog,dog,0.1,0.7,0.2
5,hides,dog,fox,0.1,0.1,0.8
6,steals,fox,fox,0.2,0.2,0.6
`;

describe("Classification metrics", () => {
  it("match those worked out by hand", async () => {
    const { metrics, labels, confusion } = (await evaluateFiles({ "m.csv": animals })).models.m;
    const expected = {
      accuracy: 4 / 6,
      balanced_accuracy: (2 / 3 + 1 / 2 + 1) / 3,
      macro_precision: (1 + 1 / 2 + 1 / 2) / 3,
      macro_f1: (4 / 5 + 1 / 2 + 2 / 3) / 3,
      weighted_f1: (3 * (4 / 5) + 2 * (1 / 2) + 2 / 3) / 6,
      mcc: 12 / Math.sqrt(24 * 22),
      kappa: 1 / 2,
      roc_auc: (1 + 4.5 / 8 + 4 / 5) / 3,
      average_precision: (1 + (1 + 2 / 6) / 2 + 1 / 2) / 3,
      log_loss: -Math.log(0.8 * 0.5 * 0.3 * 0.7 * 0.1 * 0.6) / 6,
    };
    for (const [key, value] of Object.entries(expected)) assertClose(metrics[key], value);
    assert.deepEqual(confusion, { cat: { cat: 2, dog: 1 }, dog: { dog: 1, fox: 1 }, fox: { fox: 1 } });
    assert.equal(labels.cat.support, 3);
  });

  it("follow the filter, and are null for no examples", async () => {
    const { sendRequest } = await openExperiment({ "m.csv": animals });
    assert.equal((await sendRequest("summaryMetrics", undefined, { filter: "gold = dog" })).metrics.accuracy, 0.5);
    const { metrics } = (await sendRequest("report", undefined, { filter: "m AND NOT m" })).models.m;
    assert.deepEqual(new Set(Object.values(metrics)), new Set([null]));
  });

  it("count a missing prediction against recall, and never as a label", async () => {
    const { models } = await evaluateFiles({
      "gold.csv": "id,gold\n1,a\n2,a\n3,b\n",
      "m.csv": "id,prediction\n1,a\n3,b\n",
    });
    assert.equal(models.m.missing, 1);
    assert.deepEqual(Object.keys(models.m.labels), ["a", "b"]);
    assertClose(models.m.metrics.macro_recall, 0.75);
    assertClose(models.m.metrics.macro_precision, 1);
  });

  it("give areas equal to a count over all pairs, with ties and infinities", async () => {
    const score = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ noNaN: true }));
    const examples = fc.array(fc.record({ score, gold: fc.integer({ min: -1, max: 1 }) }), { maxLength: 40 });
    const property = fc.property(examples, (all) => {
      const [negatives, positives] = [0, 1].map((label) =>
        all.filter(({ gold }) => gold === label).map(({ score }) => score),
      );
      fc.pre(negatives.length > 0 && positives.length > 0);
      const wins = positives.flatMap((high) => negatives.map((low) => (high > low ? 1 : high === low ? 0.5 : 0)));
      const countAtOrAbove = (scores: number[], minScore: number) => scores.filter((score) => score >= minScore).length;
      const precisions = positives.map(
        (minScore) => countAtOrAbove(positives, minScore) / countAtOrAbove([...positives, ...negatives], minScore),
      );
      const computeMean = (values: number[]) => values.reduce((a, b) => a + b) / values.length;

      const areas = computeAucScores(
        rankOneVsRest(
          Float64Array.from(all, ({ score }) => score),
          Int32Array.from(all, ({ gold }) => gold),
          1,
        ),
      );
      assertClose(areas.rocAuc, computeMean(wins));
      assertClose(areas.averagePrecision, computeMean(precisions));
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it("sort numbers as the built-in sort does, however they crowd", async () => {
    const number = fc.oneof(fc.integer({ min: -3, max: 3 }), fc.double({ min: 0, max: 1e-3, noNaN: true }));
    const property = fc.property(fc.array(number, { maxLength: 300, size: "max" }), (list) => {
      const numbers = Float64Array.from(list);
      assert.deepEqual(sortNumbers(numbers), numbers.toSorted());
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it("give McNemar's exact p, far into the tail", () => {
    assertClose(computeMcNemarPValue(1, 4), 0.375);
    assert.equal(computeMcNemarPValue(7, 7), 1);
    assertClose(computeMcNemarPValue(0, 500) / 2 ** -499, 1);
  });
});

describe("The list of examples", () => {
  it("has the most confident error first, then the least confident correct prediction", async () => {
    const { sendRequest } = await openExperiment({ "m.csv": animals });
    const { examples } = await sendRequest("examples", { start: 0, count: 10 });
    assert.deepEqual(
      examples.map(({ id }: any) => id),
      ["5", "3", "2", "6", "4", "1"],
    );
  });

  it("cuts a long text at the whole word that was sought", async () => {
    const { sendRequest } = await openExperiment({
      "m.csv": `text,gold,prediction\nstart ${"x ".repeat(300)}modern art,a,a\n`,
    });
    const { examples } = await sendRequest("examples", {
      start: 0,
      count: 1,
      excerptTerm: { text: "art", isWord: true },
    });
    assert.match(examples[0].text, /^….*modern art$/);
  });

  it("is sorted as a stable comparison would sort it", async () => {
    const property = fc.property(
      fc.array(fc.oneof(fc.double(), fc.integer({ min: -2, max: 2 }))),
      fc.boolean(),
      (keys, descending) => {
        const precedes = (a: number, b: number) => (Number.isNaN(b) ? !Number.isNaN(a) : descending ? a > b : a < b);
        const expected = [...keys.keys()].sort(
          (a, b) => Number(precedes(keys[b], keys[a])) - Number(precedes(keys[a], keys[b])),
        );
        assert.deepEqual([...sortRows(createRowRange(keys.length), Float64Array.from(keys), descending)], expected);
      },
    );
    await fc.assert(property, { seed: 2 });
  });
});

describe("Ordering labels by confusion", () => {
  it("puts each confused pair side by side", () => {
    const confusion = {
      gold: Int32Array.of(0, 1, 4),
      predicted: Int32Array.of(3, 4, 0),
      counts: Uint32Array.of(9, 8, 1),
    };
    const order = orderByConfusion([0, 1, 2, 3, 4], confusion, [10, 10, 10, 10, 10]);
    assert.deepEqual(order, [3, 0, 4, 1, 2]);
  });
});

describe("Many scores", () => {
  it("give the same areas on two threads as on one", async () => {
    const random = createSeededRandom(3);
    const lines = Array.from(
      { length: 160_000 },
      (_, row) =>
        `l${row % 10},${Array.from({ length: 10 }, (_, label) => (random() + 0.3 * Number(label === row % 10)).toFixed(4))}\n`,
    );
    const files = { "m.csv": `gold,${Array.from({ length: 10 }, (_, label) => `score_l${label}`)}\n${lines.join("")}` };
    const { roc_auc } = (await evaluateFiles(files)).models.m.metrics;
    // A uniform score raised by 0.3 wins 1 − 0.7² ÷ 2 of its pairs.
    assertClose(roc_auc, 0.755, 0.003);
    assert.match(
      await (await openExperiment(files)).sendRequest("metricsAsMarkdown"),
      new RegExp(`ROC AUC \\| ${(100 * roc_auc).toFixed(1)} `),
    );
  });
});
