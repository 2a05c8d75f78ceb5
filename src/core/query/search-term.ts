import { findWord } from "../text/word-pattern.ts";
import { lowercasePreservingOffsets } from "../text/words.ts";
import { tryTokenizeQuery } from "./syntax.ts";

export interface SearchTerm {
  /** In lower case. */
  text: string;
  isWord: boolean;
}

/** The number of characters before the match in an excerpt. */
const LEADING_CONTEXT_LENGTH = 40;

/** Returns the first word or phrase that any of `queries` searches the text for, so that lists can show it in context. */
export function extractSearchTerm(...queries: (string | undefined)[]): SearchTerm | undefined {
  return queries.map(parseSearchTerm).find(Boolean);
}

function parseSearchTerm(query = ""): SearchTerm | undefined {
  const texts = tryTokenizeQuery(query).map(({ text }) => lowercasePreservingOffsets(text));
  const index = texts.findIndex((text, tokenIndex) =>
    /^(?:text~|(?:.+\.)?(?:key)?word\()$/.test(text + texts[tokenIndex + 1]),
  );
  if (index < 0 || !texts[index + 2]) return undefined;
  return { text: texts[index + 2], isWord: /(?:^|\.)word$/.test(texts[index]) };
}

/** Returns the offsets of the first occurrence of `searchTerm`. */
export function findSearchTerm(text: string, searchTerm: SearchTerm): { start: number; end: number } | undefined {
  const lower = lowercasePreservingOffsets(text);
  // `lower` has i for İ, which matches a typed İ but not the two characters of its lowercase form.
  if (searchTerm.isWord) return findWord(lower, searchTerm.text) ?? findWord(text, searchTerm.text);
  const start = lower.indexOf(searchTerm.text);
  return start < 0 ? undefined : { start, end: start + searchTerm.text.length };
}

/** Returns `length` characters, from shortly before `searchTerm`. An offset in the excerpt + `shift` is the offset in `text`. */
export function createExcerpt(text: string, searchTerm: SearchTerm, length: number): { text: string; shift: number } {
  let start = Math.max(0, (findSearchTerm(text, searchTerm)?.start ?? 0) - LEADING_CONTEXT_LENGTH);
  if (start === 0) return { text: text.slice(0, length), shift: 0 };
  if (/[\udc00-\udfff]/.test(text[start])) start++;
  return { text: `…${text.slice(start, start + length)}`, shift: start - 1 };
}
