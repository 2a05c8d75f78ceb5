import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { NO_LABEL, REJECTED } from "../../core/labels.ts";
import type { LabelSet } from "../../core/metrics/confusion.ts";
import type { Candidates } from "../../core/metrics/thresholds.ts";
import { isWithinUnitInterval } from "../../data/labelling/score-arrays.ts";
import { checkUnitThresholds } from "../../data/labelling/threshold-range.ts";
import type { Experiment } from "../../data/types.ts";
import type { Scores } from "../task.ts";
import type { ClassificationData, ClassificationModel } from "./data.ts";
import type { ClassificationSettings } from "./settings.ts";

/** By label code; NaN for a label with no threshold, which accepts all. Undefined where there are none at all. */
export function encodeThresholds(
  { file }: Experiment,
  { labels, getCode }: ClassificationData,
  { source, scores }: ClassificationModel,
  thresholdsByLabel: Readonly<Record<string, number>> = {},
): Float64Array | undefined {
  const entries = Object.entries(thresholdsByLabel);
  if (entries.length === 0) return undefined;
  const createThresholdError = (reason: string): InputError =>
    new InputError(`The thresholds of ${source.name} ${reason}.`, { file });
  if (!scores) throw createThresholdError("need scores, and it has none");
  if (scores.probabilities || (scores.confidence && isWithinUnitInterval(scores.confidence)))
    checkUnitThresholds(source.name, thresholdsByLabel, file);

  const thresholds = new Float64Array(labels.length).fill(Number.NaN);
  for (const [label, threshold] of entries) {
    const code = getCode(label);
    if (code === undefined) throw createThresholdError(`name "${label}", which is not a label`);
    if (scores.positive !== undefined && code !== scores.positive) {
      throw createThresholdError(`name "${label}", but its one score is for "${labels[scores.positive]}"`);
    }
    thresholds[code] = threshold;
  }
  return thresholds;
}

type TopLabels = Pick<Candidates, "labels" | "scores">;

/** Cached, because the top labels do not depend on thresholds and every threshold change needs them. */
const topLabelCache = new WeakMap<Scores, TopLabels>();

/** Each example's best-scoring label and that score. A tie goes to the file's own prediction, then to the first label. */
export function getTopLabels(scores: Scores, predicted: Int32Array): TopLabels {
  if (scores.confidence) return { labels: predicted, scores: scores.confidence };
  return getOrInsertComputed(topLabelCache, scores, () => {
    const best = { labels: predicted.slice(), scores: getScoreColumns(scores, predicted) };
    scores.columns.forEach((column, label) => {
      if (column) updateTopLabels(best, column, label);
    });
    return best;
  });
}

function updateTopLabels({ labels, scores }: TopLabels, column: Float64Array, label: number): void {
  for (let row = 0; row < labels.length; row++) {
    if (column[row] > scores[row] || (Number.isNaN(scores[row]) && !Number.isNaN(column[row]))) {
      scores[row] = column[row];
      labels[row] = label;
    }
  }
}

/** The score that each example has for the given label, or NaN. */
export function getScoreColumns({ columns, confidence }: Scores, labels: Int32Array): Float64Array {
  if (confidence) return confidence;
  const selectedScores = new Float64Array(labels.length);
  for (let row = 0; row < labels.length; row++) {
    const column = labels[row] >= 0 ? columns[labels[row]] : undefined;
    selectedScores[row] = column ? column[row] : Number.NaN;
  }
  return selectedScores;
}

/** The top label, whose fallback is rejection. With a single score, the positive label, whose fallback is the other. */
export function getCandidates(scores: Scores, predicted: Int32Array): Candidates {
  const { positive, columns } = scores;
  const positiveScores = positive === undefined ? undefined : columns[positive];
  if (positive === undefined || !positiveScores) return { ...getTopLabels(scores, predicted), fallback: REJECTED };
  return {
    labels: predicted.map((_, row) => (Number.isNaN(positiveScores[row]) ? NO_LABEL : positive)),
    scores: positiveScores,
    fallback: columns.findIndex((column, label) => column && label !== positive),
  };
}

export function createLabelSet(
  { settings }: { settings: ClassificationSettings },
  { labels, getCode, gold }: ClassificationData,
  scores: Scores | undefined,
  hasThresholds: boolean,
): LabelSet {
  const noise = new Set(settings.noise?.map((label) => getCode(String(label))));
  const isAllSignal = !scores || scores.confidence !== undefined || scores.positive !== undefined;
  const kinds = labels.map((_, label) => {
    if (isAllSignal || scores.columns[label] || !gold.includes(label)) return "signal";
    return noise.has(label) ? "noise" : "interference";
  });
  const rejects = (hasThresholds && scores?.positive === undefined) || kinds.some((kind) => kind !== "signal");
  return { labels, kinds, rejects };
}
