import { type Annotation, listRowIndexes, type Spans } from "./annotation.ts";

/** In the order in which they are preferred, where a span overlaps several. */
export const errorKinds = ["type", "boundary", "both", "missed", "spurious"] as const;
export type ErrorKind = (typeof errorKinds)[number];
/** A span is "unscored" in an example with no gold. */
export type Kind = "right" | ErrorKind | "unscored";

/** Each gold span with its paired predicted span. Those of row r lie in `offsets[r] .. offsets[r + 1]`. */
export interface Pairs {
  offsets: number[];
  /** Indexes into each side's spans; -1 for the partner of a missed or a spurious span. */
  gold: number[];
  predicted: number[];
  kinds: Kind[];
}

/** The maximum number of open spans that a span is compared with, so that deep nesting takes linear time. */
const MAX_OVERLAP_CANDIDATES = 32;

interface Candidate {
  gold: number;
  predicted: number;
  kind: ErrorKind;
  overlap: number;
}

/** Pairs equal spans, then those of equal bounds, then those that overlap most: of one type first, then of any. */
export function pairSpans(gold: Annotation, predicted: Annotation): Pairs {
  const pairs: Pairs = { offsets: [0], gold: [], predicted: [], kinds: [] };
  const [goldSpans, predictedSpans] = [gold.spans, predicted.spans];
  const partners = new Int32Array(goldSpans.starts.length).fill(-1);
  const isPaired = new Uint8Array(predictedSpans.starts.length);
  function addPair(goldSpan: number, predictedSpan: number, kind: Kind): void {
    pairs.gold.push(goldSpan);
    pairs.predicted.push(predictedSpan);
    pairs.kinds.push(kind);
  }

  for (let row = 0; row < gold.isAnnotated.length; row++) {
    const [goldIndexes, predictedIndexes] = [listRowIndexes(goldSpans, row), listRowIndexes(predictedSpans, row)];
    for (
      let goldCursor = 0, predictedCursor = 0;
      goldCursor < goldIndexes.length && predictedCursor < predictedIndexes.length;
    ) {
      const [span, predictedIndex] = [goldIndexes[goldCursor], predictedIndexes[predictedCursor]];
      const order =
        goldSpans.starts[span] - predictedSpans.starts[predictedIndex] ||
        predictedSpans.ends[predictedIndex] - goldSpans.ends[span] ||
        goldSpans.types[span] - predictedSpans.types[predictedIndex];
      if (order === 0) {
        addPair(span, predictedIndex, "right");
        partners[span] = predictedIndex;
        isPaired[predictedIndex] = 1;
      }
      if (order <= 0) goldCursor++;
      if (order >= 0) predictedCursor++;
    }
    const unmatched = goldIndexes.filter((span) => partners[span] < 0);
    const unmatchedPredicted = predictedIndexes.filter((predictedIndex) => !isPaired[predictedIndex]);
    for (const { gold: span, predicted: predictedIndex, kind } of findOverlapCandidates(
      goldSpans,
      unmatched,
      predictedSpans,
      unmatchedPredicted,
    )) {
      if (partners[span] >= 0 || isPaired[predictedIndex]) continue;
      addPair(span, predictedIndex, kind);
      partners[span] = predictedIndex;
      isPaired[predictedIndex] = 1;
    }
    for (const span of unmatched) if (partners[span] < 0) addPair(span, -1, "missed");
    for (const predictedIndex of unmatchedPredicted)
      if (!isPaired[predictedIndex]) addPair(-1, predictedIndex, gold.isAnnotated[row] ? "spurious" : "unscored");
    pairs.offsets.push(pairs.kinds.length);
  }
  return pairs;
}

/** The pairs that overlap, the best first. Both lists are in order of their starts. */
function findOverlapCandidates(
  goldSpans: Spans,
  goldIndexes: number[],
  predictedSpans: Spans,
  predictedIndexes: number[],
): Candidate[] {
  const candidates: Candidate[] = [];
  let open: number[] = [];
  let next = 0;
  for (const gold of goldIndexes) {
    const [start, end] = [goldSpans.starts[gold], goldSpans.ends[gold]];
    while (next < predictedIndexes.length && predictedSpans.starts[predictedIndexes[next]] <= start)
      open.push(predictedIndexes[next++]);
    open = open.filter((predictedIndex) => predictedSpans.ends[predictedIndex] > start).slice(-MAX_OVERLAP_CANDIDATES);
    for (const predicted of [...open, ...predictedIndexes.slice(next, next + MAX_OVERLAP_CANDIDATES)]) {
      const overlap = Math.min(end, predictedSpans.ends[predicted]) - Math.max(start, predictedSpans.starts[predicted]);
      if (overlap <= 0) break;
      const hasSameBounds = start === predictedSpans.starts[predicted] && end === predictedSpans.ends[predicted];
      const kind = hasSameBounds
        ? "type"
        : goldSpans.types[gold] === predictedSpans.types[predicted]
          ? "boundary"
          : "both";
      candidates.push({ gold, predicted, kind, overlap });
    }
  }
  return candidates.sort(
    (first, second) =>
      errorKinds.indexOf(first.kind) - errorKinds.indexOf(second.kind) || second.overlap - first.overlap,
  );
}
