import { getInputHashes, matchRows, type RowHashes } from "../../data/identity.ts";
import type { Examples } from "../../data/types.ts";
import type { TestSet } from "./snapshot.ts";

function countPaired(rows: Int32Array | undefined): number {
  let count = 0;
  if (rows) for (let row = 0; row < rows.length; row++) if (rows[row] >= 0) count++;
  return count;
}

/** For each current example, its row in the `stored` test set, or -1. */
export async function pairExamples(stored: TestSet, current: TestSet, examples: Examples): Promise<Int32Array> {
  const byId = stored.idHashes && current.idHashes && matchRows(stored.idHashes, current.idHashes);
  const hasSameColumn = (stored.idColumn ?? current.idColumn) === current.idColumn;
  const idCount = countPaired(byId);
  if (byId && hasSameColumn && (idCount > 0 || !stored.idsMayBeRowNumbers)) return byId;

  const byInputs = await pairByInputs(stored, current, examples);
  if (byInputs && countPaired(byInputs) >= Math.max(1, idCount)) return byInputs;
  if (byId && idCount > 0) return byId;

  // Nothing identifies the examples in both. Unless their texts say otherwise, equal gold shows that no row has moved.
  const hasOtherTexts = byInputs && examples.textColumns.length > 0;
  const hasSameGold = current.gold.every((gold, row) => gold === stored.gold[row]);
  const pairsByRow = !hasOtherTexts && (hasSameGold || (stored.idsMayBeRowNumbers && !byInputs));
  return current.gold.map((_, row) => (pairsByRow && row < stored.gold.length ? row : -1));
}

async function pairByInputs(stored: TestSet, current: TestSet, examples: Examples): Promise<Int32Array | undefined> {
  if (!stored.inputHashes) return undefined;
  const inputHashes = await getInputHashes(examples);
  const rows = matchRows(stored.inputHashes, inputHashes);
  const isRelabelled = rows.some((storedRow, row) => storedRow >= 0 && stored.gold[storedRow] !== current.gold[row]);
  if (!isRelabelled || examples.textColumns.length === 0) return rows;
  // Equal texts with different gold may only have swapped rows.
  const byGold = matchRows(addGold(stored.inputHashes, stored.gold), addGold(inputHashes, current.gold));
  return countPaired(byGold) === countPaired(rows) ? byGold : rows;
}

function addGold(hashes: RowHashes, gold: Int32Array): RowHashes {
  return hashes.map((word, index) => word ^ gold[index >> 1]);
}
