import { InputError } from "../../core/errors.ts";
import { formatCountWithNoun, quoteValue } from "../message-format.ts";
import { INDEX } from "../tables/table.ts";
import type { Reader, Table } from "../types.ts";
import { findRowsByFingerprint, IdIndex, type KeyMatch, summarizeMatch } from "./id-matching.ts";
import { acceptPartialFile, pairFirstRows } from "./partial-file.ts";

/** A table, and the column that identifies its rows, if any. */
export interface KeyedTable {
  table: Table;
  id?: string;
}

export async function areDistinct(table: Table, column: string): Promise<boolean> {
  return (await table.groups(column)).firstRows.length === table.rowCount;
}

export async function checkIds(table: Table, id: string): Promise<void> {
  if (await areDistinct(table, id)) return;
  const { codes, firstRows } = await table.groups(id);
  const row = codes.findIndex((code, index) => code >= 0 && firstRows[code] !== index);
  if (row < 0) return;
  const value = (await table.cells([row], [id]))[0][0] ?? "";
  const { line } = await table.getLocation(firstRows[codes[row]]);
  const earlier = line ? `line ${line}` : `row ${firstRows[codes[row]] + 1}`;
  const hint = /^\d(\.\d+)?E\+\d+$/.test(value) ? " A spreadsheet seems to have rounded the ids." : "";
  throw await table.createInputError(
    row,
    `duplicate id ${quoteValue(value)} in column ${quoteValue(id)}, which ${earlier} also has.${hint}`,
  );
}

export function checkRowCounts(examples: Table, other: Table): void {
  if (other.rowCount === examples.rowCount) return;
  const counts = `${other.name} has ${other.rowCount} rows, but ${examples.name} has ${examples.rowCount}`;
  throw new InputError(`${counts}. Without ids on both sides, rows are paired in order.`, {
    file: other.file,
    isPartialFile: other.rowCount < examples.rowCount || undefined,
  });
}

export async function matchKeys(examples: Required<KeyedTable>, model: Required<KeyedTable>): Promise<KeyMatch> {
  const [exampleIds, modelIds] = await Promise.all([examples, model].map(({ table, id }) => table.packedTexts(id)));
  const rowInTable =
    (exampleIds && modelIds && findRowsByFingerprint(exampleIds, modelIds)) ??
    new IdIndex(await model.table.texts(model.id)).findRows(await examples.table.texts(examples.id));
  return summarizeMatch(rowInTable, model.table.rowCount);
}

/** Pairs a table whose id column is known with the examples: by id where both have one, and otherwise in order. */
export async function pairRows(
  examples: KeyedTable,
  other: KeyedTable,
  reader: Reader,
): Promise<{ rowInTable?: Int32Array }> {
  if (examples.id !== undefined && other.id !== undefined) {
    const keys = [
      { table: examples.table, id: examples.id },
      { table: other.table, id: other.id },
    ] as const;
    const isIndex = examples.id === INDEX || other.id === INDEX;
    if (!isIndex) await checkIds(other.table, other.id);
    const match = await matchKeys(...keys);
    if (!isIndex) await reportUnmatchedIds(...keys, match, reader);
    if (match.isComplete || !isIndex) return match;
  }
  return { rowInTable: pairInOrder(examples.table, other.table, reader) };
}

/** Returns `rowInTable`: undefined for equal row counts, and the first rows for a file that is still being written. */
export function pairInOrder(examples: Table, model: Table, reader: Reader): Int32Array | undefined {
  if (acceptPartialFile(reader, { name: model.name, path: model.file }, model.rowCount, examples.rowCount))
    return pairFirstRows(model.rowCount, examples.rowCount);
  checkRowCounts(examples, model);
  return undefined;
}

/** Warns of the model's rows that belong to no example, and throws if that is all of them. */
export async function reportUnmatchedIds(
  examples: Required<KeyedTable>,
  model: Required<KeyedTable>,
  { isMatched, matchCount }: KeyMatch,
  reader: Reader,
): Promise<void> {
  const first = isMatched.indexOf(0);
  if (first < 0) return;
  const quoteId = async ({ table, id }: Required<KeyedTable>, row: number): Promise<string> =>
    quoteValue((await table.cells([row], [id]))[0][0] ?? "");
  const { name } = examples.table;
  if (matchCount === 0) {
    const reason = `it shares no id with ${name} (first ids: ${await quoteId(model, 0)} and ${await quoteId(examples, 0)}).`;
    throw await model.table.createInputError(0, reason);
  }
  const reason = `no example in ${name} has the id ${await quoteId(model, first)}. In all, ${formatCountWithNoun(isMatched.length - matchCount, "such row")} went unscored.`;
  reader.warn((await model.table.createInputError(first, reason)).diagnostic);
}
