import type { Mask } from "../../core/collections/rows.ts";
import type { JobRunner } from "../job-runner.ts";
import type { Groups, PackedTexts, TextSearch, Vectors } from "../types.ts";
import { POINT, readDecimal } from "../values/decimals.ts";
import { parseSerializedNumber } from "../values/numbers.ts";
import { allocateSharedNumbers } from "./column.ts";
import { groupFingerprints, writeFingerprint } from "./fingerprints.ts";
import { MemoryColumn } from "./memory-column.ts";
import { searchStore } from "./text-search.ts";
import { allocatePackedTexts, type Block, getBlockText, type TextStore } from "./text-store.ts";
import { parseVectors } from "./text-vectors.ts";

/** Hashing this much takes longer than starting a thread. */
const MIN_THREADED_BYTES = 60_000_000;

/** A column stored as UTF-8, whose cells are decoded on demand. An empty cell is missing. */
export class TextColumn extends MemoryColumn {
  readonly store: TextStore;
  private readonly runInThread?: JobRunner<{ groupTexts: typeof groupTexts }>;

  constructor(store: TextStore, runInThread?: TextColumn["runInThread"]) {
    super({ length: store.length, getValue: (row) => store.get(row) || null });
    this.runInThread = runInThread;
    this.store = store;
  }

  override async groups(): Promise<Groups> {
    const { blocks } = this.store;
    const size = blocks.reduce((sum, { offsets, count }) => sum + offsets[count], 0);
    return size >= MIN_THREADED_BYTES && this.runInThread ? this.runInThread("groupTexts", blocks) : groupTexts(blocks);
  }

  override async parseNumbers(): Promise<Float64Array | undefined> {
    const numbers = allocateSharedNumbers(this.store.length);
    const { blocks, firstIndexes } = this.store;
    return blocks.every((block, index) => readNumbers(block, numbers.subarray(firstIndexes[index])))
      ? numbers
      : undefined;
  }

  override async search(match: TextSearch["match"], value: string): Promise<Mask> {
    return value ? searchStore(this.store, match, value) : super.search(match, value);
  }

  async vectors(): Promise<Vectors | undefined> {
    return this.store.length > 0 ? parseVectors(this.store) : undefined;
  }

  async packedTexts(): Promise<PackedTexts> {
    const sizes = new Uint32Array(this.store.length);
    this.forEachBlock(({ offsets, count }, first) => {
      for (let row = 0; row < count; row++) sizes[first + row] = offsets[row + 1] - 1 - offsets[row];
    });
    const pack = allocatePackedTexts(sizes);
    this.forEachBlock(({ bytes, offsets, count }, first) => {
      for (let row = 0; row < count; row++)
        bytes.copy(pack.bytes, pack.offsets[first + row], offsets[row], offsets[row + 1] - 1);
    });
    return pack;
  }

  private forEachBlock(visit: (block: Block, firstRow: number) => void): void {
    for (const [index, block] of this.store.blocks.entries()) visit(block, this.store.firstIndexes[index]);
  }
}

export function groupTexts(blocks: readonly Block[]): Groups {
  const words = new Uint32Array(2 * blocks.reduce((sum, { count }) => sum + count, 0));
  let first = 0;
  for (const { view, offsets, count } of blocks) {
    for (let row = 0; row < count; row++)
      writeFingerprint(view, offsets[row], offsets[row + 1] - 1, words, first + row);
    first += count;
  }
  return groupFingerprints(words);
}

function readNumbers(block: Block, numbers: Float64Array): boolean {
  const { view, offsets, count } = block;
  for (let row = 0; row < count; row++) {
    const end = offsets[row + 1] - 1;
    if (offsets[row] === end) numbers[row] = NaN;
    else if (readDecimal(view, offsets[row], POINT, numbers, row) !== end) {
      const number = parseSerializedNumber(getBlockText(block, row));
      if (number === undefined) return false;
      numbers[row] = number;
    }
  }
  return true;
}
