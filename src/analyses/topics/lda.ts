import { createSeededRandom } from "../../core/statistics/random.ts";
import type { SparseRows } from "../../data/corpus/counts.ts";

export const SWEEPS = 200;
/** The prior on a document's topics. */
const ALPHA = 0.05;
/** The prior on a topic's words. */
export const BETA = 0.1;
const EM_ITERATIONS = 8;

/**
 * Collapsed Gibbs sampling for LDA (Griffiths and Steyvers 2004). A token's probability of a topic is
 * (document's count + α) × (word's count + β) ÷ topic's size. As in SparseLDA (Yao, Mimno and McCallum 2009), only the
 * few topics that the document has are summed for each token; the α part is kept as a running total per word.
 */
export class GibbsSampler {
  /** Tokens by word, then topic. */
  readonly counts: Int32Array;
  private readonly starts: Uint32Array;
  private readonly words: Int32Array;
  private readonly assigned: Uint8Array;
  /** 1 ÷ each topic's size. Sizes change slowly, so these are updated once per sweep. */
  private readonly scales: Float64Array;
  /** By word, the sum over topics of (count + β) × scale. */
  private readonly totals: Float64Array;
  /** For the current document: its token counts by topic, and the topics whose count is positive. */
  private readonly documentCounts: Int32Array;
  private readonly documentTopics: Int32Array;
  private readonly state: Int32Array;
  private readonly topicCount: number;

  constructor({ offsets, codes, values }: SparseRows, wordCount: number, topicCount: number, seed: number) {
    this.topicCount = topicCount;
    const random = createSeededRandom(seed);
    this.starts = new Uint32Array(offsets.length);
    this.words = new Int32Array(values.reduce((total, count) => total + count, 0));
    this.assigned = new Uint8Array(this.words.length);
    this.counts = new Int32Array(wordCount * topicCount);
    this.scales = new Float64Array(topicCount);
    this.totals = new Float64Array(wordCount);
    this.documentCounts = new Int32Array(topicCount);
    this.documentTopics = new Int32Array(topicCount);
    this.state = Int32Array.of(random() * 2 ** 31);
    for (let row = 0, token = 0; row + 1 < offsets.length; row++) {
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        for (const end = token + values[entry]; token < end; token++) {
          const topic = Math.floor(random() * topicCount);
          this.words[token] = codes[entry];
          this.assigned[token] = topic;
          this.counts[codes[entry] * topicCount + topic]++;
        }
      }
      this.starts[row + 1] = token;
    }
  }

  sweep(): void {
    this.rescale();
    for (let row = 0; row + 1 < this.starts.length; row++) this.resample(this.starts[row], this.starts[row + 1]);
  }

  private rescale(): void {
    const { counts, scales, totals, topicCount } = this;
    scales.fill(totals.length * BETA);
    for (let cell = 0; cell < counts.length;) {
      for (let topic = 0; topic < topicCount; topic++) scales[topic] += counts[cell++];
    }
    for (let topic = 0; topic < topicCount; topic++) scales[topic] = 1 / scales[topic];
    for (let word = 0, cell = 0; word < totals.length; word++) {
      let total = 0;
      for (let topic = 0; topic < topicCount; topic++) total += (counts[cell++] + BETA) * scales[topic];
      totals[word] = total;
    }
  }

  private resample(start: number, end: number): void {
    const { counts, words, assigned, scales, totals, documentCounts, documentTopics, topicCount } = this;
    let state = this.state[0];
    let size = 0;
    for (let token = start; token < end; token++)
      if (documentCounts[assigned[token]]++ === 0) documentTopics[size++] = assigned[token];

    for (let token = start; token < end; token++) {
      const word = words[token];
      const base = word * topicCount;
      const oldTopic = assigned[token];
      documentCounts[oldTopic]--;
      counts[base + oldTopic]--;
      let mass = ALPHA * (totals[word] - scales[oldTopic]);
      for (let index = 0; index < size; index++) {
        const topic = documentTopics[index];
        mass += documentCounts[topic] * scales[topic] * (counts[base + topic] + BETA);
      }
      // A congruential generator, written out: a call to a better one would take as long as the rest of this loop.
      state = (Math.imul(state, 1664525) + 1013904223) | 0;
      // Most tokens keep their topic, so that topic is tested first.
      let remainingMass =
        (state >>> 8) * 2 ** -24 * mass -
        (documentCounts[oldTopic] + ALPHA) * scales[oldTopic] * (counts[base + oldTopic] + BETA);
      let newTopic = oldTopic;
      for (let index = 0; remainingMass >= 0 && index < size; index++) {
        newTopic = documentTopics[index];
        if (newTopic !== oldTopic)
          remainingMass -= documentCounts[newTopic] * scales[newTopic] * (counts[base + newTopic] + BETA);
      }
      for (let topic = 0; remainingMass >= 0 && topic < topicCount; topic++) {
        newTopic = topic;
        if (topic !== oldTopic) remainingMass -= ALPHA * scales[topic] * (counts[base + topic] + BETA);
      }
      counts[base + newTopic]++;
      documentCounts[newTopic]++;
      if (newTopic === oldTopic) continue;

      assigned[token] = newTopic;
      totals[word] += scales[newTopic] - scales[oldTopic];
      if (documentCounts[oldTopic] === 0) {
        let index = 0;
        while (documentTopics[index] !== oldTopic) index++;
        documentTopics[index] = documentTopics[--size];
      }
      if (documentCounts[newTopic] === 1) documentTopics[size++] = newTopic;
    }
    for (let index = 0; index < size; index++) documentCounts[documentTopics[index]] = 0;
    this.state[0] = state;
  }
}

/** Finds a document's mixture of fixed topics, by expectation and maximisation. */
export class MixtureEstimator {
  /** φ by word, then topic. */
  private readonly probabilities: Float64Array;
  private readonly mixture: Float64Array;
  private readonly gains: Float64Array;

  constructor(phi: readonly Float64Array[]) {
    this.probabilities = new Float64Array(phi.length * phi[0].length).map(
      (_, cell) => phi[cell % phi.length][Math.floor(cell / phi.length)],
    );
    this.mixture = new Float64Array(phi.length);
    this.gains = new Float64Array(phi.length);
  }

  /** Returns the expected proportion of the document's words from each topic. The next call overwrites the array. */
  estimateMixture({ offsets, codes, values }: SparseRows, row: number): Float64Array {
    const { probabilities, mixture, gains } = this;
    const { length } = mixture;
    for (let topic = 0; topic < length; topic++) mixture[topic] = 1;
    for (let round = 0; round < EM_ITERATIONS; round++) {
      let words = 0;
      for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
        const base = codes[entry] * length;
        let probability = 0;
        for (let topic = 0; topic < length; topic++) probability += mixture[topic] * probabilities[base + topic];
        const weight = values[entry] / probability;
        for (let topic = 0; topic < length; topic++) gains[topic] += weight * probabilities[base + topic];
        words += values[entry];
      }
      for (let topic = 0; topic < length; topic++) {
        mixture[topic] *= words > 0 ? gains[topic] / words : 0;
        gains[topic] = 0;
      }
    }
    return mixture;
  }
}
