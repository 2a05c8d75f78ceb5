// Evidence on whether two tables have their rows in the same order.
import { createAmbiguityError } from "../inference/ambiguity.ts";
import { findMismatches, getAssociation, getCoverage } from "../inference/comparison.ts";
import { isKeyCandidate } from "../inference/input-columns.ts";
import { getNameHints, goldRanks } from "../inference/name-hints.ts";
import { type ColumnProfile, type LabelReader, profileTable, type TableProfile } from "../inference/profile.ts";
import { quoteValue } from "../message-format.ts";
import { INDEX } from "../tables/table.ts";
import type { ModelSource, Table } from "../types.ts";
import { findColumn } from "./column-names.ts";

/** The difference of two pairings' associations, in standard errors, at which one of them is the right one. */
const DECISIVE_Z = 3;
const MAX_COMPARED_COLUMNS = 25;

export interface OrderEvidence {
  examples: TableProfile;
  /** The rows on which `examples` is profiled. */
  sampleRows: readonly number[];
  readLabel: LabelReader;
  model: Table;
  source: ModelSource;
}

/** Which pairing makes the columns of the two tables depend on each other: `rowInTable`, or the order of the rows. */
export async function comparePairings(
  { examples, sampleRows, readLabel, model }: OrderEvidence,
  rowInTable: ArrayLike<number>,
  keyColumns: readonly string[],
): Promise<"key" | "row" | undefined> {
  const selectColumns = ({ columns }: TableProfile): ColumnProfile[] =>
    [...columns.values()]
      .filter((column) => !keyColumns.includes(column.name) && !column.hints.isId && column.name !== INDEX)
      .sort((left, right) => (left.hints.goldRank ?? 99) - (right.hints.goldRank ?? 99))
      .slice(0, MAX_COMPARED_COLUMNS);
  const computeZ = async (rows: readonly number[]): Promise<number> => {
    const outputs = selectColumns(await profileTable(model, rows, readLabel));
    const associations = selectColumns(examples).flatMap((left) => outputs.map((right) => getAssociation(left, right)));
    return Math.max(0, ...associations) * Math.sqrt(rows.filter((row) => row >= 0).length);
  };
  const difference = (await computeZ(sampleRows.map((row) => rowInTable[row]))) - (await computeZ(sampleRows));
  return difference > DECISIVE_Z ? "key" : difference < -DECISIVE_Z ? "row" : undefined;
}

/** Throws if a model's ids, which the examples lack, show that its rows are in another order. */
export async function checkCarriedOrder(evidence: OrderEvidence): Promise<void> {
  const { examples, model, source } = evidence;
  for (const column of model.roleColumns) {
    const { isId, words } = getNameHints(column);
    const isNamedAsKey = isId || column === INDEX || /^(index|row|key)$/.test(words.join());
    if (!isNamedAsKey || !(await isKeyCandidate(model, column))) continue;
    const numbers = (await model.texts(column)).map((cell) => Number(/^\D*(\d+)\D*$/.exec(cell ?? "")?.[1]));
    if (numbers.some(Number.isNaN)) continue;
    const order = [...numbers.keys()].sort((left, right) => numbers[left] - numbers[right]);
    const firstMoved = order.findIndex((row, index) => row !== index);
    if (firstMoved < 0) continue;
    // The ids of a random split are in no order either, but they have gaps.
    const hasGaps = numbers[order[order.length - 1]] - numbers[order[0]] >= order.length;
    const winner = await comparePairings(evidence, order, [column]);
    if (winner === "row" || (winner === undefined && hasGaps)) continue;
    const reason = `column ${quoteValue(column)} shows that its rows are in another order, and ${examples.table.name} has no such ids to join them by. Add the ids to ${examples.table.name}, or sort ${model.name}.`;
    throw createRowJoinError(model, source, reason);
  }
}

/**
 * Throws if a column that both tables have shows that their rows, which are paired in order, are other examples.
 * `outputs` are the columns of `model` that hold its predictions and scores.
 */
