// What one score a row means: the score of one of two labels, or the confidence in the predicted label.

import { getMinMax } from "../../../core/collections/sorting.ts";
import { NO_LABEL } from "../../../core/labels.ts";
import { createAmbiguityError, mapModelColumns } from "../../../data/inference/ambiguity.ts";
import { computeMoments, getCorrelation } from "../../../data/inference/comparison.ts";
import { isWithinUnitInterval } from "../../../data/labelling/score-arrays.ts";
import { quoteValue } from "../../../data/message-format.ts";
import type { Settings } from "../../../data/settings.ts";
import type { EncodedModel, LabelEncoding } from "./codes.ts";
import type { RawModel } from "./raw-model.ts";
import { convertConfidence, createBinaryScores } from "./scores.ts";

/** `interpretation` is the code of the label that the score's column names, or "confidence" if it is known to be one. */
export function encodeSingleScore(
  values: Float64Array,
  predicted: Int32Array | undefined,
  predictedCodes: readonly number[],
  { labels, goldCodes }: LabelEncoding,
  interpretation?: number | "confidence",
): EncodedModel | undefined {
  const namedLabel = typeof interpretation === "number" ? interpretation : undefined;
  const observedCodes = [...new Set([...goldCodes, ...predictedCodes, namedLabel ?? []].flat())].sort((a, b) => a - b);
  // The task stays binary if a few predictions are outside the gold's two labels.
  const pair = [
    observedCodes,
    goldCodes.includes(namedLabel ?? -1) ? goldCodes : [],
    labels.map((_, code) => code),
  ].find(({ length }) => length === 2);
  const confidenceDescription = "confidence in the predicted label";
  if (!pair) {
    if (!predicted) return undefined;
    if (namedLabel !== undefined) return { predicted };
    return {
      predicted,
      scores: { columns: [], probabilities: false, confidence: values },
      scoresAre: confidenceDescription,
    };
  }

  const scoredLabel =
    interpretation === "confidence"
      ? undefined
      : (namedLabel ?? (predicted ? findScoredLabel(values, predicted, pair) : pair[1]));
  const positive = scoredLabel ?? pair[1];
  const negative = pair[0] + pair[1] - positive;
  const positiveScores =
    predicted && scoredLabel === undefined ? convertConfidence(values, predicted, positive, negative) : values;
  const scores = createBinaryScores(positiveScores, positive, negative, labels.length);
  const threshold = scores.probabilities ? 0.5 : arePercentages(values) ? 50 : 0;
  return {
    predicted:
      predicted ??
      Int32Array.from(values, (value) => (Number.isNaN(value) ? NO_LABEL : value >= threshold ? positive : negative)),
    scores,
    scoresAre:
      scoredLabel === undefined
        ? confidenceDescription
        : `${scores.probabilities ? "probability" : "score"} of ${labels[positive]}`,
  };
}

function arePercentages(values: Float64Array): boolean {
  const [min, max] = getMinMax(values);
  return min >= 0 && max > 1 && max <= 100;
}

/** The label of `pair` that is predicted above some cut-off; undefined if the score is a confidence. */
function findScoredLabel(values: Float64Array, predicted: Int32Array, pair: readonly number[]): number | undefined {
  const [first, second] = pair.map((code) => getMinMax(values.filter((_, row) => predicted[row] === code)));
  const [min, max] = getMinMax(values);
  const midpoint = isWithinUnitInterval(values) ? 0.5 : arePercentages(values) ? 50 : undefined;
  // The confidence in the better of two labels is never below one half.
  const mayBeConfidence = midpoint !== undefined && min >= midpoint;
  const isAbove = ([lowest]: number[], [lowestOther, highestOther]: number[]): boolean =>
    // Rounding can put a score on both sides of the cut-off.
    highestOther < lowest || (highestOther === lowest && lowestOther < Math.min(0.5, highestOther));

  if (second[0] === Infinity) return mayBeConfidence ? undefined : pair[1];
  if (first[0] === Infinity) return max <= 0.5 && min >= 0 ? pair[0] : pair[1];
  if (isAbove(second, first)) return pair[1];
  // On a few rows, confidences can fall into that order by chance.
  if (isAbove(first, second) && (!mayBeConfidence || values.length >= 20)) return pair[0];
  if (mayBeConfidence) return undefined;
  // A calibrated score, such as that of scikit-learn's SVC, contradicts a few of its model's predictions.
  const isSecond = Float64Array.from(predicted, (code) => (pair.includes(code) ? Number(code === pair[1]) : NaN));
  const correlation = getCorrelation(computeMoments(values, isSecond));
  return Math.abs(correlation) < 0.6 ? undefined : pair[Number(correlation > 0)];
}

/** Throws if a single score, in a file without predictions, has an ambiguous label or an ambiguous threshold. */
export function checkSingleScore(
  { joined, predictions, rawScores, scoreLabels }: RawModel,
  { scores }: EncodedModel,
  { labels, gold }: LabelEncoding,
  settings: Settings,
): void {
  const { source } = joined;
  const positive = scores?.positive;
  const values = positive === undefined ? undefined : scores?.columns[positive];
  if (predictions || rawScores?.arrays.length !== 1 || positive === undefined || !values) return;
  const [column] = rawScores.columns;
  const isConfigured = source.columns?.scores !== undefined || source.thresholds !== undefined;
  if (arePercentages(values) && !isConfigured && rawScores.table === joined.table) {
    const model =
      source.predictions === undefined || source.predictions === settings.examples ? undefined : source.name;
    throw createAmbiguityError(
      rawScores.table,
      `column ${quoteValue(column)} lies within 0..100, and no prediction shows its cut-off.`,
      [
        { description: "percentages, cut at 50", mapping: mapModelColumns(model, { scores: column }) },
        {
          description: "a predicted quantity",
          mapping: { task: "regression", ...mapModelColumns(model, { prediction: column }) },
        },
      ],
    );
  }

  if (scoreLabels || settings.labels || source.thresholds) return;
  const negative = scores?.columns.findIndex((other, code) => other !== undefined && code !== positive) ?? 0;
  const isPositive = Float64Array.from(gold, (code) => (code === positive ? 1 : code === negative ? 0 : NaN));
  const moments = computeMoments(values, isPositive);
  // That 1 is the positive label is a convention, but which word sorts last is chance.
  const minZ = labels[positive] === "1" ? -2 : -1;
  if (moments.count < 5 || getCorrelation(moments) * Math.sqrt(moments.count) >= minZ) return;
  const pair = [labels[positive], labels[negative]];
  throw createAmbiguityError(
    rawScores.table,
    `column ${quoteValue(column)} is higher where the gold is ${quoteValue(pair[1])}, and no prediction shows which label it scores.`,
    [pair, pair.toReversed()].map((order) => ({
      description: `the score of ${quoteValue(order[1])}`,
      mapping: { labels: order },
    })),
  );
}
