import type { SourceLocation } from "./source-location.ts";

/** The features that fired (have a value other than 0), row by row: those of row r lie in `offsets[r] .. offsets[r + 1]`. */
export interface FeatureMatrix {
  /** Every name in the file, including those that are always 0. */
  names: readonly string[];
  offsets: Uint32Array;
  /** Indexes into `names`. */
  codes: Int32Array;
  values: Float64Array;
  /** Which token of the example each entry belongs to, where features are given per token. */
  tokens?: Int32Array;
}

/** A linear model. A binary model's single column is stored for both labels, with opposite signs. */
export interface Weights {
  names: readonly string[];
  labels: readonly string[];
  /** One column per label, parallel to `names`. */
  columns: readonly Float64Array[];
  intercepts: Float64Array;
  /** For each name of the feature matrix, its index in `names`, or -1. */
  indexOfFeature: Int32Array;
}

/** A model's own attribution: to a named feature, or to a span of text in code points. */
export type Attribution = { name: string; value: number } | { start: number; end: number; value: number };

export interface ExampleAttributions {
  /** The labels that have attributions. If empty, the attributions are for the example's prediction. */
  labels: readonly string[];
  /** True for a binary classifier, whose two labels have the same attributions with opposite signs. */
  isBinary?: boolean;
  /** `label` is ignored if `labels` is empty. */
  getValues(label?: string): readonly Attribution[];
}

export const attributionMethods = ["weights", "shap", "occlusion"] as const;
export type AttributionMethod = (typeof attributionMethods)[number];

/** How a centroid model groups words: those of one dimension are counted together, and share its weights. */
export interface Dimensions {
  /** True if words map to dimensions by a hash, so that a word absent from training may have a weight. */
  isHashed: boolean;
  /** The number of a lower-cased word's dimension, if it has one. */
  findDimension(word: string): number | undefined;
  /** The words that the dimensions file lists for `dimension`, or else the training words that map to it. */
  getWords(dimension: number): readonly string[];
  /** Returns the line of `dimension` in the dimensions file. */
  getLocation(dimension: number): SourceLocation | undefined;
  /** By index into the weights, the dimension's number. */
  weighted: readonly number[];
}

/** The features, weights and attributions that explain a model's predictions. */
export interface FeatureData {
  features: FeatureMatrix;
  weights?: Weights;
  /** Present where the features are the text's own words. */
  dimensions?: Dimensions;
  /** Present where the features are tabular. A categorical column `color` has features such as `color=red`. */
  columnNames?: readonly string[];
  /** The numeric columns of a table or an array. Unlike `features`, they distinguish a missing value (NaN) from 0. */
  numberColumns?: ReadonlyMap<string, Float64Array>;
  /** Present where the model has `contributions`. */
  getAttributions?(row: number): ExampleAttributions;
  /** How the attributions were computed, if the experiment states it. */
  method?: AttributionMethod;
  /** Source locations from the features file, by feature name. They override tracing. */
  sources: ReadonlyMap<string, SourceLocation>;
}

/** Returns the longest of `columnNames` that is `featureName` itself, or is followed in it by `=` and a category. */
export function findColumnName(featureName: string, columnNames: ReadonlySet<string>): string | undefined {
  for (let end = featureName.length; end > 0; end = featureName.lastIndexOf("=", end - 1))
    if (columnNames.has(featureName.slice(0, end))) return featureName.slice(0, end);
  return undefined;
}

export function negateAttributions(attributions: readonly Attribution[]): Attribution[] {
  return attributions.map((attribution) => ({ ...attribution, value: 0 - attribution.value }));
}

/**
 * Returns the attributions for `label` minus those for `against`. A name or a span may occur once for each label.
 * For a binary classifier it returns those for `label`, which are already relative to the other label.
 */
export function subtractAttributions(
  { labels, isBinary, getValues }: ExampleAttributions,
  label?: string,
  against?: string,
): readonly Attribution[] {
  if (labels.length === 0) return getValues();
  if (label === undefined || !labels.includes(label)) return [];
  if (isBinary || against === undefined || !labels.includes(against)) return getValues(label);
  return [...getValues(label), ...negateAttributions(getValues(against))];
}

export function sumAttributionsByName(attributions: readonly Attribution[]): Map<string, number> {
  const sums = new Map<string, number>();
  for (const item of attributions) if ("name" in item) sums.set(item.name, (sums.get(item.name) ?? 0) + item.value);
  return sums;
}
