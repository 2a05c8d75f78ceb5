import type { ComponentChild, JSX } from "preact";
import { findSearchTerm, type SearchTerm } from "../../src/core/query/search-term.ts";
import "./examples.css";
import { type Range, splitByTags } from "../explanation/segments.ts";
import type { Example } from "../tasks/views.ts";

interface Props {
  text: string;
  tagged?: Example["taggedRanges"];
  searchTerm?: SearchTerm;
}

/**
 * A line of text with the parts that the data marks, each followed by its tag, as in `john martin[1]`. If it contains
 * `searchTerm`, the text on either side is truncated so that the match stays visible at any width.
 */
export function TextLine({ text, tagged = [], searchTerm }: Props): JSX.Element {
  const match = searchTerm && findSearchTerm(text, searchTerm);
  const renderRange = (range: Range): ComponentChild =>
    splitByTags(range, tagged).map(({ isTagged, closingTags, start, end }) => {
      const part = text.slice(start, end).replace(/\s+/g, " ");
      return (
        <span key={start}>
          {isTagged ? <mark class="line-tagged">{part}</mark> : part}
          {closingTags.length > 0 && <small class="line-tag">[{closingTags.join("][")}]</small>}
        </span>
      );
    });
  if (!match) return <>{renderRange({ start: 0, end: text.length })}</>;
  return (
    <span class="line-excerpt" dir="auto">
      <span class="line-before">
        <span>{renderRange({ start: 0, end: match.start })}</span>
      </span>
      <mark class="line-sought">{renderRange(match)}</mark>
      <span class="line-after">{renderRange({ start: match.end, end: text.length })}</span>
    </span>
  );
}
