import { elementScroll, observeElementOffset, observeElementRect, Virtualizer } from "@tanstack/virtual-core";
import type { RefObject } from "preact";
import { useLayoutEffect, useMemo, useReducer, useState } from "preact/hooks";

export type RowVirtualizer = Virtualizer<HTMLElement, HTMLElement>;

/** Virtualizes rows whose heights are known only after rendering. */
export function useMeasuredRows(
  scroller: RefObject<HTMLElement | null>,
  count: number,
  estimateSize: (index: number) => number,
): RowVirtualizer {
  const [, redraw] = useReducer((renderCount: number, _: unknown) => renderCount + 1, 0);
  const options = useMemo(
    () => ({
      count,
      estimateSize,
      overscan: 4,
      getScrollElement: () => scroller.current,
      observeElementRect,
      observeElementOffset,
      scrollToFn: elementScroll,
      onChange: redraw,
    }),
    [count, estimateSize],
  );
  const [rows] = useState(() => new Virtualizer<HTMLElement, HTMLElement>(options));
  rows.setOptions(options);
  useLayoutEffect(() => rows._didMount(), []);
  useLayoutEffect(() => rows._willUpdate());
  return rows;
}
