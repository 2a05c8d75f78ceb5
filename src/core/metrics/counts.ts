import type { Rows } from "../collections/rows.ts";

export const WRONG = 0;
export const RIGHT = 1;
/** The outcome code of an example with no gold label. */
export const UNSCORED = 2;

/**
 * The sums that a task's metrics are made of. Examples with equal counts may share a profile (in classification, their
 * cell), so that totals and resampling cost one step per profile rather than per example.
 */
export interface Counts {
  /** The length of the totals. */
  width: number;
  /** Without these, each example is its own profile. */
  profiles?: { count: number; codeByRow: Int32Array };
  /** Adds a profile's counts to `totals`, scaled by `multiplier`. An unscored example's profile adds nothing. */
  add(profile: number, multiplier: number, totals: Float64Array): void;
}

/** Returns the number of `rows` with each code from 0 to `size` − 1. */
export function countByCode(codes: ArrayLike<number>, size: number, rows: Rows): Uint32Array {
  const counts = new Uint32Array(size);
  for (let index = 0; index < rows.length; index++) {
    const code = codes[rows[index]];
    if (code >= 0) counts[code]++;
  }
  return counts;
}

export function computeTotals(counts: Counts, rows: Rows): Float64Array {
  const totals = new Float64Array(counts.width);
  if (counts.profiles) {
    countByCode(counts.profiles.codeByRow, counts.profiles.count, rows).forEach((multiplier, profile) => {
      if (multiplier > 0) counts.add(profile, multiplier, totals);
    });
  } else {
    for (let index = 0; index < rows.length; index++) counts.add(rows[index], 1, totals);
  }
  return totals;
}

/** `table` is row-major, with `width` numbers per example. */
export function createDenseCounts(table: Float64Array, width: number): Counts {
  return {
    width,
    add(row, multiplier, totals) {
      for (let index = 0; index < width; index++) totals[index] += multiplier * table[row * width + index];
    },
  };
}

/** The result starts with 0 and ends with the sum of `counts`. */
export function computePrefixSums(counts: readonly number[]): number[] {
  const totals = [0];
  for (const count of counts) totals.push(totals[totals.length - 1] + count);
  return totals;
}
