import {
  computeMean,
  computePrecisionRecall,
  computeSum,
  type Metric,
  type PrecisionRecall,
} from "../../core/metrics/metric.ts";
import type { ErrorKind } from "./matching.ts";

/** The sums that every span metric follows from. The arrays are by type. */
export interface SpanTotals {
  matched: Float64Array;
  gold: Float64Array;
  predicted: Float64Array;
  /** The examples that have a gold. */
  examples: number;
  /** Absent unless both sides tag the same tokens. */
  tokens?: { right: number; all: number };
}

export function computeTypeScores({ matched, gold, predicted }: SpanTotals, type: number): PrecisionRecall {
  return computePrecisionRecall(matched[type], gold[type], predicted[type]);
}

/** The types that occur in the gold or the predictions. */
export function listOccurringTypes({ gold, predicted }: SpanTotals): number[] {
  return [...gold.keys()].filter((type) => gold[type] > 0 || predicted[type] > 0);
}

function computeMicroScores({ matched, gold, predicted }: SpanTotals): PrecisionRecall {
  return computePrecisionRecall(computeSum(matched), computeSum(gold), computeSum(predicted));
}

/** How much F1 would rise if `count` errors of one kind were put right, and nothing else changed. */
export function computeFixGain(totals: SpanTotals, kind: ErrorKind, count: number): number {
  const newMatchCount = kind === "spurious" ? 0 : count;
  const predictedChange = kind === "missed" ? count : kind === "spurious" ? -count : 0;
  const fixed = computePrecisionRecall(
    computeSum(totals.matched) + newMatchCount,
    computeSum(totals.gold),
    computeSum(totals.predicted) + predictedChange,
  );
  return fixed.f1 - computeMicroScores(totals).f1;
}

function createFractionMetric(
  key: string,
  title: string,
  compute: Metric<SpanTotals>["compute"],
  isPrimary?: true,
): Metric<SpanTotals> {
  return {
    key,
    title,
    isPrimary,
    displayFormat: "fraction",
    compute: (totals) => (totals.examples > 0 ? compute(totals) : null),
  };
}

/** These agree with conlleval and seqeval: a span is right only if its type and both its ends are. */
export const spanMetrics: readonly Metric<SpanTotals>[] = [
  createFractionMetric("f1", "F1", (totals) => computeMicroScores(totals).f1, true),
  {
    ...createFractionMetric("precision", "precision", (totals) => computeMicroScores(totals).precision, true),
    omits: "unpredicted",
  },
  createFractionMetric("recall", "recall", (totals) => computeMicroScores(totals).recall, true),
  createFractionMetric(
    "macro_f1",
    "macro F1",
    (totals) => computeMean(listOccurringTypes(totals).map((type) => computeTypeScores(totals, type).f1)) || 0,
  ),
  {
    key: "token_accuracy",
    title: "token accuracy",
    displayFormat: "fraction",
    compute: ({ tokens }) => tokens && tokens.right / tokens.all,
  },
];
