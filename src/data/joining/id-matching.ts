// The join of examples with a model's rows by id, for every file format. Surrounding white space in an id is ignored.
import { computeFingerprints, groupConcatenated } from "../tables/fingerprints.ts";
import type { PackedTexts } from "../types.ts";

/** A missing id is null, and matches nothing. */
type Ids = readonly (string | null)[];

/** Finds rows by id. A repeated id resolves to its first row. */
export class IdIndex {
  /** The first repeated id: the row that repeats it, and the row where it first occurs. */
  readonly duplicate?: { row: number; firstRow: number };
  private readonly rowById = new Map<string | undefined, number>();

  constructor(ids: Ids) {
    for (let row = 0; row < ids.length; row++) {
      const id = ids[row]?.trim();
      if (id === undefined) continue;
      const firstRow = this.rowById.get(id);
      if (firstRow === undefined) this.rowById.set(id, row);
      else this.duplicate ??= { row, firstRow };
    }
  }

  /** Returns -1 if no row has `id`. */
  findRow(id: string | null): number {
    return this.rowById.get(id?.trim()) ?? -1;
  }

  findRows(ids: Ids): Int32Array {
    return Int32Array.from(ids, (id) => this.findRow(id));
  }
}

/**
 * The fast path of `new IdIndex(modelIds).findRows(exampleIds)`, which creates no strings. It compares exact bytes, so it
 * returns undefined if both sides have unmatched ids: those may differ only in white space.
 */
export function findRowsByFingerprint(exampleIds: PackedTexts, modelIds: PackedTexts): Int32Array | undefined {
  const modelRowCount = modelIds.offsets.length - 1;
  const { codes, firstRows } = groupConcatenated(computeFingerprints(modelIds), computeFingerprints(exampleIds));
  const rows = codes
    .slice(modelRowCount)
    .map((code) => (code >= 0 && firstRows[code] < modelRowCount ? firstRows[code] : -1));
  const matchCount = rows.reduce((count, row) => count + Number(row >= 0), 0);
  return matchCount === Math.min(modelRowCount, rows.length) ? rows : undefined;
}

/** How the values of two key columns correspond. */
export interface KeyMatch {
  /** For each example its row in the model's table, or -1. */
  rowInTable: Int32Array;
  /** For each row of the model's table, 1 if an example has its key. */
  isMatched: Uint8Array;
  matchCount: number;
  /** Both tables have the same keys. */
  isComplete: boolean;
  isInOrder: boolean;
}

export function summarizeMatch(rowInTable: Int32Array, modelRowCount: number): KeyMatch {
  const isMatched = new Uint8Array(modelRowCount);
  let [matchCount, isInOrder] = [0, rowInTable.length === modelRowCount];
  for (let example = 0; example < rowInTable.length; example++) {
    const row = rowInTable[example];
    if (row !== example) isInOrder = false;
    if (row < 0 || isMatched[row]) continue;
    isMatched[row] = 1;
    matchCount++;
  }
  const isComplete = matchCount === rowInTable.length && matchCount === modelRowCount;
  return { rowInTable, isMatched, matchCount, isComplete, isInOrder };
}
