import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { getLabelName, nonLabelNames } from "../../core/labels.ts";
import { RIGHT, UNSCORED } from "../../core/metrics/counts.ts";
import { computeJointPartition } from "../../core/statistics/joint-partition.ts";
import type { HasExperiment, HasSelection } from "../context.ts";

export interface Pair {
  a: string;
  b: string;
}

/** The examples that exactly these models get right. */
interface AgreementSet {
  /** By model. */
  right: boolean[];
  examples: number;
}

export interface Agreement {
  models: string[];
  /** The largest, largest first. */
  sets: AgreementSet[];
  setCount: number;
  /** The examples that every model is scored on, which the sets divide. */
  scored: number;
}

export interface CellChange {
  gold: string;
  predicted: string;
  isRight: boolean;
  a: number;
  b: number;
}

export function computeAgreement(
  { getOutcomes, rows }: HasSelection,
  request: { models: string[]; limit: number },
): Agreement {
  const { models, limit } = request;
  const outcomeCodes = models.map((name) => getOutcomes(name).outcomeCodes);
  const { sizes, firstRows } = computeJointPartition(
    outcomeCodes.map((codeByRow) => ({ codeByRow, count: UNSCORED + 1 })),
    rows,
  );
  const cells = [...sizes.keys()].filter((cell) =>
    outcomeCodes.every((codeByRow) => codeByRow[firstRows[cell]] !== UNSCORED),
  );
  const largest = cells.sort((first, second) => sizes[second] - sizes[first]).slice(0, limit);
  return {
    models,
    sets: largest.map((cell) => ({
      right: outcomeCodes.map((codeByRow) => codeByRow[firstRows[cell]] === RIGHT),
      examples: sizes[cell],
    })),
    setCount: cells.length,
    scored: cells.reduce((total, cell) => total + sizes[cell], 0),
  };
}

/** The cells in which two models' confusion matrices differ. */
export function computeMatrixDifference(
  { getOutcomes, rows, task }: HasExperiment & HasSelection,
  pair: Pair,
): CellChange[] {
  const cells = new Map<string, CellChange>();
  for (const side of ["a", "b"] as const) {
    const { labelling, outcomeCodes } = getOutcomes(pair[side]);
    if (!labelling) throw new InputError(`A model for ${task} has no confusion matrix.`);
    const { labels } = labelling;
    const codings = [labelling.gold, labelling.predicted].map((codes) => ({
      codeByRow: codes.map((code) => code + nonLabelNames.length),
      count: labels.length + nonLabelNames.length,
    }));
    const { sizes, firstRows } = computeJointPartition(codings, rows);
    firstRows.forEach((row, cell) => {
      if (labelling.gold[row] < 0) return;
      const [gold, predicted] = [labels[labelling.gold[row]], getLabelName(labels, labelling.predicted[row])];
      const empty = { gold, predicted, isRight: outcomeCodes[row] === RIGHT, a: 0, b: 0 };
      getOrInsertComputed(cells, JSON.stringify([gold, predicted]), () => empty)[side] = sizes[cell];
    });
  }
  return [...cells.values()].filter(({ a, b }) => a !== b);
}
