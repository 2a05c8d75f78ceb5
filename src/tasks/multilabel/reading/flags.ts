import { NO_LABEL } from "../../../core/labels.ts";
import { quoteValue } from "../../../data/message-format.ts";
import type { Table } from "../../../data/types.ts";
import { normaliseLabel } from "../../../data/values/labels.ts";
import { parseFlag } from "../../../data/values/lists.ts";
import type { LabelSets } from "../label-sets.ts";

/** A column of 0 and 1. */
export interface FlagColumn {
  codes: Int32Array;
  /** By code + 1, so that an empty cell is first: 0, 1 or `NO_LABEL`. */
  flagByCode: Int8Array;
}

function parseFlagCell(cell: string, missingValues: readonly string[]): number | undefined {
  return !cell.trim() || missingValues.includes(normaliseLabel(cell)) ? NO_LABEL : parseFlag(cell);
}

/** Returns undefined if the column is empty, or contains a value that is neither a flag nor in `missingValues`. */
export async function readFlags(
  table: Table,
  column: string,
  missingValues: readonly string[] = [],
): Promise<FlagColumn | undefined> {
  if (table.sample(column).some((cell) => parseFlagCell(cell ?? "", missingValues) === undefined)) return undefined;
  const { codes, values } = await table.categories(column);
  const flagByCode = values.map((cell) => parseFlagCell(cell, missingValues)).filter((flag) => flag !== undefined);
  if (values.length === 0 || flagByCode.length < values.length) return undefined;
  return { codes, flagByCode: Int8Array.from([NO_LABEL, ...flagByCode]) };
}

/** Throws on the first non-flag cell. Skipping a gold column that a model predicts would silently change metrics. */
export async function rejectNonFlagValue(
  table: Table,
  column: string,
  missingValues: readonly string[] = [],
): Promise<void> {
  const { codes, values } = await table.categories(column);
  const index = values.findIndex((cell) => parseFlagCell(cell, missingValues) === undefined);
  if (index < 0) return;
  const value = values[index];
  const reason = `column ${quoteValue(column)} contains ${quoteValue(value)}, but a label column must contain 0 or 1. If that means "no gold", list it under "unlabelled".`;
  throw await table.createInputError(codes.indexOf(index), reason, { kind: "unlabelled", value });
}

/** A row with an empty cell gets `NO_LABEL`, unless no column contains a 0, in which case an empty cell means 0. */
export function convertFlagsToSets(
  columns: readonly (FlagColumn | undefined)[],
  rowCount: number,
  sets: LabelSets,
): Int32Array {
  const hasSet = new Uint8Array(rowCount).fill(1);
  const hasZeros = columns.some((flags) => flags?.flagByCode.includes(0));
  for (const { codes, flagByCode } of columns.filter((flags) => flags !== undefined)) {
    const hasGaps = hasZeros && (flagByCode.includes(NO_LABEL, 1) || codes.includes(-1));
    if (hasGaps) for (let row = 0; row < rowCount; row++) if (flagByCode[codes[row] + 1] === NO_LABEL) hasSet[row] = 0;
  }
  const predicates = columns.map((flags) => flags && ((row: number) => flags.flagByCode[flags.codes[row] + 1] === 1));
  return sets.internRowSets(rowCount, (row) => hasSet[row] === 1, predicates);
}
