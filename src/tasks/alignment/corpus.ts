import type { Roles } from "../../core/roles.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import type { Examples, ModelSource } from "../../data/types.ts";
import { getWordIndex, type Links, type Side } from "./links.ts";

/** The source or the target sentences of the corpus. */
export interface Sentences {
  lengths: Float64Array;
  getWords(row: number): string[];
}

export interface AlignerOutput {
  source: ModelSource;
  predicted: Links;
  /** Returns the source location of the predicted links of `row`, which must have a prediction. */
  getLocation(row: number): Promise<SourceLocation>;
}

/** The parsed input of an alignment experiment, in example order. Every link is in range and 0-based. */
export interface Corpus extends Record<Side, Sentences> {
  examples: Examples;
  roles: Roles;
  gold: Links;
  models: AlignerOutput[];
}

export type Words = Record<Side, string[]>;

export function getSentenceWords(corpus: Corpus, row: number): Words {
  return { source: corpus.source.getWords(row), target: corpus.target.getWords(row) };
}

/** Returns a link's query value: its two words, separated by a space so that it is easy to type. */
export function formatWordPair({ source, target }: Words, code: number): string {
  return `${source[getWordIndex(code, "source")]} ${target[getWordIndex(code, "target")]}`;
}
