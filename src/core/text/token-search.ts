// Displays tokenized text as running text, and searches it as displayed.
import { getOrInsertComputed } from "../collections/memoization.ts";

/** UTF-16 offsets; `end` is exclusive. */
export interface TextRange {
  start: number;
  end: number;
}

export interface JoinedTokens {
  text: string;
  /** By token, its offset in `text`. */
  starts: Uint32Array;
}

/** A match with some of the text on each side. */
export interface Snippet {
  before: string;
  match: string;
  after: string;
}

const ATTACHED_TOKEN = /^(?:[,.;:!?]|['’](?:s|d|m|re|ll|ve)|n['’]t)$/i;
const WORD_CHARACTER = /[\p{L}\p{N}\p{M}]/u;
/** The characters of each group match one another, since a keyboard has only the first. */
const EQUIVALENT_CHARACTERS = ["'‘’", '"“”'];
const SNIPPET_LENGTHS = { before: 16, after: 120 };

/** Whether a token is displayed without a space before it, as punctuation and English clitics are. */
export function isAttachedToken(token: string): boolean {
  return ATTACHED_TOKEN.test(token);
}

const joinedTokensCache = new WeakMap<readonly string[], JoinedTokens>();

export function joinTokens(tokens: readonly string[]): JoinedTokens {
  return getOrInsertComputed(joinedTokensCache, tokens, () => {
    const starts = new Uint32Array(tokens.length);
    let length = 0;
    const parts = tokens.map((token, index) => {
      const part = index === 0 || isAttachedToken(token) ? token : ` ${token}`;
      length += part.length;
      starts[index] = length - token.length;
      return part;
    });
    return { text: parts.join(""), starts };
  });
}

function getCharacterPattern(character: string): string {
  const group = EQUIVALENT_CHARACTERS.find((characters) => characters.includes(character));
  if (group) return `[${group}]`;
  const decomposed = character.normalize("NFD");
  return decomposed === character ? character.replace(/[\\^$.*+?()[\]{}|/]/, "\\$&") : `(?:${character}|${decomposed})`;
}

/**
 * Matches `search` in any case. Tokenizers differ in where they split punctuation, so a space is optional next to it.
 * Between two words, `separator` is required. Returns undefined if `search` is blank.
 */
export function createSearchPattern(search: string, separator = "\\s"): RegExp | undefined {
  const { text } = joinTokens(search.normalize().trim().split(/\s+/));
  let source = "";
  let isAfterWord = false;
  for (const [, space, character] of text.matchAll(/( ?)(\S)/gu)) {
    const isWord = WORD_CHARACTER.test(character);
    if (source && !(isAfterWord && isWord)) source += `${separator}?`;
    else if (space) source += separator;
    source += getCharacterPattern(character);
    isAfterWord = isWord;
  }
  return source ? new RegExp(source, "giu") : undefined;
}

export function findMatches(text: string, pattern: RegExp): TextRange[] {
  return Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({ start: index, end: index + match.length }));
}

/** Little text comes before the match, so that it stays visible in a narrow list. */
export function createSnippet(text: string, { start, end }: TextRange): Snippet {
  const isTruncated = start > SNIPPET_LENGTHS.before;
  const before = text.slice(Math.max(0, start - SNIPPET_LENGTHS.before), start);
  return {
    before: isTruncated ? `…${before.replace(/^\S*\s|^[\udc00-\udfff]/, "")}` : before,
    match: text.slice(start, end),
    after: text.slice(end, end + SNIPPET_LENGTHS.after),
  };
}
