import { useMemo } from "preact/hooks";
import { isNarrow } from "../shell/width.ts";
import type { MatrixProps, ShadedCell } from "./model.ts";

/** An upper estimate for the 12-pixel text, which avoids measuring a thousand labels. */
const CHARACTER_WIDTH = 7.2;
/** The extra width of a short uppercase name. */
const UPPERCASE_PADDING = 10;
const NAME_WIDTH = { min: 84, scrolling: 170, max: 280 };
const NAME_HEIGHT = { low: 72, narrow: 120, wide: 140 };
const WIDE_COLUMN_WIDTH = 100;
/** The same as `CHARACTER_WIDTH`, for the 9-pixel change below a count. */
const SMALL_CHARACTER_WIDTH = 5.8;
/** In a larger matrix, only the changes of non-empty cells are measured. */
const MAX_MEASURED_CELLS = 10_000;
/** Statistic columns are omitted, from the last, until this many columns of counts fit. */
const VISIBLE_COLUMNS = { preferred: 8, min: 2 };
/** This many statistic columns (precision, recall and F1) are omitted only to reach `VISIBLE_COLUMNS.min`. */
const MAIN_FIGURE_COUNT = 3;

export interface Geometry {
  cellWidth: number;
  pinnedWidth: number;
  cellHeight: number;
  /** Of the row headings, with the groups' names. */
  headingWidth: number;
  /** Of the column headings, with the axis's name. */
  headingHeight: number;
  /** Column headings that do not fit their cells are rotated. */
  hasVerticalHeadings: boolean;
  /** Of the displayed statistic columns, which may be fewer than all. */
  statisticWidths: number[];
  /** With the pinned columns. */
  statisticsWidth: number;
  /** In pixels, for a row's name and for a scrolling column's. */
  maxNameLength: { row: number; column: number };
}

const clamp = (value: number, min: number, max: number): number => Math.floor(Math.max(min, Math.min(max, value)));
const estimateMaxWidth = (texts: Iterable<string>): number => {
  let length = 0;
  for (const text of texts) length = Math.max(length, text.length);
  return length * CHARACTER_WIDTH;
};

/** Estimates the width of a confusion matrix of `labels`, with its statistics and the page's margins. */
export function estimateMatrixWidth(labels: readonly string[]): number {
  const [cell, statistics] = [4 * CHARACTER_WIDTH, 200];
  return Math.min(estimateMaxWidth(labels), NAME_WIDTH.scrolling) + labels.length * cell + statistics;
}

/** The widest text in a cell, in a pinned cell, and in each statistic column. */
interface TextWidths {
  cell: number;
  pinned: number;
  statistics: number[];
}

/** While a matrix keeps its shape its columns never narrow, so that they do not shift as the counts change. */
export function useGeometry(props: MatrixProps, cells: Map<number, ShadedCell>, width: number): Geometry {
  const { rows, columns, statistics = [], pinned = 0, normalization, getChange } = props;
  const widest = useMemo(
    (): TextWidths => ({ cell: 0, pinned: 0, statistics: [] }),
    [rows.length, columns.length, statistics.length, normalization],
  );
  return useMemo(() => {
    const cellCount = rows.length * columns.length;
    for (const key of getChange && cellCount <= MAX_MEASURED_CELLS ? Array(cellCount).keys() : cells.keys()) {
      const column = key % columns.length;
      const kind = column < columns.length - pinned ? "cell" : "pinned";
      const change = Math.abs(getChange?.(Math.floor(key / columns.length), column) ?? 0);
      const changeWidth = change === 0 ? 0 : `+${change}`.length * SMALL_CHARACTER_WIDTH;
      widest[kind] = Math.max(widest[kind], (cells.get(key)?.text.length ?? 0) * CHARACTER_WIDTH, changeWidth);
    }
    widest.statistics = statistics.map(({ title, formatCell }, index) =>
      Math.max(widest.statistics[index] ?? 0, estimateMaxWidth([title, ...rows.map((_, row) => formatCell(row))])),
    );
    return computeGeometry(props, widest, width);
  }, [cells, widest, width, isNarrow.value, props.isCompact, getChange]);
}

/**
 * Cells fill the available width, down to the minimum that their numbers need; beyond that the matrix scrolls. The
 * scrolling area is a whole number of columns wide, because a partly hidden 499 reads as 49.
 */
