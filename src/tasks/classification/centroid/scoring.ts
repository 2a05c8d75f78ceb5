import type { FeatureData, FeatureMatrix } from "../../../core/features.ts";
import { divideOrZero } from "../../../core/metrics/metric.ts";
import {
  computeDotProducts,
  computeNorm,
  type GroupedCounts,
  groupWords,
  type WordCounts,
} from "../../../data/corpus/counts.ts";
import type { WordClasses } from "./dimensions.ts";
import type { Vectors } from "./vectors.ts";

export interface Scorer {
  classes: WordClasses;
  vectors: Vectors;
  /** The value at which a dimension's counter saturates. */
  maxCount: number;
}

/** For each dimension of the documents, its index in the vectors, or -1. */
function getWeightIndexes({ keys }: GroupedCounts<number>, { dimensions }: Vectors): Int32Array {
  const indexByDimension = new Map<number, number>();
  for (let index = 0; index < dimensions.length; index++) indexByDimension.set(dimensions[index], index);
  return Int32Array.from(keys, (dimension) => indexByDimension.get(dimension) ?? -1);
}

/** For each label of the vectors, every document's cosine with it: 0 where either is empty. */
export function computeCosines(words: WordCounts, { classes, vectors, maxCount }: Scorer): Float64Array[] {
  const counts = groupWords(words, classes.findDimension);
  const { offsets, values } = counts;
  if (maxCount < Infinity)
    for (let entry = 0; entry < values.length; entry++) values[entry] = Math.min(values[entry], maxCount);
  const lengths = new Float64Array(offsets.length - 1).map((_, row) =>
    computeNorm(values.subarray(offsets[row], offsets[row + 1])),
  );
  const indexes = getWeightIndexes(counts, vectors);
  const gathered = new Float64Array(indexes.length);
  return vectors.columns.map((weights) => {
    for (let code = 0; code < indexes.length; code++) gathered[code] = indexes[code] < 0 ? 0 : weights[indexes[code]];
    const length = computeNorm(weights);
    return computeDotProducts(counts, gathered).map((product, row) => divideOrZero(product, lengths[row] * length));
  });
}

/** The scorer as a linear model over words, whose contributions add up to the cosine's numerator. */
export function createCentroidFeatureData(words: WordCounts, scorer: Scorer, labels: readonly string[]): FeatureData {
  const { classes, vectors } = scorer;
  const counts = groupWords(words, classes.findDimension);
  const indexes = getWeightIndexes(counts, vectors);
  return {
    features: scorer.maxCount < Infinity ? saturateCounts(words, counts, scorer.maxCount) : words,
    weights: {
      names: vectors.dimensions.map((dimension) => classes.getWords(dimension)[0] ?? `dimension ${dimension}`),
      labels,
      columns: vectors.columns,
      intercepts: new Float64Array(labels.length),
      indexOfFeature: counts.groupOfWord.map((group) => (group < 0 ? -1 : indexes[group])),
    },
    dimensions: { ...classes, weighted: vectors.dimensions },
    sources: new Map(),
  };
}

/** Scales the counts of a dimension's words proportionally, so that their sum is at most `maxCount`. */
function saturateCounts(words: WordCounts, counts: GroupedCounts<number>, maxCount: number): FeatureMatrix {
  const values = words.values.slice();
  const totals = new Float64Array(counts.keys.length);
  for (let row = 0; row + 1 < words.offsets.length; row++) {
    for (let entry = counts.offsets[row]; entry < counts.offsets[row + 1]; entry++) {
      totals[counts.codes[entry]] = counts.values[entry];
    }
    for (let entry = words.offsets[row]; entry < words.offsets[row + 1]; entry++) {
      const group = counts.groupOfWord[words.codes[entry]];
      if (group >= 0 && totals[group] > maxCount) values[entry] = (values[entry] * maxCount) / totals[group];
    }
  }
  return { ...words, values };
}
