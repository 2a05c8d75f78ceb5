import type { JsonObject } from "../../data/values/json.ts";

/** An inclusive range of word indexes. An empty node (a zero mention) is between two words, so `first > last`. */
export interface Span {
  first: number;
  last: number;
  /** Identifies a mention across files. Unlike `first` and `last`, it also encodes gaps and empty nodes. */
  key: string;
}

export interface Mention extends Span {
  /** The entity index, from 0, in order of first occurrence in the file. */
  entity: number;
}

/** A document as parsed from one file. */
export interface Document {
  name?: string;
  line: number;
  /** Empty if a predictions file omits the text. */
  words: string[];
  /** The line number of each word. Empty if all words are on `line`. */
  lines: number[];
  sentenceStarts: number[];
  /** The indexes of the words that the file tags as pronouns. */
  pronouns: Set<number>;
  mentions: Mention[];
  /** The other document-level properties of a JSON record. */
  metadata?: JsonObject;
}

export function createEmptyDocument(name: string | undefined, line: number): Document {
  return { name, line, words: [], lines: [], sentenceStarts: [], pronouns: new Set(), mentions: [] };
}

export function getWordLine({ lines, line }: Document, wordIndex: number): number {
  return lines[Math.min(wordIndex, lines.length - 1)] ?? line;
}

export function getSpanText({ words }: Document, { first, last }: Span): string {
  return first > last ? "∅" : words.slice(first, last + 1).join(" ");
}

/** The fallback for files without part-of-speech tags. */
const englishPronouns = new Set(
  `i me my mine myself we us our ours ourselves you your yours yourself yourselves thou thee thy thine thyself ye
  he him his himself she her hers herself it its itself they them their theirs themselves`.split(/\s+/),
);

export function isPronoun({ words, pronouns }: Document, { first, last }: Span): boolean {
  if (first !== last) return first > last;
  return pronouns.has(first) || (words[first] !== "US" && englishPronouns.has(words[first].toLowerCase()));
}
