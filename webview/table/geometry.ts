import { findLowerBound } from "../../src/core/collections/sorting.ts";
import { computeSum } from "../../src/core/metrics/metric.ts";
import type { Column } from "./options.ts";

export const ROW_HEIGHT = 26;
const CHARACTER_WIDTH = 7;
const WIDTHS = { min: 48, max: 2000, maxInitial: 220, preview: 150, text: 240 };
/** The maximum fraction of the available width that a text column takes before unused width is distributed. */
const MAX_TEXT_FRACTION = 0.34;

export function clampColumnWidth(width: number): number {
  return Math.round(Math.max(WIDTHS.min, Math.min(WIDTHS.max, width)));
}

function computeNaturalWidth({ role, kind, name, length }: Column, availableWidth: number): number {
  const heading = CHARACTER_WIDTH * name.length + 48;
  // Digits and capitals, of which short values are made, are wider than most letters.
  const content = CHARACTER_WIDTH * length + 1.5 * Math.min(length, 10) + (role === "model" ? 40 : 26);
  if (role === "text")
    return Math.max(heading, Math.min(content, Math.max(WIDTHS.text, MAX_TEXT_FRACTION * availableWidth)));
  const maxWidth = kind === "tree" || kind === "features" ? WIDTHS.preview : WIDTHS.maxInitial;
  return Math.max(Math.min(heading, WIDTHS.maxInitial), Math.min(content, maxWidth));
}

export interface PositionedColumn extends Column {
  index: number;
  left: number;
  width: number;
}

/** Text columns with no entry in `userWidths` share the unused width. */
export function layOutColumns(
  columns: readonly Column[],
  userWidths: readonly number[],
  availableWidth: number,
): PositionedColumn[] {
  const widths = columns.map((column, index) =>
    clampColumnWidth(userWidths[index] || computeNaturalWidth(column, availableWidth)),
  );
  const growFactors = columns.map(({ role }, index) => Number(role === "text" && !userWidths[index]));
  const extra = Math.floor(Math.max(0, availableWidth - computeSum(widths)) / Math.max(1, computeSum(growFactors)));
  let right = 0;
  return columns.map((column, index) => {
    const positioned = { ...column, index, left: right, width: widths[index] + growFactors[index] * extra };
    right += positioned.width;
    return positioned;
  });
}

/** Returns the range of columns to render, besides the pinned first one. It changes one column at a time, which fits in a frame. */
export function getVisibleColumnRange(
  columns: readonly PositionedColumn[],
  left: number,
  width: number,
): [number, number] {
  const lefts = columns.map((column) => column.left);
  const first = Math.max(1, findLowerBound(lefts, left) - 1);
  return [first, findLowerBound(lefts, left + width) + 1];
}
