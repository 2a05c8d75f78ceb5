import { computeSum } from "../../core/metrics/metric.ts";
import { createSeededRandom, type Random } from "../../core/statistics/random.ts";
import {
  computeDotProducts,
  computeTfIdf,
  countDocumentFrequencies,
  groupWords,
  type SparseRows,
  type WordCounts,
} from "./counts.ts";
import { toContentWord } from "./stop-words.ts";

const MAX_ITERATIONS = 40;
const MAX_RESTARTS = 10;
/** Limits the restarts: the multiplications per iteration, summed over all restarts. */
const MULTIPLICATION_BUDGET = 10_000_000;
/** The fit has converged when an iteration moves at most this fraction of the documents. */
const CONVERGENCE_FRACTION = 0.002;
/** A smaller gain is rounding error, which could move a document between two clusters indefinitely. */
const MIN_GAIN = 1e-9;

/** Spherical k-means (Dhillon and Modha 2001) on TF-IDF, from k-means++ starts. The same seed gives the same clusters. */
export function fitKmeans(words: WordCounts, clusterCount: number, seed: number): Int32Array {
  // A word that occurs in one document adds no similarity, and biases that document towards its initial cluster.
  const frequencies = countDocumentFrequencies(words, words.names.length);
  const counts = groupWords(words, (word, code) => (frequencies[code] > 1 ? toContentWord(word) : undefined));
  const vocabularySize = counts.keys.length;
  const documents = computeTfIdf(counts, vocabularySize);
  const random = createSeededRandom(seed);
  const restartCount = Math.max(
    1,
    Math.min(MAX_RESTARTS, Math.floor(MULTIPLICATION_BUDGET / (documents.codes.length * clusterCount))),
  );
  const runs = Array.from({ length: restartCount }, () => {
    const partition = new Partition(
      documents,
      vocabularySize,
      clusterCount,
      initializeClusters(documents, vocabularySize, clusterCount, random),
    );
    partition.optimize();
    return { clusters: partition.clusters, computeObjective: partition.computeObjective() };
  });
  return runs.reduce((best, next) => (next.computeObjective > best.computeObjective ? next : best)).clusters;
}

/** Each document's nearest centre. A centre is a document, drawn in proportion to its distance from those so far. */
function initializeClusters(
  documents: SparseRows,
  vocabularySize: number,
  clusterCount: number,
  random: Random,
): Int32Array {
  const { offsets, codes, values } = documents;
  const clusters = new Int32Array(offsets.length - 1);
  const distances = Float64Array.from(clusters, (_, row) => Number(offsets[row + 1] > offsets[row]));
  for (let cluster = 0; cluster < clusterCount; cluster++) {
    let remaining = random() * computeSum(distances);
    const sampledRow = distances.findIndex((distance) => {
      remaining -= distance;
      return remaining < 0;
    });
    if (sampledRow < 0) break;
    const centre = new Float64Array(vocabularySize);
    for (let entry = offsets[sampledRow]; entry < offsets[sampledRow + 1]; entry++)
      centre[codes[entry]] = values[entry];
    computeDotProducts(documents, centre).forEach((cosine, row) => {
      if (1 - cosine >= distances[row] - MIN_GAIN) return;
      distances[row] = Math.max(0, 1 - cosine);
      clusters[row] = cluster;
    });
  }
  return clusters;
}

/**
 * Documents of length 1 in clusters. Each in turn moves to the cluster with the largest gain (Dhillon, Guan and Kogan 2002):
 * with batch updates, short documents never move, because each dominates its own centre.
 */
class Partition {
  /** The sum of each cluster's documents, at `word * count + cluster`. */
  private readonly sums: Float64Array;
  /** The squared length of each sum. */
  private readonly squares: Float64Array;
  /** The dot product of each sum with the document last evaluated. */
  private readonly products: Float64Array;
  private readonly documents: SparseRows;
  private readonly clusterCount: number;
  readonly clusters: Int32Array;

  constructor(documents: SparseRows, vocabularySize: number, clusterCount: number, clusters: Int32Array) {
    this.documents = documents;
    this.clusterCount = clusterCount;
    this.clusters = clusters;
    this.sums = new Float64Array(vocabularySize * clusterCount);
    this.squares = new Float64Array(clusterCount);
    this.products = new Float64Array(clusterCount);
    for (let row = 0; row < clusters.length; row++) this.add(row, clusters[row], 1);
  }

  /** The total of the documents' cosines with their centres. */
  computeObjective(): number {
    return computeSum(this.squares.map(toNorm));
  }

  optimize(): void {
    const { clusters } = this;
    for (
      let iteration = 0, moved = Infinity;
      iteration < MAX_ITERATIONS && moved > CONVERGENCE_FRACTION * clusters.length;
      iteration++
    ) {
      moved = 0;
      for (let row = 0; row < clusters.length; row++) {
        const best = this.findBestCluster(row);
        if (best === clusters[row]) continue;
        this.add(row, clusters[row], -1);
        this.add(row, best, 1);
        clusters[row] = best;
        moved++;
      }
    }
  }

  private findBestCluster(row: number): number {
    const { sums, squares, products, clusterCount } = this;
    const { offsets, codes, values } = this.documents;
    let best = this.clusters[row];
    if (offsets[row] === offsets[row + 1]) return best;
    products.fill(0);
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const offset = codes[entry] * clusterCount;
      const value = values[entry];
      for (let cluster = 0; cluster < clusterCount; cluster++) products[cluster] += value * sums[offset + cluster];
    }
    let maxGain = toNorm(squares[best]) - toNorm(squares[best] - 2 * products[best] + 1) + MIN_GAIN;
    for (let cluster = 0; cluster < clusterCount; cluster++) {
      const gain = toNorm(squares[cluster] + 2 * products[cluster] + 1) - toNorm(squares[cluster]);
      if (cluster !== this.clusters[row] && gain > maxGain) [best, maxGain] = [cluster, gain];
    }
    return best;
  }

  private add(row: number, cluster: number, sign: 1 | -1): void {
    const { offsets, codes, values } = this.documents;
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const offset = codes[entry] * this.clusterCount + cluster;
      const change = sign * values[entry];
      this.squares[cluster] += change * (2 * this.sums[offset] + change);
      this.sums[offset] += change;
    }
  }
}

/** Converts a squared norm to a norm. A non-empty cluster has at least 1, so a small value is rounding error. */
function toNorm(square: number): number {
  return square < 0.5 ? 0 : Math.sqrt(square);
}