export async function checkSharedColumns(
  examples: TableProfile,
  model: TableProfile,
  source: ModelSource,
  gold: string | undefined,
  outputs: readonly (string | undefined)[],
): Promise<void> {
  const examplesColumns = [...examples.columns.keys()];
  const pairs = [...model.columns.values()].flatMap((copy) => {
    const { goldRank, predictionRank, isScore, isDerived } = copy.hints;
    if (outputs.includes(copy.name) || copy.name === INDEX || predictionRank !== undefined || isScore || isDerived)
      return [];
    const name =
      findColumn(examplesColumns, [copy.name]) ?? ((goldRank ?? Infinity) <= goldRanks.label ? gold : undefined);
    const original = examples.columns.get(name ?? "");
    return original ? [{ original, copy, mismatchCount: findMismatches(original, copy).length }] : [];
  });
  const agreeing = pairs.filter(({ mismatchCount }) => mismatchCount === 0);
  const [highestCardinality] = agreeing.sort((left, right) => right.original.labelCount - left.original.labelCount);
  const confirmsOrder = highestCardinality?.original.isMostlyDistinct && !highestCardinality.original.isNumeric;
  // A few moved rows escape the sample, so the most informative column that agrees there is compared in full.
  const suspects = [
    ...(confirmsOrder ? [] : pairs.filter(({ mismatchCount }) => mismatchCount > 0)),
    highestCardinality ?? [],
  ].flat();

  for (const { original, copy, mismatchCount } of suspects.slice(0, MAX_COMPARED_COLUMNS)) {
    const isOtherGold =
      original.name === gold && mismatchCount > 0.2 * original.cells.length && getCoverage(copy, original) > 0.5;
    const row = await findMovedRow(examples.table, original, model.table, copy, isOtherGold);
    if (row < 0) continue;
    const [[[expected]], [[actual]]] = await Promise.all([
      examples.table.cells([row], [original.name]),
      model.table.cells([row], [copy.name]),
    ]);
    const reason = `its rows are not in the order of ${examples.table.name}: in row ${row + 1}, column ${quoteValue(copy.name)} is ${quoteValue(actual ?? "")} here and ${quoteValue(expected ?? "")} there. Give both files an id column.`;
    throw createRowJoinError(model.table, source, reason);
  }
}

/**
 * The first row at which two columns differ, if the copy's values are the original's in other rows; otherwise -1. A copy
 * that was only edited, such as a cleaned text or a corrected label, says nothing about the order.
 */
async function findMovedRow(
  examples: Table,
  original: ColumnProfile,
  model: Table,
  copy: ColumnProfile,
  acceptsAnyDifference: boolean,
): Promise<number> {
  const packed = await Promise.all([examples.packedTexts(original.name), model.packedTexts(copy.name)]);
  if (packed[0] && packed[1] && Buffer.compare(packed[0].bytes, packed[1].bytes) === 0) return -1;
  const [left, right] = await Promise.all([examples.categories(original.name), model.categories(copy.name)]);
  const [leftKeys, rightKeys] = [left, right].map(({ values }) => values.map((value) => original.toKey(value)));
  /** By key, its count in the original less its count in the copy, over the rows that differ. */
  const balance = new Map<string, number>();
  const addCount = (key: string, count: number): void => void balance.set(key, (balance.get(key) ?? 0) + count);
  let [first, mismatchCount] = [-1, 0];
  for (let row = 0; row < Math.min(left.codes.length, right.codes.length); row++) {
    const [leftKey = "", rightKey = ""] = [leftKeys[left.codes[row]], rightKeys[right.codes[row]]];
    if (leftKey === rightKey) continue;
    if (mismatchCount++ === 0) first = row;
    addCount(leftKey, 1);
    addCount(rightKey, -1);
  }
  const editedCount = balance.values().reduce((total, count) => total + Math.max(count, 0), 0);
  const maxEditedCount = original.isMostlyDistinct && original.getType() !== "integer" ? mismatchCount / 2 : 0;
  return acceptsAnyDifference || editedCount <= maxEditedCount ? first : -1;
}

function createRowJoinError(model: Table, source: ModelSource, reason: string): Error {
  const mapping = { models: { [source.name]: { id: "" } } };
  return createAmbiguityError(model, reason, [{ description: "the join by row, if the order is right", mapping }]);
}
