import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { formatCount } from "../../../src/core/text/format.ts";
import { createSearchPattern, findMatches, joinTokens, type TextRange } from "../../../src/core/text/token-search.ts";
import { IconButton } from "../../controls.tsx";
import { getViewOption, view } from "../../state.ts";

const DOCUMENTS_TAB = "documents";

/** The text in the search box of the Documents tab. */
export function getSearchOption(): [search: string, setSearch: (search: string) => void] {
  return getViewOption("document search", "" as string);
}

export interface TextSearch {
  /** Offsets into the text that `joinTokens` gives, in ascending order. */
  matches: readonly TextRange[];
  currentIndex: number;
  /** Moves to another match, and wraps around at the ends. */
  stepMatch(offset: number): void;
  /** Changes with each step, even if there is one match, so that the text scrolls back to it. */
  stepCount: number;
}

/** The matches of the search box in the open document. There are none while another tab hides the box. */
export function useTextSearch(words: readonly string[]): TextSearch {
  const search = view.value.tab === DOCUMENTS_TAB ? getSearchOption()[0] : "";
  const { text } = search ? joinTokens(words) : { text: "" };
  const matches = useMemo(() => {
    const pattern = createSearchPattern(search);
    return pattern ? findMatches(text, pattern) : [];
  }, [text, search]);
  const [position, setPosition] = useState({ matches, stepCount: 0 });
  const stepCount = position.matches === matches ? position.stepCount : 0;
  const count = Math.max(1, matches.length);
  return {
    matches,
    currentIndex: ((stepCount % count) + count) % count,
    stepMatch: (offset) => setPosition({ matches, stepCount: stepCount + offset }),
    stepCount,
  };
}

export function MatchStepper({ search }: { search: TextSearch }): JSX.Element | null {
  const { matches, currentIndex, stepMatch } = search;
  if (matches.length === 0) return null;
  return (
    <div class="toolbar">
      <span class="quiet" role="status">
        Match {formatCount(currentIndex + 1)} of {formatCount(matches.length)}
      </span>
      <IconButton icon="arrow-up" label="Previous match" onClick={() => stepMatch(-1)} />
      <IconButton icon="arrow-down" label="Next match" onClick={() => stepMatch(1)} />
    </div>
  );
}
