// The decision rule: applied to each example, and counted from sorted scores with no pass over the examples.

import type { Rows } from "../collections/rows.ts";
import { findLowerBound } from "../collections/sorting.ts";
import { type Confusion, type ConfusionCells, indexConfusionCells } from "./confusion.ts";
import { countByCode } from "./counts.ts";

/** The label that each example gets unless its score is below that label's threshold. */
export interface Candidates {
  labels: Int32Array;
  scores: Float64Array;
  /** The prediction below the threshold: `REJECTED`, or a binary model's negative label. */
  fallback: number;
}

/** `thresholds` is by label code, with NaN for a label that accepts all. */
export function applyThresholds({ labels, scores, fallback }: Candidates, thresholds: Float64Array): Int32Array {
  const predictions = labels.slice();
  for (let row = 0; row < labels.length; row++) {
    if (labels[row] >= 0 && scores[row] < thresholds[labels[row]]) predictions[row] = fallback;
  }
  return predictions;
}

/** The scores of each (gold, candidate) cell, which are the only points at which a threshold changes the matrix. */
export interface ChangePoints extends ConfusionCells {
  /** Those of cell c are `scores[offsets[c] .. offsets[c + 1]]`, ascending. */
  scores: Float64Array;
  offsets: Uint32Array;
  fallback: number;
  labelCount: number;
}

/** Maps NaN to Infinity, so that a prediction without a score passes every threshold. */
export function toSortableScore(score: number): number {
  return Number.isNaN(score) ? Infinity : score;
}

export function computeChangePoints(
  candidates: Candidates,
  gold: Int32Array,
  labelCount: number,
  rows: Rows,
): ChangePoints {
  const { cells, cellOfRow } = indexConfusionCells(gold, candidates.labels, labelCount);
  const offsets = new Uint32Array(cells.gold.length + 1);
  countByCode(cellOfRow, cells.gold.length, rows).forEach((count, cell) => {
    offsets[cell + 1] = offsets[cell] + count;
  });
  const scores = new Float64Array(rows.length);
  const next = offsets.slice();
  for (let index = 0; index < rows.length; index++) {
    scores[next[cellOfRow[rows[index]]]++] = toSortableScore(candidates.scores[rows[index]]);
  }
  for (let cell = 0; cell < cells.gold.length; cell++) scores.subarray(offsets[cell], offsets[cell + 1]).sort();
  return { ...cells, scores, offsets, fallback: candidates.fallback, labelCount };
}

/** Returns the matrix that `applyThresholds` would give, by one binary search per cell. */
export function computeConfusionAtThresholds(table: ChangePoints, thresholds: Float64Array): Confusion {
  const { predicted, scores, offsets } = table;
  return computeConfusionWithFallback(table, (cell) =>
    predicted[cell] < 0
      ? 0
      : findLowerBound(scores, thresholds[predicted[cell]], offsets[cell], offsets[cell + 1]) - offsets[cell],
  );
}

/** Moves `countBelowThreshold(cell)` examples from each cell of `table` to the fallback cell of their gold label. */
export function computeConfusionWithFallback(
  table: ChangePoints,
  countBelowThreshold: (cell: number) => number,
): Confusion {
  const { offsets, labelCount } = table;
  const cellCount = table.gold.length;
  const gold = new Int32Array(cellCount + labelCount);
  const predicted = new Int32Array(gold.length).fill(table.fallback);
  const counts = new Uint32Array(gold.length);
  gold.set(table.gold);
  predicted.set(table.predicted);
  for (let label = 0; label < labelCount; label++) gold[cellCount + label] = label;
  for (let cell = 0; cell < cellCount; cell++) {
    if (gold[cell] < 0) continue;
    const belowCount = countBelowThreshold(cell);
    counts[cell] = offsets[cell + 1] - offsets[cell] - belowCount;
    counts[cellCount + gold[cell]] += belowCount;
  }
  return { gold, predicted, counts };
}

/** Returns the number with the fewest digits in (`lower`, `upper`]. Either bound may be infinite. */
export function findRoundThreshold(lower: number, upper: number): number {
  if (lower === -Infinity) return Number.isFinite(upper) ? Math.floor(upper) : 0;
  if (upper === Infinity) return Math.floor(lower) + 1;
  const middle = lower / 2 + upper / 2;
  if (lower < 0 && upper >= 0) return 0;
  for (let digits = 1; digits < 17; digits++) {
    const rounded = Number(middle.toPrecision(digits));
    if (lower < rounded && rounded <= upper) return rounded;
  }
  return upper;
}
