import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { createSeededRandom, shuffleInPlace } from "../../core/statistics/random.ts";
import { computeDotProducts, computeNorm, computeTfIdf, sumRows, type WordCounts } from "../../data/corpus/counts.ts";
import { fitKmeans } from "../../data/corpus/kmeans.ts";
import type { Progress } from "../progress.ts";
import { computeTermDistributions, normalizeCounts } from "./keywords.ts";
import { BETA, GibbsSampler, MixtureEstimator, SWEEPS } from "./lda.ts";
import { createCountMerger, type SharedCounts } from "./shared-counts.ts";

/** A larger collection is fitted on a sample of about this many words, and the rest assigned. */
const MAX_TOKENS = 1_000_000;
/** φ is the mean of this many final sweeps, since the order of low-ranked keywords in a single sweep is noisy. */
const AVERAGED_SWEEPS = 30;
const ROWS_PER_REPORT = 50_000;

export interface FitRequest {
  terms: WordCounts;
  method: "lda" | "kmeans";
  count: number;
  seed: number;
}

/** Each has an array per topic: θ over the documents (all 0 for one with no terms), φ over the terms. */
export interface Fit {
  theta: Float32Array[];
  phi: Float64Array[];
}

type ProgressCallback = (progress: Progress) => void;

/** One of two threads that share a fit. */
export interface FitPartition {
  side: number;
  sharedCounts: SharedCounts;
}

export function fitTopics(request: FitRequest & { half?: FitPartition }, progress: ProgressCallback): Fit {
  if (request.method === "kmeans")
    return fitKmeansTopics(request, selectDocuments(request.terms, sampleRows(request)), progress);
  return fitLda(request, request.half, request.half?.side ? () => {} : progress);
}

/** A half takes every second document, and leaves the others' θ at 0. */
function fitLda(request: FitRequest, half: FitPartition | undefined, progress: ProgressCallback): Fit {
  const { terms, count, seed } = request;
  const [first, step] = half ? [half.side, 2] : [0, 1];
  const size = terms.names.length;
  const rows = sampleRows(request).filter((_, index) => index % step === first);
  const sampler = new GibbsSampler(selectDocuments(terms, rows), size, count, seed * step + first);
  const merge = half && createCountMerger(half.sharedCounts, half.side, sampler.counts);
  merge?.();
  const sums = new Float64Array(size * count);
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    if (sweep % 10 === 0) progress({ message: "Fitting topics", fraction: sweep / SWEEPS });
    sampler.sweep();
    merge?.();
    if (sweep >= SWEEPS - AVERAGED_SWEEPS)
      for (let cell = 0; cell < sums.length; cell++) sums[cell] += sampler.counts[cell];
  }
  const phi = Array.from({ length: count }, (_, topic) =>
    normalizeCounts(
      new Float64Array(size).map((_, word) => sums[word * count + topic] / AVERAGED_SWEEPS),
      BETA,
    ),
  );

  const estimator = new MixtureEstimator(phi);
  const documents = terms.offsets.length - 1;
  const theta = phi.map(() => new Float32Array(documents));
  for (let row = first; row < documents; row += step) {
    if (row % ROWS_PER_REPORT === 0) progress({ message: "Assigning topics", fraction: row / documents });
    const mixture = estimator.estimateMixture(terms, row);
    for (let topic = 0; topic < count; topic++) theta[topic][row] = mixture[topic];
  }
  return { theta, phi };
}

/** Each document belongs wholly to the cluster of the nearest centre. */
function fitKmeansTopics({ terms, count, seed }: FitRequest, sample: WordCounts, progress: ProgressCallback): Fit {
  progress({ message: "Clustering" });
  const size = terms.names.length;
  const centres = sumRows(computeTfIdf(sample, size), size, fitKmeans(sample, count, seed), count).filter(computeNorm);
  const documents = computeTfIdf(terms, size);
  const clusters = new Int32Array(terms.offsets.length - 1).fill(-1);
  const nearest = new Float64Array(clusters.length);
  centres.forEach((centre, cluster) => {
    const length = computeNorm(centre);
    computeDotProducts(documents, centre).forEach((product, row) => {
      if (product / length > nearest[row]) [nearest[row], clusters[row]] = [product / length, cluster];
    });
  });
  const theta = centres.map((_, cluster) =>
    new Float32Array(clusters).map((assignedCluster) => Number(assignedCluster === cluster)),
  );
  return { theta, phi: computeTermDistributions(terms, clusters, centres.length) };
}

function sampleRows({ terms, seed }: FitRequest): Rows {
  const tokens = terms.values.reduce((total, count) => total + count, 0);
  const rows = createRowRange(terms.offsets.length - 1);
  if (tokens <= MAX_TOKENS) return rows;
  return shuffleInPlace(rows, createSeededRandom(seed)).subarray(0, Math.ceil((rows.length * MAX_TOKENS) / tokens));
}

function selectDocuments(terms: WordCounts, rows: Rows): WordCounts {
  const offsets = new Uint32Array(rows.length + 1);
  rows.forEach((row, index) => {
    offsets[index + 1] = offsets[index] + terms.offsets[row + 1] - terms.offsets[row];
  });
  const [codes, values] = [new Int32Array(offsets[rows.length]), new Float64Array(offsets[rows.length])];
  rows.forEach((row, index) => {
    codes.set(terms.codes.subarray(terms.offsets[row], terms.offsets[row + 1]), offsets[index]);
    values.set(terms.values.subarray(terms.offsets[row], terms.offsets[row + 1]), offsets[index]);
  });
  return { names: terms.names, offsets, codes, values };
}
