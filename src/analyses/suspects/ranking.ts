import { type Mask, maskToRows, type Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import type { Labelling } from "../../tasks/task.ts";
import { type CompetingScores, computeCompetingScores, getLabelScore } from "./competing-scores.ts";

type Scores = NonNullable<Labelling["scores"]>;

/** The weight of another model's prediction without scores, relative to a margin of probabilities. */
const VOTE_WEIGHT = 0.5;

/** The examples whose best-scoring label is not their gold. All but `rows` are indexed by row. */
export interface SuspectRanking {
  /** Likeliest mislabelled first. */
  rows: Rows;
  suggested: Int32Array;
  /** Where confident learning puts the example under another label. */
  confident: Mask;
  /** How many models predict the suggested label, this one included. */
  agreeing: Uint16Array;
}

export function rankSuspects(labelling: Labelling, others: readonly Labelling[]): SuspectRanking {
  const { gold, scores, predicted } = labelling;
  const competing = scores && !scores.confidence ? computeCompetingScores(scores.columns, labelling) : undefined;
  const suggested = competing && !getBinaryRawScores(labelling) ? competing.best : predicted;
  const differs = findDisagreements(gold, suggested);
  const rows = maskToRows(differs);

  const suspectScores =
    competing && !getBinaryRawScores(labelling) ? computeMargins(competing, rows) : computeConfidences(labelling, rows);
  if (!scores?.probabilities) normalizeScores(suspectScores, rows);
  const agreeing = new Uint16Array(differs);
  for (const other of others) {
    const columns = other.scores?.probabilities ? other.scores.columns : [];
    for (const row of rows) {
      const vote = Number(other.predicted[row] === suggested[row]);
      const margin = getLabelScore(columns, suggested[row], row) - getLabelScore(columns, gold[row], row);
      suspectScores[row] += Number.isNaN(margin)
        ? VOTE_WEIGHT * (vote - Number(other.predicted[row] === gold[row]))
        : margin;
      agreeing[row] += vote;
    }
  }
  const confident =
    scores && competing ? flagByConfidentLearning(scores, competing, gold, rows) : new Uint8Array(gold.length);
  return { rows: sortRows(rows, suspectScores, true), suggested, confident, agreeing };
}

/** A binary model's single score, unless it is a probability. Only the predictions then show its decision boundary. */
function getBinaryRawScores({ scores }: Labelling): Float64Array | undefined {
  return scores?.positive === undefined || scores.probabilities ? undefined : scores.columns[scores.positive];
}

function findDisagreements(gold: Int32Array, suggested: Int32Array): Mask {
  const differs = new Uint8Array(gold.length);
  for (let row = 0; row < gold.length; row++) {
    differs[row] = Number(gold[row] >= 0 && suggested[row] >= 0) & Number(suggested[row] !== gold[row]);
  }
  return differs;
}

/** By row: the best score minus the gold's score. It is NaN, which sorts last, if the gold has no score. */
function computeMargins({ bestScores, goldScores }: CompetingScores, rows: Rows): Float64Array {
  const result = new Float64Array(bestScores.length);
  for (let index = 0; index < rows.length; index++)
    result[rows[index]] = bestScores[rows[index]] - goldScores[rows[index]];
  return result;
}

/** By row: the confidence of a model that has at most one score per example. */
function computeConfidences(labelling: Labelling, rows: Rows): Float64Array {
  const { scores, predicted } = labelling;
  const rawScores = getBinaryRawScores(labelling);
  if (!rawScores) return scores?.confidence?.slice() ?? new Float64Array(predicted.length);
  const lowestPositive = rawScores
    .filter((score, row) => predicted[row] === scores?.positive && !Number.isNaN(score))
    .reduce((lowest, score) => Math.min(lowest, score), Infinity);
  const result = new Float64Array(rawScores.length);
  for (const row of rows)
    result[row] = Number.isFinite(lowestPositive) ? Math.abs(rawScores[row] - lowestPositive) : -rawScores[row];
  return result;
}

/** Puts raw scores on the scale of probabilities, so that other models still count beside them. */
function normalizeScores(suspectScores: Float64Array, rows: Rows): void {
  let largest = Number.MIN_VALUE;
  for (const row of rows)
    if (Number.isFinite(suspectScores[row])) largest = Math.max(largest, Math.abs(suspectScores[row]));
  for (const row of rows) suspectScores[row] /= largest;
}

/**
 * Confident learning (Northcutt, Jiang and Chuang 2021). An example belongs with the best-scoring of the labels that reach
 * their thresholds. This agrees with cleanlab's `filter_by="confident_learning"`.
 */
function flagByConfidentLearning({ columns }: Scores, competing: CompetingScores, gold: Int32Array, rows: Rows): Mask {
  const { bestScores, goldScores } = competing;
  const thresholds = computeLabelThresholds(goldScores, gold, columns.length);
  const lowestFirst = [...thresholds.keys()]
    .filter((label) => !Number.isNaN(thresholds[label]))
    .sort((first, second) => thresholds[first] - thresholds[second]);
  const flagged = new Uint8Array(gold.length);
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (Number.isNaN(goldScores[row])) continue;
    let best = -Infinity;
    // No label can reach a threshold above the example's best score.
    for (let rank = 0; rank < lowestFirst.length && thresholds[lowestFirst[rank]] <= bestScores[row]; rank++) {
      const label = lowestFirst[rank];
      const score = getLabelScore(columns, label, row);
      if (!(score >= thresholds[label] && score > best)) continue;
      best = score;
      flagged[row] = Number(label !== gold[row]);
    }
  }
  return flagged;
}

/** Each label's mean score on its own examples, minus an epsilon, since a mean of equal values can round above them. */
function computeLabelThresholds(goldScores: Float64Array, gold: Int32Array, labelCount: number): Float64Array {
  const sums = new Float64Array(labelCount);
  const counts = new Float64Array(labelCount);
  for (let row = 0; row < gold.length; row++) {
    if (Number.isNaN(goldScores[row])) continue;
    sums[gold[row]] += goldScores[row];
    counts[gold[row]]++;
  }
  return sums.map((sum, label) => sum / counts[label] - 1e-6);
}
