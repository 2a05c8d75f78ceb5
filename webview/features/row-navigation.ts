import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

interface RowNavigationProps {
  ref: RefObject<HTMLTableSectionElement | null>;
  onKeyDown(event: KeyboardEvent): void;
  onFocusIn(event: FocusEvent): void;
}

/** For a table body with many links: Tab visits only the active row's links, and Up and Down change the active row. */
export function useRowNavigation(): RowNavigationProps {
  const ref = useRef<HTMLTableSectionElement>(null);
  const activeRow = useRef<Element | null>(null);
  const setTabStops = (): void => {
    const row = activeRow.current?.isConnected ? activeRow.current : ref.current?.rows[0];
    for (const link of ref.current?.querySelectorAll("button") ?? []) link.tabIndex = row?.contains(link) ? 0 : -1;
  };
  useLayoutEffect(setTabStops);

  return {
    ref,
    onFocusIn({ target }) {
      activeRow.current = (target as Element).closest("tr");
      setTabStops();
    },
    onKeyDown(event) {
      const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      const cell = (event.target as Element).closest<HTMLTableCellElement>("th, td");
      if (!step || !cell) return;
      event.preventDefault();
      // The rows of a nested table are visited too, but not the row that contains it.
      const rows = [...(ref.current?.querySelectorAll<HTMLTableRowElement>("tr:has(button):not(:has(tr))") ?? [])];
      const row: HTMLTableRowElement | undefined = rows[rows.indexOf(cell.parentElement as HTMLTableRowElement) + step];
      const position = [...cell.querySelectorAll("button")].indexOf(event.target as HTMLButtonElement);
      // A count of 0 is not a link.
      (row?.cells[cell.cellIndex]?.querySelectorAll("button")[position] ?? row?.querySelector("button"))?.focus();
    },
  };
}
