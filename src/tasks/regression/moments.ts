import type { Rows } from "../../core/collections/rows.ts";
import type { Counts } from "../../core/metrics/counts.ts";

/** A centred sum of squares below this fraction of the uncentred sum has lost its precision to cancellation. */
const MIN_RELATIVE_PRECISION = 1e-9;
const ORIGIN_SAMPLE_SIZE = 101;

/** Gold and predicted values by row, NaN where there is none. */
export interface ValuePairs {
  gold: Float64Array;
  predicted: Float64Array;
}

/** Sums over the examples that have both a gold and a prediction. A residual is gold minus prediction. */
export interface Moments {
  count: number;
  residuals: number;
  absoluteErrors: number;
  squaredErrors: number;
  /** Sums of squares and of products about the means. A sum of squares is NaN if cancellation made it unreliable. */
  goldSumOfSquares: number;
  predictedSumOfSquares: number;
  sumOfProducts: number;
}

/** Returns the subset of `rows` that have both a gold and a prediction. */
export function getPairedRows({ gold, predicted }: ValuePairs, rows: Rows): Rows {
  const paired = new Uint32Array(rows.length);
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (!Number.isNaN(gold[row] - predicted[row])) paired[count++] = row;
  }
  return paired.subarray(0, count);
}

/** Returns the median of a sample. It is an element of `values`, so a constant has a sum of squares of exactly 0. */
function estimateMedian(values: Float64Array, rows: Rows): number {
  const size = Math.min(ORIGIN_SAMPLE_SIZE, rows.length);
  const sample = Float64Array.from(
    { length: size },
    (_, index) => values[rows[Math.floor((index * rows.length) / size)]],
  );
  return sample.sort()[size >> 1] ?? 0;
}

/** Centres values on the estimated median of `rows`, to avoid catastrophic cancellation for values such as 1e9. */
export function createMomentCounts(pairs: ValuePairs, rows: Rows): Counts {
  const { gold, predicted } = pairs;
  const paired = getPairedRows(pairs, rows);
  const [goldOrigin, predictedOrigin] = [estimateMedian(gold, paired), estimateMedian(predicted, paired)];
  return {
    width: 9,
    add(row, weight, totals) {
      const residual = gold[row] - predicted[row];
      if (Number.isNaN(residual)) return;
      const x = gold[row] - goldOrigin;
      const y = predicted[row] - predictedOrigin;
      totals[0] += weight;
      totals[1] += weight * residual;
      totals[2] += weight * Math.abs(residual);
      totals[3] += weight * residual * residual;
      totals[4] += weight * x;
      totals[5] += weight * y;
      totals[6] += weight * x * x;
      totals[7] += weight * y * y;
      totals[8] += weight * x * y;
    },
  };
}

export function convertTotalsToMoments(totals: Float64Array): Moments {
  const [count, residuals, absoluteErrors, squaredErrors, x, y, xx, yy, xy] = totals;
  const computeSumOfSquares = (total: number, squares: number): number => {
    const sumOfSquares = squares - total * (total / count);
    return sumOfSquares >= MIN_RELATIVE_PRECISION * squares ? sumOfSquares : NaN;
  };
  return {
    count,
    residuals,
    absoluteErrors,
    squaredErrors,
    goldSumOfSquares: computeSumOfSquares(x, xx),
    predictedSumOfSquares: computeSumOfSquares(y, yy),
    sumOfProducts: xy - x * (y / count),
  };
}
