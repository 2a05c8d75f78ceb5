import { NO_LABEL } from "../../../core/labels.ts";
import { alignToExamples } from "../../../data/join.ts";
import { roleNames, toColumnKey } from "../../../data/joining/column-names.ts";
import { encodeLabels, listDistinctLabels } from "../../../data/labelling/label-columns.ts";
import type { JoinedModel } from "../../../data/types.ts";
import type { EncodedModel, LabelEncoding } from "./codes.ts";
import type { RawModel } from "./raw-model.ts";
import * as scores from "./scores.ts";
import { encodeSingleScore } from "./single-score.ts";

/** A model's predictions and scores by label code, in the examples' order. Undefined if they decide nothing. */
export function encodeModel(
  { joined, predictions, rawScores, scoreLabels }: RawModel,
  codes: LabelEncoding,
): EncodedModel | undefined {
  const { labels, codeByLabel, gold } = codes;
  let predicted = predictions && alignToExamples(joined, encodeLabels(predictions, codeByLabel), NO_LABEL);
  if (!rawScores) return { predicted: predicted ?? new Int32Array(gold.length).fill(NO_LABEL) };
  let arrays = rawScores.arrays.map((values) =>
    rawScores.table === joined.table ? alignToExamples(joined, values, NaN) : values,
  );
  if (rawScores.areLogits) arrays = scores.computeSoftmax(arrays);
  // A further file may carry the gold beside its scores, under the gold's own name.
  if (
    scoreLabels &&
    predicted &&
    isCopyOfGold(joined, predicted, gold) &&
    !(rawScores.areInCells && listsOneLabelEach(arrays))
  )
    predicted = undefined;
  const scoredCodes = scoreLabels?.map((label) => codeByLabel.get(label) ?? NO_LABEL);
  const predictedCodes = listDistinctLabels(predictions).map((label) => codeByLabel.get(label) ?? NO_LABEL);

  const orderByCode = (values: readonly Float64Array[]): (Float64Array | undefined)[] =>
    labels.map((_, code) => values[scoredCodes?.indexOf(code) ?? -1]);
  const isRanking = rawScores.names !== undefined && rawScores.areInCells;
  if (isRanking && listsOneLabelEach(arrays)) {
    predicted ??= scores.computeScoreStatistics(orderByCode(arrays), gold.length).best;
    const confidence = arrays[0].map((_, row) => arrays.find((values) => !Number.isNaN(values[row]))?.[row] ?? NaN);
    if (arrays.length > 1)
      return encodeSingleScore(confidence, predicted, [...predictedCodes, ...(scoredCodes ?? [])], codes, "confidence");
  }
  if (arrays.length === 1) return encodeSingleScore(arrays[0], predicted, predictedCodes, codes, scoredCodes?.[0]);

  const columns = orderByCode(isRanking ? scores.fillUnlisted(arrays) : arrays);
  const statistics = scores.computeScoreStatistics(columns, gold.length);
  const probabilities = statistics.areProbabilities;
  const scoresAre = rawScores.areLogits
    ? "logits, through softmax"
    : probabilities
      ? "probabilities"
      : "scores, not probabilities";
  return { predicted: predicted ?? statistics.best, scores: { columns, probabilities }, scoresAre, statistics };
}

/** Whether a column was taken for the predictions because it is named like a gold, and has the gold in every row. */
export function isCopyOfGold(
  { predictionColumn, source }: JoinedModel,
  predicted: Int32Array,
  gold: Int32Array,
): boolean {
  const isNamedAsGold = roleNames.gold.includes(toColumnKey(predictionColumn ?? "")) && !source.columns?.prediction;
  return isNamedAsGold && predicted.every((code, row) => code === gold[row] || code < 0 || gold[row] < 0);
}

function listsOneLabelEach(arrays: readonly Float64Array[]): boolean {
  return arrays[0].every((_, row) => arrays.filter((values) => !Number.isNaN(values[row])).length <= 1);
}
