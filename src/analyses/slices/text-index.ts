import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { PairIndex } from "../../core/collections/pair-index.ts";
import type { CategorySets } from "../../core/query/field.ts";
import { APOSTROPHE, getCharacterKind, LETTER, MARK, normalizeWord } from "../../core/text/words.ts";
import { allocateSharedNumbers } from "../../data/tables/column.ts";
import type { PackedTexts } from "../../data/types.ts";
import type { Progress } from "../progress.ts";

const ROWS_PER_REPORT = 50_000;
const KIND_BITS = 3;
const KIND_MASK = (1 << KIND_BITS) - 1;

/** What slices need of the texts. The arrays are shared between threads. */
export interface TextIndex {
  /** An example has a word exactly if `word(…)` selects it. */
  words: CategorySets;
  /** In code points. */
  lengths: Float64Array;
}

/** The lowercase code point, with the character's kind in the low `KIND_BITS` bits. */
function encodeCharacter(codePoint: number): number {
  const lowercase = [...String.fromCodePoint(codePoint).toLowerCase()];
  return (
    ((lowercase.length === 1 ? (lowercase[0].codePointAt(0) as number) : codePoint) << KIND_BITS) |
    getCharacterKind(codePoint)
  );
}

/** `forEachWord` for UTF-8 bytes, since decoding every text is slower. A property test checks that both find the same words. */
class WordScanner {
  /** The words of the texts so far. */
  readonly codes: Int32Array;
  count = 0;
  /** Each word as it was first written. */
  readonly variants: string[] = [];
  private readonly table = new PairIndex();
  private readonly buffer: Buffer;
  /** By code point; 0 until first needed. */
  private readonly characters = new Int32Array(0x110000);
  private readonly bytes: Uint8Array;

  constructor(bytes: Uint8Array) {
    this.bytes = bytes;
    // There is at most a word per byte. Pages that are never written cost no memory.
    this.codes = new Int32Array(new SharedArrayBuffer(4 * bytes.length));
    this.buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Adds a text's runs of letters, digits and inner apostrophes. Returns its length. */
  scan(from: number, to: number): number {
    const { bytes, characters, codes, table } = this;
    let { count } = this;
    let length = to - from;
    let start = -1;
    let end = 0;
    let high = 0;
    let low = 0;
    for (let offset = from, size = 1; offset <= to; offset += size) {
      let codePoint = offset < to ? bytes[offset] : 0;
      size = 1;
      if (codePoint >= 0x80) {
        size = Math.clz32(~codePoint << 24);
        codePoint &= 0x7f >> size;
        for (let next = 1; next < size; next++) codePoint = (codePoint << 6) | (bytes[offset + next] & 0x3f);
        length -= size - 1;
      }
      let character = characters[codePoint];
      if (character === 0) character = characters[codePoint] = encodeCharacter(codePoint);
      const kind = character & KIND_MASK;
      if (kind === LETTER || (kind === MARK && start >= 0 && end === offset)) {
        if (start < 0) start = offset;
        // An apostrophe counts toward the hash only once a letter follows it.
        else if (end < offset) high = Math.imul(high ^ APOSTROPHE, 0x01000193);
        end = offset + size;
        high = Math.imul(high ^ character, 0x01000193);
        low = Math.imul(low + character, 0x5bd1e995) ^ (low >>> 13);
      } else if (start >= 0 && (kind !== APOSTROPHE || end < offset)) {
        const code = table.getOrInsert(high, low);
        if (code === this.variants.length) this.variants.push(this.buffer.toString("utf8", start, end));
        codes[count++] = code;
        start = -1;
        high = low = 0;
      }
    }
    this.count = count;
    return length;
  }
}

export function indexTexts(texts: PackedTexts, progress: (progress: Progress) => void): TextIndex {
  const count = texts.offsets.length - 1;
  const scanner = new WordScanner(texts.bytes);
  const offsets = new Uint32Array(new SharedArrayBuffer(4 * (count + 1)));
  const lengths = allocateSharedNumbers(count);
  for (let row = 0; row < count; row++) {
    if (row % ROWS_PER_REPORT === 0) progress({ message: "Reading the words", fraction: row / count });
    lengths[row] = scanner.scan(texts.offsets[row], texts.offsets[row + 1]);
    offsets[row + 1] = scanner.count;
  }
  const codes = scanner.codes.subarray(0, scanner.count);
  return { words: { offsets, codes, values: mergeVariants(codes, scanner.variants) }, lengths };
}

/** Rewrites `codes` so that all variants of a word have one code, and returns the words by code. */
function mergeVariants(codes: Int32Array, variants: readonly string[]): string[] {
  const codeByWord = new Map<string, number>();
  const wordCodes = variants.map((variant) =>
    getOrInsertComputed(codeByWord, normalizeWord(variant), () => codeByWord.size),
  );
  if (codeByWord.size < variants.length) {
    for (let index = 0; index < codes.length; index++) codes[index] = wordCodes[codes[index]];
  }
  return [...codeByWord.keys()];
}
