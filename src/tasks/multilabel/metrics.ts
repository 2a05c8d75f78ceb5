import {
  computeMean,
  computePrecisionRecall,
  computeSum,
  divideOrZero,
  type Metric,
  type PrecisionRecall,
} from "../../core/metrics/metric.ts";

/** The sums from which every multilabel metric is computed. The arrays are indexed by label. */
export interface LabelTotals {
  /** The examples that have a gold. */
  examples: number;
  exact: number;
  /** The sum of each example's own F1. */
  exampleF1: number;
  truePositives: Float64Array;
  gold: Float64Array;
  predicted: Float64Array;
}

export function computeLabelScores({ truePositives, gold, predicted }: LabelTotals, label: number): PrecisionRecall {
  return computePrecisionRecall(truePositives[label], gold[label], predicted[label]);
}

/** The labels that occur in the gold or the predictions, and those in `included`. */
export function getOccurringLabels({ gold, predicted }: LabelTotals, included?: ReadonlySet<number>): number[] {
  return [...gold.keys()].filter((label) => gold[label] > 0 || predicted[label] > 0 || included?.has(label));
}

/** `labelCount` is the number of possible labels, regardless of the filter. See `MultilabelData.columnLabels`. */
type MultilabelMetric = Metric<LabelTotals & { labelCount: number; columnLabels: ReadonlySet<number> }>;

function createFractionMetric({ compute, ...info }: Omit<MultilabelMetric, "displayFormat">): MultilabelMetric {
  return { displayFormat: "fraction", ...info, compute: (totals) => (totals.examples > 0 ? compute(totals) : null) };
}

/** These agree with scikit-learn under `zero_division=0`, so a correctly predicted empty set has an F1 of 0. */
export const setMetrics: readonly MultilabelMetric[] = [
  createFractionMetric({
    key: "micro_f1",
    title: "micro F1",
    isPrimary: true,
    compute: ({ truePositives, gold, predicted }) =>
      divideOrZero(2 * computeSum(truePositives), computeSum(gold) + computeSum(predicted)),
  }),
  createFractionMetric({
    key: "macro_f1",
    title: "macro F1",
    isPrimary: true,
    compute: (totals) =>
      computeMean(
        getOccurringLabels(totals, totals.columnLabels).map((label) => computeLabelScores(totals, label).f1),
      ) || 0,
  }),
  createFractionMetric({
    key: "subset_accuracy",
    title: "subset accuracy",
    isPrimary: true,
    compute: ({ exact, examples }) => exact / examples,
  }),
  createFractionMetric({
    key: "samples_f1",
    title: "samples F1",
    compute: ({ exampleF1, examples }) => exampleF1 / examples,
  }),
  createFractionMetric({
    key: "micro_precision",
    title: "micro precision",
    omits: "unpredicted",
    compute: ({ truePositives, predicted }) => divideOrZero(computeSum(truePositives), computeSum(predicted)),
  }),
  createFractionMetric({
    key: "micro_recall",
    title: "micro recall",
    compute: ({ truePositives, gold }) => divideOrZero(computeSum(truePositives), computeSum(gold)),
  }),
  createFractionMetric({
    key: "hamming_loss",
    title: "Hamming loss",
    lowerIsBetter: true,
    compute: ({ truePositives, gold, predicted, examples, labelCount }) =>
      divideOrZero(computeSum(gold) + computeSum(predicted) - 2 * computeSum(truePositives), examples * labelCount),
  }),
];
