import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import { filterRowsWithCode } from "./groups.ts";
import type { Layers } from "./layers.ts";
import type { Proportions } from "./model.ts";

export interface TopicRank {
  /** μ and σ: the mean and deviation of the layer's proportion of a document, weighted by length. */
  coverage: number;
  spread: number;
  /** μσ. */
  rank: number;
}

/** `rows` must all have a layer. */
export function computeTopicRanks({ theta, codes, lengths, names }: Layers, rows: Rows): TopicRank[] {
  const words = new Float64Array(names.length);
  for (let index = 0; index < rows.length; index++) words[codes[rows[index]]] += lengths[rows[index]];
  const total = computeSum(words) || 1;
  return names.map((_, layer) => {
    const [first, second] = theta ? computeMoments(theta[layer], lengths, rows) : [words[layer], words[layer]];
    const coverage = first / total;
    const spread = Math.sqrt(Math.max(0, second / total - coverage ** 2));
    return { coverage, spread, rank: coverage * spread };
  });
}

function computeMoments(proportions: Proportions, lengths: Uint32Array, rows: Rows): [number, number] {
  let [first, second] = [0, 0];
  for (let index = 0; index < rows.length; index++) {
    const words = lengths[rows[index]] * proportions[rows[index]];
    first += words;
    second += words * proportions[rows[index]];
  }
  return [first, second];
}

/** Returns layer codes by descending rank (topics only), and then by descending coverage. A remainder is last. */
export function sortLayersByRank({ theta, remainderCode }: Layers, ranks: readonly TopicRank[]): number[] {
  const compareBy = (key: keyof TopicRank, first: number, second: number): number =>
    ranks[second][key] - ranks[first][key];
  return [...ranks.keys()].sort(
    (first, second) =>
      Number(first === remainderCode) - Number(second === remainderCode) ||
      (theta && compareBy("rank", first, second)) ||
      compareBy("coverage", first, second),
  );
}

const unfilteredOrderCache = new WeakMap<Layers, number[]>();

/** Returns the order of `sortLayersByRank` over all documents. */
export function getUnfilteredOrder(layers: Layers): number[] {
  const { codes } = layers;
  return getOrInsertComputed(unfilteredOrderCache, layers, () =>
    sortLayersByRank(layers, computeTopicRanks(layers, filterRowsWithCode(createRowRange(codes.length), codes))),
  );
}
