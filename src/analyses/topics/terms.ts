import type { Categories } from "../../core/query/field.ts";
import { forEachSegmentedWord, hasUnspacedScript } from "../../core/text/segmentation.ts";
import { normalizeLowercaseWord } from "../../core/text/words.ts";
import { countDocumentFrequencies, countWords, groupWords, type WordCounts } from "../../data/corpus/counts.ts";
import { isStopWord } from "../../data/corpus/stop-words.ts";
import { NameTable } from "../../data/features/name-table.ts";

const MAX_TERMS = 30_000;
/** With fewer documents than this, terms are not filtered by document frequency: a frequent word may be the subject. */
const MIN_FILTERED_DOCUMENTS = 50;

/** What can be a keyword, counted in each document: words, phrases, or the values of a column. */
export interface TermCounts extends WordCounts {
  /** Each document's number of words, none left out. */
  lengths: Uint32Array;
  /** Whether any text is segmented by dictionary, in which case `word(…)` can miss a term. */
  hasUnspacedText: boolean;
}

export interface TermRequest {
  texts: readonly string[];
  phrases?: boolean;
  stopWords?: readonly string[];
  /** Exactly these words, lower-cased, in place of those that the texts suggest. */
  vocabulary?: readonly string[];
}

export function normalizeTerm(word: string): string {
  return normalizeLowercaseWord(word.trim().toLowerCase());
}

/** Numbers, initials and particles are uninformative alone. A syllable or an ideograph can be informative. */
function isInformative(word: string): boolean {
  if (/\p{N}/u.test(word) || isStopWord(word)) return false;
  if (word.length >= 3) return true;
  return /\p{sc=Han}/u.test(word) || (word.length === 2 && /^[^\0-\u05ff\p{sc=Hiragana}]+$/u.test(word));
}

/** Returns a function that visits each pair of candidate words separated by at most one space. */
function createPhraseFinder(isCandidate: (word: string) => boolean): typeof forEachSegmentedWord {
  const words = new NameTable();
  const isCandidateByCode: boolean[] = [];
  return (text, visit) => {
    let lastStart = -1;
    let lastEnd = -1;
    forEachSegmentedWord(text, (start, end) => {
      const code = words.getCode(text, start, end);
      isCandidateByCode[code] ??= isCandidate(words.names[code]);
      const isNext = start === lastEnd || (start === lastEnd + 1 && text[lastEnd] === " ");
      if (isCandidateByCode[code] && lastStart >= 0 && isNext) visit(lastStart, end);
      lastStart = isCandidateByCode[code] ? start : -1;
      lastEnd = end;
    });
  };
}

export function countTerms({ texts, phrases, stopWords = [], vocabulary }: TermRequest): TermCounts {
  const excludedTerms = new Set(stopWords.map(normalizeTerm));
  const isCandidate = (word: string): boolean =>
    isInformative(word) && !excludedTerms.has(normalizeLowercaseWord(word));
  const counts = countWords(texts, phrases ? createPhraseFinder(isCandidate) : forEachSegmentedWord);
  const lengths = new Uint32Array(texts.length);
  for (let row = 0, entry = 0; row < lengths.length; row++) {
    for (; entry < counts.offsets[row + 1]; entry++) lengths[row] += counts.values[entry];
  }
  const retainedTerms = new Set(vocabulary ?? selectFrequentTerms(counts, phrases ? () => true : isCandidate));
  const { keys, offsets, codes, values } = groupWords(counts, (word) => {
    const key = normalizeLowercaseWord(word);
    return retainedTerms.has(key) ? key : undefined;
  });
  const hasUnspacedText = texts.some(hasUnspacedScript);
  return { names: keys, offsets, codes: codes.slice(), values: values.slice(), lengths, hasUnspacedText };
}

/** Those found in at most half of the documents, and in at least five (two, in a small collection). */
function selectFrequentTerms(counts: WordCounts, isCandidate: (word: string) => boolean): string[] {
  const documents = counts.offsets.length - 1;
  const frequencies = countDocumentFrequencies(counts, counts.names.length);
  const [minFrequency, maxFrequency] =
    documents < MIN_FILTERED_DOCUMENTS
      ? [1, documents]
      : [Math.min(5, 2 + Math.floor(documents / 1000)), documents / 2];
  return [...counts.names.keys()]
    .filter(
      (code) =>
        frequencies[code] >= minFrequency && frequencies[code] <= maxFrequency && isCandidate(counts.names[code]),
    )
    .sort((first, second) => frequencies[second] - frequencies[first])
    .slice(0, MAX_TERMS)
    .map((code) => normalizeLowercaseWord(counts.names[code]));
}

/** A column of categories, with each value as one term. */
export function createValueTerms({ codes, values }: Categories): WordCounts {
  const offsets = new Uint32Array(codes.length + 1);
  for (let row = 0; row < codes.length; row++) offsets[row + 1] = offsets[row] + Number(codes[row] >= 0);
  const validCodes = codes.filter((code) => code >= 0);
  return { names: values, offsets, codes: validCodes, values: new Float64Array(validCodes.length).fill(1) };
}
