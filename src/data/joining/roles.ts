import { InputError, type Role } from "../../core/errors.ts";
import { formatList, quoteValue } from "../message-format.ts";
import type { Table } from "../types.ts";
import { readDates } from "../values/dates.ts";
import { isLiteral, parseList } from "../values/literals.ts";
import { areNumbers } from "../values/numbers.ts";
import { findColumn, toColumnKey } from "./column-names.ts";

/** An error whose fix is to select a column for `role`. */
export function createColumnError(
  table: Table,
  reason: string,
  role: Role,
  model?: string,
  candidates = table.columns,
): InputError {
  const fix = { kind: "column" as const, role, candidates: [...candidates], model };
  return new InputError(`${table.name}: ${reason}`, { file: table.file, fix });
}

/** The column that the experiment names, which may be a path into JSON. */
export async function resolveConfiguredColumn(table: Table, name: string, role: Role, model?: string): Promise<string> {
  const steps = name.split(".");
  for (let length = steps.length; length > 0; length--) {
    const column = findColumn(table.columns, [steps.slice(0, length).join(".")]);
    const resolved =
      column && (length === steps.length ? column : await table.extractNestedColumn(column, steps.slice(length)));
    if (resolved) return resolved;
  }
  throw createColumnError(
    table,
    `there is no column ${quoteValue(name)}. It has ${formatList(table.columns)}.`,
    role,
    model,
  );
}

/** Throws if the header has the name `column` twice, in any case. */
export function assertUniqueColumnName(
  table: Table,
  column: string | undefined,
  role: Role,
  isNamed: boolean,
  model?: string,
): void {
  if (column === undefined) return;
  const sameKeyColumns = table.columns.filter((other) => toColumnKey(other) === toColumnKey(column));
  if (table.duplicateColumns.has(column) || (sameKeyColumns.length > 1 && !isNamed)) {
    throw createColumnError(
      table,
      `two columns are named ${quoteValue(column)}, so either could be the ${role}. Rename one.`,
      role,
      model,
    );
  }
}

/** `labels`, where it lists the labels of a parallel `scores`, as a zero-shot pipeline writes them. */
export function findScoredLabelsColumn(table: Table): string | undefined {
  const [labels, scores] = ["labels", "scores"].map((name) => findColumn(table.columns, [name]));
  if (!labels || !scores) return undefined;
  const parseSampleLists = (column: string): (unknown[] | undefined)[] =>
    table
      .sample(column)
      .slice(0, 20)
      .map((cell) => parseList(cell ?? "[]"));
  const scoreLists = parseSampleLists(scores);
  const isParallel = (list: unknown[] | undefined, row: number): boolean =>
    list !== undefined && list.length === scoreLists[row]?.length && new Set(list).size === list.length;
  return parseSampleLists(labels).every(isParallel) ? labels : undefined;
}

function getNonMissingSample(table: Table, column: string): string[] {
  return table.sample(column).filter((cell) => cell !== null);
}

/** The column with the most words. Short values that recur are categories, not text. */
export function findLongestTextColumn(table: Table, columns: readonly string[]): string | undefined {
  let best: string | undefined;
  let maxWordCount = 0;
  for (const column of columns) {
    const cells = getNonMissingSample(table, column).map((cell) => cell.slice(0, 2000));
    if (table.getKind(column) || areNumbers(cells) || cells.every(isLiteral) || readDates(cells)) continue;
    const words = cells.reduce((sum, cell) => sum + cell.split(/\s+/).length, 0);
    const isCategory = words < 3 * cells.length && new Set(cells).size <= cells.length / 2;
    if (words > maxWordCount && !isCategory) [best, maxWordCount] = [column, words];
  }
  return best;
}

export function containsDates(table: Table, column: string): boolean {
  return readDates(getNonMissingSample(table, column)) !== undefined;
}
