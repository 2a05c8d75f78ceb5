// Maps feature names to the words of a text. Names follow no standard, so each family of names ("suffix=…") is
// tested on a sample of texts, and is assigned the most specific matcher that matches nearly all of them.
import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { extractWords } from "../../core/text/words.ts";

/** A word's parts of one length. */
const substringExtractors = {
  prefix: (word: string, length: number): Iterable<string> => [word.slice(0, length)],
  suffix: (word: string, length: number): Iterable<string> => [word.slice(-length)],
  inner: (word: string, length: number): Iterable<string> =>
    new Set(Array.from({ length: word.length - length + 1 }, (_, start) => word.slice(start, start + length))),
};

/** A text's lower-cased words, with the positions of each. */
export class WordIndex {
  readonly positions = new Map<string, number[]>();
  private readonly parts = new Map<string, Map<string, number[][]>>();
  readonly words: readonly string[];

  constructor(words: readonly string[]) {
    this.words = words;
    words.forEach((word, position) => {
      getOrInsertComputed(this.positions, word, (): number[] => []).push(position);
    });
  }

  /** Where each occurrence of a phrase starts. */
  findPhrase(phraseWords: readonly string[]): number[] {
    const starts = this.positions.get(phraseWords[0]) ?? [];
    return starts.filter((start) => phraseWords.every((word, offset) => this.words[start + offset] === word));
  }

  /** Returns the positions of the words that contain `substring`. An index is used, since a long text has many of both. */
  findSubstring(kind: keyof typeof substringExtractors, substring: string): number[] {
    const byPart = getOrInsertComputed(this.parts, `${kind} ${substring.length}`, () => {
      const index = new Map<string, number[][]>();
      for (const [word, positions] of this.positions) {
        if (word.length < substring.length) continue;
        for (const each of substringExtractors[kind](word, substring.length))
          getOrInsertComputed(index, each, () => []).push(positions);
      }
      return index;
    });
    return byPart.get(substring)?.flat() ?? [];
  }
}

/** Returns the start positions of the words that `value` matches. */
type WordMatcher = (text: WordIndex, value: readonly string[]) => number[];

const matchPhrase: WordMatcher = (text, value) => text.findPhrase(value);
const createSubstringMatcher =
  (kind: keyof typeof substringExtractors): WordMatcher =>
  (text, value) =>
    value.length === 1 ? text.findSubstring(kind, value[0]) : text.findPhrase(value);
const matchSuffix = createSubstringMatcher("suffix");
const matchPrefix = createSubstringMatcher("prefix");
const restrictToStart =
  (matcher: WordMatcher): WordMatcher =>
  (text, value) =>
    matcher(text, value).filter((start) => start === 0);
const restrictToEnd =
  (matcher: WordMatcher): WordMatcher =>
  (text, value) =>
    matcher(text, value).filter((start) => start + value.length === text.words.length);

/** Most specific first. A positional match can be distinguished from chance only with several firings. */
const matchers: readonly { match: WordMatcher; minFirings: number }[] = [
  { match: restrictToStart(matchPhrase), minFirings: 8 },
  { match: restrictToEnd(matchPhrase), minFirings: 8 },
  { match: matchPhrase, minFirings: 1 },
  { match: restrictToEnd(matchSuffix), minFirings: 8 },
  { match: restrictToStart(matchPrefix), minFirings: 8 },
  { match: matchSuffix, minFirings: 1 },
  { match: matchPrefix, minFirings: 1 },
  { match: createSubstringMatcher("inner"), minFirings: 1 },
];

/** The fraction of a family's firings that a matcher must match. It is below 1 to allow for lemmas and padding. */
const MIN_MATCH_FRACTION = 0.7;
const FIRINGS_PER_FAMILY = 200;

interface NamePart {
  family: string;
  value: string[];
}

/** `word=city`, `contains(city)`, `word.lower():city`, `tfidf__city`. */
const SPLITS = [/^([^=]+=)(.+)$/s, /^([\w.-]+\()(.+)\)$/s, /^(.+:)(.+)$/s, /^(.+__)(.+)$/s];

const CONJUNCTION = /[&|^,](?=[\w+-]+=)/;

function parseFeatureName(name: string): NamePart[] {
  const conjuncts = name.split(CONJUNCTION);
  return conjuncts
    .flatMap((conjunct): NamePart[] => {
      const [, family, value] = SPLITS.map((split) => split.exec(conjunct)).find(Boolean) ?? [];
      if (family) return [{ family, value: extractWords(value) }];
      // A bare name is a family of its own: a vocabulary word, or one after a short tag, as in `w_city`.
      const tagged = /^[a-z\d]{1,7}[_-](.+)$/is.exec(name)?.[1] ?? "";
      return [
        { family: name, value: extractWords(name) },
        { family: `${name} untagged`, value: extractWords(tagged) },
      ];
    })
    .filter(({ value }) => value.length > 0);
}

export interface Firings {
  text: WordIndex;
  names: readonly string[];
}

export interface FeatureWordMapping {
  /** The positions of the words that a feature names in a text. */
  positions(name: string, text: WordIndex): number[];
  /** The one whole word that a feature stands for wherever it occurs, if it is such a feature. */
  getWord(name: string): string | undefined;
}

export function learnFeatureWordMapping(sample: readonly Firings[]): FeatureWordMapping {
  const families = new Map<string, { text: WordIndex; value: string[] }[]>();
  for (const { text, names } of sample) {
    for (const { family, value } of names.flatMap(parseFeatureName)) {
      const firings = getOrInsertComputed(families, family, () => []);
      if (firings.length < FIRINGS_PER_FAMILY) firings.push({ text, value });
    }
  }

  const learned = new Map<string, WordMatcher | null>();
  const selectMatcher = (family: string): WordMatcher | null => {
    const firings = families.get(family);
    if (!firings) return matchPhrase;
    const countMatches = ({ match, minFirings }: (typeof matchers)[number]): number =>
      firings.length < minFirings ? 0 : firings.filter(({ text, value }) => match(text, value).length > 0).length;
    // Most families are plain words, and trying affixes on long texts is slow.
    const matchCounts = matchers
      .slice(0, countMatches(matchers[2]) === firings.length ? 3 : undefined)
      .map(countMatches);
    const minMatchCount = Math.max(MIN_MATCH_FRACTION * firings.length, 0.9 * Math.max(...matchCounts));
    return matchers[matchCounts.findIndex((count) => count >= minMatchCount)]?.match ?? null;
  };

  const getMatcher = (family: string): WordMatcher | null =>
    getOrInsertComputed(learned, family, () => selectMatcher(family));

  return {
    positions(name, text) {
      const positions = new Set<number>();
      for (const { family, value } of parseFeatureName(name)) {
        for (const start of getMatcher(family)?.(text, value) ?? []) {
          for (let offset = 0; offset < value.length; offset++) positions.add(start + offset);
        }
      }
      return [...positions];
    },
    getWord(name) {
      if (CONJUNCTION.test(name)) return undefined;
      return parseFeatureName(name).find(
        ({ family, value }) => value.length === 1 && getMatcher(family) === matchPhrase,
      )?.value[0];
    },
  };
}
