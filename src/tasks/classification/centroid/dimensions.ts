import { createLazy, getOrInsertComputed } from "../../../core/collections/memoization.ts";
import type { Dimensions } from "../../../core/features.ts";
import { normalizeLowercaseWord } from "../../../core/text/words.ts";
import { toContentWord } from "../../../data/corpus/stop-words.ts";
import type { DataFile } from "../../../data/files/data-file.ts";
import { quoteValue } from "../../../data/message-format.ts";

/** Which words share a dimension, before any has weights. */
export type WordClasses = Omit<Dimensions, "weighted">;

/** A line per dimension: its number, then its words. A first line with no number is a header. */
export async function readDimensions(file: DataFile): Promise<WordClasses> {
  const dimensionByWord = new Map<string, number>();
  const classes = new Map<number, { line: number; words: string[] }>();
  let mayBeHeader = true;
  await file.forEachLine((excerpt, line) => {
    const [first, ...rest] = excerpt.toLowerCase().match(/[^\s,;"]+/g) ?? [];
    if (first === undefined) return;
    const createLineError = (reason: string): Error => file.createInputError(reason, { line, excerpt });
    const isHeader = mayBeHeader;
    mayBeHeader = false;
    if (!/^\d{1,15}$/.test(first)) {
      if (isHeader) return;
      throw createLineError(
        `a line needs a dimension's number, a tab and its words, but this starts with ${quoteValue(first)}.`,
      );
    }
    const dimension = Number(first);
    const earlier = classes.get(dimension);
    if (earlier) throw createLineError(`dimension ${dimension} is also on line ${earlier.line}.`);
    const words = [...new Set(rest.map(normalizeLowercaseWord))];
    for (const word of words) {
      const other = classes.get(dimensionByWord.get(word) ?? -1);
      if (other) throw createLineError(`${quoteValue(word)} is also in the dimension on line ${other.line}.`);
      dimensionByWord.set(word, dimension);
    }
    classes.set(dimension, { line, words });
  });
  if (dimensionByWord.size === 0)
    throw file.createInputError("it lists no words. A line has a dimension's number, a tab and its words.");
  return {
    isHashed: false,
    findDimension: (word) => dimensionByWord.get(normalizeLowercaseWord(word)),
    getWords: (dimension) => classes.get(dimension)?.words ?? [],
    getLocation: (dimension) =>
      classes.has(dimension) ? { file: file.path, line: classes.get(dimension)?.line } : undefined,
  };
}

/** A dimension for each training word that is no stop word. */
export function createVocabularyDimensions(trainingWords: readonly string[]): WordClasses {
  const dimensionByWord = new Map<string, number>();
  const words: string[] = [];
  for (const rawWord of trainingWords) {
    const word = toContentWord(rawWord);
    if (word !== undefined && !dimensionByWord.has(word)) dimensionByWord.set(word, words.push(word) - 1);
  }
  return {
    isHashed: false,
    findDimension: (word) => dimensionByWord.get(normalizeLowercaseWord(word)),
    getWords: (dimension) => words.slice(dimension, dimension + 1),
    getLocation: () => undefined,
  };
}

/** Every word but a stop word goes to its hash, modulo `count`. */
export function createHashedDimensions(count: number, trainingWords: readonly string[]): WordClasses {
  const getDimension = (rawWord: string): number | undefined => {
    const word = toContentWord(rawWord);
    return word === undefined ? undefined : hashWord(word) % count;
  };
  const getWordsByDimension = createLazy(() => {
    const wordsByDimension = new Map<number | undefined, string[]>();
    for (const word of trainingWords) getOrInsertComputed(wordsByDimension, getDimension(word), () => []).push(word);
    return wordsByDimension;
  });
  return {
    isHashed: true,
    findDimension: getDimension,
    getWords: (dimension) => getWordsByDimension().get(dimension) ?? [],
    getLocation: () => undefined,
  };
}

/** 32-bit FNV-1a, over UTF-16 code units. */
function hashWord(word: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < word.length; index++) hash = Math.imul(hash ^ word.charCodeAt(index), 0x01000193);
  return hash >>> 0;
}
