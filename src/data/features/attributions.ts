import { type Attribution, type FeatureMatrix, findColumnName, negateAttributions } from "../../core/features.ts";
import { computeRankCorrelation } from "../../core/statistics/ranks.ts";
import type { AttributionSource } from "./attribution-files.ts";
import type { KnownLabels } from "./weights.ts";

const SAMPLE_SIZE = { min: 5, max: 2000 };
const MIN_CORRELATION = 0.3;
/** In standard errors of a correlation between independent values. */
const MIN_Z_SCORE = 2;

/** Gives attributions the full names of their features and, for a binary classifier, a sign for each label. */
export function resolveAttributions(
  source: AttributionSource,
  features: FeatureMatrix,
  labels: KnownLabels,
): AttributionSource {
  const isBinary = labels.names.length === 2 && labels.predicted !== undefined;
  const signedSource = isBinary ? addOppositeLabel(source, labels) : source;
  return (row) => {
    const attributions = signedSource(row);
    return {
      labels: attributions.labels,
      isBinary,
      getValues: (label) => resolveFeatureNames(attributions.getValues(label), features, row),
    };
  };
}

function addOppositeLabel(source: AttributionSource, labels: KnownLabels): AttributionSource {
  const inferredLabel = labels.names[inferAttributedLabel(source, labels) ?? -1];
  return (row) => {
    const attributions = source(row);
    const givenLabel = attributions.labels[0] ?? inferredLabel;
    if (attributions.labels.length > 1 || !labels.names.includes(givenLabel)) return attributions;
    return {
      labels: labels.names,
      getValues(label) {
        const values = attributions.getValues(givenLabel);
        return label === givenLabel ? values : negateAttributions(values);
      },
    };
  };
}

/**
 * Returns the code of the label whose score rises with the sums of the unlabelled attributions. Returns undefined if
 * there is none, or if the sums fit the scores better when each is taken to be for its example's prediction.
 */
function inferAttributedLabel(source: AttributionSource, { predicted, scores }: KnownLabels): number | undefined {
  if (!predicted) return undefined;
  const sample: { sum: number; score: number; prediction: number }[] = [];
  const step = Math.ceil(predicted.length / SAMPLE_SIZE.max);
  // Later passes find the attributions of a file that has them for few examples.
  for (let firstRow = 0; firstRow < step && sample.length < SAMPLE_SIZE.max / 2; firstRow++) {
    for (let row = firstRow; row < predicted.length; row += step) {
      const attributions = source(row);
      if (attributions.labels.length > 0) return undefined;
      const values = attributions.getValues();
      const score = scores ? scores[row] : 0;
      if (values.length === 0 || predicted[row] < 0 || Number.isNaN(score)) continue;
      sample.push({ sum: values.reduce((sum, { value }) => sum + value, 0), score, prediction: predicted[row] });
    }
  }
  if (sample.length < SAMPLE_SIZE.min) return undefined;
  if (!scores) {
    const totals = [0, 0];
    for (const { sum, prediction } of sample) totals[prediction] += sum;
    return totals[0] * totals[1] < 0 ? Number(totals[1] > 0) : undefined;
  }
  const sampleScores = sample.map(({ score }) => score);
  const correlation = computeRankCorrelation(
    sample.map(({ sum }) => sum),
    sampleScores,
  );
  const predictionCorrelation = computeRankCorrelation(
    sample.map(({ sum, prediction }) => (prediction === 1 ? sum : -sum)),
    sampleScores,
  );
  const threshold = Math.max(MIN_CORRELATION, MIN_Z_SCORE / Math.sqrt(sample.length - 1), predictionCorrelation || 0);
  return Math.abs(correlation) >= threshold ? Number(correlation > 0) : undefined;
}

/** Renames the attribution `color` to `color=red`, if that is the only feature of that column in `row`. */
function resolveFeatureNames(
  attributions: readonly Attribution[],
  { names, offsets, codes }: FeatureMatrix,
  row: number,
): readonly Attribution[] {
  const attributedNames = new Set(attributions.flatMap((item) => ("name" in item ? item.name : [])));
  const candidatesByName = new Map<string, string[]>();
  for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
    const fullName = names[codes[entry]];
    const name = attributedNames.has(fullName) ? fullName : findColumnName(fullName, attributedNames);
    if (name !== undefined && !candidatesByName.get(name)?.push(fullName)) candidatesByName.set(name, [fullName]);
  }
  return attributions.map((item) => {
    const candidates = "name" in item ? candidatesByName.get(item.name) : undefined;
    return candidates?.length === 1 ? { name: candidates[0], value: item.value } : item;
  });
}
