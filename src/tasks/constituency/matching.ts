import type { ParserOutput } from "./read.ts";
import type { Brackets, Trees } from "./trees.ts";

/**
 * A relabelled bracket has the correct span and the wrong label. Any other unmatched gold bracket is missing. Any other
 * unmatched predicted bracket is crossing if it overlaps a gold bracket without nesting, and otherwise extra.
 */
export const matchStatuses = ["unscored", "matched", "missing", "extra", "crossing", "relabelled"] as const;
export type MatchStatus = (typeof matchStatuses)[number];
export const [, MATCHED, MISSING, EXTRA, CROSSING, RELABELLED] = matchStatuses.keys();

export interface Matching {
  /** By bracket, an index into `matchStatuses`. */
  gold: Uint8Array;
  predicted: Uint8Array;
  /** By gold bracket, the predicted label if the bracket is relabelled. */
  predictedLabels: Int32Array;
}

/** Duplicate brackets match one to one, as in EVALB. */
export function matchBrackets(
  trees: Trees,
  { treebank, treeIndexes, failed }: ParserOutput,
  labelCount: number,
): Matching {
  const [gold, predicted] = [trees.brackets, treebank.brackets];
  const matching: Matching = {
    gold: new Uint8Array(gold.labels.length),
    predicted: new Uint8Array(predicted.labels.length),
    predictedLabels: new Int32Array(gold.labels.length),
  };
  const matchSpan = createSpanMatcher(gold, predicted, matching, labelCount);
  const crossingIndex = new CrossingIndex();
  for (let row = 0; row < treeIndexes.length; row++) {
    if (failed[row] || trees.words[row] === "") continue;
    const [goldEnd, end] = [gold.offsets[row + 1], predicted.offsets[treeIndexes[row] + 1]];
    let goldIndex = gold.offsets[row];
    let predictedIndex = predicted.offsets[treeIndexes[row]];
    matching.gold.fill(MISSING, goldIndex, goldEnd);
    crossingIndex.loadSentence(gold, row, trees.tags.offsets[row + 1] - trees.tags.offsets[row]);
    // Both lists are in preorder, so they are sorted by ascending start, then descending end.
    while (predictedIndex < end) {
      const from = predicted.starts[predictedIndex];
      const to = predicted.ends[predictedIndex];
      while (goldIndex < goldEnd && (gold.starts[goldIndex] - from || to - gold.ends[goldIndex]) < 0) goldIndex++;
      const goldRunEnd = findRunEnd(gold, goldIndex, goldEnd, from, to);
      const predictedRunEnd = findRunEnd(predicted, predictedIndex, end, from, to);
      const status = crossingIndex.isCrossedBy(from, to) ? CROSSING : EXTRA;
      for (let bracket = predictedIndex; bracket < predictedRunEnd; bracket++) matching.predicted[bracket] = status;
      if (goldRunEnd > goldIndex) matchSpan(goldIndex, goldRunEnd, predictedIndex, predictedRunEnd);
      goldIndex = goldRunEnd;
      predictedIndex = predictedRunEnd;
    }
  }
  return matching;
}

/** Returns the end index of the run of brackets, starting at `first`, whose span is `from .. to`. */
function findRunEnd({ starts, ends }: Brackets, first: number, last: number, from: number, to: number): number {
  let bracket = first;
  while (bracket < last && starts[bracket] === from && ends[bracket] === to) bracket++;
  return bracket;
}

/** Creates a function that pairs gold and predicted brackets of one span: first by label, then the rest in order. */
function createSpanMatcher(
  gold: Brackets,
  predicted: Brackets,
  matching: Matching,
  labelCount: number,
): (goldIndex: number, goldRunEnd: number, predictedIndex: number, predictedRunEnd: number) => void {
  const unmatchedCounts = new Int32Array(labelCount);
  return (goldIndex, goldRunEnd, predictedIndex, predictedRunEnd) => {
    for (let bracket = predictedIndex; bracket < predictedRunEnd; bracket++)
      unmatchedCounts[predicted.labels[bracket]]++;
    for (let bracket = goldIndex; bracket < goldRunEnd; bracket++) {
      if (unmatchedCounts[gold.labels[bracket]] === 0) continue;
      unmatchedCounts[gold.labels[bracket]]--;
      matching.gold[bracket] = MATCHED;
    }
    let goldCandidate = goldIndex;
    for (let bracket = predictedIndex; bracket < predictedRunEnd; bracket++) {
      const label = predicted.labels[bracket];
      if (unmatchedCounts[label] === 0) {
        matching.predicted[bracket] = MATCHED;
        continue;
      }
      unmatchedCounts[label]--;
      while (goldCandidate < goldRunEnd && matching.gold[goldCandidate] !== MISSING) goldCandidate++;
      if (goldCandidate === goldRunEnd) continue;
      matching.gold[goldCandidate] = RELABELLED;
      matching.predicted[bracket] = RELABELLED;
      matching.predictedLabels[goldCandidate] = label;
    }
  };
}

/** Stores the innermost gold bracket across each word boundary, so that a crossing test takes constant time. */
class CrossingIndex {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];

  loadSentence({ offsets, starts, ends }: Brackets, row: number, wordCount: number): void {
    const open: number[] = [];
    let next = offsets[row];
    for (let gap = 0; gap <= wordCount; gap++) {
      while (open.length > 0 && ends[open[open.length - 1]] <= gap) open.pop();
      this.starts[gap] = open.length > 0 ? starts[open[open.length - 1]] : 0;
      this.ends[gap] = open.length > 0 ? ends[open[open.length - 1]] : wordCount;
      while (next < offsets[row + 1] && starts[next] === gap) open.push(next++);
    }
  }

  isCrossedBy(from: number, to: number): boolean {
    return this.ends[from] < to || this.starts[to] > from;
  }
}
