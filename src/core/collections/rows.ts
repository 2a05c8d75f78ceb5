/** Row numbers of examples, counted from 0. */
export type Rows = Uint32Array;

/** One byte per example: 1 where it is selected. */
export type Mask = Uint8Array;

export function createRowRange(count: number): Rows {
  const rows = new Uint32Array(count);
  for (let row = 0; row < count; row++) rows[row] = row;
  return rows;
}

export function convertRowsToMask(rows: ArrayLike<number>, count: number): Mask {
  const mask = new Uint8Array(count);
  for (let index = 0; index < rows.length; index++) mask[rows[index]] = 1;
  return mask;
}

export function maskToRows(mask: Mask): Rows {
  // Writing every row and advancing by the mask avoids a branch that cannot be predicted.
  const rows = new Uint32Array(mask.length + 1);
  let count = 0;
  for (let row = 0; row < mask.length; row++) {
    rows[count] = row;
    count += mask[row];
  }
  return rows.slice(0, count);
}

export function findRowsWithCode(codes: Int32Array, code: number): Rows {
  const rows = new Uint32Array(codes.length + 1);
  let count = 0;
  for (let row = 0; row < codes.length; row++) {
    const difference = codes[row] ^ code;
    rows[count] = row;
    // Only 0 and its negation both lack the sign bit.
    count += 1 + ((difference | (0 - difference)) >> 31);
  }
  return rows.subarray(0, count);
}

/** Returns the `rows` that `mask` selects, in the same order. */
export function filterRowsByMask(rows: Rows, mask: Mask): Rows {
  const selected = new Uint32Array(rows.length + 1);
  let count = 0;
  for (let index = 0; index < rows.length; index++) {
    selected[count] = rows[index];
    count += mask[rows[index]];
  }
  return selected.slice(0, count);
}

export function sumOverRows(counts: Uint32Array, rows: Rows): number {
  let total = 0;
  for (let index = 0; index < rows.length; index++) total += counts[rows[index]];
  return total;
}
