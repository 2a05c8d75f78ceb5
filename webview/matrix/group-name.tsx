import type { JSX } from "preact";
import { formatPixels } from "../viewport.ts";
import type { MatrixHeading } from "./model.ts";

const CHARACTER_WIDTH = 5.6;

interface Props {
  rows: readonly MatrixHeading[];
  row: number;
  rowHeight: number;
  /** The first and last visible rows. */
  visibleRange: [number, number];
}

/** A vertical label beside a group's visible rows. It is a child of the last one, which is painted above the others. */
export function GroupName({ rows, row, rowHeight, visibleRange: [first, last] }: Props): JSX.Element | null {
  const { group } = rows[row];
  if (!group || row < first || row > last || (row < last && rows[row + 1]?.group === group)) return null;
  const start = rows.findIndex((other) => other.group === group);
  const height = rowHeight * (row + 1 - Math.max(first, start));
  return (
    <span class="matrix-group" style={{ height: formatPixels(height) }}>
      {height < CHARACTER_WIDTH * group.length ? group[0].toUpperCase() : group}
    </span>
  );
}
