import { computeSum, divideOrZero, type Metric } from "../../core/metrics/metric.ts";

/** The pairs of cluster and gold label that occur, as codes; -1 where an example has none. */
export interface ClusterLabelPairs {
  cluster: Int32Array;
  gold: Int32Array;
}

/** The input of the metrics. Examples without gold are excluded, and unclustered examples form one extra cluster. */
export interface ContingencyCounts {
  examples: number;
  /** The number of examples that have their cluster's majority label. Unclustered examples never count. */
  majorityCount: number;
  cells: number[];
  clusters: number[];
  labels: number[];
}

export function computeContingencyCounts(
  { cluster, gold }: ClusterLabelPairs,
  counts: ArrayLike<number>,
): ContingencyCounts {
  const [clusters, labels, maxCountByCluster] = [0, 1, 2].map(() => new Map<number, number>());
  const cells: number[] = [];
  for (let pair = 0; pair < counts.length; pair++) {
    const count = counts[pair];
    if (count === 0 || gold[pair] < 0) continue;
    cells.push(count);
    clusters.set(cluster[pair], (clusters.get(cluster[pair]) ?? 0) + count);
    labels.set(gold[pair], (labels.get(gold[pair]) ?? 0) + count);
    if (cluster[pair] >= 0)
      maxCountByCluster.set(cluster[pair], Math.max(maxCountByCluster.get(cluster[pair]) ?? 0, count));
  }
  return {
    examples: computeSum(cells),
    majorityCount: computeSum(maxCountByCluster.values()),
    cells,
    clusters: [...clusters.values()],
    labels: [...labels.values()],
  };
}

function computeEntropy(sizes: readonly number[], total: number): number {
  return -computeSum(sizes.map((size) => (size / total) * Math.log(size / total)));
}

/** Mutual information over the mean of the two entropies, which equals the V-measure. 1 if both have one group. */
function computeNmi({ examples, cells, clusters, labels }: ContingencyCounts): number {
  if (examples === 0) return Number.NaN;
  if (cells.length === 1) return 1;
  const entropies = computeEntropy(clusters, examples) + computeEntropy(labels, examples);
  return divideOrZero(2 * Math.max(0, entropies - computeEntropy(cells, examples)), entropies);
}

/** Hubert and Arabie (1985). Returns 1 for identical partitions, even if every group is a singleton. */
function computeAdjustedRand({ examples, cells, clusters, labels }: ContingencyCounts): number {
  if (examples === 0) return Number.NaN;
  const countPairs = (sizes: readonly number[]): number => computeSum(sizes.map((size) => (size * (size - 1)) / 2));
  const [both, byCluster, byLabel] = [cells, clusters, labels].map(countPairs);
  if (both === byCluster && both === byLabel) return 1;
  const expected = (byCluster * byLabel) / countPairs([examples]);
  return (both - expected) / ((byCluster + byLabel) / 2 - expected);
}

/** These agree with scikit-learn. */
export const clusteringMetrics: readonly Metric<ContingencyCounts>[] = [
  {
    key: "purity",
    title: "purity",
    displayFormat: "fraction",
    isPrimary: true,
    compute: ({ majorityCount, examples }) => majorityCount / examples,
  },
  { key: "nmi", title: "NMI", displayFormat: "number", isPrimary: true, compute: computeNmi },
  { key: "ari", title: "adjusted Rand", displayFormat: "number", isPrimary: true, compute: computeAdjustedRand },
  { key: "v_measure", title: "V-measure", displayFormat: "number", compute: computeNmi },
];
