// The roles that describe an example: its id, text and time.
import { findColumn, roleNames } from "../joining/column-names.ts";
import { areDistinct } from "../joining/pairing.ts";
import { containsDates, findLongestTextColumn } from "../joining/roles.ts";
import { INDEX } from "../tables/table.ts";
import type { Table } from "../types.ts";
import { getNameHints, isOutputName } from "./name-hints.ts";
import { type ColumnProfile, profileFirstRows } from "./profile.ts";

const MIN_GROUPED_ROWS = 9;
const MIN_COUNTED_ROWS = 5;

/**
 * The first of `names` that a column has, unless its values name groups of rows, as the `id` of a fold does. A few
 * repeated values do not disqualify it: they are an error, which is reported later.
 */
export async function findConventionalId(
  table: Table,
  names: readonly string[] = roleNames.id,
): Promise<string | undefined> {
  for (const name of names) {
    const column = findColumn(table.roleColumns, [name]);
    if (column !== undefined && !(await isGroupColumn(table, column))) return column;
  }
  return undefined;
}

async function isGroupColumn(table: Table, column: string): Promise<boolean> {
  const cells = table.sample(column);
  if (new Set(cells).size === cells.length) return false;
  const groupCount = (await table.groups(column)).firstRows.length;
  const namesFolds = cells.every((cell) => /fold|split|resample|bootstrap/i.test(cell ?? ""));
  return namesFolds || (table.rowCount >= MIN_GROUPED_ROWS && groupCount ** 2 <= table.rowCount);
}

/** The id of an example: a conventional name, else an index, else a distinct column with `id` among its words. */
export async function inferId(table: Table): Promise<string | undefined> {
  const conventional = await findConventionalId(table);
  if (conventional !== undefined || table.columns.includes(INDEX)) return conventional ?? INDEX;
  for (const column of table.roleColumns) {
    if (getNameHints(column).isId && (await isKeyCandidate(table, column))) return column;
  }
  return undefined;
}

/** Whether every row has a value of its own. The first rows are tested first, which rules out most columns. */
export async function isKeyCandidate(table: Table, column: string): Promise<boolean> {
  const cells = table.sample(column);
  return !cells.includes(null) && new Set(cells).size === cells.length && (await areDistinct(table, column));
}

/** Whether the first rows count up from 0 or 1. */
export function isRowCounter(table: Table, column: string): boolean {
  const cells = table.sample(column);
  const start = cells[0] === "1" ? 1 : 0;
  return cells.length > 0 && cells.every((cell, row) => cell === String(start + row));
}

/** As `isRowCounter`, but also checks the last row, which differs if rows were dropped or tables concatenated. */
export async function isCompleteRowCounter(table: Table, column: string): Promise<boolean> {
  if (!isRowCounter(table, column)) return false;
  const [[lastCell]] = await table.cells([table.rowCount - 1], [column]);
  return Number(lastCell) === Number(table.sample(column)[0]) + table.rowCount - 1;
}

/** Whether a column numbers the rows, and so holds no gold or prediction, unless its name proposes one. */
export function isRowNumberColumn(table: Table, { name, hints }: ColumnProfile): boolean {
  return table.rowCount >= MIN_COUNTED_ROWS && !isOutputName(hints) && isRowCounter(table, name);
}

/** A column with a conventional name, unless it holds only numbers and another column holds words. */
export function inferText(table: Table, columns: readonly string[]): string | undefined {
  const conventional = findColumn(columns, roleNames.text);
  if (conventional !== undefined && !profileFirstRows(table, conventional).isNumeric) return conventional;
  return findLongestTextColumn(table, columns) ?? conventional;
}

export function inferTime(table: Table, columns: readonly string[]): string | undefined {
  const conventional = findColumn(columns, roleNames.time);
  if (conventional !== undefined) return conventional;
  const dated = columns.filter((column) => !getNameHints(column).isScore && containsDates(table, column));
  return dated.length === 1 ? dated[0] : undefined;
}
