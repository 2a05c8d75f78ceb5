import { readJoinedTables } from "../../../data/join.ts";
import { findColumn } from "../../../data/joining/column-names.ts";
import type { JoinedTables, Reader, Table } from "../../../data/types.ts";
import { unwrapValue } from "../../../data/values/labels.ts";
import { hasListPrefix, parseListItems } from "../../../data/values/lists.ts";
import { parseList } from "../../../data/values/literals.ts";
import { parseDecimal } from "../../../data/values/numbers.ts";
import { hasJoinedLabels } from "./joined-labels.ts";
import { hasOneItemLists, isOneHot } from "./single-label.ts";

/** Lists of labels or joined labels as the gold, or lists of names as predictions of it. */
export async function isMultilabel(reader: Reader): Promise<boolean> {
  const joined = await readJoinedTables(reader);
  const { table } = joined;
  const goldColumn = findGoldColumn(joined);
  if (goldColumn === undefined) return false;
  const gold = sampleLists(table, goldColumn);
  if (gold) {
    if (gold.flat().some(isFraction) || areTokenTags(table, goldColumn, gold)) return false;
    return !(await isOneHot(joined, goldColumn)) && !(await hasOneItemLists(joined, goldColumn));
  }
  if (await hasJoinedLabels(joined, goldColumn)) return true;
  const names = samplePredictedItems(joined);
  const areNames = names.length > 0 && names.every((name) => parseDecimal(name) === undefined && !/^nan$/i.test(name));
  return areNames && !(await hasOneItemLists(joined, goldColumn));
}

/** Returns the joined gold column, or else the only list column that contains most of the predicted labels. */
export function findGoldColumn(joined: JoinedTables): string | undefined {
  const { table, goldColumn, models } = joined;
  if (goldColumn !== undefined) return goldColumn;
  const predicted = samplePredictedItems(joined);
  if (predicted.length === 0) return undefined;
  const candidates = table.columns.filter((column) => {
    if (models.some((model) => model.table === table && model.predictionColumn === column)) return false;
    const columnItems = new Set(sampleLists(table, column)?.flat());
    return 2 * predicted.filter((item) => columnItems.has(item)).length > predicted.length;
  });
  return candidates.length === 1 ? candidates[0] : undefined;
}

function samplePredictedItems({ models }: JoinedTables): string[] {
  return models.flatMap(({ table, predictionColumn }) =>
    table && predictionColumn !== undefined ? (sampleLists(table, predictionColumn)?.flat() ?? []) : [],
  );
}

function isFraction(item: string): boolean {
  return Math.abs((parseDecimal(item) ?? 0) % 1) > 0;
}

/** Parses the sample of `column`, or returns undefined if it has no lists. `("a",)` and `[other]` are single labels. */
function sampleLists(table: Table, column: string): string[][] | undefined {
  const cells = table.sample(column).filter((cell) => cell !== null);
  const bracketed = cells.filter((cell) => hasListPrefix(cell) && !/^\s*\{.*:/s.test(cell));
  const isOneLabel = (cell: string): boolean =>
    unwrapValue(cell) !== cell || /^\[(?!True |False )\p{L}[^,'"]*\]$/u.test(cell);
  if (2 * bracketed.length < cells.length || bracketed.every(isOneLabel)) return undefined;
  // Malformed lists are skipped here. They are rejected, with their line number, when the column is read.
  const lists = bracketed.map(parseListItems).filter((items) => items !== undefined);
  const areNested = bracketed.some((cell) => parseList(cell)?.some((item) => item && typeof item === "object"));
  return lists.length > 0 && !areNested ? lists : undefined;
}

/** Tags such as B-PER, or as many labels as the row has tokens. */
function areTokenTags(table: Table, goldColumn: string, lists: readonly string[][]): boolean {
  const tags = lists.flat();
  if (tags.includes("O") && tags.every((tag) => /^(O$|[BIESLU]-)/.test(tag))) return true;
  const tokens = findColumn(table.columns, ["tokens"]);
  if (tokens === undefined) return false;
  const cells = table.sample(goldColumn);
  const parallel = table.sample(tokens).filter((cell, row) => {
    const length = parseList(cell ?? "")?.length;
    return length !== undefined && length === parseListItems(cells[row] ?? "")?.length;
  });
  return 2 * parallel.length >= lists.length;
}
