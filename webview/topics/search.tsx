import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { createComparison, createWordQuery, joinWithAnd } from "../../src/core/query/build.ts";
import { tryTokenizeQuery } from "../../src/core/query/syntax.ts";
import { hasUnspacedScript } from "../../src/core/text/segmentation.ts";
import { navigateView, scope } from "../state.ts";
import type { Graph } from "./options.ts";

type Source = Graph["source"];

/** Matches whole words. Text in an unspaced script is a substring, since a user cannot know where it is segmented. */
function createSearchTerm(text: string, source: Source | undefined): string {
  if (!text) return "";
  if (hasUnspacedScript(text)) return createComparison(source?.column ?? "text", text, "~");
  return createWordQuery(source?.match === "keyword" ? "keyword" : "word", text, source?.column);
}

/** Separates the last term of `filter`, if it is a search, from the other terms. */
function parseFilter(filter: string, source: Source | undefined): { otherTerms: string; searchText: string } {
  const searchText = tryTokenizeQuery(filter).findLast(({ kind }) => kind === "word")?.text ?? "";
  const term = createSearchTerm(searchText, source);
  const suffix = [` AND ${term}`, ` AND (${term})`].find((each) => ` AND ${filter}`.endsWith(each));
  return searchText && suffix
    ? { otherTerms: filter.slice(0, -suffix.length), searchText }
    : { otherTerms: filter, searchText: "" };
}

/** Writes the search as a term of the filter, so that it also applies to the list and the metrics. */
export function Search({ source }: { source?: Source }): JSX.Element {
  const { otherTerms, searchText } = parseFilter(scope.value.filter ?? "", source);
  const input = useRef<HTMLInputElement>(null);
  useLayoutEffect(() => {
    if (input.current) input.current.value = searchText;
  }, [searchText]);
  const applySearch = (text: string): void => {
    const term = createSearchTerm(text.trim().replace(/\s+/g, " "), source);
    // An earlier search has put the other terms in brackets already, if they need them.
    const filter = searchText ? [otherTerms, term].filter(Boolean).join(" AND ") : joinWithAnd(otherTerms, term);
    // The focus of an earlier click would hide matches from the list.
    navigateView(term ? { filter, focus: undefined, example: undefined } : { filter });
  };
  return (
    <input
      ref={input}
      type="search"
      class="topics-search"
      aria-label="Search the texts"
      placeholder="Search for a word"
      onChange={({ currentTarget }) => applySearch(currentTarget.value)}
      // Enter on an unchanged value fires no change event.
      onKeyDown={({ key, currentTarget }) =>
        key === "Enter" && searchText && currentTarget.value === searchText && applySearch(searchText)
      }
      onInput={({ currentTarget }) => searchText && !currentTarget.value && applySearch("")}
    />
  );
}
