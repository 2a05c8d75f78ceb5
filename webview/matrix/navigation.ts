import { getNextListIndex } from "../viewport.ts";

const PAGE_ROWS = 10;

/** Row −1 is the column headings, and column −1 the row headings. The statistic columns follow the cells. */
export interface Position {
  row: number;
  column: number;
}

const listKeyByHorizontalKey: Partial<Record<string, string>> = {
  ArrowLeft: "ArrowUp",
  ArrowRight: "ArrowDown",
  Home: "Home",
  End: "End",
};

/** Returns the position that a navigation key moves to, or undefined for other keys. Ctrl+Home and Ctrl+End go to a corner. */
export function getNextMatrixPosition(
  { key, ctrlKey }: KeyboardEvent,
  from: Position,
  rowCount: number,
  columnCount: number,
): Position | undefined {
  const getNextIndex = (pressed: string, index: number, count: number): number | undefined => {
    const next = getNextListIndex(pressed, index + 1, count + 1, PAGE_ROWS);
    return next === undefined ? undefined : next - 1;
  };
  const horizontalKey = listKeyByHorizontalKey[key];
  const column = horizontalKey === undefined ? undefined : getNextIndex(horizontalKey, from.column, columnCount);
  const row = horizontalKey && !ctrlKey ? undefined : getNextIndex(key, from.row, rowCount);
  return row === undefined && column === undefined
    ? undefined
    : { row: row ?? from.row, column: column ?? from.column };
}
