import { maskToRows, type Rows } from "../../core/collections/rows.ts";
import { countByCode, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import {
  computeExcessLoss,
  computeFisherLogP,
  computeLogPermutationBound,
  computeSumVariance,
  type SliceCounts,
} from "./p-values.ts";

/** A row's state is its outcome code, or this value if the filter excludes it. */
export const FILTERED_OUT = 3;
/** Among a million examples, a difference too small to matter is still significant. */
const MIN_ODDS_RATIO = 1.2;
/** Losses are rounded to integers up to this, so that a test costs the same however many examples there are. */
const MAX_LOSS = 100;

/** By row: how many units an example has, and how many of them are wrong. */
export interface UnitCounts {
  all: Uint32Array;
  wrong: Uint32Array;
}

/** Each example's loss, and the significance test for a slice's total loss. */
export interface LossModel {
  /** The input states, except that an example with no units is unscored. */
  states: Uint8Array;
  /** From 0 to `maxLoss`; 0 for an unscored example. */
  losses: Uint8Array;
  maxLoss: number;
  /** Returns ln(p), or 0 without testing if a bound shows that ln(p) > `logLevel`. */
  computeLogP(part: SliceCounts, population: SliceCounts, logLevel: number): number;
}

/** Whether the odds ratio of an error, in `part` against the other examples, exceeds `MIN_ODDS_RATIO`. */
export function exceedsMinOddsRatio(part: SliceCounts, population: SliceCounts): boolean {
  const otherErrors = population.loss - part.loss;
  const otherRight = population.scored - part.scored - otherErrors;
  return part.loss * otherRight > MIN_ODDS_RATIO * (part.scored - part.loss) * otherErrors;
}

/** Even the most skewed tail has −ln p below about z², so this spares a test without changing its result. */
function canSkipTest(part: SliceCounts, population: SliceCounts, variance: number, logLevel: number): boolean {
  const excess = computeExcessLoss(part, population);
  return excess <= 0 || 2 * excess * excess < -logLevel * computeSumVariance(part.scored, population.scored, variance);
}

export function createExampleLossModel(states: Uint8Array): LossModel {
  return {
    states,
    losses: states.map((state) => Number(state === WRONG)),
    maxLoss: 1,
    computeLogP(part, population, logLevel) {
      const rate = population.loss / population.scored;
      if (!exceedsMinOddsRatio(part, population) || canSkipTest(part, population, rate * (1 - rate), logLevel))
        return 0;
      return computeFisherLogP(part, population);
    },
  };
}

/**
 * Errors within an example are correlated, so the test still permutes examples. Each one's loss is the residual of
 * its wrong-unit count given its size, which favours neither long examples nor short ones.
 */
export function createUnitLossModel(inputStates: Uint8Array, units: UnitCounts): LossModel {
  const states = inputStates.map((state, row) => (state !== FILTERED_OUT && units.all[row] === 0 ? UNSCORED : state));
  const rows = maskToRows(states.map((state) => Number(state < UNSCORED)));
  const residuals = computePearsonResiduals(rows, units);
  const minResidual = residuals.reduce((first, second) => Math.min(first, second), 0);
  const range = residuals.reduce((first, second) => Math.max(first, second), 0) - minResidual;
  const losses = new Uint8Array(states.length);
  rows.forEach((row, index) => {
    losses[row] = Math.round((MAX_LOSS * (residuals[index] - minResidual)) / range) || 0;
  });

  const fractions = Array.from(countByCode(losses, MAX_LOSS + 1, rows), (count) => count / rows.length);
  const mean = computeSum(fractions.map((fraction, loss) => fraction * loss));
  const distribution = fractions.flatMap((fraction, loss) =>
    fraction > 0 ? { fraction, deviation: loss - mean } : [],
  );
  const variance = computeSum(distribution.map(({ fraction, deviation }) => fraction * deviation ** 2));
  return {
    states,
    losses,
    maxLoss: MAX_LOSS,
    computeLogP: (part, population, logLevel) =>
      canSkipTest(part, population, variance, logLevel)
        ? 0
        : computeLogPermutationBound(part, population, distribution),
  };
}

/** Pearson's residuals, with Williams's (1982) variance for units that are correlated within an example. */
function computePearsonResiduals(rows: Rows, { all, wrong }: UnitCounts): Float64Array {
  const sumOverRows = (getValue: (row: number) => number): number =>
    rows.reduce((subtotal, row) => subtotal + getValue(row), 0);
  const count = sumOverRows((row) => all[row]);
  const rate = sumOverRows((row) => wrong[row]) / count;
  const getExcess = (row: number): number => wrong[row] - rate * all[row];
  const overdispersion = sumOverRows((row) => getExcess(row) ** 2) / (rate * (1 - rate)) - count;
  const correlation = Math.max(0, Math.min(1, overdispersion / sumOverRows((row) => all[row] * (all[row] - 1)))) || 0;
  return new Float64Array(rows).map((row) => getExcess(row) / Math.sqrt(all[row] * (1 + (all[row] - 1) * correlation)));
}
