import { getOrInsertComputed } from "../../../core/collections/memoization.ts";
import type { Mask } from "../../../core/collections/rows.ts";
import { NO_LABEL } from "../../../core/labels.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Table } from "../../../data/types.ts";
import {
  detectLabelSeparator,
  hasListPrefix,
  isMissingList,
  parseFlag,
  parseListItems,
  splitLabels,
} from "../../../data/values/lists.ts";
import { type ItemLists, scanSimpleLists } from "../../../data/values/simple-lists.ts";
import type { LabelSets } from "../label-sets.ts";

/** A column of label lists, in table order. An item that is the empty string is not a label. */
export interface LabelLists extends ItemLists {
  table: Table;
  column: string;
  /** True if the cells are rows of 0 and 1. The items are then positions, and a row lists the positions of its 1s. */
  areFlags?: boolean;
  /** The label separator, if the cells have no brackets. An empty cell then means the empty set. */
  separator?: string;
}

/** The item indexes of a distinct cell, or undefined for a missing value. */
type ParsedCell = number[] | undefined;

/** Pass `gold` when reading predictions, so that an ambiguous notation is parsed in the same way as the gold. */
export async function readLabelLists(table: Table, column: string, gold?: LabelLists): Promise<LabelLists> {
  const containsLabels = table.sample(column).some((cell) => parseListItems(cell ?? "")?.some(isNonFlag));
  const packed = containsLabels ? await table.packedTexts(column) : undefined;
  const scanned = packed && scanSimpleLists(packed);
  return scanned ? { table, column, ...scanned } : parseLists(table, column, gold);
}

function isNonFlag(item: string): boolean {
  return parseFlag(item) === undefined;
}

/** Parses each distinct cell once, in any notation. */
async function parseLists(table: Table, column: string, gold?: LabelLists): Promise<LabelLists> {
  const { codes, values } = await table.categories(column);
  const areBracketed = values.some(hasListPrefix);
  const goldItems = new Set(gold?.items);
  const separator = areBracketed
    ? undefined
    : (gold?.separator ?? detectLabelSeparator(values.filter((cell) => !goldItems.has(cell))));
  const rejectCell = async (index: number, reason: string): Promise<never> => {
    const cellDescription = `column ${quoteValue(column)} contains ${quoteValue(values[index])}`;
    throw await table.createInputError(codes.indexOf(index), `${cellDescription}, ${reason}.`);
  };

  const indexes = new Map<string, number>();
  const getItemIndex = (item: string): number => getOrInsertComputed(indexes, item, () => indexes.size);
  const cells: ParsedCell[] = [];
  for (const cell of values) {
    const listItems = parseListItems(cell);
    if (listItems) cells.push(listItems.map(getItemIndex));
    else if (hasListPrefix(cell)) {
      const hint = 'which is abbreviated with "...". Save the array with .tolist()';
      await rejectCell(cells.length, cell.includes("...") ? hint : "which is not a list of labels");
    } else if (areBracketed && isMissingList(cell)) cells.push(undefined);
    else cells.push((separator ? splitLabels(cell, separator) : [cell]).map(getItemIndex));
  }
  const items = [...indexes.keys()];
  const blank = separator ? [] : undefined;
  if (!areRowsOfFlags(cells, items, gold))
    return { table, column, separator, items, ...expandToRows(codes, cells, blank) };

  const positions = [...(gold?.areFlags ? gold.items : (cells.find(Boolean) ?? [])).keys()];
  const mismatchIndex = cells.findIndex((cell) => cell && cell.length !== positions.length);
  const expectedSource = gold?.areFlags ? "the gold has" : "the rows above have";
  if (mismatchIndex >= 0)
    await rejectCell(mismatchIndex, `but ${expectedSource} ${formatCountWithNoun(positions.length, "flag")}`);
  const flags = items.map(parseFlag);
  const ones = cells.map((cell) => cell && positions.filter((position) => flags[cell[position]]));
  return {
    table,
    column,
    separator,
    areFlags: true,
    items: positions.map(String),
    ...expandToRows(codes, ones, blank),
  };
}

function areRowsOfFlags(cells: readonly ParsedCell[], items: readonly string[], gold?: LabelLists): boolean {
  const presentCells = cells.filter((cell) => cell !== undefined);
  if (items.length === 0 || items.some(isNonFlag) || presentCells.some((cell) => cell.length < 2)) return false;
  // [0, 1] could also be two gold labels, but only a row of flags contains duplicates.
  return !gold || gold.areFlags || presentCells.some((cell) => cell.length > 2 || cell[0] === cell[1]);
}

function expandToRows(
  cellByRow: Int32Array,
  cells: readonly ParsedCell[],
  blank: ParsedCell,
): Omit<ItemLists, "items"> {
  const hasList = new Uint8Array(cellByRow.length);
  const offsets = new Uint32Array(cellByRow.length + 1);
  const codes: number[] = [];
  for (let row = 0; row < hasList.length; row++) {
    const cell = cellByRow[row] < 0 ? blank : cells[cellByRow[row]];
    hasList[row] = Number(cell !== undefined);
    for (const item of cell ?? []) codes.push(item);
    offsets[row + 1] = codes.length;
  }
  return { hasList, offsets, codes: new Int32Array(codes) };
}

export function getDistinctLabels(lists: LabelLists | undefined): string[] {
  return [...new Set(lists?.items)].filter(Boolean);
}

/** Returns a mask of the rows that contain an item for which `marked` is true. */
export function markRowsWithItems({ offsets, codes, hasList }: LabelLists, marked: readonly boolean[]): Mask {
  const mask = new Uint8Array(hasList.length);
  if (!marked.includes(true)) return mask;
  for (let row = 0, entry = 0; row < mask.length; row++) {
    for (; entry < offsets[row + 1]; entry++) if (marked[codes[entry]]) mask[row] = 1;
  }
  return mask;
}

/** Returns each row's set id. */
export function encodeLabelSets(
  { offsets, codes, items, hasList }: LabelLists,
  codeByLabel: ReadonlyMap<string, number>,
  sets: LabelSets,
): Int32Array {
  const labelByItem = items.map((item) => codeByLabel.get(item) ?? NO_LABEL);
  const labels = new Int32Array(codes.length);
  for (let entry = 0; entry < codes.length; entry++) labels[entry] = labelByItem[codes[entry]];
  const encoded = new Int32Array(hasList.length);
  for (let row = 0; row < encoded.length; row++) {
    encoded[row] = hasList[row] ? sets.internSet(labels, offsets[row], offsets[row + 1]) : NO_LABEL;
  }
  return encoded;
}
