import { InputError } from "../../core/errors.ts";
import type { FeatureData, FeatureMatrix } from "../../core/features.ts";
import type { Model } from "../../tasks/task.ts";

export interface FiredFeature {
  name: string;
  value: number;
  /** Absent where the model has neither weights nor attributions. */
  contribution?: number;
  /** Of a feature that is a column of tabular features: its value, or null if that is missing. Absent if unknown. */
  columnValue?: number | null;
}

/** Contributions are toward `label`, minus those toward `against`. Both are indexes into the weights' labels. */
export interface Contrast {
  label: number;
  against?: number;
  /** What the weights of `against` are multiplied by, where the two labels' are on different scales. */
  scale?: number;
}

export function loadFeatureData(model: Model): Promise<FeatureData> {
  if (model.loadFeatureData) return model.loadFeatureData();
  throw new InputError(`${model.source.name} has no features. Give it a "features" file in the experiment.`);
}

/** Throws an `InputError` unless `model` is a centroid model. */
export async function loadCentroidFeatureData(
  model: Model,
): Promise<FeatureData & Required<Pick<FeatureData, "dimensions" | "weights">>> {
  const featureData = await model.loadFeatureData?.();
  if (featureData?.dimensions && featureData.weights)
    return { ...featureData, dimensions: featureData.dimensions, weights: featureData.weights };
  throw new InputError(`${model.source.name} has no dimensions: only a centroid model does.`);
}

/** The entries of a row, or of one token in it. */
export function getEntryIndexes({ offsets, tokens }: FeatureMatrix, row: number, token?: number): number[] {
  const entries = Array.from({ length: offsets[row + 1] - offsets[row] }, (_, index) => offsets[row] + index);
  return token === undefined || !tokens ? entries : entries.filter((entry) => tokens[entry] === token);
}

export function computeContrast(
  getLabelValue: (label: number) => number,
  { label, against, scale = 1 }: Contrast,
): number {
  return getLabelValue(label) - (against === undefined ? 0 : scale * getLabelValue(against));
}

/** Value × weight for each feature that fired; a feature that the weights do not know gives 0. */
export function getFiredFeatures(
  { features, weights }: FeatureData,
  entries: readonly number[],
  contrast?: Contrast,
): FiredFeature[] {
  return entries.map((entry) => {
    const code = features.codes[entry];
    const feature = { name: features.names[code], value: features.values[entry] };
    if (!weights || !contrast) return feature;
    const index = weights.indexOfFeature[code];
    const weight = index < 0 ? 0 : computeContrast((label) => weights.columns[label][index], contrast);
    return { ...feature, contribution: feature.value * weight };
  });
}
