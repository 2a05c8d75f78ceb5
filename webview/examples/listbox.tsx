import type { ComponentChildren, JSX, RefObject } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { navigateView, updateView, view } from "../state.ts";
import { computeVirtualWindow, formatPixels, getNextListIndex, useViewport } from "../viewport.ts";
import "./examples.css";

const DEFAULT_ROW_HEIGHT = 26;
/** Pages start at multiples of this, and extend one step beyond the visible rows, so that scrolling rarely waits. */
const PAGE_STEP = 50;

export interface ListState {
  scroller: RefObject<HTMLDivElement | null>;
  viewport: ReturnType<typeof useViewport>;
  rowHeight: number;
  /** The page to request from the engine. */
  range: { start: number; count: number };
  /** The index that keyboard navigation moved to, whose page may not have loaded yet. */
  pendingIndex: number | undefined;
  setPendingIndex(index: number | undefined): void;
}

/** The scroll position of a `Listbox` of `total` examples, which decides the page that its owner fetches. */
export function useListState(total: number, rowHeight = DEFAULT_ROW_HEIGHT): ListState {
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller);
  const [pendingIndex, setPendingIndex] = useState<number>();
  const { indexes } = computeVirtualWindow(total, rowHeight, viewport.top, viewport.height);
  const start = Math.floor((indexes[0] ?? 0) / PAGE_STEP) * PAGE_STEP;
  const count = PAGE_STEP * Math.max(2, Math.ceil(indexes.length / PAGE_STEP) + 1);
  return { scroller, viewport, rowHeight, range: { start, count }, pendingIndex, setPendingIndex };
}

interface Props<Item> {
  listState: ListState;
  label: string;
  total: number;
  page: { start: number; items: readonly Item[] };
  /** The id of the example that is open. */
  selected: string | undefined;
  /** If absent, the list fills the available height. */
  maxRows?: number;
  class?: string;
  onKeyDown?(event: KeyboardEvent): void;
  children(item: Item): ComponentChildren;
}

/** A virtual list of examples, in which a click or an arrow key opens one. */
export function Listbox<Item extends { id: string }>(props: Props<Item>): JSX.Element {
  const { listState, label, total, page, maxRows, children } = props;
  const { scroller, viewport, rowHeight, pendingIndex, setPendingIndex } = listState;
  const id = useId();
  const rows = computeVirtualWindow(total, rowHeight, viewport.top, viewport.height);
  const indexInPage = page.items.findIndex((item) => item.id === props.selected);
  const selected = indexInPage < 0 ? -1 : page.start + indexInPage;

  useLayoutEffect(() => {
    if (pendingIndex === undefined) return;
    scroller.current?.scrollTo({ top: rows.getScrollOffset(pendingIndex) });
    const item = page.items[pendingIndex - page.start];
    if (!item) return;
    setPendingIndex(undefined);
    (view.value.example === undefined ? navigateView : updateView)({ example: item.id });
  }, [pendingIndex, page.items]);

  // A list inside a scrollable tab must also scroll that tab.
  useLayoutEffect(() => {
    if (maxRows && document.activeElement === scroller.current)
      document.getElementById(id)?.scrollIntoView({ block: "nearest" });
  }, [selected]);

  const onKeyDown = (event: KeyboardEvent): void => {
    props.onKeyDown?.(event);
    const from = pendingIndex ?? (selected >= 0 ? selected : Math.round(viewport.top / rowHeight) - 1);
    const target =
      event.key === "Enter"
        ? Math.max(0, from)
        : getNextListIndex(event.key, from, total, Math.floor(viewport.height / rowHeight));
    if (target === undefined || total === 0 || event.altKey) return;
    event.preventDefault();
    setPendingIndex(target);
  };

  return (
    <div
      ref={scroller}
      class={`example-list ${props.class ?? ""}`}
      style={{ maxHeight: maxRows && formatPixels(maxRows * rowHeight) }}
      role="listbox"
      aria-label={label}
      aria-activedescendant={rows.indexes.includes(selected) ? id : undefined}
      tabIndex={0}
      hidden={total === 0}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ height: formatPixels(rows.length) }}>
        {rows.indexes.map((index) => {
          const item = page.items[index - page.start];
          return (
            item && (
              // biome-ignore lint/a11y/useKeyWithClickEvents: the list has the focus and handles the keys.
              <div
                key={index}
                id={index === selected ? id : undefined}
                role="option"
                aria-selected={index === selected}
                aria-posinset={index + 1}
                aria-setsize={total}
                style={{ top: formatPixels(rows.getPosition(index)), height: formatPixels(rowHeight) }}
                onClick={() => navigateView({ example: item.id })}
              >
                {children(item)}
              </div>
            )
          );
        })}
      </div>
    </div>
  );
}
