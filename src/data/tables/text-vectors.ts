import { limits } from "../limits.ts";
import type { Vectors } from "../types.ts";
import { POINT, readDecimal } from "../values/decimals.ts";
import { isJsonObject } from "../values/json.ts";
import { parseLiteral } from "../values/literals.ts";
import { allocateSharedNumbers } from "./column.ts";
import type { Block, TextStore } from "./text-store.ts";

/** A quoted key, or else a number that is no part of a name such as float32. */
const keyOrNumber = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?<![\w.])(-?\d[\d.]*(?:e[-+]?\d+)?)/gi;

/** The cells as lists or dicts of numbers, if all are written like the first but for their numbers. */
export function parseVectors(store: TextStore): Vectors | undefined {
  const first = store.get(0);
  const value = parseLiteral(first);
  const items = typeof value === "object" && value ? Object.values(value) : [];
  if (items.length > limits.labels || items.length * store.length > limits.scores) return undefined;
  const numbers = [...first.matchAll(keyOrNumber)].filter(([, number]) => number);
  const areItems = numbers.length === items.length && numbers.every(([text], index) => Number(text) === items[index]);
  if (items.length === 0 || !areItems) return undefined;

  // JavaScript puts keys that are integers first, so their order may not be the written one.
  const names = isJsonObject(value) ? Object.keys(value) : undefined;
  const ends = [0, ...numbers.map(({ 0: text, index }) => index + text.length)];
  const separators = ends.map((end, index) => Buffer.from(first.slice(end, numbers[index]?.index)));
  if (names?.some((name, index) => separators[index].toString().match(/["'](.*)["']/)?.[1] !== name)) return undefined;

  const arrays = items.map(() => allocateSharedNumbers(store.length));
  const isRegular = store.blocks.every((block, index) =>
    readBlock(block, store.firstIndexes[index], separators, arrays),
  );
  return isRegular ? { names, arrays } : undefined;
}

function readBlock(block: Block, firstRow: number, separators: readonly Buffer[], arrays: Float64Array[]): boolean {
  const { bytes, view, offsets, count } = block;
  for (let row = 0; row < count; row++) {
    let offset = offsets[row];
    const end = offsets[row + 1] - 1;
    if (offset === end) {
      for (const array of arrays) array[firstRow + row] = NaN;
      continue;
    }
    for (let index = 0; index <= arrays.length; index++) {
      const expected = separators[index];
      for (let byteIndex = 0; byteIndex < expected.length; byteIndex++)
        if (bytes[offset++] !== expected[byteIndex]) return false;
      if (index === arrays.length) break;
      const stop = readDecimal(view, offset, POINT, arrays[index], firstRow + row);
      if (stop === offset) return false;
      offset = stop;
    }
    if (offset !== end) return false;
  }
  return true;
}
