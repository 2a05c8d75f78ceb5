import { InputError } from "../../../core/errors.ts";
import { type Confusion, indexConfusionCells, type LabelSet } from "../../../core/metrics/confusion.ts";
import { countByCode } from "../../../core/metrics/counts.ts";
import {
  applyThresholds,
  type Candidates,
  type ChangePoints,
  computeChangePoints,
  findRoundThreshold,
} from "../../../core/metrics/thresholds.ts";
import { isWithinUnitInterval } from "../../../data/labelling/score-arrays.ts";
import type { Scores, Selection } from "../../task.ts";
import { getCandidates } from "../decision-rule.ts";
import type { ClassificationOutcomes } from "../outcomes.ts";

/** All that a view needs to count a model's matrix under any thresholds. */
export interface ThresholdTable extends ChangePoints {
  model: string;
  /** As it is with no thresholds. */
  labelSet: LabelSet;
  /** The matrix of the model's original predictions, which apply while it has no threshold. */
  originalConfusion: Confusion;
  /** How many of those predictions the decision rule changes even before a threshold is moved. */
  overriddenCount: number;
  /** Whether a candidate's score claims to be its chance of being right. */
  probabilities: boolean;
  /** For a binary model with one score: the label that has the threshold, and where its predictions put it. */
  boundary?: { positive: number; threshold: number };
  /** The labels that can have a threshold. */
  adjustable: number[];
  /** Each key of the experiment file's thresholds, and the label that it names. */
  spellings: [rawLabel: string, label: string][];
}

export function requireScores({ rawModel }: ClassificationOutcomes): Scores {
  if (!rawModel.scores) throw new InputError(`Thresholds need scores, and ${rawModel.source.name} has none.`);
  return rawModel.scores;
}

export function createThresholdTable({ outcomes, rows }: Selection<ClassificationOutcomes>): ThresholdTable {
  const scores = requireScores(outcomes);
  const { predicted, source } = outcomes.rawModel;
  const { labels, gold, getCode } = outcomes.labelling;
  const { kinds } = outcomes.labelSet;
  const { positive, probabilities } = scores;
  const candidates = getCandidates(scores, predicted);
  const boundary =
    positive === undefined
      ? undefined
      : { positive, threshold: inferBoundary(candidates, predicted, positive, probabilities ? 0.5 : 0) };

  const defaultDecisions = applyThresholds(
    candidates,
    new Float64Array(labels.length).fill(boundary?.threshold ?? Number.NaN),
  );
  const { cells, cellOfRow } = indexConfusionCells(gold, predicted, labels.length);
  return {
    ...computeChangePoints(candidates, gold, labels.length, rows),
    model: source.name,
    labelSet: { labels, kinds, rejects: kinds.some((kind) => kind !== "signal") },
    originalConfusion: { ...cells, counts: countByCode(cellOfRow, cells.gold.length, rows) },
    overriddenCount: rows.reduce((count, row) => count + Number(defaultDecisions[row] !== predicted[row]), 0),
    probabilities: scores.confidence ? isWithinUnitInterval(scores.confidence) : probabilities,
    boundary,
    adjustable: boundary
      ? [boundary.positive]
      : [...labels.keys()].filter((label) => scores.confidence || scores.columns[label]),
    spellings: Object.keys(source.thresholds ?? {}).map((rawLabel) => [rawLabel, labels[getCode(rawLabel) ?? -1]]),
  };
}

/** `defaultThreshold`, unless only another threshold reproduces the predictions. */
function inferBoundary(
  { scores, fallback }: Candidates,
  predicted: Int32Array,
  positive: number,
  defaultThreshold: number,
): number {
  let [maxNegativeScore, minPositiveScore] = [-Infinity, Infinity];
  for (let row = 0; row < scores.length; row++) {
    if (predicted[row] === fallback && scores[row] > maxNegativeScore) maxNegativeScore = scores[row];
    if (predicted[row] === positive && scores[row] < minPositiveScore) minPositiveScore = scores[row];
  }
  return maxNegativeScore >= minPositiveScore ||
    (maxNegativeScore < defaultThreshold && defaultThreshold <= minPositiveScore)
    ? defaultThreshold
    : findRoundThreshold(maxNegativeScore, minPositiveScore);
}
