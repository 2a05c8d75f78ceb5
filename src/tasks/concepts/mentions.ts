import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { extractWords, locateWords, normalizeLowercaseWord } from "../../core/text/words.ts";
import { getSingularForms } from "./ontology/plurals.ts";

/** A text range that mentions a concept, in UTF-16 offsets. */
export interface Mention {
  start: number;
  end: number;
  concept: number;
}

/** Matches phrases as whole words, ignoring case and plurals. On overlap, the earlier, then longer, match wins. */
export function findMentions(text: string, phrasesByConcept: readonly (readonly string[])[]): Mention[] {
  const byFirstWord = new Map<string, { words: string[]; concept: number; phraseIndex: number }[]>();
  phrasesByConcept.forEach((phrases, concept) => {
    phrases.forEach((phrase, phraseIndex) => {
      const words = extractWords(phrase).map(normalizeLowercaseWord);
      // Synonyms such as "A", "AS" and "in" would mark ordinary words.
      if (words.length > 0 && phrase.length > 2)
        getOrInsertComputed(byFirstWord, words[0], () => []).push({ words, concept, phraseIndex });
    });
  });
  const locatedWords = locateWords(text);
  const formsByWord = new Map<string, string[]>();
  const forms = locatedWords.map(({ text: word }) =>
    getOrInsertComputed(formsByWord, word, () => [
      normalizeLowercaseWord(word),
      ...getSingularForms(normalizeLowercaseWord(word)),
    ]),
  );
  const mentions: Mention[] = [];
  for (let wordIndex = 0; wordIndex < locatedWords.length; wordIndex++) {
    const [best] = forms[wordIndex]
      .flatMap((form) => byFirstWord.get(form) ?? [])
      .filter(({ words }) => words.every((word, offset) => forms[wordIndex + offset]?.includes(word)))
      .sort((first, second) => second.words.length - first.words.length || first.phraseIndex - second.phraseIndex);
    if (!best) continue;
    const { start } = locatedWords[wordIndex];
    wordIndex += best.words.length - 1;
    mentions.push({ start, end: locatedWords[wordIndex].end, concept: best.concept });
  }
  return mentions;
}
