import type { Rows } from "../collections/rows.ts";

/** Above this many possible keys, a map takes less memory than an array. */
const MAX_DENSE_KEYS = 1 << 23;

/** A code for each example, from 0 to `count` − 1. */
export interface Coding {
  codeByRow: ArrayLike<number>;
  count: number;
}

/** Groups of examples that have equal codes, each with its size and its first row. */
export interface JointPartition {
  sizes: Uint32Array;
  firstRows: Rows;
}

/** Partitions `rows` by their codes in all `codings`. All negative codes count as one extra code. */
export function computeJointPartition(codings: readonly Coding[], rows: Rows): JointPartition {
  const cellByIndex = new Int32Array(rows.length);
  let count = Math.min(1, rows.length);
  for (const coding of codings) count = refinePartition(cellByIndex, count, coding, rows);

  const sizes = new Uint32Array(count);
  const firstRows = new Uint32Array(count);
  for (let index = rows.length - 1; index >= 0; index--) {
    sizes[cellByIndex[index]]++;
    firstRows[cellByIndex[index]] = rows[index];
  }
  return { sizes, firstRows };
}

/** Splits the cells by one more coding, in place, and returns the new cell count. */
function refinePartition(cellByIndex: Int32Array, cellCount: number, { codeByRow, count }: Coding, rows: Rows): number {
  const stride = count + 1;
  const dense = cellCount * stride <= MAX_DENSE_KEYS ? new Int32Array(cellCount * stride).fill(-1) : undefined;
  const sparse = new Map<number, number>();
  let nextCell = 0;
  for (let index = 0; index < rows.length; index++) {
    const key = cellByIndex[index] * stride + Math.max(0, codeByRow[rows[index]] + 1);
    let cell = dense ? dense[key] : (sparse.get(key) ?? -1);
    if (cell < 0) {
      cell = nextCell++;
      if (dense) dense[key] = cell;
      else sparse.set(key, cell);
    }
    cellByIndex[index] = cell;
  }
  return nextCell;
}
