import { ensureCapacity } from "./capacity.ts";

/**
 * A hash table that assigns consecutive codes to pairs of 32-bit integers, in order of insertion. A pair may be the two
 * halves of a 64-bit hash. A Map would need a string per lookup, and is five times slower at a million pairs.
 */
export class PairIndex {
  count = 0;
  /** Interleaved and in order of code, so that one cache line has both integers. */
  private pairs: Int32Array;
  /** Open addressing, at most half full. A slot contains a code + 1, or 0 if it is empty. */
  private slots: Int32Array;
  /** Stores the results of `prefetchPairs`, so that the compiler keeps its loads. */
  private prefetched = new Int32Array(0);

  /** The table grows beyond `initialCapacity` as needed. */
  constructor(initialCapacity = 512) {
    this.slots = new Int32Array(2 ** Math.ceil(Math.log2(2 * initialCapacity + 2)));
    this.pairs = new Int32Array(this.slots.length);
  }

  getFirst(code: number): number {
    return this.pairs[2 * code];
  }

  getSecond(code: number): number {
    return this.pairs[2 * code + 1];
  }

  /** Returns the code of the pair. A new pair gets the next code. Both integers must be signed: pass `value | 0`. */
  getOrInsert(first: number, second: number): number {
    if (2 * this.count === this.slots.length) this.growTable();
    const slot = this.findSlot(first, second);
    if (this.slots[slot] === 0) {
      this.pairs[2 * this.count] = first;
      this.pairs[2 * this.count + 1] = second;
      this.slots[slot] = ++this.count;
    }
    return this.slots[slot] - 1;
  }

  /**
   * Loads into the CPU cache what the lookups of the interleaved pairs in `words[start..end]` will read. These loads
   * overlap, unlike those of consecutive lookups.
   */
  prefetchPairs(words: Int32Array, start: number, end: number): void {
    const { slots, pairs } = this;
    this.prefetched = ensureCapacity(this.prefetched, end - start);
    const entries = this.prefetched;
    let count = 0;
    for (let index = start; index < end; index += 2)
      entries[count++] = slots[this.getHomeSlot(words[index], words[index + 1])];
    for (let index = 0; index < count; index++) if (entries[index] > 0) entries[index] = pairs[2 * entries[index] - 2];
  }

  private getHomeSlot(first: number, second: number): number {
    const hash = Math.imul(Math.imul(first, 0x9e3779b1) ^ second, 0x85ebca6b);
    return hash >>> (Math.clz32(this.slots.length) + 1);
  }

  /** Returns the slot of the pair, or the empty slot where it would be inserted. */
  private findSlot(first: number, second: number): number {
    const { slots, pairs } = this;
    for (let slot = this.getHomeSlot(first, second); ; slot = (slot + 1) & (slots.length - 1)) {
      const code = slots[slot] - 1;
      if (code < 0 || (pairs[2 * code] === first && pairs[2 * code + 1] === second)) return slot;
    }
  }

  private growTable(): void {
    const { pairs } = this;
    this.slots = new Int32Array(4 * this.slots.length);
    this.pairs = new Int32Array(this.slots.length);
    this.pairs.set(pairs);
    for (let code = 0; code < this.count; code++)
      this.slots[this.findSlot(this.getFirst(code), this.getSecond(code))] = code + 1;
  }
}
