import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { formatCount } from "../src/core/text/format.ts";
import { ActionLink } from "./links.tsx";

const LIMIT_GROWTH_FACTOR = 5;

type MoreLink = JSX.Element | false;

/**
 * Returns the number of items to show, and a function that renders the link that raises it. Once all are shown the link
 * becomes "Fewer", since removing it would lose the keyboard focus.
 */
export function useLimit(initialLimit: number): [limit: number, renderMoreLink: (total: number) => MoreLink] {
  const [limit, setLimit] = useState(initialLimit);
  const renderMoreLink = (total: number): MoreLink =>
    total > initialLimit && (
      <ActionLink key="more" onClick={() => setLimit(limit < total ? LIMIT_GROWTH_FACTOR * limit : initialLimit)}>
        {limit < total ? `${formatCount(total - limit)} more` : "Fewer"}
      </ActionLink>
    );
  return [limit, renderMoreLink];
}

/** Returns the first items of an in-memory list, and the link that shows more. */
export function useLimitedList<Item>(
  items: readonly Item[],
  initialLimit: number,
): [visibleItems: Item[], link: MoreLink] {
  const [limit, renderMoreLink] = useLimit(initialLimit);
  return [items.slice(0, limit), renderMoreLink(items.length)];
}
