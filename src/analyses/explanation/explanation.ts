import type { CacheTable } from "../../core/collections/memoization.ts";
import {
  type Attribution,
  type AttributionMethod,
  type FeatureData,
  subtractAttributions,
  sumAttributionsByName,
} from "../../core/features.ts";
import { divideOrZero } from "../../core/metrics/metric.ts";
import { extractWords } from "../../core/text/words.ts";
import { computeNorm } from "../../data/corpus/counts.ts";
import type { AnalysisContext } from "../context.ts";
import {
  type Contrast,
  computeContrast,
  type FiredFeature,
  getEntryIndexes,
  getFiredFeatures,
  loadFeatureData,
} from "./contributions.ts";
import { type FeatureWordMapping, learnFeatureWordMapping, WordIndex } from "./feature-word-mapping.ts";
import { type Marking, markAttributedSpans, markCentroidWords, markFeatureWords } from "./marks.ts";

const SAMPLE_LIMITS = { examples: 150, characters: 100_000 };

export interface Explanation extends Marking {
  /** What the numbers come from: a linear model's weights, the model's own attributions, or nothing. */
  basis: "weights" | "attributions" | "none";
  /** Absent for a centroid model, and for attributions whose method the experiment does not state. */
  method?: AttributionMethod;
  /** True if the features are the columns of a table. */
  isTabular?: boolean;
  /** The labels that contributions can be shown for. Empty for attributions that are for the prediction only. */
  labels: readonly string[];
  /** In descending order of contribution, if there are contributions. */
  features: FiredFeature[];
  intercept?: number;
}

export interface ExplanationRequest {
  row: number;
  /** Without a label that the weights know, the model's own attributions are shown, if it has any. */
  label?: string;
  against?: string;
  /** Only this token's features, where they are given per token. */
  token?: number;
}

/** Words that start at or after `maxOffset` may be left unmarked. */
export async function explainExample(
  context: AnalysisContext,
  request: ExplanationRequest,
  maxOffset = Infinity,
): Promise<Explanation> {
  const featureData = await loadFeatureData(context.model);
  const { dimensions } = featureData;
  const entries = getEntryIndexes(featureData.features, request.row, request.token);
  const { attributions, ...explanation } = explainEntries(featureData, entries, request);
  const { features } = explanation;

  const [text] = await context.dataset.examples.texts([request.row]);
  const directMarking = dimensions
    ? markCentroidWords(text, features, dimensions, maxOffset)
    : markAttributedSpans(text, attributions);
  const marking =
    dimensions || directMarking.words.length > 0
      ? directMarking
      : markFeatureWords(text, features, await getFeatureWordMapping(context, featureData), maxOffset);
  return { ...explanation, ...marking };
}

/** The contributions of `entries`, which index the feature matrix. It does not read the example's text. */
export function explainEntries(
  featureData: FeatureData,
  entries: readonly number[],
  { row, label, against }: ExplanationRequest,
): Omit<Explanation, keyof Marking> & { attributions: readonly Attribution[] } {
  const { weights, dimensions } = featureData;
  const contrast = createContrast(featureData, label, against);
  const exampleAttributions = contrast ? undefined : featureData.getAttributions?.(row);
  const attributions = exampleAttributions ? subtractAttributions(exampleAttributions, label, against) : [];
  const fired = getFiredFeatures(featureData, entries, contrast);
  // A word that belongs to no dimension has no contribution.
  const features = dimensions
    ? fired.filter(({ name }) => dimensions.findDimension(name) !== undefined)
    : mergeAttributions(fired, attributions);
  if (featureData.columnNames) setColumnValues(features, featureData, row);
  features.sort((first, second) => (second.contribution ?? 0) - (first.contribution ?? 0));
  return {
    basis: contrast ? "weights" : attributions.length > 0 ? "attributions" : "none",
    method: contrast ? (dimensions ? undefined : "weights") : featureData.method,
    isTabular: featureData.columnNames && true,
    labels: (attributions.length > 0 || !weights ? exampleAttributions?.labels : weights.labels) ?? [],
    features,
    attributions,
    intercept: weights && contrast && computeContrast((index) => weights.intercepts[index], contrast),
  };
}

function setColumnValues(features: FiredFeature[], { columnNames, numberColumns }: FeatureData, row: number): void {
  const columns = new Set(columnNames);
  for (const feature of features) {
    if (!columns.has(feature.name)) continue;
    // JSON Lines features do not distinguish 0 from a missing value.
    const value = feature.value || (numberColumns && (numberColumns.get(feature.name)?.[row] ?? NaN));
    if (value !== undefined) feature.columnValue = Number.isNaN(value) ? null : value;
  }
}

function createContrast({ weights, dimensions }: FeatureData, label = "", against = ""): Contrast | undefined {
  const [toward, away] = [label, against].map((name) => weights?.labels.indexOf(name) ?? -1);
  if (!weights || toward < 0) return undefined;
  if (away < 0) return { label: toward };
  // A cosine divides by its vector's length, so two centroids compare only at the same length.
  const scale = dimensions
    ? divideOrZero(computeNorm(weights.columns[toward]) || 1, computeNorm(weights.columns[away]))
    : 1;
  return { label: toward, against: away, scale };
}

function mergeAttributions(fired: FiredFeature[], attributions: readonly Attribution[]): FiredFeature[] {
  const byName = new Map(fired.map((feature) => [feature.name, feature]));
  const absent: FiredFeature[] = [];
  for (const [name, contribution] of sumAttributionsByName(attributions)) {
    const feature = byName.get(name);
    if (feature) feature.contribution = contribution;
    else absent.push({ name, value: 0, contribution });
  }
  return [...fired, ...absent];
}

const mappingCache: CacheTable<{ model: string }, Promise<FeatureWordMapping>> = {};

export function getFeatureWordMapping(
  context: AnalysisContext,
  { features, getAttributions }: FeatureData,
): Promise<FeatureWordMapping> {
  return context.getOrCompute(mappingCache, { model: context.model.source.name }, async ({ dataset: { examples } }) => {
    const size = Math.min(SAMPLE_LIMITS.examples, examples.count);
    const rows = Array.from({ length: size }, (_, index) => Math.floor((index * examples.count) / size));
    let budget = SAMPLE_LIMITS.characters;
    const sample = (await examples.texts(rows)).flatMap((text, index) => {
      if (budget < 0) return [];
      budget -= text.length;
      const fired = getEntryIndexes(features, rows[index]).map((entry) => features.names[features.codes[entry]]);
      const attributions = getAttributions?.(rows[index]);
      const attributed = [...sumAttributionsByName(attributions?.getValues(attributions.labels[0]) ?? []).keys()];
      return { text: new WordIndex(extractWords(text)), names: fired.length > 0 ? fired : attributed };
    });
    return learnFeatureWordMapping(sample);
  });
}
