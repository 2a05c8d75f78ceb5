import {
  createSearchPattern,
  createSnippet,
  findMatches,
  joinTokens,
  type Snippet,
  type TextRange,
} from "../../core/text/token-search.ts";
import type { Corpus } from "./reading/read.ts";

/** A document's name often has an underscore or a hyphen in place of a space. */
const TITLE_SEPARATOR = "[\\s_-]";

export interface DocumentMatches {
  titleMatch?: TextRange;
  /** The number of matches in the text, and the first of them. */
  matchCount: number;
  snippet?: Snippet;
}

export interface DocumentSearch {
  hasMatch(row: number): boolean;
  getMatches(row: number): DocumentMatches;
}

/** Searches titles and displayed text. Returns undefined if `search` is blank. */
export function createDocumentSearch({ names, documents }: Corpus, search: string): DocumentSearch | undefined {
  const [textPattern, titlePattern] = [createSearchPattern(search), createSearchPattern(search, TITLE_SEPARATOR)];
  if (!textPattern || !titlePattern) return undefined;
  const getText = (row: number): string => joinTokens(documents[row].words).text;
  return {
    hasMatch: (row) => names[row].search(titlePattern) >= 0 || getText(row).search(textPattern) >= 0,
    getMatches(row) {
      const matches = findMatches(getText(row), textPattern);
      return {
        titleMatch: findMatches(names[row], titlePattern)[0],
        matchCount: matches.length,
        snippet: matches[0] && createSnippet(getText(row), matches[0]),
      };
    },
  };
}
