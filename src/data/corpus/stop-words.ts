import english from "@stdlib/datasets-stopwords-en/data/words.json" with { type: "json" };
import { normalizeLowercaseWord } from "../../core/text/words.ts";

const stopWords = new Set([...english, "am", "cannot", "can't", "won't", "ain't"]);

/** Whether a lower-cased word is an English function word, or a contraction of one. */
export function isStopWord(word: string): boolean {
  return stopWords.has(word) || (/['’]/.test(word) && isContraction(normalizeLowercaseWord(word)));
}

function isContraction(word: string): boolean {
  return stopWords.has(word) || stopWords.has(word.replace(/(n't|'(s|m|d|re|ve|ll))$/, ""));
}

/** The normalised word, or undefined for a stop word. It is a key function for `groupWords`. */
export function toContentWord(word: string): string | undefined {
  return isStopWord(word) ? undefined : normalizeLowercaseWord(word);
}
