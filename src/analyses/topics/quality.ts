import type { Rows } from "../../core/collections/rows.ts";
import { computeMean, computePrecisionRecall, computeSum } from "../../core/metrics/metric.ts";
import type { WordCounts } from "../../data/corpus/counts.ts";
import type { CountedKeywords } from "./keywords.ts";

/** The lengths of the lists that are compared. */
export const TOPIC_KEYWORDS = 50;
export const SEGMENT_KEYWORDS = 20;

export interface Quality {
  /** The mean F1 between a topic's keywords and the union of its segments'. */
  completeness: number | null;
  /** The mean Jensen-Shannon divergence, in bits, between two segments of a topic. */
  distinctiveness: number | null;
}

export interface TopicKeywords {
  keywords: readonly string[];
  segments: readonly CountedKeywords[];
}

/** The baseline: the most frequent terms of some documents and, of equals, the first met. */
export function getMostFrequentTerms({ offsets, codes, values, names }: WordCounts, rows: Rows): CountedKeywords {
  const counts = new Map<number, number>();
  for (const row of rows) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      counts.set(codes[entry], (counts.get(codes[entry]) ?? 0) + values[entry]);
    }
  }
  const mostFrequent = [...counts].sort((first, second) => second[1] - first[1]).slice(0, SEGMENT_KEYWORDS);
  return { texts: mostFrequent.map(([code]) => names[code]), counts: mostFrequent.map(([, count]) => count) };
}

export function computeQuality(topics: readonly TopicKeywords[]): Quality {
  const [f1s, divergences]: number[][] = [[], []];
  for (const { keywords, segments } of topics) {
    const lists = segments.filter(({ texts }) => texts.length > 0).map(computeProportions);
    if (lists.length === 0) continue;
    const topicKeywords = keywords.slice(0, TOPIC_KEYWORDS);
    const segmentWords = new Set(lists.flatMap((list) => [...list.keys()]));
    f1s.push(
      computePrecisionRecall(
        topicKeywords.filter((word) => segmentWords.has(word)).length,
        topicKeywords.length,
        segmentWords.size,
      ).f1,
    );
    const pairs = lists.flatMap((list, index) =>
      lists.slice(0, index).map((other) => computeJensenShannon(list, other)),
    );
    if (pairs.length > 0) divergences.push(computeMean(pairs));
  }
  const [completeness, distinctiveness] = [f1s, divergences].map((values) =>
    values.length ? computeMean(values) : null,
  );
  return { completeness, distinctiveness };
}

function computeProportions({ texts, counts }: CountedKeywords): Map<string, number> {
  const total = computeSum(counts);
  return new Map(texts.map((text, index) => [text, counts[index] / total]));
}

function computeJensenShannon(first: Map<string, number>, second: Map<string, number>): number {
  const computeDivergence = (distribution: Map<string, number>, other: Map<string, number>): number =>
    computeSum(
      Array.from(
        distribution,
        ([word, proportion]) => proportion * Math.log2((2 * proportion) / (proportion + (other.get(word) ?? 0))),
      ),
    );
  return (computeDivergence(first, second) + computeDivergence(second, first)) / 2;
}
