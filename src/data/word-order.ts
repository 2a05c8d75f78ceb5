/** The words of one sentence or document in the gold, and at the same positions in a model's file. */
export interface WordPair {
  gold: readonly string[];
  predicted: readonly string[];
}

const MIN_MOVED_RUN_LENGTH = 3;

/**
 * Finds words that are out of order, as opposed to respelled (`<unk>`, `-LRB-`, lower case): a word has moved if the
 * gold has it at another position where the files differ. Returns the index into `pairs` and that of the first word.
 */
export function findMovedWords(pairs: readonly WordPair[]): { pairIndex: number; wordIndex: number } | undefined {
  const differs = ({ gold, predicted }: WordPair, index: number): boolean =>
    gold[index] !== predicted[index] && gold[index]?.toLowerCase() !== predicted[index]?.toLowerCase();
  const displaced = new Set(pairs.flatMap((pair) => pair.gold.filter((_, index) => differs(pair, index))));
  let firstMoved: { pairIndex: number; wordIndex: number } | undefined;
  let hasRespelledWord = false;
  for (const [pairIndex, pair] of pairs.entries()) {
    let runLength = 0;
    for (const [wordIndex, word] of pair.predicted.entries()) {
      const isMoved = differs(pair, wordIndex) && displaced.has(word);
      hasRespelledWord ||= differs(pair, wordIndex) && !isMoved;
      if (isMoved) firstMoved ??= { pairIndex, wordIndex };
      // A column of token numbers is no evidence, although the gold's words include numbers.
      runLength = isMoved ? runLength + Number(/\p{L}/u.test(word)) : 0;
      if (runLength >= MIN_MOVED_RUN_LENGTH) return { pairIndex, wordIndex };
    }
  }
  return hasRespelledWord ? undefined : firstMoved;
}
