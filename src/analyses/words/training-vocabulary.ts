import type { CacheTable } from "../../core/collections/memoization.ts";
import type { FeatureData } from "../../core/features.ts";
import { extractWords, normalizeLowercaseWord } from "../../core/text/words.ts";
import { countDocumentFrequencies, groupWords } from "../../data/corpus/counts.ts";
import { readTraining, type TrainingData } from "../../data/corpus/training.ts";
import type { AnalysisContext, HasExperiment, HasSelection } from "../context.ts";
import { getFeatureWordMapping } from "../explanation/explanation.ts";

const MAX_COLLISIONS = 8;

export interface TrainingVocabulary extends TrainingData {
  /** How many of the training documents contain a lower-cased word. */
  countDocumentsWithWord(word: string): number;
  /** Counts the training documents that `word(phrase)` would select. */
  countDocumentsWithPhrase(phrase: string): Promise<number>;
}

const trainingVocabularyCache: CacheTable<{ path: string }, Promise<TrainingVocabulary>> = {};
const weightedWordsCache: CacheTable<{ model: string }, Promise<Set<string>>> = {};

/** Undefined where there is no model, or it names no `train`. */
export function getTrainingVocabulary(context: AnalysisContext): Promise<TrainingVocabulary> | undefined {
  const source = context.dataset.models.length > 0 ? context.model.source : undefined;
  const path = source?.centroid?.train ?? source?.train;
  if (path === undefined) return undefined;
  return context.getOrCompute(trainingVocabularyCache, { path }, async ({ dataset, reader }) => {
    const training = await readTraining(reader, path, dataset.roles.examples);
    const normalized = groupWords(training.counts, normalizeLowercaseWord);
    const frequencies = countDocumentFrequencies(normalized, normalized.keys.length);
    const documents = new Map(normalized.keys.map((word, code) => [word, frequencies[code]]));
    return {
      ...training,
      countDocumentsWithWord: (word: string) => documents.get(normalizeLowercaseWord(word)) ?? 0,
      async countDocumentsWithPhrase(phrase: string) {
        const table = await reader.table(path);
        const masks = await Promise.all(training.textColumns.map((column) => table.search(column, "word", phrase)));
        return masks[0].filter((_, row) => masks.some((mask) => mask[row])).length;
      },
    };
  });
}

export async function loadOptionalFeatureData(context: HasExperiment & HasSelection): Promise<FeatureData | undefined> {
  return context.dataset.models.length > 0 ? context.model.loadFeatureData?.() : undefined;
}

/** A model's vocabulary, and the source that it was derived from. */
export interface ModelVocabulary {
  from: "training" | "vocabulary";
  has(word: string): boolean;
}

/** Undefined if there are neither training documents nor weights for words. */
export async function getModelVocabulary(context: AnalysisContext): Promise<ModelVocabulary | undefined> {
  const trained = await getTrainingVocabulary(context);
  if (trained) return { from: "training", has: (word) => trained.countDocumentsWithWord(word) > 0 };
  const featureData = await loadOptionalFeatureData(context);
  if (!featureData?.weights || featureData.dimensions?.isHashed) return undefined;
  const { dimensions, weights } = featureData;
  if (dimensions) return { from: "vocabulary", has: (word) => dimensions.findDimension(word) !== undefined };
  const words = await context.getOrCompute(weightedWordsCache, { model: context.model.source.name }, async (shared) => {
    const mapping = await getFeatureWordMapping(shared, featureData);
    return new Set(weights.names.flatMap((name) => mapping.getWord(name) ?? []));
  });
  // A model of affixes or lengths has a few names that look like words, and no vocabulary.
  const featureCount = featureData.features.names.length;
  return words.size * 50 > featureCount ? { from: "vocabulary", has: (word) => words.has(word) } : undefined;
}

interface UnseenWord {
  word: string;
  /** The most frequent known words that share its dimension, and so its weight. */
  collidesWith?: string[];
}

export interface UnseenWords {
  from?: ModelVocabulary["from"];
  words: UnseenWord[];
}

export async function findUnseenWords(context: AnalysisContext, { row }: { row: number }): Promise<UnseenWords> {
  const vocabulary = await getModelVocabulary(context);
  if (!vocabulary) return { words: [] };
  const [text] = await context.dataset.examples.texts([row]);
  const [trained, featureData] = await Promise.all([getTrainingVocabulary(context), loadOptionalFeatureData(context)]);
  const words = [...new Set(extractWords(text))]
    .filter((word) => !vocabulary.has(word))
    .map((word): UnseenWord => {
      const dimension = featureData?.dimensions?.findDimension(word);
      if (dimension === undefined || !trained) return { word };
      const others = featureData?.dimensions?.getWords(dimension).filter(vocabulary.has) ?? [];
      others.sort((first, second) => trained.countDocumentsWithWord(second) - trained.countDocumentsWithWord(first));
      return others.length > 0 ? { word, collidesWith: others.slice(0, MAX_COLLISIONS) } : { word };
    });
  return { from: vocabulary.from, words };
}
