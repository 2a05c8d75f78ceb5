// Curves over the full range of one label's threshold, downsampled to a chart's resolution.

import type { Rows } from "../collections/rows.ts";
import { findLowerBound } from "../collections/sorting.ts";
import type { ScoreRanking } from "./auc.ts";
import { computeSum } from "./metric.ts";
import { type Candidates, type ChangePoints, findRoundThreshold, toSortableScore } from "./thresholds.ts";

/** A curve keeps a point whenever either rate has grown by this much. */
const RATE_STEP = 1 / 200;
/** It also keeps one when the false positives have grown by this fraction, which is visible on a log axis. */
const GROWTH_STEP = 0.04;

/** The numbers of examples that a label should accept, and should reject. */
interface Totals {
  positives: number;
  negatives: number;
}

/** The numbers of true positives (`right`) and false positives (`wrong`). */
export interface AcceptedCounts {
  right: number;
  wrong: number;
}

/** From accepting none to accepting all. */
export interface Curve<Point extends AcceptedCounts = AcceptedCounts> extends Totals {
  points: Point[];
}

export interface ThresholdPoint extends AcceptedCounts {
  threshold: number;
}

/** The scores of the examples whose candidate is one label, ascending. The totals count all other examples too. */
export interface CandidateScores extends Totals {
  right: Float64Array;
  wrong: Float64Array;
}

export function getCandidateScores({ gold, predicted, scores, offsets }: ChangePoints, label: number): CandidateScores {
  const result: CandidateScores = { right: new Float64Array(), wrong: new Float64Array(), positives: 0, negatives: 0 };
  const wrongCells: Float64Array[] = [];
  for (let cell = 0; cell < gold.length; cell++) {
    if (gold[cell] < 0) continue;
    result[gold[cell] === label ? "positives" : "negatives"] += offsets[cell + 1] - offsets[cell];
    if (predicted[cell] !== label) continue;
    const cellScores = scores.subarray(offsets[cell], offsets[cell + 1]);
    if (gold[cell] === label) result.right = cellScores;
    else wrongCells.push(cellScores);
  }
  return { ...result, wrong: mergeSorted(wrongCells) };
}

/** As `getCandidateScores`, but from `rows` directly, which is cheaper than building `ChangePoints` for one label. */
export function collectCandidateScores(
  { labels, scores }: Candidates,
  gold: Int32Array,
  label: number,
  rows: Rows,
): CandidateScores {
  const [right, wrong]: number[][] = [[], []];
  let [positives, negatives] = [0, 0];
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (gold[row] < 0) continue;
    if (gold[row] === label) positives++;
    else negatives++;
    if (labels[row] === label) (gold[row] === label ? right : wrong).push(toSortableScore(scores[row]));
  }
  return { right: new Float64Array(right).sort(), wrong: new Float64Array(wrong).sort(), positives, negatives };
}

/** The scores of all labels' candidates together. */
export function getAllCandidateScores({
  gold,
  predicted,
  scores,
  offsets,
}: ChangePoints): Pick<CandidateScores, "right" | "wrong"> {
  const cells = [...gold.keys()].filter((cell) => gold[cell] >= 0 && predicted[cell] >= 0);
  const collectScores = (areRight: boolean): Float64Array =>
    mergeSorted(
      cells
        .filter((cell) => (gold[cell] === predicted[cell]) === areRight)
        .map((cell) => scores.subarray(offsets[cell], offsets[cell + 1])),
    );
  return { right: collectScores(true), wrong: collectScores(false) };
}

function mergeSorted(parts: readonly Float64Array[]): Float64Array {
  if (parts.length === 1) return parts[0];
  const all = new Float64Array(computeSum(parts.map(({ length }) => length)));
  let offset = 0;
  for (const part of parts) {
    all.set(part, offset);
    offset += part.length;
  }
  return all.sort();
}

export function countAccepted({ right, wrong }: CandidateScores, threshold: number): AcceptedCounts {
  return {
    right: right.length - findLowerBound(right, threshold),
    wrong: wrong.length - findLowerBound(wrong, threshold),
  };
}

