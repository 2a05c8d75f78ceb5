import { ensureCapacity } from "../../core/collections/capacity.ts";
import { PairIndex } from "../../core/collections/pair-index.ts";

const LOW_SEED = 0x811c9dc5 | 0;
const HIGH_SEED = 0x9747b28c | 0;

/** A step of FNV-1a. */
function mixLow(hash: number, byte: number): number {
  return Math.imul(hash ^ byte, 0x01000193);
}

function mixHigh(hash: number, byte: number): number {
  const product = Math.imul(hash + byte, 0x5bd1e995);
  return product ^ (product >>> 15);
}

/** Numbers the distinct names in a file by hashes of their bytes, and makes a string of each only once. */
export class NameTable {
  readonly names: string[] = [];
  private readonly codes = new PairIndex();
  private hashes = new Int32Array(1 << 10);

  /** The code of `text[start..end]`. */
  getCode(text: string, start = 0, end = text.length): number {
    let low = LOW_SEED;
    let high = HIGH_SEED;
    for (let offset = start; offset < end; offset++) {
      const character = text.charCodeAt(offset);
      if (character >= 0x80) return this.getCodeForBytes(Buffer.from(text.slice(start, end)));
      low = mixLow(low, character);
      high = mixHigh(high, character);
    }
    const code = this.codes.getOrInsert(low, high);
    // A slice would keep the whole text alive.
    if (code === this.names.length) this.names.push(Buffer.from(text.slice(start, end)).toString());
    return code;
  }

  /** `lookups` has three numbers for each name: its start and end in `bytes`, and where in `codes` its code goes, or -1. */
  lookUpCodes(bytes: Buffer, lookups: Int32Array, length: number, codes: Int32Array): void {
    this.hashes = ensureCapacity(this.hashes, length);
    const { hashes, names } = this;
    let wordCount = 0;
    for (let index = 0; index < length; index += 3) {
      let low = LOW_SEED;
      let high = HIGH_SEED;
      for (let offset = lookups[index], end = lookups[index + 1]; offset < end; offset++) {
        low = mixLow(low, bytes[offset]);
        high = mixHigh(high, bytes[offset]);
      }
      hashes[wordCount++] = low;
      hashes[wordCount++] = high;
    }
    this.codes.prefetchPairs(hashes, 0, wordCount);
    for (let index = 0, word = 0; index < length; index += 3, word += 2) {
      const code = this.codes.getOrInsert(hashes[word], hashes[word + 1]);
      if (code === names.length) names.push(bytes.toString("utf8", lookups[index], lookups[index + 1]));
      if (lookups[index + 2] >= 0) codes[lookups[index + 2]] = code;
    }
  }

  private getCodeForBytes(bytes: Buffer): number {
    const codes = new Int32Array(1);
    this.lookUpCodes(bytes, Int32Array.of(0, bytes.length, 0), 3, codes);
    return codes[0];
  }
}
