import { getMinMax } from "../../../core/collections/sorting.ts";
import { NO_LABEL } from "../../../core/labels.ts";
import { isWithinUnitInterval } from "../../../data/labelling/score-arrays.ts";
import { allocateSharedNumbers } from "../../../data/tables/column.ts";
import type { Scores } from "../../task.ts";

const SUM_TOLERANCE = 0.01 + 1e-9;

/** Scores, and a description of how they were interpreted. */
export interface InterpretedScores {
  scores: Scores;
  scoresAre: string;
}

function mapToSharedArray(values: Float64Array, transform: (value: number, row: number) => number): Float64Array {
  const result = allocateSharedNumbers(values.length);
  for (let row = 0; row < values.length; row++) result[row] = transform(values[row], row);
  return result;
}

/** The statistics from one pass over a model's scores. */
export interface ScoreStatistics {
  /** Each row's best-scoring label, the first on a tie; `NO_LABEL` where it has no score. */
  best: Int32Array;
  areProbabilities: boolean;
  /** How many rows have scores for only some labels. */
  partialRowCount: number;
}

/** Rows are taken a block at a time, so that the running totals stay in the processor's cache. */
export function computeScoreStatistics(columns: Scores["columns"], count: number): ScoreStatistics {
  const BLOCK_SIZE = 2048;
  const best = new Int32Array(count).fill(NO_LABEL);
  const [maxScores, sums] = [new Float64Array(BLOCK_SIZE), new Float64Array(BLOCK_SIZE)];
  const result = { best, areProbabilities: true, partialRowCount: 0 };
  for (let start = 0; start < count; start += BLOCK_SIZE) {
    const size = Math.min(BLOCK_SIZE, count - start);
    const codes = best.subarray(start, start + size);
    maxScores.fill(-Infinity);
    sums.fill(0);
    for (let code = 0; code < columns.length; code++) {
      const values = columns[code]?.subarray(start, start + size);
      if (values && !addBlock(values, code, maxScores, sums, codes)) result.areProbabilities = false;
    }
    for (let row = 0; row < size; row++) {
      if (maxScores[row] > 1 || Math.abs(sums[row] - 1) > SUM_TOLERANCE) result.areProbabilities = false;
      if (Number.isNaN(sums[row]) && codes[row] >= 0) result.partialRowCount++;
    }
  }
  if (result.partialRowCount > 0) result.areProbabilities = false;
  return result;
}

/** False if a score is negative. */
function addBlock(
  values: Float64Array,
  code: number,
  maxScores: Float64Array,
  sums: Float64Array,
  best: Int32Array,
): boolean {
  let areNonNegative = true;
  for (let row = 0; row < values.length; row++) {
    const value = values[row];
    sums[row] += value;
    if (value < 0) areNonNegative = false;
    if (value > maxScores[row]) {
      maxScores[row] = value;
      best[row] = code;
    }
  }
  return areNonNegative;
}

export function computeSoftmax(arrays: readonly Float64Array[]): Float64Array[] {
  if (arrays.length === 1) return [mapToSharedArray(arrays[0], (logit) => 1 / (1 + Math.exp(-logit)))];
  const results = arrays.map(({ length }) => allocateSharedNumbers(length));
  for (let row = 0; row < arrays[0].length; row++) {
    let maxLogit = -Infinity;
    let sum = 0;
    for (const logits of arrays) maxLogit = Math.max(maxLogit, logits[row]);
    for (let index = 0; index < arrays.length; index++) {
      results[index][row] = Math.exp(arrays[index][row] - maxLogit);
      sum += results[index][row];
    }
    for (const probabilities of results) probabilities[row] /= sum;
  }
  return results;
}

/** Where a row lists only its best labels, the others score below all that are listed. */
export function fillUnlisted(arrays: readonly Float64Array[]): Float64Array[] {
  const minScore = Math.min(...arrays.map((values) => getMinMax(values)[0]));
  const floor = minScore >= 0 ? 0 : minScore - 1;
  const isListed = (row: number): boolean => arrays.some((values) => !Number.isNaN(values[row]));
  return arrays.map((values) =>
    values.some(Number.isNaN)
      ? mapToSharedArray(values, (value, row) => (Number.isNaN(value) && isListed(row) ? floor : value))
      : values,
  );
}

/** The two score columns of a binary model, from each row's score for `positive`. */
export function createBinaryScores(
  values: Float64Array,
  positive: number,
  negative: number,
  labelCount: number,
): Scores {
  const probabilities = isWithinUnitInterval(values);
  const columns = new Array<Float64Array | undefined>(labelCount).fill(undefined);
  columns[positive] = values;
  columns[negative] = mapToSharedArray(values, (value) => (probabilities ? 1 - value : -value));
  return { columns, probabilities, positive };
}

/** The positive label's score, from the confidence in whichever label was predicted. */
export function convertConfidence(
  values: Float64Array,
  predicted: Int32Array,
  positive: number,
  negative: number,
): Float64Array {
  const isProbability = isWithinUnitInterval(values);
  return mapToSharedArray(values, (value, row) => {
    if (predicted[row] === negative) return isProbability ? 1 - value : -value;
    return predicted[row] === positive ? value : NaN;
  });
}
