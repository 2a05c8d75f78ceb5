import { InputError } from "../../core/errors.ts";
import { checkUnitThresholds } from "../../data/labelling/threshold-range.ts";
import { formatList, quoteValue } from "../../data/message-format.ts";
import type { LabelScores, LabelSets, MultilabelData, MultilabelModel } from "./label-sets.ts";

/** For a model with only scores: predicts a label at a probability of at least 0.5, or a margin of at least 0. */
export function applyDefaultThreshold(
  { columns, areProbabilities }: LabelScores,
  sets: LabelSets,
  rowCount: number,
): Int32Array {
  const threshold = areProbabilities ? 0.5 : 0;
  return sets.internRowSets(
    rowCount,
    (row) => columns.some((values) => values && !Number.isNaN(values[row])),
    columns.map((values) => values && ((row) => values[row] >= threshold)),
  );
}

/** Predicts each label in `thresholds` where its score reaches the threshold. Other labels are unchanged. */
export function applyThresholds(
  { labels, getCode, sets }: MultilabelData,
  { source, predicted, scores }: MultilabelModel,
  thresholds: Readonly<Record<string, number>> = {},
): Int32Array {
  if (scores?.areProbabilities) checkUnitThresholds(source.name, thresholds);
  const labelThresholds = Object.entries(thresholds).map(([name, threshold]) => {
    const label = getCode(name) ?? -1;
    const values = scores?.columns[label];
    if (values) return { label, values, threshold };
    const scoredLabels = labels.filter((_, code) => scores?.columns[code]);
    const hint = scoredLabels.length > 0 ? ` It scores ${formatList(scoredLabels)}.` : "";
    throw new InputError(`${source.name} has a threshold for ${quoteValue(name)}, but no scores for it.${hint}`);
  });
  if (labelThresholds.length === 0) return predicted;
  const thresholdedLabels = new Set(labelThresholds.map(({ label }) => label));
  return predicted.map((set, row) => {
    if (set < 0) return set;
    const predictedLabels = sets.getMembers(set).filter((label) => !thresholdedLabels.has(label));
    for (const { label, values, threshold } of labelThresholds)
      if (values[row] >= threshold) predictedLabels.push(label);
    return sets.internSet(predictedLabels);
  });
}
