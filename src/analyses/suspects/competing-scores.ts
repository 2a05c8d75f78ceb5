import type { Labelling } from "../../tasks/task.ts";

type Columns = NonNullable<Labelling["scores"]>["columns"];

/** Few enough for all their scores to stay in the processor's cache. */
const BLOCK_ROWS = 4096;

/** By row: the best-scoring label against the gold. A score that the model did not give is NaN, or −∞ for the best. */
export interface CompetingScores {
  /** A tie goes to the prediction, then to the first label. */
  best: Int32Array;
  bestScores: Float64Array;
  goldScores: Float64Array;
}

/** Reads each score from memory once. */
export function computeCompetingScores(columns: Columns, { gold, predicted }: Labelling): CompetingScores {
  const competing = {
    best: predicted.slice(),
    bestScores: new Float64Array(gold.length).fill(-Infinity),
    goldScores: new Float64Array(gold.length),
  };
  for (let start = 0; start < gold.length; start += BLOCK_ROWS) {
    const end = Math.min(gold.length, start + BLOCK_ROWS);
    for (const column of columns) if (column) updateBestScores(competing.bestScores, column, start, end);
    resolveBestLabels(competing, columns, gold, start, end);
  }
  return competing;
}

function updateBestScores(bestScores: Float64Array, column: Float64Array, start: number, end: number): void {
  for (let row = start; row < end; row++) if (column[row] > bestScores[row]) bestScores[row] = column[row];
}

function resolveBestLabels(
  competing: CompetingScores,
  columns: Columns,
  gold: Int32Array,
  start: number,
  end: number,
): void {
  const { best, bestScores, goldScores } = competing;
  for (let row = start; row < end; row++) {
    goldScores[row] = getLabelScore(columns, gold[row], row);
    if (getLabelScore(columns, best[row], row) === bestScores[row]) continue;
    for (let label = columns.length - 1; label >= 0; label--) {
      if (getLabelScore(columns, label, row) === bestScores[row]) best[row] = label;
    }
  }
}

export function getLabelScore(columns: Columns, label: number, row: number): number {
  const column = label >= 0 ? columns[label] : undefined;
  return column ? column[row] : Number.NaN;
}
