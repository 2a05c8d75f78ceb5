// The exact best thresholds for a goal. A label's threshold touches only its own candidates, so each is found alone.

import { createRowRange } from "../../../core/collections/rows.ts";
import { sortRows } from "../../../core/collections/sorting.ts";
import { type Confusion, isCorrectCell, type LabelKind } from "../../../core/metrics/confusion.ts";
import { divideOrZero } from "../../../core/metrics/metric.ts";
import {
  type ChangePoints,
  computeConfusionWithFallback,
  findRoundThreshold,
} from "../../../core/metrics/thresholds.ts";
import { createSeededRandom, shuffleInPlace } from "../../../core/statistics/random.ts";

export type Goal =
  | { kind: "f1" | "accuracy" }
  /** The maximum recall at which each label's precision is at least `value`. */
  | { kind: "precision"; value: number }
  /** The minimum cost, where a false positive costs `value` and a miss 1. */
  | { kind: "cost"; value: number };

export const FOLD_COUNT = 5;
const NO_FOLD = -1;

/** The condition under which an example's decision is correct. */
const CORRECT_IF_ACCEPTED = 0;
const CORRECT_IF_REJECTED = 1;
const NEVER_CORRECT = 2;

/** The examples that have gold and a candidate: label by label, and within each from the highest score down. */
export interface SortedCandidates {
  table: ChangePoints;
  /** Where each label's examples start. */
  starts: Uint32Array;
  scores: Float64Array;
  cells: Uint32Array;
  correctness: Uint8Array;
  folds: Uint8Array;
  /** How many examples should be accepted, by fold. They are the denominator of recall. */
  positiveCounts: Uint32Array;
}

export function sortCandidates(table: ChangePoints, kinds: readonly LabelKind[]): SortedCandidates {
  const { gold, predicted, offsets, fallback, labelCount } = table;
  const foldAt = assignFolds(table.scores.length);
  const cellAt = new Uint32Array(table.scores.length);
  const starts = new Uint32Array(labelCount + 1);
  const positiveCounts = new Uint32Array(FOLD_COUNT);
  const correctnessByCell = Uint8Array.from(gold, (label, cell) => {
    if (label === predicted[cell]) return CORRECT_IF_ACCEPTED;
    return isCorrectCell(kinds, label, fallback) ? CORRECT_IF_REJECTED : NEVER_CORRECT;
  });
  const isCandidate = (cell: number): boolean => gold[cell] >= 0 && predicted[cell] >= 0;
  for (let cell = 0; cell < gold.length; cell++) {
    cellAt.fill(cell, offsets[cell], offsets[cell + 1]);
    if (isCandidate(cell)) starts[predicted[cell] + 1] += offsets[cell + 1] - offsets[cell];
    if (gold[cell] < 0 || correctnessByCell[cell] === CORRECT_IF_REJECTED) continue;
    for (let position = offsets[cell]; position < offsets[cell + 1]; position++) positiveCounts[foldAt[position]]++;
  }
  for (let label = 0; label < labelCount; label++) starts[label + 1] += starts[label];

  const size = starts[labelCount];
  const [scores, cells] = [new Float64Array(size), new Uint32Array(size)];
  const [correctness, folds] = [new Uint8Array(size), new Uint8Array(size)];
  const next = starts.slice();
  for (const position of sortRows(createRowRange(cellAt.length), table.scores, true)) {
    const cell = cellAt[position];
    if (!isCandidate(cell)) continue;
    const index = next[predicted[cell]]++;
    scores[index] = table.scores[position];
    cells[index] = cell;
    correctness[index] = correctnessByCell[cell];
    folds[index] = foldAt[position];
  }
  return { table, starts, scores, cells, correctness, folds, positiveCounts };
}

/** Not stratified: each fold would repeat a rare label's fraction of correct predictions, which a threshold fits. */
function assignFolds(count: number): Uint8Array {
  const folds = new Uint8Array(count).map((_, position) => position % FOLD_COUNT);
  return shuffleInPlace(folds, createSeededRandom(1));
}

/** The value of accepting `accepted` examples: `right` are correct, and `falseAcceptCount` would be if rejected. */
type Objective = (right: number, falseAcceptCount: number, accepted: number) => number;

interface ThresholdResult {
  threshold: number;
  right: number;
  accepted: number;
}