function exceedsStep({ positives, negatives }: Totals, last: AcceptedCounts, right: number, wrong: number): boolean {
  return (
    right - last.right > positives * RATE_STEP ||
    wrong - last.wrong > Math.min(negatives * RATE_STEP, last.wrong * GROWTH_STEP)
  );
}

/** The real decision rule: best label, then threshold. Each point is exact at its threshold, which is a round number. */
export function computeDecisionCurve(candidateScores: CandidateScores): Curve<ThresholdPoint> {
  const { right, wrong, positives, negatives } = candidateScores;
  const breakpoints = [Infinity];
  let last = { right: 0, wrong: 0 };
  let [rightRemaining, wrongRemaining] = [right.length, wrong.length];
  while (rightRemaining + wrongRemaining > 0) {
    const score = Math.max(
      rightRemaining ? right[rightRemaining - 1] : -Infinity,
      wrongRemaining ? wrong[wrongRemaining - 1] : -Infinity,
    );
    while (rightRemaining > 0 && right[rightRemaining - 1] === score) rightRemaining--;
    while (wrongRemaining > 0 && wrong[wrongRemaining - 1] === score) wrongRemaining--;
    const isEnd = breakpoints.length === 1 || rightRemaining + wrongRemaining === 0;
    if (
      Number.isFinite(score) &&
      (isEnd || exceedsStep(candidateScores, last, right.length - rightRemaining, wrong.length - wrongRemaining))
    ) {
      breakpoints.push(score);
      last = { right: right.length - rightRemaining, wrong: wrong.length - wrongRemaining };
    }
  }
  const points = breakpoints.map((breakpoint, index) => {
    const threshold = findRoundThreshold(breakpoints[index + 1] ?? -Infinity, breakpoint);
    return { threshold, ...countAccepted(candidateScores, threshold) };
  });
  return { points, positives, negatives };
}

/** One label against the rest: its own score alone decides, whatever the other labels scored. */
export function computeOneVsRestCurve({ positives, tied, below }: ScoreRanking): Curve {
  const totals = { positives: computeSum(positives), negatives: computeSum(tied) + computeSum(below) };
  const points = [{ right: 0, wrong: 0 }];
  const addPoint = (right: number, wrong: number): void => {
    if (exceedsStep(totals, points[points.length - 1], right, wrong)) points.push({ right, wrong });
  };
  let [right, wrong] = [0, 0];
  for (let index = positives.length - 1; index >= 0; index--) {
    wrong += below[index + 1];
    addPoint(right, wrong);
    right += positives[index];
    wrong += tied[index];
    addPoint(right, wrong);
  }
  points.push({ right, wrong: totals.negatives });
  return { points, ...totals };
}

export interface Bin extends AcceptedCounts {
  /** The sum of its scores. */
  total: number;
}

/** Returns equal-width bins over [`min`, `max`], inclusive. Scores outside that range are ignored. */
export function computeScoreBins(
  candidateScores: Pick<CandidateScores, "right" | "wrong">,
  min: number,
  max: number,
  binCount: number,
): Bin[] {
  const bins = Array.from({ length: binCount }, () => ({ right: 0, wrong: 0, total: 0 }));
  for (const outcome of ["right", "wrong"] as const) {
    const scores = candidateScores[outcome];
    for (let index = findLowerBound(scores, min); scores[index] <= max; index++) {
      const bin = bins[Math.min(binCount - 1, Math.floor((binCount * (scores[index] - min)) / (max - min)))];
      bin[outcome]++;
      bin.total += scores[index];
    }
  }
  return bins;
}

/** The expected calibration error: the size-weighted mean distance between a bin's accuracy and its mean score. */
export function computeCalibrationError(bins: readonly Bin[]): number {
  return (
    computeSum(bins.map(({ right, total }) => Math.abs(right - total))) /
    computeSum(bins.map(({ right, wrong }) => right + wrong))
  );
}
