import { computed } from "@preact/signals";
import { useMemo } from "preact/hooks";
import { findSearchTerm } from "../../src/core/query/search-term.ts";
import { lowercasePreservingOffsets } from "../../src/core/text/words.ts";
import { activeSearchTerm, focus } from "../state.ts";
import type { Mark, TextSegment } from "./segments.ts";

interface SearchMatches {
  /** The start of the first occurrence. */
  firstMatchStart?: number;
  isSearchMatch(segment: TextSegment): boolean;
}

const focusedDimension = computed(() => /\bdimension\((\d+)\)/.exec(focus.value ?? "")?.[1]);

/** Finds the matches in `text` of the dimension, word or phrase in the current query. */
export function useSearchMatches(text: string, marks: readonly Mark[] | undefined): SearchMatches {
  const [dimension, searchTerm] = [focusedDimension.value, activeSearchTerm.value];
  return useMemo((): SearchMatches => {
    if (dimension !== undefined) {
      const isInDimension = (mark?: Mark): boolean => mark?.dimension === Number(dimension);
      return { firstMatchStart: marks?.find(isInDimension)?.start, isSearchMatch: ({ mark }) => isInDimension(mark) };
    }
    const first = searchTerm && findSearchTerm(text, searchTerm);
    if (!first) return { isSearchMatch: () => false };
    return {
      firstMatchStart: first.start,
      isSearchMatch: ({ start, end }) =>
        (start < first.end && end > first.start) ||
        lowercasePreservingOffsets(text.slice(start, end)) === searchTerm.text,
    };
  }, [text, marks, dimension, searchTerm]);
}
