import { type CacheTable, getOrInsertComputed } from "../../core/collections/memoization.ts";
import { createRowRange } from "../../core/collections/rows.ts";
import { createComparison } from "../../core/query/build.ts";
import type { Scope } from "../../core/view-state.ts";
import type { WordCounts } from "../../data/corpus/counts.ts";
import type { AnalysisContext, HasCache, HasExperiment, HasJobs, HasQueries, HasStorage } from "../context.ts";
import { isShadowed } from "../query-symbol-table.ts";
import { getTermCounts, getTopicTextColumn } from "./corpus.ts";
import { findFieldByName, type Groups, groupByField, selectLargestGroups } from "./groups.ts";
import { computeTermDistributions, type Keyword, rankKeywords } from "./keywords.ts";
import { getTopics, type Proportions } from "./model.ts";
import { createValueTerms, type TermCounts } from "./terms.ts";

/** What the layers of a graph are, and where their keywords come from. */
export interface LayerOptions {
  /** A name of the query language, in place of topics. */
  by?: string;
  phrases?: boolean;
  /** Another column, of text or of categories, to take the keywords from. */
  wordsFrom?: string;
}

/** How a keyword becomes a query: by the query function `word` or `keyword`, or as a column's value. */
export interface KeywordSource {
  column?: string;
  match: "word" | "keyword" | "value";
}

export interface Layers extends Groups {
  originalNames?: readonly string[];
  /** Without it, a document belongs wholly to its group. */
  theta?: readonly Proportions[];
  lengths: Uint32Array;
  terms: WordCounts;
  codeByTerm: ReadonlyMap<string, number>;
  source: KeywordSource;
  keywords: readonly Keyword[][];
  /** From 0 to 1, for each pair. */
  similarity: number[][];
}

/** It includes the remainder. */
const MAX_LAYERS = 60;
/** The minimum log ratio in the keyword weights of a field's groups. It keeps a frequent word in every group that uses it. */
const MIN_LOG_RATIO = 0.5;

const codesByName = new WeakMap<WordCounts, Map<string, number>>();

const topicLayersCache: CacheTable<{ phrases?: boolean }, Promise<Layers>> = {};
/** A field can depend on the model, thresholds, corrected labels and runs. */
const fieldLayersCache: CacheTable<LayerOptions & Omit<Scope, "filter">, Promise<Layers>> = {
  maxSize: 6,
  isVolatile: true,
};

export function getLayers(
  context: AnalysisContext & HasQueries & HasJobs & HasStorage,
  options: LayerOptions,
): Promise<Layers> {
  const { by, phrases, wordsFrom } = options;
  const { model, thresholds, corrected } = context.scope;
  const compute = (coefficient: typeof context): Promise<Layers> => buildLayers(coefficient, options);
  return by === undefined && wordsFrom === undefined
    ? context.getOrCompute(topicLayersCache, { phrases }, compute)
    : context.getOrCompute(fieldLayersCache, { by, phrases, wordsFrom, model, thresholds, corrected }, compute);
}

async function buildLayers(
  context: AnalysisContext & HasQueries & HasJobs & HasStorage,
  { by, phrases, wordsFrom }: LayerOptions,
): Promise<Layers> {
  const topics = by === undefined ? await getTopics(context) : undefined;
  const words = topics?.terms ?? (await getTermCounts(context, getTopicTextColumn(context)));
  const names = topics?.field.values ?? [];
  const groups = topics
    ? { codes: topics.field.codes, names, queries: names.map((name) => createTopicQuery(context, name)) }
    : selectLargestGroups(
        await groupByField(context, by as string),
        createRowRange(context.dataset.examples.count),
        MAX_LAYERS,
      );

  const { terms, source } = await getKeywordTerms(context, words, phrases, wordsFrom);
  const isModelled = topics !== undefined && terms === words;
  const phi = isModelled ? topics.phi : computeTermDistributions(terms, groups.codes, groups.names.length);
  return {
    ...groups,
    originalNames: topics?.originalNames,
    theta: topics?.theta,
    lengths: words.lengths,
    terms,
    codeByTerm: getOrInsertComputed(codesByName, terms, () => new Map(terms.names.map((name, code) => [name, code]))),
    source,
    keywords: isModelled ? topics.keywords : rankLayerKeywords(phi, terms, source, topics ? -Infinity : MIN_LOG_RATIO),
    similarity: computeSimilarities(topics?.phi ?? phi),
  };
}

/** For a column's values, each layer lists its most frequent ones, even if the other layers have them too. */
function rankLayerKeywords(
  phi: readonly Float64Array[],
  { names }: WordCounts,
  { match }: KeywordSource,
  minLogRatio: number,
): Keyword[][] {
  return match === "value"
    ? phi.flatMap((layerValues) => rankKeywords([layerValues], names))
    : rankKeywords(phi, names, minLogRatio);
}

/** A data column named "topic" shadows that field, so the query then uses `main_topic`. */
export function createTopicQuery(context: HasQueries, name: string): string {
  return createComparison(isShadowed(context, "topic") ? "main_topic" : "topic", name);
}

async function getKeywordTerms(
  context: HasExperiment & HasQueries & HasCache & HasJobs,
  words: TermCounts,
  phrases = false,
  other?: string,
): Promise<Pick<Layers, "terms" | "source">> {
  const field = other === undefined ? undefined : await findFieldByName(context, other);
  if (field?.kind === "category") return { terms: createValueTerms(field), source: { column: other, match: "value" } };
  const column = other ?? getTopicTextColumn(context);
  const terms = phrases || other !== undefined ? await getTermCounts(context, column, { phrases }) : words;
  return { terms, source: { column, match: terms.hasUnspacedText ? "keyword" : "word" } };
}

/** Bhattacharyya's coefficient between the layers' distributions of words. */
function computeSimilarities(phi: readonly Float64Array[]): number[][] {
  const roots = phi.map((probabilities) => probabilities.slice());
  for (const layerValues of roots)
    for (let word = 0; word < layerValues.length; word++) layerValues[word] = Math.sqrt(layerValues[word]);
  const similarity = roots.map(() => roots.map(() => 1));
  roots.forEach((layerValues, layer) => {
    roots.slice(0, layer).forEach((otherValues, other) => {
      let coefficient = 0;
      for (let word = 0; word < layerValues.length; word++) coefficient += layerValues[word] * otherValues[word];
      similarity[layer][other] = similarity[other][layer] = coefficient;
    });
  });
  return similarity;
}
