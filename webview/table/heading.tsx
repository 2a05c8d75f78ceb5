import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { Icon } from "../controls.tsx";
import { clampColumnWidth, type PositionedColumn } from "./geometry.ts";
import { type Column, cycleSort, getOpenDetail, getWidthOption, setColumnsHidden, showDetail } from "./options.ts";
import { getCellAttributes } from "./rows.tsx";

const RESIZE_STEP = 20;

/** Toggles the statistics of `column`, or sorts by it if it has none. */
function activateHeading(column: Column): void {
  const open = getOpenDetail();
  if (!column.hasStatistics) cycleSort(column);
  else showDetail(open.column === column.key && open.id === undefined ? undefined : { column: column.key });
}

/** Returns the action of a key on a focused heading. */
export function getHeadingAction(column: PositionedColumn, { key, shiftKey }: KeyboardEvent): (() => void) | undefined {
  const step = shiftKey && { ArrowLeft: -RESIZE_STEP, ArrowRight: RESIZE_STEP }[key];
  if (step) return () => getWidthOption(column)[1](clampColumnWidth(column.width + step));
  return {
    Enter: () => activateHeading(column),
    " ": () => cycleSort(column),
    Delete: () => setColumnsHidden([column], true),
  }[key];
}

interface Props {
  column: PositionedColumn;
  order?: "ascending" | "descending";
  activeId?: string;
  /** The width so far, while the edge is being dragged. */
  onDrag(width: number | undefined): void;
  onPointerDown(): void;
}

export function Heading({ column, order, activeId, onDrag, onPointerDown }: Props): JSX.Element {
  const { name, role, hasStatistics, isSortable } = column;
  const resizeState = useRef<{ origin: number; width?: number }>(undefined);
  const [, setWidth] = getWidthOption(column);
  const detailName = role === "model" ? "its metrics" : "its histogram";
  return (
    <div
      role="columnheader"
      aria-label={name}
      aria-sort={order}
      {...getCellAttributes(column, activeId)}
      onPointerDown={onPointerDown}
    >
      <button
        type="button"
        tabIndex={-1}
        class={`clipped ${hasStatistics ? "link" : ""}`}
        title={hasStatistics ? `${name}: show ${detailName} (Enter)` : name}
        onClick={() => activateHeading(column)}
      >
        {name}
      </button>
      {isSortable && (
        <button
          type="button"
          tabIndex={-1}
          class="table-sort"
          aria-label={`Sort by ${name}`}
          title={role === "model" ? "Sort, worst first (Space)" : "Sort (Space)"}
          onClick={() => cycleSort(column)}
        >
          <Icon name={order ? (order === "ascending" ? "arrow-up" : "arrow-down") : "unfold"} />
        </button>
      )}
      <span
        class="table-grip"
        aria-hidden="true"
        title="Resize (Shift+← and Shift+→)"
        onPointerDown={({ currentTarget, pointerId, clientX }) => {
          currentTarget.setPointerCapture(pointerId);
          resizeState.current = { origin: clientX - column.width };
        }}
        onPointerMove={({ clientX }) => {
          if (!resizeState.current) return;
          resizeState.current.width = clampColumnWidth(clientX - resizeState.current.origin);
          onDrag(resizeState.current.width);
        }}
        onLostPointerCapture={() => {
          if (resizeState.current?.width) setWidth(resizeState.current.width);
          resizeState.current = undefined;
          onDrag(undefined);
        }}
        onDblClick={() => setWidth(0)}
      />
    </div>
  );
}
