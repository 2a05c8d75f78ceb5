import { ensureCapacity } from "../../core/collections/capacity.ts";
import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { createRowRange } from "../../core/collections/rows.ts";
import type { FeatureMatrix } from "../../core/features.ts";
import { forEachWord } from "../../core/text/words.ts";
import { NameTable } from "../features/name-table.ts";
import type { Examples } from "../types.ts";

/** A sparse row per document. */
export type SparseRows = Pick<FeatureMatrix, "offsets" | "codes" | "values">;

/** How often each lower-cased word occurs in each document, stop words included. */
export type WordCounts = SparseRows & { names: readonly string[] };

/** `forEachTerm` reports the terms to count, as ranges of the lower-cased text. */
export function countWords(texts: readonly string[], forEachTerm = forEachWord): WordCounts {
  const table = new NameTable();
  const offsets = new Uint32Array(texts.length + 1);
  let codes = new Int32Array(0);
  let values = new Float64Array(0);
  /** By word, one past its latest entry. */
  let lastEntryEnds = new Uint32Array(0);
  let size = 0;
  let rowStart = 0;
  let text = "";
  const count = (start: number, end: number): void => {
    const code = table.getCode(text, start, end);
    if (lastEntryEnds[code] <= rowStart) {
      codes[size] = code;
      lastEntryEnds[code] = ++size;
    }
    values[lastEntryEnds[code] - 1]++;
  };
  for (let row = 0; row < texts.length; row++) {
    text = texts[row].toLowerCase();
    const maxTermCount = text.length + 1;
    codes = ensureCapacity(codes, size + maxTermCount);
    values = ensureCapacity(values, size + maxTermCount);
    lastEntryEnds = ensureCapacity(lastEntryEnds, table.names.length + maxTermCount);
    rowStart = size;
    forEachTerm(text, count);
    offsets[row + 1] = size;
  }
  return { names: table.names, offsets, codes: codes.subarray(0, size), values: values.subarray(0, size) };
}

const wordCountCache = new WeakMap<Examples, Promise<WordCounts>>();

/** The word counts of the examples' texts, cached per `examples`. */
export function getWordCounts(examples: Examples): Promise<WordCounts> {
  return getOrInsertComputed(wordCountCache, examples, async () => countWords(await examples.texts()));
}

/** Counts over groups of words: the groups' keys by code, and each word's group, or -1. */
export interface GroupedCounts<Key> extends SparseRows {
  keys: Key[];
  groupOfWord: Int32Array;
}

/** Adds up the words that share a key, and drops those that have none. */
export function groupWords<Key>(
  counts: WordCounts,
  getKey: (word: string, code: number) => Key | undefined,
): GroupedCounts<Key> {
  const groups = new Map<Key, number>();
  const groupOfWord = Int32Array.from(counts.names, (word, code) => {
    const key = getKey(word, code);
    return key === undefined ? -1 : getOrInsertComputed(groups, key, () => groups.size);
  });
  const offsets = new Uint32Array(counts.offsets.length);
  const codes = new Int32Array(counts.codes.length);
  const values = new Float64Array(counts.codes.length);
  const lastEntryEnds = new Uint32Array(groups.size);
  let size = 0;
  for (let row = 0; row + 1 < offsets.length; row++) {
    for (let entry = counts.offsets[row]; entry < counts.offsets[row + 1]; entry++) {
      const group = groupOfWord[counts.codes[entry]];
      if (group < 0) continue;
      if (lastEntryEnds[group] <= offsets[row]) {
        codes[size] = group;
        lastEntryEnds[group] = ++size;
      }
      values[lastEntryEnds[group] - 1] += counts.values[entry];
    }
    offsets[row + 1] = size;
  }
  return {
    keys: [...groups.keys()],
    groupOfWord,
    offsets,
    codes: codes.subarray(0, size),
    values: values.subarray(0, size),
  };
}

/** For each code, the number of documents among `rows` that contain it. */
export function countDocumentFrequencies(
  { offsets, codes }: SparseRows,
  size: number,
  rows = createRowRange(offsets.length - 1),
): Uint32Array {
  const frequencies = new Uint32Array(size);
  for (const row of rows) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) frequencies[codes[entry]]++;
  }
  return frequencies;
}

/** By code, 1 + ln((1 + documents) ÷ (1 + documents that hold it)). */
export function computeIdf(counts: SparseRows, size: number): Float64Array {
  return Float64Array.from(
    countDocumentFrequencies(counts, size),
    (frequency) => 1 + Math.log(counts.offsets.length / (1 + frequency)),
  );
}

/** Rows of length 1, weighted (1 + ln count) × inverse frequency, as scikit-learn's `TfidfVectorizer(sublinear_tf=True)`. */
export function computeTfIdf(counts: SparseRows, size: number, idf = computeIdf(counts, size)): SparseRows {
  const { offsets, codes } = counts;
  const values = new Float64Array(codes.length);
  for (let row = 0; row + 1 < offsets.length; row++) {
    let squares = 0;
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const count = counts.values[entry];
      values[entry] = (count === 1 ? 1 : 1 + Math.log(count)) * idf[codes[entry]];
      squares += values[entry] * values[entry];
    }
    const length = Math.sqrt(squares);
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) values[entry] /= length;
  }
  return { offsets, codes, values };
}

/** For each group of rows, their sum. A row of a negative group is left out. */
export function sumRows(
  { offsets, codes, values }: SparseRows,
  size: number,
  groupOfRow: Int32Array,
  groups: number,
): Float64Array[] {
  const sums = Array.from({ length: groups }, () => new Float64Array(size));
  groupOfRow.forEach((group, row) => {
    if (group < 0) return;
    const sum = sums[group];
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) sum[codes[entry]] += values[entry];
  });
  return sums;
}

/** Each row's dot product with a vector. */
export function computeDotProducts({ offsets, codes, values }: SparseRows, vector: Float64Array): Float64Array {
  const products = new Float64Array(offsets.length - 1);
  for (let row = 0, entry = 0; row < products.length; row++) {
    let product = 0;
    for (const end = offsets[row + 1]; entry < end; entry++) product += values[entry] * vector[codes[entry]];
    products[row] = product;
  }
  return products;
}

export function computeNorm(vector: Float64Array): number {
  let squares = 0;
  for (let index = 0; index < vector.length; index++) squares += vector[index] * vector[index];
  return Math.sqrt(squares);
}
