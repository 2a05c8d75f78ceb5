import type { Cell } from "../types.ts";

/** One file of a table that has several. `path` is relative to the listing. */
export interface Part {
  path: string;
  /** The values that every row of the part has, which the file does not store. */
  partition: (readonly [key: string, value: Cell])[];
}
