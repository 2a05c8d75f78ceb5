import type { Mask, Rows } from "../../core/collections/rows.ts";
import { createWordPattern, escapePattern } from "../../core/text/word-pattern.ts";
import type { Cell, Groups, PackedTexts, TextSearch, Vectors } from "../types.ts";

/** The number of leading cells in `Column.sample`. */
export const SAMPLE_SIZE = 256;

/** One column's cells, in memory or in the database. */
export interface Column {
  readonly sample: readonly Cell[];
  cells(rows: ArrayLike<number>): Promise<Cell[]>;
  texts(): Promise<Cell[]>;
  packedTexts?(): Promise<PackedTexts>;
  groups(): Promise<Groups>;
  /** The cells as numbers, if all are missing or written as a program would write them. */
  parseNumbers(): Promise<Float64Array | undefined>;
  /** The cells as lists or dicts of numbers, if the store can tell that they are all of one shape. */
  vectors?(): Promise<Vectors | undefined>;
  search(match: TextSearch["match"], value: string): Promise<Mask>;
  /** Numbers first, by size, and then text. */
  order(): Promise<Rows>;
}

/** Zeros, in memory that a worker thread can read. */
export function allocateSharedNumbers(length: number): Float64Array {
  return new Float64Array(new SharedArrayBuffer(length * 8));
}

/** A search as a regular expression that JavaScript and DuckDB read alike, to be matched in any case. */
export function createSearchPattern(match: "substring" | "word", value: string): string {
  return match === "word" ? createWordPattern(value) : escapePattern(value);
}
