import type { Attribution, Dimensions } from "../../core/features.ts";
import { createUtf16OffsetConverter, forEachWord, locateWords } from "../../core/text/words.ts";
import type { FiredFeature } from "./contributions.ts";
import { type FeatureWordMapping, WordIndex } from "./feature-word-mapping.ts";

interface MarkedWord {
  start: number;
  end: number;
  /** Its part of the contributions of the features that refer to it. */
  weight: number;
  /** Indexes into the explanation's features, in descending order of absolute contribution. */
  features: number[];
  /** The starts of its later occurrences that have the same features, so that a long text needs few marks. */
  repeats?: number[];
  /** In a centroid model. */
  dimension?: number;
}

export interface Marking {
  words: MarkedWord[];
  /** The largest absolute word weight in the whole text. */
  maxWeightMagnitude: number;
}

function getMaxMagnitude(weights: Iterable<number>): number {
  let largest = 0;
  for (const weight of weights) largest = Math.max(largest, Math.abs(weight));
  return largest;
}

/** Overlapping spans are split at each start and end, and their values are summed. */
export function markAttributedSpans(text: string, attributions: readonly Attribution[]): Marking {
  const toUtf16Offset = createUtf16OffsetConverter(text);
  const edges = attributions
    .flatMap((attribution) =>
      "start" in attribution
        ? [
            { at: toUtf16Offset(attribution.start), change: attribution.value, opens: 1 },
            { at: toUtf16Offset(attribution.end), change: -attribution.value, opens: -1 },
          ]
        : [],
    )
    .sort((first, second) => first.at - second.at);
  const spans: MarkedWord[] = [];
  let weight = 0;
  let open = 0;
  edges.forEach(({ at, change, opens }, index) => {
    open += opens;
    weight = open === 0 ? 0 : weight + change;
    const end = edges[index + 1]?.at ?? at;
    if (open > 0 && end > at) spans.push({ start: at, end, weight, features: [] });
  });
  return { words: spans, maxWeightMagnitude: getMaxMagnitude(spans.map((span) => span.weight)) };
}

/** Divides each feature's contribution equally among its words. Only words before `maxOffset` are marked. */
export function markFeatureWords(
  text: string,
  features: readonly FiredFeature[],
  mapping: FeatureWordMapping,
  maxOffset: number,
): Marking {
  const words = locateWords(text);
  const index = new WordIndex(words.map((word) => word.text));
  const weights = new Float64Array(words.length);
  const featuresByWord = words.filter(({ start }) => start < maxOffset).map((): number[] => []);
  const wordContributions = features.map(({ name, contribution = 0 }, feature) => {
    const positions = mapping.positions(name, index);
    const wordContribution = contribution / positions.length;
    for (const position of positions) {
      weights[position] += wordContribution;
      if (position < featuresByWord.length) featuresByWord[position].push(feature);
    }
    return wordContribution;
  });
  const marks = new Map<string, MarkedWord>();
  featuresByWord.forEach((wordFeatures, position) => {
    if (wordFeatures.length === 0) return;
    const { text: word, start, end } = words[position];
    addMark(marks, `${word} ${end - start} ${wordFeatures}`, start, end, () => ({
      weight: weights[position],
      features: wordFeatures.sort(
        (first, second) => Math.abs(wordContributions[second]) - Math.abs(wordContributions[first]),
      ),
    }));
  });
  return { words: [...marks.values()], maxWeightMagnitude: getMaxMagnitude(weights) };
}

/** For a centroid model, whose features are words: each gets its dimension's full weight, even if the count saturates. */
export function markCentroidWords(
  text: string,
  features: readonly FiredFeature[],
  dimensions: Dimensions,
  maxOffset: number,
): Marking {
  const featureIndexByWord = new Map(features.map(({ name }, index) => [name, index]));
  const weights = features.map(({ contribution = 0, value }) => contribution / value);
  const marks = new Map<string, MarkedWord>();
  forEachWord(text, (start, end) => {
    if (start >= maxOffset) return;
    const word = text.slice(start, end).toLowerCase();
    const index = featureIndexByWord.get(word);
    if (index === undefined) return;
    // Lower-casing can change a word's length.
    addMark(marks, word.length === end - start ? word : `${word} ${end - start}`, start, end, () => ({
      weight: weights[index],
      features: [index],
      dimension: dimensions.findDimension(word),
    }));
  });
  return { words: [...marks.values()], maxWeightMagnitude: getMaxMagnitude(weights) };
}

function addMark(
  marks: Map<string, MarkedWord>,
  key: string,
  start: number,
  end: number,
  createMark: () => Omit<MarkedWord, "start" | "end">,
): void {
  const first = marks.get(key);
  if (!first) marks.set(key, { start, end, ...createMark() });
  else if (first.repeats) first.repeats.push(start);
  else first.repeats = [start];
}
