import { createRowRange, type Rows } from "./rows.ts";

const DIGIT_BITS = 11;
const DIGIT_MASK = (1 << DIGIT_BITS) - 1;

/** Stably sorts `rows` by `keys`, with NaN last. It is a radix sort, since a comparator is ten times slower. */
export function sortRows(rows: Rows, keys: Float64Array, descending = false): Rows {
  const [high, low] = encodeSortKeys(rows, keys, descending);
  let order = createRowRange(rows.length);
  let scratch: Rows = new Uint32Array(rows.length);
  for (const words of [low, high]) {
    for (let shift = 0; shift < 32; shift += DIGIT_BITS) {
      if (runCountingPass(order, scratch, words, shift)) [order, scratch] = [scratch, order];
    }
  }
  for (let index = 0; index < order.length; index++) order[index] = rows[order[index]];
  return order;
}

/** Encodes each key as two unsigned 32-bit words that sort in the same order as the keys. */
function encodeSortKeys(rows: Rows, keys: Float64Array, descending: boolean): [Uint32Array, Uint32Array] {
  const high = new Uint32Array(rows.length);
  const low = new Uint32Array(rows.length);
  const number = new Float64Array(1);
  const bits = new Int32Array(number.buffer);
  for (let index = 0; index < rows.length; index++) {
    const key = keys[rows[index]];
    // Adding 0 turns -0 into 0.
    number[0] = (descending ? -key : key) + 0;
    const sign = bits[1] >> 31;
    high[index] = Number.isNaN(key) ? -1 : bits[1] ^ (sign | 0x80000000);
    low[index] = Number.isNaN(key) ? -1 : bits[0] ^ sign;
  }
  return [high, low];
}

/** One counting pass. Returns false, having moved nothing, if every key has the same digit. */
function runCountingPass(from: Uint32Array, to: Uint32Array, words: Uint32Array, shift: number): boolean {
  const starts = new Uint32Array(DIGIT_MASK + 2);
  for (let index = 0; index < words.length; index++) starts[((words[index] >>> shift) & DIGIT_MASK) + 1]++;
  if (starts.includes(words.length)) return false;
  for (let digit = 1; digit < starts.length; digit++) starts[digit] += starts[digit - 1];
  for (let index = 0; index < from.length; index++) {
    to[starts[(words[from[index]] >>> shift) & DIGIT_MASK]++] = from[index];
  }
  return true;
}

/** A bucket with more items than this uses the built-in sort. */
const MAX_INSERTION_SORT_LENGTH = 24;

/** Returns `numbers`, which must not contain NaN, as an ascending copy. Bucket sort is three times as fast as `sort`. */
export function sortNumbers(numbers: Float64Array): Float64Array {
  const { length } = numbers;
  const [min, max] = getMinMax(numbers);
  const scale = (length - 1) / (max - min);
  if (!(scale > 0 && scale < Infinity)) return numbers.toSorted();
  const ends = new Uint32Array(length + 1);
  for (let index = 0; index < length; index++) ends[(((numbers[index] - min) * scale) | 0) + 1]++;
  const largeBuckets: number[] = [];
  for (let bucket = 1; bucket <= length; bucket++) {
    if (ends[bucket] > MAX_INSERTION_SORT_LENGTH) largeBuckets.push(bucket - 1);
    ends[bucket] += ends[bucket - 1];
  }
  const sorted = new Float64Array(length);
  for (let index = 0; index < length; index++) sorted[ends[((numbers[index] - min) * scale) | 0]++] = numbers[index];
  for (const bucket of largeBuckets) sorted.subarray(ends[bucket - 1] ?? 0, ends[bucket]).sort();
  sortByInsertion(sorted);
  return sorted;
}

function sortByInsertion(numbers: Float64Array): void {
  for (let index = 1; index < numbers.length; index++) {
    const number = numbers[index];
    let position = index;
    for (; position > 0 && numbers[position - 1] > number; position--) numbers[position] = numbers[position - 1];
    numbers[position] = number;
  }
}

/** Ignores NaN. */
export function getMinMax(values: Float64Array): [min: number, max: number] {
  let min = Infinity;
  let max = -Infinity;
  for (let row = 0; row < values.length; row++) {
    if (values[row] < min) min = values[row];
    if (values[row] > max) max = values[row];
  }
  return [min, max];
}

/** Returns the first index in [`start`, `end`) at which the ascending array `sorted` is at least `value`. */
export function findLowerBound(sorted: ArrayLike<number>, value: number, start = 0, end = sorted.length): number {
  let low = start;
  let high = end;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (sorted[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Natural sort order: "class 2" before "class 10". */
export function compareNames(first: string, second: string): number {
  collator ??= new Intl.Collator("en", { numeric: true });
  return collator.compare(first, second);
}

let collator: Intl.Collator | undefined;
