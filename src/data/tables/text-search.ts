import { createLazy } from "../../core/collections/memoization.ts";
import type { Mask } from "../../core/collections/rows.ts";
import { findLowerBound } from "../../core/collections/sorting.ts";
import { parseWordSearch } from "../../core/text/word-pattern.ts";
import type { TextSearch } from "../types.ts";
import { createSearchPattern } from "./column.ts";
import { type Block, getBlockText, type TextStore } from "./text-store.ts";

const APOSTROPHE = 0x27;
/** A string of this size is cheap to make and stays in the processor's cache. */
const WINDOW_BYTES = 100_000;

/** Every character up to the last that has a case. */
const getCasedCharacters = createLazy(() =>
  Array.from({ length: 0x1e944 }, (_, code) => String.fromCodePoint(code)).join(""),
);

/** Searches the UTF-8 bytes directly, since decoding every text would take five times as long. */
export function searchStore(store: TextStore, match: TextSearch["match"], value: string): Mask {
  const mask = new Uint8Array(store.length);
  const search = match === "exact" ? createExactSearch(value) : createCaseInsensitiveSearch(match, value);
  for (const [index, block] of store.blocks.entries()) {
    const { offsets, count } = block;
    for (let first = 0, end = 0; first < count; first = end) {
      end = findLowerBound(offsets, offsets[first] + WINDOW_BYTES, first + 1, count);
      search(
        { ...block, offsets: offsets.subarray(first), count: end - first },
        mask.subarray(store.firstIndexes[index] + first),
      );
    }
  }
  return mask;
}

type BlockSearch = (block: Block, mask: Mask) => void;

function createExactSearch(value: string): BlockSearch {
  const target = Buffer.from(value);
  return ({ bytes, offsets, count }, mask) => {
    for (let row = 0; row < count; row++) {
      const start = offsets[row];
      if (offsets[row + 1] - 1 - start !== target.length) continue;
      let matchedLength = 0;
      while (matchedLength < target.length && bytes[start + matchedLength] === target[matchedLength]) matchedLength++;
      if (matchedLength === target.length) mask[row] = 1;
    }
  };
}

function createCaseInsensitiveSearch(match: "substring" | "word", value: string): BlockSearch {
  const unicodePattern = new RegExp(createSearchPattern(match, value), "iu");
  const { variants, hasStartBoundary, hasEndBoundary } =
    match === "word"
      ? parseWordSearch(value)
      : { variants: Array.from(value, (character) => [character]), hasStartBoundary: false, hasEndBoundary: false };
  const byteVariants = variants.map((alternatives) => [...new Set(alternatives.flatMap(listCaseVariants))]);
  return (block, mask) => {
    const { bytes, offsets, count } = block;
    const text = bytes.toString("latin1", offsets[0], offsets[count]);
    const pattern = createBytePattern(byteVariants, text);
    let row = 0;
    for (let result = pattern.exec(text); result; result = pattern.exec(text)) {
      const start = offsets[0] + result.index;
      const end = offsets[0] + pattern.lastIndex;
      while (offsets[row + 1] <= start) row++;
      pattern.lastIndex = result.index + 1;
      if (end >= offsets[row + 1]) continue;
      const adjacentBytes = [hasStartBoundary ? (bytes[start - 1] ?? 0) : 0, hasEndBoundary ? bytes[end] : 0];
      if (adjacentBytes.some(isLetterOrDigit)) continue;
      // One byte cannot tell whether a word goes on through an apostrophe or another script.
      const isConclusive = adjacentBytes.every((byte) => byte < 0x80 && byte !== APOSTROPHE);
      mask[row] = Number(isConclusive || unicodePattern.test(getBlockText(block, row)));
      pattern.lastIndex = offsets[row + 1] - offsets[0];
    }
  };
}

function isLetterOrDigit(byte: number): boolean {
  return (byte - 0x30) >>> 0 < 10 || ((byte | 32) - 0x61) >>> 0 < 26;
}

/** A letter and its marks in each case of the letter, as UTF-8 with a character for each byte. */
function listCaseVariants([character, ...marks]: string): string[] {
  const cases = getCasedCharacters().match(new RegExp(createSearchPattern("substring", character), "giu")) ?? [
    character,
  ];
  return cases.map((each) => Buffer.from(each + marks.join("")).toString("latin1"));
}

/** Variants that `text` lacks, such as the Kelvin sign for k, are left out: they would slow the search severalfold. */
function createBytePattern(byteVariants: readonly string[][], text: string): RegExp {
  const choices = byteVariants.map((cases) => {
    const occurring = cases.filter((bytes, index) => index === 0 || bytes.length === 1 || text.includes(bytes));
    const escaped = occurring.map((bytes) => createSearchPattern("substring", bytes));
    return occurring.every((bytes) => bytes.length === 1) ? `[${escaped.join("")}]` : `(?:${escaped.join("|")})`;
  });
  return new RegExp(choices.join(""), "g");
}
