import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import { parseDecimal } from "../values/numbers.ts";

/** How many characters a double holds. */
const KEY_LENGTH = 3;
/** Fewer rows than this are sorted sooner by comparing their texts. */
const MIN_RADIX_SORT_ROWS = 2000;
const MAX_DEPTH = 60;

/** Numbers first, by size, and then text. */
export function sortRowsByText(texts: readonly string[]): Rows {
  const keys = new Float64Array(texts.length);
  for (let row = 0; row < texts.length; row++) keys[row] = parseDecimal(texts[row]) ?? Infinity;
  const order = createRowRange(texts.length);

  /** Sorts by `keys`, and then each run of ties by its next few characters. */
  function refine(rows: Rows, depth: number): void {
    rows.set(sortRows(rows, keys));
    for (let start = 0, end = 1; start < rows.length; start = end++) {
      while (end < rows.length && keys[rows[end]] === keys[rows[start]]) end++;
      if (end - start > 1) sortTies(rows.subarray(start, end), depth);
    }
  }

  function sortTies(rows: Rows, depth: number): void {
    if (rows.length < MIN_RADIX_SORT_ROWS || depth >= MAX_DEPTH) {
      rows.sort((first, second) => (texts[first] < texts[second] ? -1 : Number(texts[first] !== texts[second])));
    } else if (rows.some((row) => texts[row].length > depth)) {
      for (const row of rows) keys[row] = computeSortKey(texts[row], depth);
      refine(rows, depth + KEY_LENGTH);
    }
  }

  refine(order, 0);
  return order;
}

function computeSortKey(text: string, start: number): number {
  let key = 0;
  for (let offset = start; offset < start + KEY_LENGTH; offset++)
    key = key * 2 ** 17 + (offset < text.length ? text.charCodeAt(offset) + 1 : 0);
  return key;
}
