import { PairIndex } from "../../core/collections/pair-index.ts";
import type { Groups, PackedTexts } from "../types.ts";
import { createDataView } from "./text-store.ts";

// A fingerprint is a 64-bit hash of a cell, as two words. Both are 0 where the cell is missing.

const PREFETCH_ROWS = 256;

/** Groups rows by their fingerprints, so that a million ids or texts are compared without becoming strings. */
export function groupFingerprints(words: Uint32Array): Groups {
  const codes = new Int32Array(words.length / 2);
  const firstRows = new Uint32Array(codes.length);
  const index = new PairIndex(codes.length);
  const signedWords = new Int32Array(words.buffer, words.byteOffset, words.length);
  for (let row = 0; row < codes.length; row++) {
    if (row % PREFETCH_ROWS === 0)
      index.prefetchPairs(signedWords, 2 * row, Math.min(2 * (row + PREFETCH_ROWS), words.length));
    const low = signedWords[2 * row];
    const high = signedWords[2 * row + 1];
    const nextCode = index.count;
    codes[row] = low === 0 && high === 0 ? -1 : index.getOrInsert(low, high);
    if (codes[row] === nextCode) firstRows[nextCode] = row;
  }
  return { codes, firstRows: firstRows.slice(0, index.count) };
}

/** Groups the rows of `first` followed by those of `second`, so that equal cells of both get the same code. */
export function groupConcatenated(first: Uint32Array, second: Uint32Array): Groups {
  const words = new Uint32Array(first.length + second.length);
  words.set(first);
  words.set(second, first.length);
  return groupFingerprints(words);
}

export function computeFingerprints({ bytes, offsets }: PackedTexts): Uint32Array {
  const view = createDataView(bytes);
  const words = new Uint32Array(2 * (offsets.length - 1));
  for (let row = 0; row + 1 < offsets.length; row++) writeFingerprint(view, offsets[row], offsets[row + 1], words, row);
  return words;
}

/** Writes two independent 32-bit hashes of some bytes, which must have padding, to a row's words. Empty text stays 0. */
export function writeFingerprint(view: DataView, start: number, end: number, words: Uint32Array, row: number): void {
  if (start === end) return;
  let low = end - start;
  let high = ~low;
  for (let offset = start; offset < end; offset += 4) {
    // The last word may reach past the end, and the bytes there are shifted out.
    const word = view.getInt32(offset, true) << (offset + 4 > end ? 8 * (offset + 4 - end) : 0);
    low = Math.imul(rotateLeft(low + Math.imul(word, 0x85ebca77), 13), 0x9e3779b1);
    high = Math.imul(rotateLeft(high ^ Math.imul(rotateLeft(word, 16), 0xcc9e2d51), 17), 0x27d4eb2f);
  }
  words[2 * row] = finalizeHash(low);
  words[2 * row + 1] = high;
}

function rotateLeft(word: number, bits: number): number {
  return (word << bits) | (word >>> (32 - bits));
}

/** The final avalanche step. Notes and runs store these hashes, so it must not change. */
function finalizeHash(word: number): number {
  const mixed = Math.imul(word ^ (word >>> 15), 0x85ebca77);
  return mixed ^ (mixed >>> 16);
}
