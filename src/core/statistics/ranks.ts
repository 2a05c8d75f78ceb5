import { createRowRange, type Rows } from "../collections/rows.ts";
import { sortRows } from "../collections/sorting.ts";

/** By row; tied values share the mean of their ranks. */
export function computeRanks(values: Float64Array, rows: Rows): Float64Array {
  const order = sortRows(rows, values);
  const ranks = new Float64Array(values.length);
  for (let start = 0, end = 0; start < order.length; start = end) {
    const value = values[order[start]];
    while (end < order.length && values[order[end]] === value) end++;
    for (let index = start; index < end; index++) ranks[order[index]] = (start + end) / 2;
  }
  return ranks;
}

/** Spearman's correlation of two short samples with no missing values. It is NaN if either is constant. */
export function computeRankCorrelation(first: readonly number[], second: readonly number[]): number {
  const rows = createRowRange(first.length);
  const [firstRanks, secondRanks] = [first, second].map((values) =>
    computeRanks(Float64Array.from(values), rows).map((rank) => rank - rows.length / 2),
  );
  const sumProducts = (left: Float64Array, right: Float64Array): number =>
    left.reduce((sum, value, index) => sum + value * right[index], 0);
  const scale = Math.sqrt(sumProducts(firstRanks, firstRanks) * sumProducts(secondRanks, secondRanks));
  return sumProducts(firstRanks, secondRanks) / scale;
}
