// Tells a result that is still being written from one that finished with fewer predictions or examples.

import type { Mask } from "../../core/collections/rows.ts";
import type { RunProgress } from "../../core/metrics/baseline-change.ts";
import { UNSCORED } from "../../core/metrics/counts.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import { type Difference, hasSamePredictions } from "./difference.ts";
import type { ModelOutcomes } from "./snapshot.ts";

/** A result with less than this fraction of the previous run's predictions is partial, wherever the gaps are. */
const MIN_FINISHED_FRACTION = 0.9;
/** Gaps at the end mean a partial result if chance would put them there less often than this. */
const MAX_P_VALUE = 0.001;

/** The rows that a result lacks. */
export interface Gaps {
  rowCount: number;
  gapCount: number;
  /** How many of the gaps are consecutive at the end. */
  endGapCount: number;
}

/** Counts the rows that `isGap` selects, among those that have gold. */
function countGaps(isGap: Mask | undefined, length: number, outcomeCodes?: Uint8Array): Gaps {
  const gaps = { rowCount: 0, gapCount: 0, endGapCount: 0 };
  for (let row = 0; row < length; row++) {
    if (outcomeCodes?.[row] === UNSCORED) continue;
    const gap = isGap ? isGap[row] : 0;
    gaps.rowCount++;
    gaps.gapCount += gap;
    gaps.endGapCount = gap ? gaps.endGapCount + 1 : 0;
  }
  return gaps;
}

export function countMissingPredictions({ missing, outcomeCodes }: ModelOutcomes): Gaps {
  return countGaps(missing, outcomeCodes.length, outcomeCodes);
}

/** The examples of the earlier result that the later one lacks, in the earlier result's order. */
function countRemovedExamples({ before }: Difference): Gaps {
  const isRemoved = new Uint8Array(before.sourceCount).fill(1);
  for (const sourceRow of before.sourceRows) if (sourceRow >= 0) isRemoved[sourceRow] = 0;
  return countGaps(isRemoved, isRemoved.length);
}

function isTruncated({ rowCount, gapCount, endGapCount }: Gaps, usualEndGapCount = 0): boolean {
  const scatteredRate = (gapCount - endGapCount) / Math.max(1, rowCount - endGapCount);
  return endGapCount > usualEndGapCount && scatteredRate ** (endGapCount - usualEndGapCount) < MAX_P_VALUE;
}

export interface PreviousRun {
  difference: Difference;
  missing: number;
  missingAtEnd?: number;
  /** Whether the predictions file was written since. If not, missing examples were removed from the test set. */
  isRewritten: boolean;
}

export interface FileState {
  /** Whether the predictions file has only been appended to since it was last seen partial. */
  wasPartial: boolean;
  /** Whether it has a row for each example. A missing prediction is then an empty cell, which the model did write. */
  hasAllRows: boolean;
}

/** Returns the progress of a partial result, or undefined for a finished one. */
export function measureProgress(
  missing: Gaps,
  previous: PreviousRun | undefined,
  { wasPartial, hasAllRows }: FileState,
): Omit<RunProgress, "canFinish"> | undefined {
  const predictedCount = missing.rowCount - missing.gapCount;
  const testSet = previous?.difference.testSet;
  // With many new examples it is another test set, and its size says nothing.
  const hasShrunk =
    previous?.isRewritten &&
    testSet &&
    testSet.removed > testSet.added &&
    testSet.added <= (1 - MIN_FINISHED_FRACTION) * missing.rowCount;
  const removed = hasShrunk ? countRemovedExamples(previous.difference) : undefined;
  const expectedCount = missing.rowCount + (hasShrunk ? testSet.removed - testSet.added : 0);
  const outputRowCount = hasAllRows ? missing.rowCount : predictedCount;
  const usualCount = expectedCount - (hasAllRows ? 0 : (previous?.missing ?? 0));
  const isPartial =
    isTruncated(missing, previous?.missingAtEnd) ||
    (removed !== undefined && isTruncated(removed)) ||
    (wasPartial && outputRowCount < usualCount) ||
    (previous !== undefined && outputRowCount < MIN_FINISHED_FRACTION * usualCount);
  return isPartial ? { predictedCount, expectedCount } : undefined;
}

/** Whether a partial result is taken as finished once its files have stopped changing. */
export function isNearlyComplete({ predictedCount, expectedCount }: Omit<RunProgress, "canFinish">): boolean {
  return predictedCount >= MIN_FINISHED_FRACTION * expectedCount;
}

/**
 * Whether the later result only adds predictions to the earlier one: after its last, or anywhere if `isAppended` says
 * that the file was appended to. Predictions that fill earlier gaps in a rewritten file are a model's fix instead.
 */
export function isContinuation(difference: Difference, isAppended: boolean): boolean {
  const { before, after, testSet } = difference;
  if (testSet?.removed || testSet?.relabelled || !hasSamePredictions(difference, before.missing)) return false;
  let hasNewPrediction = false;
  for (let row = 0; row < after.outcomeCodes.length; row++) {
    if (after.missing?.[row] || after.outcomeCodes[row] === UNSCORED) continue;
    if (before.sourceRows[row] < 0 || before.missing?.[row]) hasNewPrediction = true;
    else if (hasNewPrediction && !isAppended) return false;
  }
  return hasNewPrediction;
}

/**
 * For predictions that pair by row and have not changed: if the examples have been reordered, one of the two orders is
 * not that of the predictions, and it is the one with more errors.
 */
export function checkRowPairing({ before, fixed, broken }: Difference): "broken" | "restored" | undefined {
  if (before.sourceRows.every((sourceRow, row) => sourceRow < 0 || sourceRow === row)) return undefined;
  return computeSum(fixed) > computeSum(broken) ? "restored" : "broken";
}
