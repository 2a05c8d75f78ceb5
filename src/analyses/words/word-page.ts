import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import type { FeatureData, Weights } from "../../core/features.ts";
import { RIGHT, UNSCORED } from "../../core/metrics/counts.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import { createDimensionQuery, createTextWordQuery } from "../../core/query/build.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import { locateWords, normalizeLowercaseWord } from "../../core/text/words.ts";
import { countDocumentFrequencies } from "../../data/corpus/counts.ts";
import type { AnalysisContext, HasExperiment, HasQueries, HasSelection } from "../context.ts";
import { loadCentroidFeatureData } from "../explanation/contributions.ts";
import { getFeatureWordMapping } from "../explanation/explanation.ts";
import { getModelVocabulary, getTrainingVocabulary, loadOptionalFeatureData } from "./training-vocabulary.ts";

const MAX_CLASS_WORDS = 500;

interface LabelWeight {
  label: string;
  weight: number;
}

/** The examples of one gold label that contain a word. */
interface GoldLabelCounts {
  label: string;
  examples: number;
  right: number;
}

interface WordStatistics {
  examples: number;
  /** The most examples first. */
  byGold: GoldLabelCounts[];
  /** In descending order of weight. Empty if the model has no weight for the word. */
  weights: LabelWeight[];
}

export interface WordPage extends WordStatistics {
  /** The training documents that contain it, where they are known. */
  trained?: number;
  unseen: boolean;
  /** In a centroid model, with how many words it has. */
  dimension?: { number: number; words: number };
}

export interface ClassPage extends WordStatistics {
  hashed: boolean;
  location?: SourceLocation;
  /** How many words there are, of which `words` has the most frequent. */
  size: number;
  words: { word: string; examples: number; trained?: number }[];
}

async function computeWordStatistics(
  context: HasExperiment & HasSelection,
  rows: Rows,
  weights: LabelWeight[],
): Promise<WordStatistics> {
  const gold = await context.dataset.fields.gold?.();
  const outcomeCodes = context.dataset.models.length > 0 ? context.outcomes.outcomeCodes : undefined;
  const countsByLabel = new Map<number, GoldLabelCounts>();
  for (const row of rows) {
    if (gold?.kind !== "category" || gold.codes[row] < 0) continue;
    const code = gold.codes[row];
    const counts = getOrInsertComputed(countsByLabel, code, () => ({
      label: gold.values[code],
      examples: 0,
      right: 0,
    }));
    counts.examples++;
    if ((outcomeCodes?.[row] ?? UNSCORED) === RIGHT) counts.right++;
  }
  return {
    examples: rows.length,
    byGold: [...countsByLabel.values()].sort((a, b) => b.examples - a.examples),
    weights,
  };
}

/** Each label's total over some of the weights. */
function sumLabelWeights({ labels, columns }: Weights, indexes: readonly number[]): LabelWeight[] {
  if (indexes.length === 0) return [];
  return labels
    .map((label, code) => ({ label, weight: computeSum(indexes.map((index) => columns[code][index])) }))
    .sort((first, second) => second.weight - first.weight);
}

function getDimensionWeights({ weights, dimensions }: FeatureData, dimension: number | undefined): LabelWeight[] {
  const index = dimension === undefined ? -1 : (dimensions?.weighted.indexOf(dimension) ?? -1);
  return weights && index >= 0 ? sumLabelWeights(weights, [index]) : [];
}

async function getWordWeights(
  context: AnalysisContext,
  featureData: FeatureData | undefined,
  word: string,
): Promise<LabelWeight[]> {
  if (!featureData?.weights) return [];
  if (featureData.dimensions) return getDimensionWeights(featureData, featureData.dimensions.findDimension(word));
  const mapping = await getFeatureWordMapping(context, featureData);
  const { names } = featureData.weights;
  const isWordFeature = (index: number): boolean =>
    names[index].toLowerCase().includes(word) && mapping.getWord(names[index]) === word;
  return sumLabelWeights(featureData.weights, [...names.keys()].filter(isWordFeature));
}

export async function getWordPage(context: AnalysisContext & HasQueries, request: { word: string }): Promise<WordPage> {
  const word = request.word.toLowerCase();
  const [rows, featureData, trained, vocabulary] = await Promise.all([
    context.select(createTextWordQuery(word)),
    loadOptionalFeatureData(context),
    getTrainingVocabulary(context),
    getModelVocabulary(context),
  ]);
  if (locateWords(word).at(0)?.text.length !== word.length) {
    // Word counts, vocabularies and dimensions hold single words, so only a search can tell about a phrase.
    const documentCount = await trained?.countDocumentsWithPhrase(word);
    const weights = featureData?.dimensions ? [] : await getWordWeights(context, featureData, word);
    return {
      ...(await computeWordStatistics(context, rows, weights)),
      trained: documentCount,
      unseen: documentCount === 0,
    };
  }
  const number = featureData?.dimensions?.findDimension(word);
  const siblings = number === undefined ? [] : (featureData?.dimensions?.getWords(number) ?? []);
  return {
    ...(await computeWordStatistics(context, rows, await getWordWeights(context, featureData, word))),
    trained: trained?.countDocumentsWithWord(word),
    unseen: vocabulary?.has(word) === false,
    dimension:
      number === undefined ? undefined : { number, words: new Set([normalizeLowercaseWord(word), ...siblings]).size },
  };
}

/** A dimension of a centroid model. Under hashing, it includes the examples' own words that fall in it. */
export async function getClassPage(
  context: AnalysisContext & HasQueries,
  { dimension }: { dimension: number },
): Promise<ClassPage> {
  const featureData = await loadCentroidFeatureData(context.model);
  const { features, dimensions } = featureData;
  const [rows, trained] = await Promise.all([
    context.select(createDimensionQuery(dimension)),
    getTrainingVocabulary(context),
  ]);
  const frequencies = countDocumentFrequencies(features, features.names.length, rows);
  const examples = new Map(dimensions.getWords(dimension).map((word) => [normalizeLowercaseWord(word), 0]));
  features.names.forEach((rawWord, code) => {
    if (frequencies[code] === 0 || dimensions.findDimension(rawWord) !== dimension) return;
    const word = normalizeLowercaseWord(rawWord);
    examples.set(word, (examples.get(word) ?? 0) + frequencies[code]);
  });
  const words = [...examples]
    .map(([word, count]) => ({ word, examples: count, trained: trained?.countDocumentsWithWord(word) }))
    .sort((first, second) => (second.trained ?? 0) - (first.trained ?? 0) || second.examples - first.examples);
  return {
    ...(await computeWordStatistics(context, rows, getDimensionWeights(featureData, dimension))),
    hashed: dimensions.isHashed,
    location: dimensions.getLocation(dimension),
    size: words.length,
    words: words.slice(0, MAX_CLASS_WORDS),
  };
}
