import { formatCount } from "../../src/core/text/format.ts";

export type Normalization = "counts" | "rows" | "columns";

export interface MatrixHeading {
  name: string;
  query?: string;
  /** Groups of rows are separated by a border, and labelled with this name. */
  group?: string;
}

export interface MatrixCell {
  row: number;
  column: number;
  /** Negative only in a matrix of differences. */
  count: number;
}

/** A column of statistics beside the rows. */
export interface StatisticColumn {
  title: string;
  /** The title in full. */
  name: string;
  formatCell(row: number): string;
  getQuery?(row: number): string;
  /** Draws a bar behind the value, from 0 to 1. */
  getBarFraction?(row: number): number;
}

export interface MatrixProps {
  /** The grid's accessible name. */
  name: string;
  axes: { rows: string; columns: string };
  rows: readonly MatrixHeading[];
  columns: readonly MatrixHeading[];
  /** The non-empty cells. Pass the same array between renders unless its contents change. */
  cells: readonly MatrixCell[];
  /** The number of trailing columns that stay visible, beside the statistics, while the others scroll. */
  pinned?: number;
  normalization?: Normalization;
  /** Truncates vertical column names further, to leave more height for the rows. */
  isCompact?: boolean;
  /** The counts are differences, and are shown with their sign. */
  isSigned?: boolean;
  statistics?: readonly StatisticColumn[];
  /** Right and wrong cells have separate colour scales, so that the diagonal does not dominate the errors. */
  isRight(row: number, column: number, count: number): boolean;
  getQuery(row: number, column: number): string;
  /** A cell's accessible name. */
  describeCell(row: number, column: number, count: number): string;
  getChange?(row: number, column: number): number;
  /** The name of a column to highlight, and to scroll into view with the row of the same name. */
  marked?: string;
}

/** About as many as are distinguishable. With more, a change in one count would repaint every cell. */
const SHADE_COUNT = 32;
/** With more columns than this, counts have no thousands separator. */
const MAX_COLUMNS_WITH_SEPARATOR = 10;

export interface ShadedCell {
  count: number;
  text: string;
  /** From 0 to 1. */
  heat: number;
}

/** Returns the cells by `row * columns.length + column`, each with its text and its colour intensity. */
export function shadeCells({
  rows,
  columns,
  cells,
  normalization = "counts",
  pinned = 0,
  isSigned,
  isRight,
}: MatrixProps): Map<number, ShadedCell> {
  const totals = { rows: new Float64Array(rows.length), columns: new Float64Array(columns.length) };
  for (const { row, column, count } of cells) {
    totals.rows[row] += count;
    totals.columns[column] += count;
  }
  const getMagnitude = ({ row, column, count }: MatrixCell): number =>
    normalization === "counts"
      ? Math.abs(count)
      : count / totals[normalization][normalization === "rows" ? row : column];
  const getScaleIndex = ({ row, column, count }: MatrixCell): number =>
    isSigned ? 0 : Number(isRight(row, column, count)) + (column < columns.length - pinned ? 0 : 2);
  const maxByScale = [0, 0, 0, 0];
  for (const cell of cells)
    maxByScale[getScaleIndex(cell)] = Math.max(maxByScale[getScaleIndex(cell)], getMagnitude(cell));
  // The pinned columns' scale has at least the others' maximum. Their large counts do not affect the others' scale.
  for (const scale of [0, 1]) maxByScale[scale + 2] = Math.max(maxByScale[scale], maxByScale[scale + 2]);

  return new Map(
    cells.map((cell) => {
      const magnitude = getMagnitude(cell);
      const sign = isSigned ? (cell.count > 0 ? "+" : "−") : "";
      const text =
        normalization === "counts"
          ? sign + formatShortCount(magnitude, columns.length <= MAX_COLUMNS_WITH_SEPARATOR)
          : formatShortPercent(magnitude);
      const heat = Math.round(SHADE_COUNT * (magnitude / maxByScale[getScaleIndex(cell)]) ** 0.6) / SHADE_COUNT;
      return [cell.row * columns.length + cell.column, { count: cell.count, text, heat }];
    }),
  );
}

function formatShortCount(count: number, hasSeparator: boolean): string {
  if (count < 10_000) return hasSeparator ? formatCount(count) : String(count);
  return count < 999_500 ? `${Math.round(count / 1000)}k` : `${(count / 1e6).toFixed(1)}M`;
}

/** Only exactly 1 gives "100", and the result is never "0". */
function formatShortPercent(fraction: number): string {
  const percent = Math.round(100 * fraction);
  if (percent === 100 && fraction < 1) return ">99";
  return percent === 0 ? "<1" : String(percent);
}
