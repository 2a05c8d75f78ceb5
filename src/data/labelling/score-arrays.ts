import { getMinMax } from "../../core/collections/sorting.ts";
import { formatCountWithNoun, formatList, quoteValue } from "../message-format.ts";
import type { LabelColumn } from "./label-columns.ts";
import type { RawScores } from "./score-columns.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** The labels of unnamed arrays: the experiment's `labels`, else the first of `observedLabelSets` with a label per array. */
export async function resolvePositionLabels(
  rawScores: RawScores,
  observedLabelSets: readonly string[][],
  vocabulary: Vocabulary,
): Promise<string[]> {
  const width = rawScores.arrays.length;
  const { names } = vocabulary;
  const fitting = names.length > 0 ? [[...names]] : observedLabelSets.map((labels) => vocabulary.orderLabels(labels));
  const positions = Array.from({ length: width }, (_, position) => String(position));
  if (names.length === 0 && observedLabelSets[0].every((label) => positions.includes(label))) return positions;
  const match = fitting.find((labels) => labels.length === width);
  if (match) return match;
  const reason = `${rawScores.columns.length > 1 ? "columns" : "column"} ${formatList(rawScores.columns)}: ${formatCountWithNoun(width, "score")} a row, for ${formatCountWithNoun(fitting[0].length, "label")} (${formatList(fitting[0])}). List the scores' labels in order as "labels" in an experiment file.`;
  throw await rawScores.table.createInputError(0, reason, { kind: "labels", count: width, known: fitting[0] });
}

const MAX_ORDER_ROWS = 10_000;

/**
 * Unnamed scores follow the sorted labels by convention only. If each position is always the best-scoring one for one
 * predicted label, and these pairs are another order of `labels`, that order is returned.
 */
export function orderByPredictions(
  arrays: readonly Float64Array[],
  predictions: LabelColumn,
  labels: string[],
): string[] {
  if (arrays.length > 100) return labels;
  const predictedLabels = arrays.map(() => new Set<string | number>());
  const { codes } = predictions;
  for (let row = 0; row < codes.length; row += Math.ceil(codes.length / MAX_ORDER_ROWS)) {
    const scores = arrays.map((values) => values[row]);
    const best = Math.max(...scores);
    if (codes[row] >= 0 && scores.indexOf(best) === scores.lastIndexOf(best))
      predictedLabels[scores.indexOf(best)]?.add(predictions.labels[codes[row]]);
  }
  const observed = predictedLabels.map((set) => labels.find((label) => set.size === 1 && set.has(label)));
  const unobserved = labels.filter((label) => !observed.includes(label));
  const isConsistent = predictedLabels.every(({ size }) => size <= 1);
  const isDetermined =
    unobserved.length <= 1 && observed.filter((label) => label === undefined).length === unobserved.length;
  return isConsistent && isDetermined ? observed.map((label) => label ?? unobserved[0]) : labels;
}

export async function assertDistinctScoreLabels(rawScores: RawScores, labels: readonly string[]): Promise<void> {
  const duplicate = labels.find((label, index) => labels.indexOf(label) !== index);
  if (duplicate !== undefined)
    throw await rawScores.table.createInputError(0, `the label ${quoteValue(duplicate)} has two scores.`);
}

export function isWithinUnitInterval(values: Float64Array): boolean {
  const [min, max] = getMinMax(values);
  return min >= 0 && max <= 1;
}
