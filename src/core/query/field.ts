import { getOrInsertComputed } from "../collections/memoization.ts";

/** One text value per example, as an index into `values`; -1 where there is none. */
export interface Categories {
  codes: Int32Array;
  values: readonly string[];
  /** Returns the code of a value in another format, such as `True` for the label 1. */
  getCode?(rawValue: string): number | undefined;
}

/** Any number of text values per example: those of row r are `codes[offsets[r] .. offsets[r + 1]]`. */
export interface CategorySets extends Categories {
  offsets: Uint32Array;
}

/** A per-example attribute, used by queries, table columns and slices. */
export type Field =
  | ({ kind: "category" } & Categories)
  | ({ kind: "set" } & CategorySets)
  /** NaN where there is none. A date is milliseconds since 1970, in UTC. */
  | { kind: "number" | "date"; numbers: Float64Array };

/** By name. Each is built when first needed. */
export type Fields = Record<string, () => Field | Promise<Field>>;

/** Creates a field with one set of values per row. */
export function createSetField(rowCount: number, getValues: (row: number) => Iterable<string>): Field & CategorySets {
  const codeByValue = new Map<string, number>();
  const offsets = new Uint32Array(rowCount + 1);
  const codes: number[] = [];
  for (let row = 0; row < rowCount; row++) {
    for (const value of getValues(row)) codes.push(getOrInsertComputed(codeByValue, value, () => codeByValue.size));
    offsets[row + 1] = codes.length;
  }
  return { kind: "set", offsets, codes: Int32Array.from(codes), values: [...codeByValue.keys()] };
}
