import { ensureCapacity } from "./capacity.ts";

/** A growable integer array. At a million items, a plain array spends more time in garbage collection than in `push`. */
export class IntList {
  length = 0;
  private values = new Int32Array(1024);

  push(value: number): void {
    if (this.length === this.values.length) this.values = ensureCapacity(this.values, 4 * this.length);
    this.values[this.length++] = value;
  }

  toArray(): Int32Array {
    return this.values.subarray(0, this.length);
  }
}
