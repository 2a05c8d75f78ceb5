import type { JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { ErrorNotice } from "../engine-calls.tsx";
import { leaveListOnEscape, MAIN_LIST_CLASS } from "../examples/list-focus.ts";
import { activeSearchTerm, navigateView, summary, updateView, view } from "../state.ts";
import { computeVirtualWindow, formatPixels, getNextListIndex, useViewport } from "../viewport.ts";
import { getVisibleColumnRange, layOutColumns, ROW_HEIGHT } from "./geometry.ts";
import { getHeadingAction, Heading } from "./heading.tsx";
import { type Column, getOpenDetail, getTableSort, getWidthOption, showDetail } from "./options.ts";
import { getListKey, usePage } from "./paging.ts";
import { Row, renderCellsWithSpacer } from "./rows.tsx";

/** Rows are positioned relative to a nearby anchor. With scaled scroll offsets only the anchor moves, so no row is repainted. */
const ANCHOR_STEP = 1000;
const OVERSCAN_ROWS = 4;

/** Row −1 is the heading row. */
interface Cursor {
  row: number;
  column: number;
  /** The action once the row has loaded: open its cell, or only update the panes that are already open. */
  intent?: "open" | "follow";
}

/** A virtualized ARIA grid, which requests and renders only the visible rows and columns. */
export function Grid({ columns, onTotal }: { columns: readonly Column[]; onTotal(total?: number): void }): JSX.Element {
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller);
  const [dragged, setDragged] = useState<{ key: string; width?: number }>();
  const widths = columns.map((column) => (dragged?.key === column.key && dragged.width) || getWidthOption(column)[0]);
  const positioned = useMemo(
    () => layOutColumns(columns, widths, viewport.width),
    [columns, `${widths}`, viewport.width],
  );
  const [first, end] = getVisibleColumnRange(positioned, viewport.left, viewport.width);
  const renderedColumns = useMemo(() => [positioned[0], ...positioned.slice(first, end)], [positioned, first, end]);

  const total = useRef(0);
  const visibleHeight = viewport.height - ROW_HEIGHT;
  const firstRow =
    computeVirtualWindow(total.current, ROW_HEIGHT, viewport.top, visibleHeight, OVERSCAN_ROWS).indexes[0] ?? 0;
  const rowCount = Math.ceil(visibleHeight / ROW_HEIGHT) + 2 * OVERSCAN_ROWS;
  const sort = getTableSort(columns);
  const response = usePage(
    sort,
    { firstRow, rowCount, columns, visibleColumnRange: [first, end] },
    viewport.width === 0,
  );
  const page = response.value;
  total.current = page?.total ?? 0;
  const rows = computeVirtualWindow(total.current, ROW_HEIGHT, viewport.top, visibleHeight, OVERSCAN_ROWS);
  const anchor = firstRow - (firstRow % ANCHOR_STEP);
  useLayoutEffect(() => onTotal(page?.total), [page?.total]);

  const [cursor, setCursor] = useState<Cursor>({ row: 0, column: 0 });
  const active = {
    row: Math.min(cursor.row, total.current - 1),
    column: Math.min(cursor.column, positioned.length - 1),
  };
  useLayoutEffect(() => {
    scroller.current?.scrollTo({ top: 0 });
    setCursor(({ row, column }) => ({ row: Math.min(row, 0), column }));
  }, [getListKey(sort)]);

  const getExampleId = (row: number): string | undefined => page?.ids[row - page.start];
  useLayoutEffect(() => {
    const example = getExampleId(active.row);
    if (!cursor.intent || example === undefined) return;
    setCursor(active);
    (cursor.intent === "open" ? openCell : followCursor)(example, positioned[active.column]);
  }, [cursor, page]);

  const moveTo = (row: number, column: number): void => {
    const { left, width } = positioned[column];
    setCursor({ row, column, intent: row < 0 ? undefined : "follow" });
    scroller.current?.scrollTo({
      top: row < 0 ? undefined : rows.getScrollOffset(row),
      left: Math.min(left - positioned[0].width, Math.max(viewport.left, left + width - viewport.width)),
    });
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey) return;
    leaveListOnEscape(event);
    const isOpening = event.key === "Enter" || event.key === " ";
    const action =
      active.row < 0
        ? getHeadingAction(positioned[active.column], event)
        : isOpening && (() => setCursor({ ...active, intent: "open" }));
    const columnStep = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const row = getNextListIndex(event.key, active.row, total.current, Math.floor(visibleHeight / ROW_HEIGHT));
    if (action) action();
    else if (columnStep) moveTo(active.row, Math.max(0, Math.min(positioned.length - 1, active.column + columnStep)));
    else if (event.key === "ArrowUp" && active.row <= 0) moveTo(-1, active.column);
    else if (row !== undefined) moveTo(row, active.column);
    else return;
    event.preventDefault();
  };

  const selected = [view.value.example, getOpenDetail().id].filter((exampleId) => exampleId !== undefined);
  const isActiveRendered =
    (active.row < 0 || rows.indexes.includes(active.row)) && renderedColumns.includes(positioned[active.column]);
  const { left, width } = positioned[positioned.length - 1];
  const sizes = {
    "--row-height": formatPixels(ROW_HEIGHT),
    "--row-width": formatPixels(left + width),
  };
  return (
    <div class="table-frame">
      <div
        ref={scroller}
        class={`table-grid ${MAIN_LIST_CLASS} ${viewport.left > 0 ? "shifted" : ""}`}
        role="grid"
        aria-label="Examples"
        aria-rowcount={total.current + 1}
        aria-colcount={positioned.length}
        aria-activedescendant={isActiveRendered ? id : undefined}
        tabIndex={0}
        style={sizes}
        onKeyDown={onKeyDown}
      >
        <div role="row" class="table-row table-headings" aria-rowindex={1}>
          {renderCellsWithSpacer(renderedColumns, (column) => (
            <Heading
              key={column.key}
              column={column}
              order={sort?.column === column.key ? (sort.descending ? "descending" : "ascending") : undefined}
              activeId={active.row < 0 && active.column === column.index ? id : undefined}
              onDrag={(draggedWidth) => setDragged({ key: column.key, width: draggedWidth })}
              onPointerDown={() => setCursor({ row: -1, column: column.index })}
            />
          ))}
        </div>
        <div role="rowgroup" class="table-body" style={{ height: formatPixels(rows.length) }}>
          <div
            role="none"
            class="table-rows"
            style={{ transform: `translateY(${formatPixels(Math.round(rows.getPosition(anchor)))})` }}
          >
            {rows.indexes.map((index) => (
              <Row
                key={index}
                index={index}
                top={(index - anchor) * ROW_HEIGHT}
                page={page}
                columns={renderedColumns}
                isSelected={selected.some((exampleId) => exampleId === getExampleId(index))}
                active={index === active.row ? { column: active.column, id } : undefined}
                searchTerm={activeSearchTerm.value}
                onOpen={(row, column) => setCursor({ row, column, intent: "open" })}
              />
            ))}
          </div>
        </div>
      </div>
      {response.diagnostic && <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} />}
      {page?.total === 0 && <p class="notice">No {summary.value.nouns.example} matches.</p>}
    </div>
  );
}

/** Metadata opens below the table, where a tree fits. Any other cell opens its example. */
function openCell(id: string, { role, key }: Column): void {
  if (role === "metadata") showDetail({ column: key, id });
  else navigateView({ example: id });
  followCursor(id, { role, key });
}

function followCursor(id: string, { role, key }: Pick<Column, "role" | "key">): void {
  const detail = getOpenDetail();
  if (view.value.example !== undefined) updateView({ example: id });
  if (detail.id !== undefined) showDetail({ column: role === "metadata" ? key : detail.column, id }, true);
}
