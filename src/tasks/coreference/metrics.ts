// The metrics of the CoNLL scorer 8.01 (Pradhan and others, 2014), and LEA (Moosavi and Strube, 2016).
// Counts are summed over documents and then divided, and 0 ÷ 0 is 0.
import { computeHarmonicMean, computeMean, computeSum, divideOrZero, type Metric } from "../../core/metrics/metric.ts";
import { findOptimalPairs, type Overlaps } from "./overlaps.ts";

/** Each group has recall's numerator and denominator, then precision's. CoNLL F1 uses the first three groups. */
const countGroups = ["muc", "b3", "ceafe", "ceafm", "lea", "mention", "links", "nonLinks"] as const;
type CountGroup = (typeof countGroups)[number];
type Fractions = [recalled: number, gold: number, correct: number, predicted: number];

export const COUNTS_WIDTH = 4 * countGroups.length;
export const CONLL_WIDTH = 4 * 3;

function countPairs(size: number): number {
  return (size * (size - 1)) / 2;
}

function sumTerms(values: ArrayLike<number>, term: (value: number, index: number) => number): number {
  let total = 0;
  for (let index = 0; index < values.length; index++) total += term(values[index], index);
  return total;
}

/** Computes the counts of a metric whose precision is its recall with gold and predicted swapped. */
function computeSymmetricCounts(
  { goldSizes, predictedSizes, gold, predicted, shared }: Overlaps,
  getNumerator: (shared: number, size: number, otherSize: number) => number,
  getDenominator: (size: number) => number,
): Fractions {
  return [
    sumTerms(shared, (count, entry) => getNumerator(count, goldSizes[gold[entry]], predictedSizes[predicted[entry]])),
    sumTerms(goldSizes, getDenominator),
    sumTerms(shared, (count, entry) => getNumerator(count, predictedSizes[predicted[entry]], goldSizes[gold[entry]])),
    sumTerms(predictedSizes, getDenominator),
  ];
}

function computeCeafCounts(
  overlaps: Overlaps,
  similarities: number[],
  getDenominator: (size: number) => number,
): Fractions {
  const maxSimilarity = sumTerms(findOptimalPairs(overlaps, similarities), (entry) => similarities[entry]);
  return [
    maxSimilarity,
    sumTerms(overlaps.goldSizes, getDenominator),
    maxSimilarity,
    sumTerms(overlaps.predictedSizes, getDenominator),
  ];
}

/** Counts pairs of mentions in different entities. The pairs common to both sides follow by inclusion-exclusion. */
function computeNonLinkCounts({ goldSizes, predictedSizes, gold, predicted, shared }: Overlaps): Fractions {
  const countUnlinkedPairs = (sizes: Int32Array): number => countPairs(computeSum(sizes)) - sumTerms(sizes, countPairs);
  const countLinkedPairs = (entities: number[], count: number): number => {
    const sizes = new Int32Array(count);
    for (let entry = 0; entry < shared.length; entry++) sizes[entities[entry]] += shared[entry];
    return sumTerms(sizes, countPairs);
  };
  const linkedOnEitherSide =
    countLinkedPairs(gold, goldSizes.length) +
    countLinkedPairs(predicted, predictedSizes.length) -
    sumTerms(shared, countPairs);
  const common = countPairs(computeSum(shared)) - linkedOnEitherSide;
  return [common, countUnlinkedPairs(goldSizes), common, countUnlinkedPairs(predictedSizes)];
}

/** A singleton has one link, to itself. */
function computeLeaCredit(shared: number, size: number, otherSize: number): number {
  return size === 1 ? Number(otherSize === 1) : (size * countPairs(shared)) / countPairs(size);
}

const identity = (size: number): number => size;
const countSpanningLinks = (size: number): number => Math.max(0, size - 1);

const counters: Record<CountGroup, (overlaps: Overlaps) => Fractions> = {
  muc: (overlaps) => computeSymmetricCounts(overlaps, countSpanningLinks, countSpanningLinks),
  b3: (overlaps) => computeSymmetricCounts(overlaps, (shared, size) => shared ** 2 / size, identity),
  ceafe(overlaps) {
    const { goldSizes, predictedSizes, gold, predicted, shared } = overlaps;
    const dice = shared.map(
      (count, entry) => (2 * count) / (goldSizes[gold[entry]] + predictedSizes[predicted[entry]]),
    );
    return computeCeafCounts(overlaps, dice, Math.sign);
  },
  ceafm: (overlaps) => computeCeafCounts(overlaps, overlaps.shared, identity),
  lea: (overlaps) => computeSymmetricCounts(overlaps, computeLeaCredit, identity),
  mention: (overlaps) => computeSymmetricCounts(overlaps, identity, identity),
  links: (overlaps) => computeSymmetricCounts(overlaps, countPairs, countPairs),
  nonLinks: computeNonLinkCounts,
};

/** Returns the first `width` counts of one document. */
export function computeCounts(overlaps: Overlaps, width = COUNTS_WIDTH): number[] {
  return countGroups.slice(0, width / 4).flatMap((countGroup) => counters[countGroup](overlaps));
}

const scoreTitles = { precision: "precision", recall: "recall", f1: "F1" };
type ScoreKind = keyof typeof scoreTitles;

function computeScore(totals: Float64Array, countGroup: CountGroup, scoreKind: ScoreKind): number {
  const offset = 4 * countGroups.indexOf(countGroup);
  const [recall, precision] = [
    divideOrZero(totals[offset], totals[offset + 1]),
    divideOrZero(totals[offset + 2], totals[offset + 3]),
  ];
  return scoreKind === "f1" ? computeHarmonicMean(precision, recall) : scoreKind === "recall" ? recall : precision;
}

/** Averages over the link types that occur in the gold. F1 is also averaged, not derived from precision and recall. */
function computeBlanc(totals: Float64Array, scoreKind: ScoreKind): number {
  const kinds = (["links", "nonLinks"] as const).filter(
    (countGroup) => totals[4 * countGroups.indexOf(countGroup) + 1] > 0,
  );
  return computeMean(kinds.map((countGroup) => computeScore(totals, countGroup, scoreKind))) || 0;
}

export function computeConllF1(totals: Float64Array): number {
  return (
    (computeScore(totals, "muc", "f1") + computeScore(totals, "b3", "f1") + computeScore(totals, "ceafe", "f1")) / 3
  );
}

const families = [
  ["muc", "MUC"],
  ["b3", "B³"],
  ["ceafe", "CEAF-e"],
  ["ceafm", "CEAF-m"],
  ["lea", "LEA"],
  ["blanc", "BLANC"],
  ["mention", "mention"],
] as const;

export const coreferenceMetrics: readonly Metric<Float64Array>[] = [
  { key: "conll_f1", title: "CoNLL F1", displayFormat: "fraction", isPrimary: true, compute: computeConllF1 },
  ...families.flatMap(([family, title]) =>
    (Object.keys(scoreTitles) as ScoreKind[]).map(
      (scoreKind): Metric<Float64Array> => ({
        key: `${family}_${scoreKind}`,
        title: `${title} ${scoreTitles[scoreKind]}`,
        displayFormat: "fraction",
        omits: scoreKind === "precision" ? "unpredicted" : undefined,
        isPrimary: scoreKind === "f1" && (family === "lea" || family === "mention"),
        compute: (totals) =>
          family === "blanc" ? computeBlanc(totals, scoreKind) : computeScore(totals, family, scoreKind),
      }),
    ),
  ),
];