/** A threshold never separates equal scores. Of thresholds with equal objective values, the lowest wins. */
function findBestThreshold(
  { starts, scores, correctness, folds }: SortedCandidates,
  label: number,
  heldOutFold: number,
  objective: Objective,
): ThresholdResult {
  let [right, falseAcceptCount, accepted, minAcceptedScore] = [0, 0, 0, Infinity];
  let [bestValue, bestRight, bestAccepted, bestMaxRejected, bestMinAccepted] = [-Infinity, 0, 0, -Infinity, Infinity];
  const end = starts[label + 1];
  for (let index = starts[label]; index <= end; index++) {
    if (index < end && folds[index] === heldOutFold) continue;
    const score = index < end ? scores[index] : -Infinity;
    const value = score < minAcceptedScore || index === end ? objective(right, falseAcceptCount, accepted) : Number.NaN;
    if (value >= bestValue) {
      bestValue = value;
      bestRight = right;
      bestAccepted = accepted;
      bestMaxRejected = score;
      bestMinAccepted = minAcceptedScore;
    }
    if (index === end) break;
    if (correctness[index] === CORRECT_IF_ACCEPTED) right++;
    else if (correctness[index] === CORRECT_IF_REJECTED) falseAcceptCount++;
    accepted++;
    minAcceptedScore = score;
  }
  const threshold = bestMaxRejected === -Infinity ? Number.NaN : findRoundThreshold(bestMaxRejected, bestMinAccepted);
  return { threshold, right: bestRight, accepted: bestAccepted };
}

function findThresholdPerLabel(
  candidates: SortedCandidates,
  heldOutFold: number,
  objective: Objective,
): ThresholdResult[] {
  return Array.from({ length: candidates.table.labelCount }, (_, label) =>
    findBestThreshold(candidates, label, heldOutFold, objective),
  );
}

/**
 * F1 is a ratio, so it does not split by label. But thresholds beat an F1 of f just where 2 · right − f · accepted
 * is large enough, which does. Dinkelbach's method repeats that until f stops rising, at the exact optimum.
 */
function maximizeF1(candidates: SortedCandidates, heldOutFold: number): ThresholdResult[] {
  const positiveCount = candidates.positiveCounts.reduce(
    (total, count, fold) => (fold === heldOutFold ? total : total + count),
    0,
  );
  for (let f1 = 0; ;) {
    const results = findThresholdPerLabel(candidates, heldOutFold, (right, _, accepted) => 2 * right - f1 * accepted);
    const sumField = (key: "right" | "accepted"): number => results.reduce((total, result) => total + result[key], 0);
    const nextF1 = divideOrZero(2 * sumField("right"), sumField("accepted") + positiveCount);
    if (nextF1 <= f1) return results;
    f1 = nextF1;
  }
}

function searchThresholds(candidates: SortedCandidates, goal: Goal, heldOutFold: number): ThresholdResult[] {
  switch (goal.kind) {
    case "f1":
      return maximizeF1(candidates, heldOutFold);
    case "accuracy":
      return findThresholdPerLabel(candidates, heldOutFold, (right, falseAcceptCount) => right - falseAcceptCount);
    case "cost":
      return findThresholdPerLabel(
        candidates,
        heldOutFold,
        (right, _, accepted) => right - goal.value * (accepted - right),
      );
    case "precision":
      // Precision is under 1, so it only breaks ties between equal numbers of correct predictions.
      return findThresholdPerLabel(candidates, heldOutFold, (right, _, accepted) => {
        if (accepted === 0) return 0;
        return right / accepted >= goal.value ? right + right / (accepted + 1) : -Infinity;
      });
  }
}

/** By label code; NaN where accepting all is best. */
export function findBestThresholds(candidates: SortedCandidates, goal: Goal, heldOutFold = NO_FOLD): Float64Array {
  return Float64Array.from(searchThresholds(candidates, goal, heldOutFold), ({ threshold }) => threshold);
}

/** The matrix in which each example is decided by the thresholds that are best for the other folds. */
export function crossValidate(candidates: SortedCandidates, goal: Goal): Confusion {
  const { table, scores, cells, folds } = candidates;
  const byFold = Array.from({ length: FOLD_COUNT }, (_, fold) => findBestThresholds(candidates, goal, fold));
  const rejectedCounts = new Uint32Array(table.gold.length);
  for (let index = 0; index < scores.length; index++) {
    if (scores[index] < byFold[folds[index]][table.predicted[cells[index]]]) rejectedCounts[cells[index]]++;
  }
  return computeConfusionWithFallback(table, (cell) => rejectedCounts[cell]);
}
