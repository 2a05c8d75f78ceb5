import type { HTMLAttributes, JSX } from "preact";
import { useId, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { focusMainList } from "../examples/list-focus.ts";
import { canListExamples } from "../links.tsx";
import { focus, listExamples } from "../state.ts";
import { computeVirtualWindow, formatPixels, useViewport } from "../viewport.ts";
import { useGeometry } from "./geometry.ts";
import { GroupName } from "./group-name.tsx";
import { LabelName, useFittedNames } from "./label-name.tsx";
import { getNextMatrixPosition, type Position } from "./navigation.ts";
import "./matrix.css";
import { type MatrixHeading, type MatrixProps, shadeCells } from "./model.ts";

/** With more columns than this, empty cells are not rendered: there may be a million of them. */
const MAX_COLUMNS_WITH_EMPTY_CELLS = 40;

function findHeadingIndex(headings: readonly MatrixHeading[], headingName: string | undefined): number {
  return headings.findIndex(({ name }) => name === headingName);
}

/** A virtualized ARIA grid of counts. Every cell and heading lists its examples. */
export function Matrix(props: MatrixProps): JSX.Element {
  const { name, axes, rows, columns, pinned = 0, getQuery } = props;
  const id = useId();
  const scroller = useRef<HTMLDivElement>(null);
  const viewport = useViewport(scroller);
  const cells = useMemo(() => shadeCells(props), [props.cells, props.normalization]);
  const geometry = useGeometry(props, cells, viewport.width);
  const { cellWidth, pinnedWidth, cellHeight, headingWidth, headingHeight, statisticWidths, statisticsWidth } =
    geometry;
  const statistics = props.statistics?.slice(0, statisticWidths.length) ?? [];
  // Columns scroll in whole steps, so that none is partly hidden.
  const left = Math.round(viewport.left / cellWidth) * cellWidth;
  const rowNames = useFittedNames(viewport.width > 0 ? rows : [], geometry.maxNameLength.row);
  const columnNames = useFittedNames(viewport.width > 0 ? columns : [], geometry.maxNameLength.column);
  const rowWindow = computeVirtualWindow(rows.length, cellHeight, viewport.top, viewport.height - headingHeight);
  const scrollingCount = columns.length - pinned;
  const visibleWidth = viewport.width - headingWidth - statisticsWidth;
  const columnWindow = computeVirtualWindow(scrollingCount, cellWidth, left, visibleWidth, 2);
  const [firstVisible, visibleCount] = [left / cellWidth, Math.floor(visibleWidth / cellWidth)];
  const pinnedColumns = Array.from({ length: pinned }, (_, index) => scrollingCount + index);
  const getColumnLeft = (column: number): string =>
    formatPixels(
      column < scrollingCount
        ? headingWidth + columnWindow.getPosition(column) - left
        : (column - scrollingCount) * pinnedWidth,
    );
  const getRowAtOffset = (offset: number): number => Math.round((viewport.top + offset) / cellHeight);
  const visibleRange: [number, number] = [getRowAtOffset(0), getRowAtOffset(viewport.height - headingHeight) - 1];

  const [cursor, setCursor] = useState<Position>({ row: 0, column: 0 });
  const columnCount = columns.length + statistics.length;
  const active = { row: Math.min(cursor.row, rows.length - 1), column: Math.min(cursor.column, columnCount - 1) };
  const moveTo = ({ row, column }: Position): void => {
    setCursor({ row, column });
    scroller.current?.scrollTo({
      top: row < 0 ? undefined : rowWindow.getScrollOffset(row),
      left: column < 0 || column >= scrollingCount ? undefined : columnWindow.getScrollOffset(column),
    });
  };
  /** Centres `row` and `column` in the viewport, unless they are already visible. */
  const revealPosition = ({ row, column }: Position): void => {
    const getCentredScroll = (index: number, size: number, scroll: number, length: number): number =>
      index < 0 || (index * size >= scroll && (index + 1) * size <= scroll + length)
        ? scroll
        : size * Math.ceil(index - length / size / 2);
    setCursor({ row, column });
    scroller.current?.scrollTo({
      top: getCentredScroll(row, cellHeight, viewport.top, viewport.height - headingHeight),
      left: getCentredScroll(column < scrollingCount ? column : -1, cellWidth, left, visibleWidth),
    });
  };
  const getPositionQuery = ({ row, column }: Position): string | undefined => {
    if (row < 0) return columns[column]?.query;
    if (column < 0) return rows[row].query;
    const statistic = statistics[column - columns.length];
    if (statistic) return statistic.formatCell(row) ? statistic.getQuery?.(row) : undefined;
    return getQuery(row, column);
  };
  const activatePosition = (position: Position): void => {
    const query = getPositionQuery(position);
    // In a large matrix, a heading's non-empty cells are mostly near the diagonal, which may be outside the viewport.
    if (position.row >= 0 && position.column < 0)
      revealPosition({ ...position, column: findHeadingIndex(columns, rows[position.row].name) });
    if (position.row < 0 && columns[position.column])
      revealPosition({ ...position, row: findHeadingIndex(rows, columns[position.column].name) });
    setCursor(position);
    if (query !== undefined && canListExamples(query)) listExamples(query);
  };

  // A link elsewhere, or Back, may select a cell outside the viewport.
  const focusedQuery = focus.value;
  useLayoutEffect(() => {
    if (focusedQuery === undefined || viewport.width === 0 || getPositionQuery(active) === focusedQuery) return;
    const cell = props.cells.find(({ row, column }) => getQuery(row, column) === focusedQuery);
    if (cell) revealPosition(cell);
  }, [focusedQuery, viewport.width > 0]);

  const markedColumn = findHeadingIndex(columns, props.marked);
  useLayoutEffect(() => {
    const row = findHeadingIndex(rows, props.marked);
    if (row >= 0 || markedColumn >= 0) revealPosition({ row, column: markedColumn });
  }, [props.marked]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.altKey) return;
    const target = getNextMatrixPosition(event, active, rows.length, columnCount);
    if (event.key === "Enter" && focusedQuery !== undefined && getPositionQuery(active) === focusedQuery)
      focusMainList();
    else if (event.key === "Enter" || event.key === " ") activatePosition(active);
    else if (target) moveTo(target);
    else return;
    event.preventDefault();
  };

  const getAttributes = (position: Position, className: string): HTMLAttributes<HTMLDivElement> => {
    const isActive = position.row === active.row && position.column === active.column;
    return {
      id: isActive ? id : undefined,
      class: isActive ? `${className} active` : className,
      "aria-colindex": position.column + 2,
      // A statistic cell lists the same examples as a heading does.
      "aria-selected":
        focusedQuery !== undefined && position.column < columns.length && getPositionQuery(position) === focusedQuery,
      onClick: () => activatePosition(position),
    };
  };
  const getRowTitle = (row: number): string => [rows[row].name, rows[row].group].filter(Boolean).join(", ");
  const renderHeading = (column: number): JSX.Element => (
    <div
      key={column}
      role="columnheader"
      aria-label={columns[column].name}
      title={columns[column].name}
      {...getAttributes({ row: -1, column }, column === markedColumn ? "matrix-column marked" : "matrix-column")}
      style={{ left: getColumnLeft(column) }}
    >
      <LabelName name={(column < scrollingCount && columnNames[column]) || columns[column].name} />
    </div>
  );
  const renderCell = (row: number, column: number): JSX.Element | undefined => {
    const cell = cells.get(row * columns.length + column);
    const count = cell?.count ?? 0;
    const change = props.getChange?.(row, column) ?? 0;
    const isActive = row === active.row && column === active.column;
    if (!cell && !change && !isActive && column < scrollingCount && columns.length > MAX_COLUMNS_WITH_EMPTY_CELLS)
      return undefined;
    const description = props.describeCell(row, column, count);
    const changeText = `${change > 0 ? "+" : "−"}${Math.abs(change)}`;
    const className = `matrix-cell ${props.isRight(row, column, count) ? "right" : "wrong"}${cell ? "" : " empty"}`;
    return (
      <div
        key={column}
        role="gridcell"
        aria-label={change ? `${description} (${cell?.text ?? 0} ${changeText})` : description}
        title={change ? `${description} (${changeText})` : description}
        {...getAttributes({ row, column }, className)}
        style={{ left: getColumnLeft(column), "--heat": cell?.heat ?? 0 }}
      >
        {cell?.text}
        {change !== 0 && <small> {changeText}</small>}
      </div>
    );
  };

  const fullWidth = headingWidth + columnWindow.length + statisticsWidth;
  const classes = [
    "matrix",
    rows[0]?.group && "grouped",
    left > 0 && "more-left",
    left + visibleWidth < columnWindow.length - 1 && "more-right",
  ];
  const sizes = {
    "--cell-width": formatPixels(cellWidth),
    "--pinned-width": formatPixels(pinnedWidth),
    "--cell-height": formatPixels(cellHeight),
    "--heading-width": formatPixels(headingWidth),
    "--heading-height": formatPixels(headingHeight),
    "--figures-width": formatPixels(statisticsWidth),
    "--visible-width": formatPixels(Math.min(fullWidth, viewport.width)),
  };
  return (
    <div
      ref={scroller}
      class={classes.filter(Boolean).join(" ")}
      role="grid"
      aria-label={name}
      aria-rowcount={rows.length + 1}
      aria-colcount={columnCount + 1}
      aria-activedescendant={id}
      tabIndex={0}
      style={sizes}
      onKeyDown={onKeyDown}
    >
      <div role="none" style={{ width: formatPixels(fullWidth) }}>
        <div class={`matrix-head${geometry.hasVerticalHeadings ? " upright" : ""}`} role="row" aria-rowindex={1}>
          <div role="columnheader" {...getAttributes({ row: -1, column: -1 }, "matrix-corner")}>
            {axes.rows} ↓
            <span>
              {axes.columns} →
              {visibleCount < scrollingCount &&
                visibleCount > 0 &&
                ` ${firstVisible + 1}–${firstVisible + visibleCount} of ${scrollingCount}`}
            </span>
          </div>
          {columnWindow.indexes.map(renderHeading)}
          <div class="matrix-figures" role="none">
            {pinnedColumns.map(renderHeading)}
            {statistics.map(({ title, name: fullName }, index) => (
              <div
                key={title}
                role="columnheader"
                {...getAttributes({ row: -1, column: columns.length + index }, "matrix-figure")}
                aria-label={fullName}
                title={fullName}
                style={{ width: formatPixels(statisticWidths[index]) }}
              >
                {title}
              </div>
            ))}
          </div>
        </div>
        <div
          class="matrix-body"
          role="rowgroup"
          style={{ height: formatPixels(rowWindow.length), backgroundPositionX: formatPixels(headingWidth - left) }}
        >
          {rowWindow.indexes.map((row) => (
            <div
              key={row}
              class={`matrix-row${row > 0 && rows[row].group !== rows[row - 1].group ? " ruled" : ""}`}
              role="row"
              aria-rowindex={row + 2}
              style={{ top: formatPixels(rowWindow.getPosition(row)) }}
            >
              <div
                role="rowheader"
                aria-label={getRowTitle(row)}
                title={getRowTitle(row)}
                {...getAttributes({ row, column: -1 }, "matrix-heading")}
              >
                <GroupName rows={rows} row={row} rowHeight={cellHeight} visibleRange={visibleRange} />
                <LabelName name={rowNames[row] ?? rows[row].name} />
              </div>
              {columnWindow.indexes.map((column) => renderCell(row, column))}
              <div class="matrix-figures" role="none">
                {pinnedColumns.map((column) => renderCell(row, column))}
                {statistics.map(({ title, formatCell, getBarFraction, getQuery: linked }, index) => (
                  <div
                    key={title}
                    role="gridcell"
                    {...getAttributes(
                      { row, column: columns.length + index },
                      linked ? "matrix-figure linked" : "matrix-figure",
                    )}
                    style={{ width: formatPixels(statisticWidths[index]), "--bar": getBarFraction?.(row) }}
                  >
                    {formatCell(row)}
                  </div>
                ))}
              </div>
            </div>
          ))}
        </div>
      </div>
    </div>
  );
}
