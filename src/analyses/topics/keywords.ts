import type { Rows } from "../../core/collections/rows.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import { sumRows, type WordCounts } from "../../data/corpus/counts.ts";

/** Stands in for a φ of 0, which would make a geometric mean 0. */
const MIN_PROBABILITY = 1e-12;
/** Added to each count, where φ is estimated from a group's documents. */
const SMOOTHING = 0.01;
/** A segment's keywords are drawn from this many of its layer's. */
const CANDIDATE_COUNT = 75;
/** η₁ and η₂. */
const [LOCAL_WEIGHT, TOPIC_WEIGHT] = [0.5, 0.5];

export interface Keyword {
  text: string;
  /** φ · ln(φ ÷ the geometric mean of the word's φ over all layers). */
  weight: number;
}

/** In two arrays, since thousands of small objects are slow to reach a view. */
export interface CountedKeywords {
  texts: string[];
  /** How often each occurs in the documents; in a split's `countedKeywords`, how many documents contain it. */
  counts: number[];
}

/** Scales counts, in place, to sum to 1. */
export function normalizeCounts(counts: Float64Array, smoothing = 0): Float64Array {
  let total = smoothing * counts.length;
  for (let word = 0; word < counts.length; word++) total += counts[word];
  for (let word = 0; word < counts.length; word++) counts[word] = (counts[word] + smoothing) / (total || 1);
  return counts;
}

/** Each layer's first keywords, ranked so that words common to all layers rank low (Blei and Lafferty's term score). */
export function rankKeywords(
  phi: readonly Float64Array[],
  words: readonly string[],
  minLogRatio = -Infinity,
): Keyword[][] {
  const lists = phi.map((): Keyword[] => []);
  const logs = new Float64Array(phi.length);
  for (let word = 0; word < words.length; word++) {
    let meanLog = 0;
    for (let layer = 0; layer < phi.length; layer++) {
      logs[layer] = Math.log(Math.max(phi[layer][word], MIN_PROBABILITY));
      meanLog += logs[layer] / phi.length;
    }
    for (let layer = 0; layer < phi.length; layer++) {
      // A single layer has no others to be contrasted with.
      const weight = phi[layer][word] * (phi.length > 1 ? Math.max(minLogRatio, logs[layer] - meanLog) : 1);
      const list = lists[layer];
      if (list.length === CANDIDATE_COUNT && weight <= list[CANDIDATE_COUNT - 1].weight) continue;
      let keywordIndex = Math.min(list.length, CANDIDATE_COUNT - 1);
      for (; keywordIndex > 0 && list[keywordIndex - 1].weight < weight; keywordIndex--)
        list[keywordIndex] = list[keywordIndex - 1];
      list[keywordIndex] = { text: words[word], weight };
    }
  }
  return lists;
}

/** φ for groups of documents: how often each uses each term. */
export function computeTermDistributions(terms: WordCounts, groups: Int32Array, count: number): Float64Array[] {
  return sumRows(terms, terms.names.length, groups, count).map((sums) => normalizeCounts(sums, SMOOTHING));
}

/** For each set of documents, how often it contains each keyword, in their order. */
export function countKeywords(
  keywords: readonly Keyword[],
  { offsets, codes, values, names }: WordCounts,
  codeByTerm: ReadonlyMap<string, number>,
  documents: readonly Rows[],
): Float64Array[] {
  // All other terms are counted at one index past the end, which avoids a branch in the loop.
  const keywordIndexByTerm = new Uint8Array(names.length).fill(keywords.length);
  for (const [keywordIndex, { text }] of keywords.entries()) {
    const code = codeByTerm.get(text);
    if (code !== undefined) keywordIndexByTerm[code] = keywordIndex;
  }
  return documents.map((rows) => {
    const counts = new Float64Array(keywords.length + 1);
    for (let index = 0; index < rows.length; index++) {
      for (let entry = offsets[rows[index]], end = offsets[rows[index] + 1]; entry < end; entry++) {
        counts[keywordIndexByTerm[codes[entry]]] += values[entry];
      }
    }
    return counts.subarray(0, keywords.length);
  });
}

/** Returns the keywords with a positive count, sorted by `compare`, which receives their indexes. */
export function selectOccurringKeywords(
  keywords: readonly Keyword[],
  counts: Float64Array,
  compare: (first: number, second: number) => number = () => 0,
): CountedKeywords {
  const keywordIndexes = [...keywords.keys()].filter((keywordIndex) => counts[keywordIndex] > 0).sort(compare);
  return {
    texts: keywordIndexes.map((keywordIndex) => keywords[keywordIndex].text),
    counts: keywordIndexes.map((keywordIndex) => counts[keywordIndex]),
  };
}

export function sortKeywordsByCount(keywords: readonly Keyword[], counts: Float64Array): CountedKeywords {
  return selectOccurringKeywords(keywords, counts, (first, second) => counts[second] - counts[first]);
}

/** For each of a layer's segments, its keywords by η₁ · (frequency here ÷ frequency in all its segments) + η₂ · weight. */
export function rankSegmentKeywords(
  keywords: readonly Keyword[],
  segments: readonly Float64Array[],
): CountedKeywords[] {
  const totals = keywords.map((_, keywordIndex) => computeSum(segments.map((counts) => counts[keywordIndex])));
  return segments.map((counts) => {
    const scores = keywords.map(
      ({ weight }, keywordIndex) =>
        (LOCAL_WEIGHT * counts[keywordIndex]) / totals[keywordIndex] + TOPIC_WEIGHT * weight,
    );
    // A word that occurs once has all its frequency in one segment, and so the best of scores, by chance.
    const getRecurrence = (keywordIndex: number): number => Number(counts[keywordIndex] > 1);
    return selectOccurringKeywords(
      keywords,
      counts,
      (first, second) => getRecurrence(second) - getRecurrence(first) || scores[second] - scores[first],
    );
  });
}
