import type { Rows } from "../../core/collections/rows.ts";

/** Equal-width bins with round edges. The lower edge is inclusive and the upper exclusive, as in a bin's query. */
export interface Bins {
  edges: number[];
  getBinIndex(value: number): number;
}

/** Creates up to about `maxBinCount` bins over the values of `columns` in `rows`, plus `margin` bins on each side. */
export function createBins(columns: readonly Float64Array[], rows: Rows, maxBinCount: number, margin = 0): Bins {
  let min = rows.length > 0 ? Infinity : 0;
  let max = -min;
  for (const values of columns) {
    for (let index = 0; index < rows.length; index++) {
      const value = values[rows[index]];
      if (value < min) min = value;
      if (value > max) max = value;
    }
  }
  // The lower bounds keep adjacent edges distinct in floating point.
  const span = Math.max(max - min || Math.abs(min) || 1, 1e-11 * Math.abs(min), 1e-200);
  const exponent = Math.floor(Math.log10(span / maxBinCount));
  const multiple = [1, 2, 5].find((each) => each * 10 ** exponent >= span / maxBinCount) ?? 10;
  const step = multiple * 10 ** exponent;
  const getEdge = (index: number): number => Number(`${index * multiple}e${exponent}`);

  let first = Math.floor(min / step) + 1;
  while (getEdge(first) > min) first--;
  let last = first + 1;
  while (getEdge(last) <= max) last++;
  const edges = Array.from({ length: last - first + 1 + 2 * margin }, (_, index) => getEdge(first - margin + index));
  return {
    edges,
    getBinIndex(value) {
      const bin = Math.min(edges.length - 2, Math.floor((value - edges[0]) / step));
      // The division may round a value on an edge to either side.
      return value < edges[bin] ? bin - 1 : value >= edges[bin + 1] ? bin + 1 : bin;
    },
  };
}
