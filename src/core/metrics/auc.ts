import { findRowsWithCode } from "../collections/rows.ts";
import { findLowerBound, sortNumbers } from "../collections/sorting.ts";

export interface AucScores {
  /** NaN without both positives and negatives. */
  rocAuc: number;
  /** The step-wise sum, as scikit-learn's `average_precision_score`. NaN without positives. */
  averagePrecision: number;
}

/** One-vs-rest counts at each distinct score of a positive example, in ascending order. */
export interface ScoreRanking {
  scores: Float64Array;
  /** The positives with exactly that score. */
  positives: Uint32Array;
  /** The negatives with exactly that score. */
  tied: Uint32Array;
  /** The negatives below that score and above the one before; the extra last entry counts those above the maximum. */
  below: Uint32Array;
}

/**
 * Counts the negatives between consecutive positive scores, so that only the positives are sorted.
 * `gold` is parallel to `scores`. An example with a negative code or a NaN score is skipped.
 */
export function rankOneVsRest(scores: Float64Array, gold: Int32Array, label: number): ScoreRanking {
  const { distinct, positives } = findDistinctPositives(scores, gold, label);
  return {
    scores: distinct,
    positives,
    ...countNegatives(scores, gold, label, distinct, createBucketGrid(distinct, scores)),
  };
}

/** Equal-width buckets over the positives' range. Most contain no positive, so most negatives need no binary search. */
interface BucketGrid {
  min: number;
  scale: number;
  lastBucket: number;
  /** By bucket, the number of distinct positive scores in lower buckets. */
  starts: Uint32Array;
}

function getBucketIndex(score: number, min: number, scale: number, lastBucket: number): number {
  const position = (score - min) * scale;
  return position > 0 ? (position < lastBucket ? position | 0 : lastBucket) : 0;
}

function createBucketGrid(distinct: Float64Array, scores: Float64Array): BucketGrid {
  const [lowest, highest] = [distinct.find(Number.isFinite) ?? 0, distinct.findLast(Number.isFinite) ?? 0];
  // The grid extends into the negatives' range, so that the branch for a score below `min` is predictable.
  const sampleMin = Math.min(lowest, ...scores.subarray(0, 200).filter(Number.isFinite));
  const min = Math.max(sampleMin, lowest - (highest - lowest));
  const lastBucket = Math.min(6 * distinct.length, 2 ** 20);
  const scale = Math.min(lastBucket / (highest - min), 1e300) || 1;
  const starts = new Uint32Array(lastBucket + 2);
  for (let index = 0; index < distinct.length; index++)
    starts[getBucketIndex(distinct[index], min, scale, lastBucket) + 1]++;
  for (let bucket = 1; bucket < starts.length; bucket++) starts[bucket] += starts[bucket - 1];
  return { min, scale, lastBucket, starts };
}

function countNegatives(
  scores: Float64Array,
  gold: Int32Array,
  label: number,
  distinct: Float64Array,
  { min, scale, lastBucket, starts }: BucketGrid,
): Pick<ScoreRanking, "tied" | "below"> {
  const tied = new Uint32Array(distinct.length);
  const below = new Uint32Array(distinct.length + 1);
  // The number of negatives in each bucket, or -1 if it contains a positive and each negative needs a binary search.
  const counts = new Int32Array(lastBucket + 1);
  for (let index = 0; index < distinct.length; index++)
    counts[getBucketIndex(distinct[index], min, scale, lastBucket)] = -1;
  for (let row = 0; row < scores.length; row++) {
    const score = scores[row];
    if (gold[row] < 0 || Number.isNaN(score)) continue;
    const bucket = getBucketIndex(score, min, scale, lastBucket);
    if (counts[bucket] >= 0) counts[bucket]++;
    else if (gold[row] !== label) {
      const end = starts[bucket + 1];
      const index = findLowerBound(distinct, score, starts[bucket], end);
      if (index < end && distinct[index] === score) tied[index]++;
      else below[index]++;
    }
  }
  for (let bucket = 0; bucket <= lastBucket; bucket++)
    below[starts[bucket]] += counts[bucket] & ~(counts[bucket] >> 31);
  return { tied, below };
}

function findDistinctPositives(
  scores: Float64Array,
  gold: Int32Array,
  label: number,
): { distinct: Float64Array; positives: Uint32Array } {
  const rows = findRowsWithCode(gold, label);
  const positiveScores = new Float64Array(rows.length);
  let size = 0;
  for (let index = 0; index < rows.length; index++) {
    if (!Number.isNaN(scores[rows[index]])) positiveScores[size++] = scores[rows[index]];
  }
  const sorted = sortNumbers(positiveScores.subarray(0, size));
  const positives = new Uint32Array(sorted.length);
  let count = 0;
  for (let index = 0; index < sorted.length; index++) {
    if (count === 0 || sorted[index] !== sorted[count - 1]) sorted[count++] = sorted[index];
    positives[count - 1]++;
  }
  return { distinct: sorted.subarray(0, count), positives: positives.subarray(0, count) };
}

export function computeAucScores({ positives, tied, below }: ScoreRanking): AucScores {
  let truePositives = 0;
  let falsePositives = 0;
  let discordantPairs = 0;
  let precisionSum = 0;
  for (let index = positives.length - 1; index >= 0; index--) {
    falsePositives += below[index + 1];
    discordantPairs += positives[index] * (falsePositives + tied[index] / 2);
    falsePositives += tied[index];
    truePositives += positives[index];
    precisionSum += (positives[index] * truePositives) / (truePositives + falsePositives);
  }
  const negatives = falsePositives + below[0];
  return { rocAuc: 1 - discordantPairs / (truePositives * negatives), averagePrecision: precisionSum / truePositives };
}

/** Labels to rank. A thread takes the next one by atomically incrementing `next`. All arrays use shared memory. */
export interface AucRequest {
  labels: readonly { label: number; column: Float64Array }[];
  gold: Int32Array;
  next: Int32Array;
}

export type LabelAucScores = [label: number, areas: AucScores][];

/** Computes the scores of the labels that this thread takes from the shared counter `next`. */
export function computeLabelAucScores({ labels, gold, next }: AucRequest): LabelAucScores {
  const results: LabelAucScores = [];
  for (let index = Atomics.add(next, 0, 1); index < labels.length; index = Atomics.add(next, 0, 1)) {
    const { label, column } = labels[index];
    results.push([label, computeAucScores(rankOneVsRest(column, gold, label))]);
  }
  return results;
}
