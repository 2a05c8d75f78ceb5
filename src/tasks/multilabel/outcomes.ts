import { createLazy, getOrInsertComputed } from "../../core/collections/memoization.ts";
import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { type Counts, computeTotals, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import type { Field } from "../../core/query/field.ts";
import type { Outcomes } from "../task.ts";
import { createGroupedSetField, createLabelSetField, formatLabelSet } from "./fields.ts";
import type { LabelScores, MultilabelData, MultilabelModel } from "./label-sets.ts";
import { computeLabelScores, getOccurringLabels, type LabelTotals, setMetrics } from "./metrics.ts";
import { createProfileCounts, createProfiles, toLabelTotals } from "./profiles.ts";
import { applyThresholds } from "./thresholds.ts";

/** Label codes: true positives, false negatives and false positives. */
export interface Overlap {
  kept: number[];
  missed: number[];
  extra: number[];
}

export interface MultilabelOutcomes extends Outcomes {
  labels: readonly string[];
  scores?: LabelScores;
  /** Examples with the same gold and the same prediction share a profile. */
  counts: Required<Counts>;
  /** Undefined for a profile with no gold. */
  getOverlap(profile: number): Overlap | undefined;
  getPredictedLabels(row: number): number[];
  getTotals(rows: Rows): LabelTotals;
}

export function evaluateModel(
  data: MultilabelData,
  model: MultilabelModel,
  thresholds?: Readonly<Record<string, number>>,
): MultilabelOutcomes {
  const { labels, sets, gold } = data;
  const { scores } = model;
  const predicted = applyThresholds(data, model, thresholds);
  const profiles = createProfiles(gold, predicted);
  const { pairs, codeByRow } = profiles;
  const counts = createProfileCounts(data, profiles);
  const totalsCache = new WeakMap<Rows, LabelTotals>();
  const getTotals = (rows: Rows): LabelTotals =>
    getOrInsertComputed(totalsCache, rows, () => toLabelTotals(computeTotals(counts, rows), labels.length));
  const outcomeCodes = new Uint8Array(gold.length);
  const missing = new Uint8Array(gold.length);
  for (let row = 0; row < gold.length; row++) {
    outcomeCodes[row] = gold[row] < 0 ? UNSCORED : gold[row] === predicted[row] ? RIGHT : WRONG;
    missing[row] = Number(gold[row] >= 0 && predicted[row] < 0);
  }

  // A label that only another model predicts must not lower this model's Hamming loss.
  const possibleLabels = new Set([...data.declaredLabels, ...labels.filter((_, label) => scores?.columns[label])]);
  if (possibleLabels.size < labels.length) {
    for (const label of getOccurringLabels(getTotals(createRowRange(gold.length)))) possibleLabels.add(labels[label]);
  }

  const columnLabels = new Set(data.columnLabels.flatMap((label) => data.getCode(label) ?? []));

  function getOverlapPart(part: keyof Overlap, profile: number): number[] | undefined {
    const [goldSet, predictedSet] = [pairs.getFirst(profile), pairs.getSecond(profile)];
    if (goldSet < 0) return undefined;
    return part === "extra"
      ? sets.getMembers(predictedSet, goldSet)
      : sets.getMembers(goldSet, predictedSet, part === "kept");
  }
  function getOverlap(profile: number): Overlap | undefined {
    const [kept, missed, extra] = [
      getOverlapPart("kept", profile),
      getOverlapPart("missed", profile),
      getOverlapPart("extra", profile),
    ];
    return kept && missed && extra && { kept, missed, extra };
  }
  const createPartField = (part: keyof Overlap): (() => Field) =>
    createLazy(() => createGroupedSetField(data, counts.profiles, (profile) => getOverlapPart(part, profile)));
  const getErrorCounts = createLazy(() => {
    const getPartSize = (part: keyof Overlap, profile: number): number => getOverlapPart(part, profile)?.length ?? NaN;
    const byProfile = new Float64Array(pairs.count).map(
      (_, each) => getPartSize("missed", each) + getPartSize("extra", each),
    );
    return new Float64Array(gold.length).map((_, row) => byProfile[codeByRow[row]]);
  });

  return {
    labels,
    scores,
    counts,
    getTotals,
    getOverlap,
    getPredictedLabels: (row) => sets.getMembers(predicted[row]),
    outcomeCodes,
    missing,
    severity: getErrorCounts,
    measure: (sums) =>
      evaluateMetrics(setMetrics, {
        ...toLabelTotals(sums, labels.length),
        labelCount: possibleLabels.size,
        columnLabels,
      }),
    breakdown(rows) {
      const sums = getTotals(rows);
      return {
        labels: Object.fromEntries(
          getOccurringLabels(sums, columnLabels).map((label) => [labels[label], computeLabelScores(sums, label)]),
        ),
      };
    },
    fields: {
      prediction: createLazy(() => createLabelSetField(data, predicted)),
      kept: createPartField("kept"),
      missed: createPartField("missed"),
      extra: createPartField("extra"),
      errors: () => ({ kind: "number", numbers: getErrorCounts() }),
    },
    summarizeExample: (row) => ({
      gold: formatLabelSet(data, gold[row]),
      prediction: formatLabelSet(data, predicted[row]),
    }),
    countCorrectUnits: (row) => getOverlapPart("kept", codeByRow[row])?.length ?? 0,
    mistakes(row) {
      const { missed = [], extra = [] } = getOverlap(codeByRow[row]) ?? {};
      const keys = [
        ...missed.map((label) => `missed ${labels[label]}`),
        ...extra.map((label) => `extra ${labels[label]}`),
      ];
      return keys.length === 0 && missing[row] ? ["no prediction"] : keys;
    },
  };
}