function computeGeometry(props: MatrixProps, widest: TextWidths, width: number): Geometry {
  const { rows, columns, statistics = [], pinned = 0, axes, isCompact } = props;
  const statisticWidths = statistics.map(({ getBarFraction }, index) =>
    clamp(widest.statistics[index] + 8, getBarFraction ? 80 : 36, 110),
  );
  const sideColumnsWidth = statisticWidths.reduce(
    (total, columnWidth) => total + columnWidth,
    statistics.length > 0 ? 4 : 0,
  );
  const minCellWidth = Math.ceil(Math.max(22, widest.cell + 7));
  const pinnedExtra = Math.max(0, Math.ceil(widest.pinned + 7) - minCellWidth);
  const flexibleWidth = width - sideColumnsWidth - pinned * pinnedExtra;

  const groupWidth = rows.some(({ group }) => group) ? 18 : 0;
  const nameWidth = estimateMaxWidth([`${axes.rows} ↓`, ...rows.map(({ name }) => name)]) + 14;
  const unusedWidth = flexibleWidth - groupWidth - columns.length * minCellWidth;
  // Names shrink slightly if all columns then fit, and get their full width if there is unused space.
  const maxNameWidth =
    unusedWidth < NAME_WIDTH.min
      ? Math.min(NAME_WIDTH.scrolling, width * 0.28)
      : Math.min(unusedWidth, NAME_WIDTH.max, width * 0.36);
  const headingWidth = groupWidth + clamp(nameWidth, 40, maxNameWidth);

  const names = columns.map(({ name }) => name);
  const scrollingCount = columns.length - pinned;
  const [columnNameWidth, pinnedNameWidth] = [
    estimateMaxWidth(names.slice(0, scrollingCount)) + 6,
    estimateMaxWidth(names.slice(scrollingCount)),
  ];
  const widthPerColumn =
    (width - sideColumnsWidth - headingWidth - pinned * pinnedNameWidth) / Math.max(1, scrollingCount);
  // A few wide columns keep horizontal headings, even if their names are truncated.
  const hasVerticalHeadings =
    widthPerColumn < WIDE_COLUMN_WIDTH && columnNameWidth > Math.max(widthPerColumn, minCellWidth);
  const maxCellWidth = Math.max(Math.min(columnNameWidth, NAME_WIDTH.scrolling), columns.length > 3 ? 64 : 96);
  const cellWidth = hasVerticalHeadings
    ? clamp((flexibleWidth - headingWidth) / columns.length, minCellWidth, 56)
    : clamp(widthPerColumn, minCellWidth, maxCellWidth);
  const pinnedWidth = Math.max(
    hasVerticalHeadings ? cellWidth : Math.floor(pinnedNameWidth),
    minCellWidth + pinnedExtra,
  );
  const statisticsWidth = sideColumnsWidth + pinned * pinnedWidth;
  const scrollWidth = width - headingWidth - statisticsWidth;
  const requiredColumns = statistics.length > MAIN_FIGURE_COUNT ? VISIBLE_COLUMNS.preferred : VISIBLE_COLUMNS.min;
  if (width > 0 && statistics.length > 0 && scrollWidth < Math.min(scrollingCount, requiredColumns) * cellWidth) {
    return computeGeometry({ ...props, statistics: statistics.slice(0, -1) }, widest, width);
  }
  const remainder = scrollWidth > 0 && scrollWidth < scrollingCount * cellWidth ? scrollWidth % cellWidth : 0;
  const maxNameHeight = NAME_HEIGHT[isCompact ? "low" : isNarrow.value ? "narrow" : "wide"];
  const nameHeight = hasVerticalHeadings
    ? clamp(Math.max(columnNameWidth, pinnedNameWidth) + UPPERCASE_PADDING, 24, maxNameHeight)
    : 22;
  return {
    cellWidth,
    pinnedWidth,
    cellHeight: clamp(Math.min(cellWidth, (isNarrow.value ? 160 : 300) / rows.length), 24, 56),
    headingWidth: headingWidth + remainder,
    headingHeight: 18 + nameHeight,
    hasVerticalHeadings,
    statisticWidths,
    statisticsWidth,
    maxNameLength: {
      row: headingWidth + remainder - groupWidth - 8,
      column: hasVerticalHeadings ? nameHeight - 3 : cellWidth,
    },
  };
}
