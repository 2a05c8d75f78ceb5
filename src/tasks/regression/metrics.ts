import type { Rows } from "../../core/collections/rows.ts";
import { computeTotals } from "../../core/metrics/counts.ts";
import { type Metric, markOmitted } from "../../core/metrics/metric.ts";
import { computeRanks } from "../../core/statistics/ranks.ts";
import { convertTotalsToMoments, createMomentCounts, getPairedRows, type Moments, type ValuePairs } from "./moments.ts";

/** As in scikit-learn: null for fewer than two examples; for a constant gold, 1 if perfect and otherwise 0. */
function computeR2({ count, squaredErrors, goldSumOfSquares }: Moments): number | null {
  if (count < 2) return null;
  if (squaredErrors === 0) return 1;
  return goldSumOfSquares === 0 ? 0 : 1 - squaredErrors / goldSumOfSquares;
}

/** As in SciPy: null if the gold or the prediction is constant. */
function computePearson({ goldSumOfSquares, predictedSumOfSquares, sumOfProducts }: Moments): number | null {
  const scale = Math.sqrt(goldSumOfSquares) * Math.sqrt(predictedSumOfSquares);
  return scale > 0 ? Math.max(-1, Math.min(1, sumOfProducts / scale)) : null;
}

export function computeMoments(pairs: ValuePairs, rows: Rows): Moments {
  return convertTotalsToMoments(computeTotals(createMomentCounts(pairs, rows), rows));
}

export const momentMetrics: readonly Metric<Moments>[] = markOmitted("unpredicted", [
  {
    key: "mae",
    title: "MAE",
    displayFormat: "number",
    lowerIsBetter: true,
    isPrimary: true,
    compute: ({ absoluteErrors, count }) => absoluteErrors / count,
  },
  {
    key: "rmse",
    title: "RMSE",
    displayFormat: "number",
    lowerIsBetter: true,
    isPrimary: true,
    compute: ({ squaredErrors, count }) => Math.sqrt(squaredErrors / count),
  },
  { key: "r2", title: "R²", displayFormat: "number", isPrimary: true, compute: computeR2 },
  { key: "pearson", title: "Pearson", displayFormat: "number", compute: computePearson },
]);

export const rankMetrics: readonly Metric<ValuePairs & { rows: Rows }>[] = [
  {
    key: "spearman",
    title: "Spearman",
    omits: "unpredicted",
    displayFormat: "number",
    compute({ rows, ...pairs }) {
      const paired = getPairedRows(pairs, rows);
      const ranks = { gold: computeRanks(pairs.gold, paired), predicted: computeRanks(pairs.predicted, paired) };
      return computePearson(computeMoments(ranks, paired));
    },
  },
];
