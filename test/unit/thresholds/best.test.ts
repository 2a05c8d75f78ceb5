import assert from "node:assert/strict";
import * as fc from "fast-check";
import {
  computeMarginals,
  getLabelScores,
  isCorrectCell,
  sumSignalLabels,
} from "../../../src/core/metrics/confusion.ts";
import { computeSum } from "../../../src/core/metrics/metric.ts";
import { computeConfusionAtThresholds } from "../../../src/core/metrics/thresholds.ts";
import { createSeededRandom } from "../../../src/core/statistics/random.ts";
import { assertClose, openExperiment } from "../support.ts";
import { scoredFiles } from "./models.ts";

const THRESHOLDS = [0, 0.2, 0.4, 0.6, 0.8, 1, 2];
const goals = [{ kind: "f1" }, { kind: "accuracy" }, { kind: "cost", value: 0.5 }, { kind: "cost", value: 3 }];

/** Reference implementation of the objective of `goal`. Higher is better. */
function computeObjective(table: any, goal: any, thresholds: Float64Array) {
  const confusion = computeConfusionAtThresholds(table, thresholds);
  const margins = computeMarginals(confusion, table.labelSet);
  const sumMargins = (margin: Float64Array) => computeSum(table.adjustable.map((label: number) => margin[label]));
  const [right, accepted] = [sumMargins(margins.matched), sumMargins(margins.predicted)];
  const targetCount = table.boundary ? sumMargins(margins.gold) : sumSignalLabels(margins, margins.gold);
  if (goal.kind === "f1") return (2 * right) / (accepted + targetCount);
  if (goal.kind === "cost") return -goal.value * (accepted - right) - (targetCount - right);
  const { gold, predicted, counts } = confusion;
  return computeSum(counts.filter((_, cell) => isCorrectCell(table.labelSet.kinds, gold[cell], predicted[cell])));
}

function listAllSettings({ labelCount, adjustable }: any): Float64Array[] {
  return adjustable.reduce(
    (settings: Float64Array[], label: number) =>
      settings.flatMap((setting) => THRESHOLDS.map((candidateThreshold) => setting.with(label, candidateThreshold))),
    [new Float64Array(labelCount)],
  );
}

const indexByCode = (table: any, thresholds: any) =>
  Float64Array.from(table.labelSet.labels, (label: string) => thresholds[label] ?? Number.NaN);

describe("Best for", () => {
  for (const [kind, file] of Object.entries(scoredFiles)) {
    it(`does as well as trying every setting, for ${kind}`, async () => {
      const property = fc.property(file, async (text) => {
        const { sendRequest } = await openExperiment({ "m.csv": text });
        const table = await sendRequest("thresholdTable");
        for (const goal of goals) {
          const best = await sendRequest("bestThresholds", goal);
          const maxObjective = Math.max(
            ...listAllSettings(table).map((setting) => computeObjective(table, goal, setting)),
          );
          assertClose(computeObjective(table, goal, indexByCode(table, best.thresholds)), maxObjective);
          if (goal.kind !== "accuracy") continue;
          const { metrics } = await sendRequest("summaryMetrics", undefined, { thresholds: { m: best.thresholds } });
          assertClose(metrics.total_accuracy ?? metrics.accuracy, best.fitted[best.metrics[0].key]);
        }
      });
      await fc.assert(property, { seed: 4, numRuns: 15 });
    });
  }

  it("gives each label the most recall that a precision floor allows", async () => {
    const property = fc.property(scoredFiles["a score per label, with interference"], async (text) => {
      const { sendRequest } = await openExperiment({ "m.csv": text });
      const table = await sendRequest("thresholdTable");
      const { thresholds } = await sendRequest("bestThresholds", { kind: "precision", value: 0.5 });
      const computeMargins = (setting: Float64Array) =>
        computeMarginals(computeConfusionAtThresholds(table, setting), table.labelSet);
      const actualMargins = computeMargins(indexByCode(table, thresholds));
      const tried = THRESHOLDS.map((candidateThreshold) =>
        computeMargins(new Float64Array(table.labelCount).fill(candidateThreshold)),
      );
      for (const label of table.adjustable) {
        const allowed = tried.filter((margins) => getLabelScores(margins, label).precision >= 0.5);
        assert.ok(actualMargins.predicted[label] === 0 || getLabelScores(actualMargins, label).precision >= 0.5);
        assert.equal(actualMargins.matched[label], Math.max(0, ...allowed.map(({ matched }) => matched[label])));
      }
    });
    await fc.assert(property, { seed: 4, numRuns: 25 });
  });

  const createNoisyFile = (separation: number) => {
    const random = createSeededRandom(1);
    const labels = Array.from({ length: 30 }, (_, index) => `l${index}`);
    const rows = Array.from({ length: 300 }, (_, row) => {
      const isSignal = random() < 0.5;
      const score = 1 + random() + (isSignal ? separation : 0);
      return [isSignal ? labels[row % 30] : "noise", ...labels.map((_, label) => (label === row % 30 ? score : 0))];
    });
    return { "m.csv": [["gold", ...labels.map((label) => `score_${label}`)], ...rows].join("\n") };
  };

  it("shows that a gain on meaningless scores does not hold out", async () => {
    const { original, fitted, heldOut } = await (await openExperiment(createNoisyFile(0))).sendRequest(
      "bestThresholds",
      {
        kind: "accuracy",
      },
    );
    assert.ok(fitted.total_accuracy - original.total_accuracy > 0.12);
    assert.ok(Math.abs(heldOut.total_accuracy - original.total_accuracy) < 0.08, `${heldOut.total_accuracy} held out`);
  });

  it("shows that a real gain does", async () => {
    const { fitted, heldOut } = await (await openExperiment(createNoisyFile(3))).sendRequest("bestThresholds", {
      kind: "f1",
    });
    assert.equal(fitted.total_f1, 1);
    assert.ok(heldOut.total_f1 > 0.95, `${heldOut.total_f1} held out`);
  });

  it("rejects a floor or a ratio that is invalid, and a filter that matches no example", async () => {
    const { sendRequest } = await openExperiment(createNoisyFile(0));
    await assert.rejects(sendRequest("bestThresholds", { kind: "precision", value: 0 }), /precision floor must be/);
    await assert.rejects(sendRequest("bestThresholds", { kind: "cost", value: -1 }), /cost ratio must be/);
    await assert.rejects(sendRequest("bestThresholds", { kind: "f1" }, { filter: "m.score > 9" }), /No example here/);
  });
});
