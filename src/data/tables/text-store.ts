import { findLowerBound } from "../../core/collections/sorting.ts";
import { InputError } from "../../core/errors.ts";
import type { PackedTexts } from "../types.ts";

/** Extra bytes at the end of a buffer, so that loops can read four bytes at a time. */
export const PADDING = 8;
const MAX_BLOCK_BYTES = 1 << 22;

export function createDataView(bytes: Uint8Array): DataView {
  return new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
}

/** Consecutive texts. A zero byte follows each, so text i is `bytes[offsets[i] .. offsets[i + 1] - 1]`. */
export interface Block {
  readonly bytes: Buffer;
  readonly view: DataView;
  readonly offsets: Uint32Array;
  count: number;
}

/** Numbered texts as UTF-8, outside the heap: a million strings would take long to make, and to collect. */
export class TextStore {
  readonly blocks: Block[] = [];
  /** The number of each block's first text. */
  readonly firstIndexes: number[] = [];
  length = 0;
  private lastBlock!: Block;

  /** It may start with the blocks of other stores, whose buffers lose their class between threads. */
  constructor(blocks: readonly Block[] = [allocateBlock(256)]) {
    for (const block of blocks) this.append({ ...block, bytes: Buffer.from(block.bytes.buffer) });
  }

  /** Returns the index of the added text. */
  add(text: string): number {
    const start = this.reserveBytes(3 * text.length);
    return this.finishText(start + this.lastBlock.bytes.write(text, start));
  }

  /** `source` must have padding. */
  addBytes(source: DataView, start: number, end: number): number {
    const shift = this.reserveBytes(end - start) - start;
    const { view } = this.lastBlock;
    for (let offset = start; offset < end; offset += 4)
      view.setInt32(offset + shift, source.getInt32(offset, true), true);
    return this.finishText(end + shift);
  }

  get(number: number): string {
    const index = findLowerBound(this.firstIndexes, number + 1) - 1;
    return getBlockText(this.blocks[index], number - this.firstIndexes[index]);
  }

  /** It shares this store's bytes, so neither may be added to. */
  slice(start: number, end: number): TextStore {
    const blocks = this.blocks.map((block, index) => {
      const [from, to] = [start, end].map((number) =>
        Math.min(Math.max(number - this.firstIndexes[index], 0), block.count),
      );
      return { ...block, offsets: block.offsets.subarray(from), count: to - from };
    });
    return new TextStore(blocks);
  }

  /** Ensures capacity for `size` bytes in the last block, and returns the offset at which to write. */
  private reserveBytes(size: number): number {
    const { bytes, offsets, count } = this.lastBlock;
    if (offsets[count] + size + PADDING <= bytes.length && count + 1 < offsets.length) return offsets[count];
    // Blocks start small, since a table may have thousands of short columns.
    this.append(allocateBlock(Math.max(size + PADDING, Math.min(2 * bytes.length, MAX_BLOCK_BYTES))));
    return 0;
  }

  private append(block: Block): void {
    this.lastBlock = block;
    this.blocks.push(block);
    this.firstIndexes.push(this.length);
    this.length += block.count;
  }

  private finishText(end: number): number {
    const { lastBlock } = this;
    lastBlock.view.setUint8(end, 0);
    lastBlock.offsets[++lastBlock.count] = end + 1;
    return this.length++;
  }
}

function allocateBlock(size: number): Block {
  const bytes = Buffer.from(new SharedArrayBuffer(size));
  const offsets = new Uint32Array(new SharedArrayBuffer(4 * (Math.min(size, MAX_BLOCK_BYTES) >> 3)));
  return { bytes, view: createDataView(bytes), offsets, count: 0 };
}

export function getBlockText({ bytes, offsets }: Block, index: number): string {
  return bytes.toString("utf8", offsets[index], offsets[index + 1] - 1);
}

/** Allocates shared memory for texts with the byte lengths `sizes`. */
export function allocatePackedTexts(sizes: ArrayLike<number>): PackedTexts {
  const offsets = new Uint32Array(new SharedArrayBuffer(4 * (sizes.length + 1)));
  let total = 0;
  for (let row = 0; row < sizes.length; row++) {
    total += sizes[row];
    offsets[row + 1] = total;
  }
  if (total + PADDING >= 2 ** 32)
    throw new InputError("The examples have over 4 GB of text, which is the limit for this analysis.");
  return { bytes: new Uint8Array(new SharedArrayBuffer(total + PADDING)), offsets };
}

export function packTexts(texts: readonly string[]): PackedTexts {
  const pack = allocatePackedTexts(texts.map((text) => Buffer.byteLength(text)));
  const bytes = Buffer.from(pack.bytes.buffer);
  for (let row = 0; row < texts.length; row++) bytes.write(texts[row], pack.offsets[row]);
  return pack;
}
