import { useLayoutEffect, useState } from "preact/hooks";
import type { CallInput, CallResponse } from "../../src/engine/protocol.ts";
import { type RequestState, useEngineCall } from "../engine-calls.tsx";
import { activeSearchTerm, focus, scope } from "../state.ts";
import type { Column } from "./options.ts";

/** Pages start at multiples of this, and extend one step beyond the rendered rows, so that scrolling rarely waits. */
const PAGE_STEP = 40;
/** The same, for their columns. */
const COLUMN_STEP = 6;

export type Page = CallResponse<"tablePage">;
type Sort = CallInput<"tablePage">["sort"];

/** The rows and the range of columns that are rendered. */
interface RenderedRange {
  firstRow: number;
  rowCount: number;
  columns: readonly Column[];
  visibleColumnRange: [first: number, end: number];
}

/** Changes when the table lists other examples, or lists them in another order. */
export function getListKey(sort: Sort): string {
  return JSON.stringify([focus.value, scope.value.filter, sort]);
}

function getPageRange({
  firstRow,
  rowCount,
  columns,
  visibleColumnRange,
}: RenderedRange): Pick<CallInput<"tablePage">, "start" | "count" | "columns"> {
  const step = Math.floor(firstRow / PAGE_STEP);
  const start = Math.max(0, step - 1) * PAGE_STEP;
  const [first, end] = visibleColumnRange.map((index) => COLUMN_STEP * Math.floor(index / COLUMN_STEP));
  const requestedColumns = columns.filter(
    (_, index) => index === 0 || (index >= first - COLUMN_STEP && index < end + 2 * COLUMN_STEP),
  );
  return { start, count: (step + 2) * PAGE_STEP + rowCount - start, columns: requestedColumns.map(({ key }) => key) };
}

/** Requests one page at a time. Otherwise, dragging the scroll bar would cancel the request in every frame. */
export function usePage(sort: Sort, rendered: RenderedRange, skip: boolean): RequestState<Page> {
  const listKey = getListKey(sort);
  const targetRange = getPageRange(rendered);
  const [requested, setRequested] = useState<{ listKey: string; range: typeof targetRange }>();
  const range = requested?.listKey === listKey ? requested.range : getPageRange({ ...rendered, firstRow: 0 });
  const response = useEngineCall(
    "tablePage",
    { focus: focus.value, sort, excerptTerm: activeSearchTerm.value, ...range },
    { skip },
  );
  const isSettled = response.currentValue !== undefined || response.diagnostic !== undefined;
  useLayoutEffect(() => {
    if (isSettled && JSON.stringify(targetRange) !== JSON.stringify(range))
      setRequested({ listKey, range: targetRange });
  });
  useLayoutEffect(() => setRequested(undefined), [listKey]);
  return response;
}
