import { createLazy } from "../../core/collections/memoization.ts";
import { createRowRange } from "../../core/collections/rows.ts";
import { nonLabelNames } from "../../core/labels.ts";
import { RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import type { Outcomes } from "../task.ts";
import { computeMoments, momentMetrics, rankMetrics } from "./metrics.ts";
import { convertTotalsToMoments, createMomentCounts, type ValuePairs } from "./moments.ts";

/** The maximum absolute error of a correct prediction. */
export interface Tolerance {
  value: number;
  /** True if the experiment does not set `tolerance`, so that `value` is derived from the gold. */
  isDefault: boolean;
}

export interface RegressionOutcomes extends Outcomes, ValuePairs {
  tolerance: Tolerance;
  /** Gold minus prediction. */
  getResiduals(): Float64Array;
}

/** By default, half the gold's standard deviation: it is in the gold's unit, and is the same for every model. */
export function resolveTolerance(gold: Float64Array, configuredTolerance: number | undefined): Tolerance {
  if (configuredTolerance !== undefined) return { value: configuredTolerance, isDefault: false };
  const { goldSumOfSquares, count } = computeMoments({ gold, predicted: gold }, createRowRange(gold.length));
  return { value: Number((Math.sqrt(goldSumOfSquares / count) / 2 || 0).toPrecision(2)), isDefault: true };
}

export function evaluateModel(pairs: ValuePairs, tolerance: Tolerance): RegressionOutcomes {
  const { gold, predicted } = pairs;
  const outcomeCodes = new Uint8Array(gold.length);
  const missing = new Uint8Array(gold.length);
  const isRight = (row: number, value: number): boolean => {
    // In floating point, 1.1 - 1 is slightly greater than 0.1.
    const rounding = Number.EPSILON * (Math.abs(gold[row]) + Math.abs(value));
    return Math.abs(gold[row] - value) <= tolerance.value + rounding;
  };
  for (let row = 0; row < gold.length; row++) {
    outcomeCodes[row] = Number.isNaN(gold[row]) ? UNSCORED : isRight(row, predicted[row]) ? RIGHT : WRONG;
    missing[row] = Number(outcomeCodes[row] === WRONG && Number.isNaN(predicted[row]));
  }
  const getResiduals = createLazy(() => gold.map((value, row) => value - predicted[row]));
  const getErrors = createLazy(() => getResiduals().map(Math.abs));

  return {
    ...pairs,
    tolerance,
    getResiduals,
    outcomeCodes,
    missing,
    estimates: { predicted, isRight },
    severity: getErrors,
    counts: createMomentCounts(pairs, createRowRange(gold.length)),
    // Filtered values can be far from the global median, so their moments are recomputed about their own median.
    measure: (totals, rows) =>
      evaluateMetrics(momentMetrics, rows ? computeMoments(pairs, rows) : convertTotalsToMoments(totals)),
    measureRows: (rows) => evaluateMetrics(rankMetrics, { ...pairs, rows }),
    breakdown: () => ({ tolerance: tolerance.value }),
    fields: {
      prediction: () => ({ kind: "number", numbers: predicted }),
      residual: () => ({ kind: "number", numbers: getResiduals() }),
      error: () => ({ kind: "number", numbers: getErrors() }),
    },
    summarizeExample(row) {
      const error = Math.abs(gold[row] - predicted[row]);
      return {
        gold: formatValue(gold[row], tolerance.value),
        prediction: formatValue(predicted[row], tolerance.value),
        score: Number.isNaN(error) ? undefined : error,
      };
    },
  };
}

/** Uses four significant digits, or more if needed to show the integer part and a hundredth of `tolerance`. */
function formatValue(value: number, tolerance: number): string {
  if (Number.isNaN(value)) return nonLabelNames[0];
  const getMagnitude = (size: number): number => Math.floor(Math.log10(Math.abs(size)));
  const digits = value === 0 ? 1 : Math.max(4, getMagnitude(value) + Math.max(1, 3 - getMagnitude(tolerance)));
  return String(Number(value.toPrecision(Math.min(15, digits)))).replace("-", "−");
}
