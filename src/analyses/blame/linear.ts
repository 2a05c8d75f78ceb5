import type { FeatureData, FeatureMatrix } from "../../core/features.ts";
import { NO_LABEL } from "../../core/labels.ts";
import type { Units } from "./units.ts";

/** Stored weights are rounded, so a prediction's score may be below the best by this fraction of the mean margin. */
const ROUNDING_TOLERANCE = 0.01;
/** At most this many evenly spaced units are scored to check whether the weights reproduce the predictions. */
const MAX_CHECKED_UNITS = 10_000;
/** Scores this close are tied, since subtracting a line's contribution from a sum leaves a rounding error. */
const TIE_TOLERANCE = 1e-9;

/** A model's weights, laid out for scoring: a row of `width` labels for each name of the feature matrix. */
export interface LinearModel {
  width: number;
  table: Float64Array;
  /** −Infinity for a label that the model cannot give. */
  intercepts: Float64Array;
  /** Whether the best-scoring label is the model's prediction. */
  reproduces: boolean;
}

export function createLinearModel({ features, weights }: FeatureData, units: Units): LinearModel | undefined {
  if (!weights || !units.labelling) return undefined;
  const { labels, predicted } = units.labelling;
  const width = labels.length;
  const table = new Float64Array(features.names.length * width);
  const intercepts = new Float64Array(width).fill(Number.NEGATIVE_INFINITY);
  labels.forEach((name, label) => {
    const weightLabel = weights.labels.indexOf(name);
    if (weightLabel < 0) return;
    const column = weights.columns[weightLabel];
    // A label that the weights file lacks reads as zeros, which would beat the negative scores of all the others.
    if (weights.intercepts[weightLabel] === 0 && !column.some(Boolean) && !predicted.includes(label)) return;
    intercepts[label] = weights.intercepts[weightLabel];
    const { indexOfFeature } = weights;
    for (let code = 0; code < indexOfFeature.length; code++) {
      if (indexOfFeature[code] >= 0) table[code * width + label] = column[indexOfFeature[code]];
    }
  });
  const linear = { width, table, intercepts, reproduces: false };
  linear.reproduces = reproducesPredictions(linear, features, units, predicted);
  return linear;
}

/** Writes a unit's score for each label. */
export function scoreUnit(
  { width, table, intercepts }: LinearModel,
  { codes, values }: FeatureMatrix,
  { starts, ends }: Units,
  unit: number,
  scores: Float64Array,
): void {
  const start = starts[unit];
  const end = ends[unit];
  // Labels are the outer loop: the first label's short inner loop then prefetches many rows of `table` in parallel.
  for (let label = 0; label < width; label++) {
    let score = intercepts[label];
    for (let entry = start; entry < end; entry++) score += values[entry] * table[codes[entry] * width + label];
    scores[label] = score;
  }
}

/** Returns the argmax of `scores` minus `parts[offset ..]`. A tie goes to the first label, as in scikit-learn. */
export function findBestLabelWithout(scores: Float64Array, parts: Float64Array, offset: number): number {
  let best = 0;
  let bestScore = Number.NEGATIVE_INFINITY;
  for (let label = 0; label < scores.length; label++) {
    const score = scores[label] - parts[offset + label];
    if (score > bestScore + TIE_TOLERANCE) {
      best = label;
      bestScore = score;
    }
  }
  return best;
}

function reproducesPredictions(
  linear: LinearModel,
  features: FeatureMatrix,
  units: Units,
  predicted: Int32Array,
): boolean {
  // A rejection depends on more than which label is best.
  if (predicted.some((label) => label < NO_LABEL)) return false;
  const scores = new Float64Array(linear.width);
  const step = Math.ceil(predicted.length / MAX_CHECKED_UNITS);
  let [count, margins, maxGap] = [0, 0, 0];
  for (let unit = 0; unit < predicted.length; unit += step) {
    if (predicted[unit] === NO_LABEL) continue;
    scoreUnit(linear, features, units, unit, scores);
    let [best, second] = [Number.NEGATIVE_INFINITY, Number.NEGATIVE_INFINITY];
    for (let label = 0; label < scores.length; label++) {
      second = Math.max(second, Math.min(best, scores[label]));
      best = Math.max(best, scores[label]);
    }
    count++;
    margins += best - second;
    maxGap = Math.max(maxGap, best - scores[predicted[unit]]);
  }
  return Number.isFinite(margins) && maxGap < (ROUNDING_TOLERANCE * margins) / count;
}
