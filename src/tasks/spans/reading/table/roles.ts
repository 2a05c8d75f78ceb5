import { findColumn, isModelName, roleNames } from "../../../../data/joining/column-names.ts";
import { resolveConfiguredColumn } from "../../../../data/joining/roles.ts";
import type { Table } from "../../../../data/types.ts";
import { createGoldAmbiguityError, isGoldName, isPredictionName } from "../tag-columns.ts";
import { containsAnnotations, containsTokenLists } from "./cells.ts";

/** Beside the names that every task knows. The earliest wins. */
const goldNames = ["spans", "ents", "entities", "tags", "ner"];
const SAMPLED_ROWS = 60;

export function findTokensColumn(table: Table): string | undefined {
  const listsTokens = (column: string): boolean =>
    /sent|text|token|word|input/i.test(column) &&
    !/tag|label|pred|pos/i.test(column) &&
    containsTokenLists(table.sample(column));
  return findColumn(table.roleColumns, ["tokens", "words"]) ?? table.roleColumns.find(listsTokens);
}

export function isAnnotationColumn(table: Table, column: string): boolean {
  const tokens = findTokensColumn(table);
  const cells = table.sample(column);
  // Entities may be rare, so rows that have none are skipped.
  const rows = [...cells.keys()].filter((row) => cells[row] !== "[]").slice(0, SAMPLED_ROWS);
  const getSample = (name: string): (string | null)[] => {
    const sample = table.sample(name);
    return rows.map((row) => sample[row]);
  };
  return column !== tokens && containsAnnotations(getSample(column), tokens === undefined ? [] : getSample(tokens));
}

/** The columns that could be the gold: the one that has a gold's name, or failing that all that hold tags or spans. */
export function findGoldCandidates(table: Table): string[] {
  const standard = findColumn(table.roleColumns, roleNames.gold);
  if (standard !== undefined) return [standard];
  const annotationColumns = table.roleColumns.filter(
    (column) => !isPredictionName(column) && isAnnotationColumn(table, column),
  );
  if (annotationColumns.some(isGoldName)) return annotationColumns.filter(isGoldName);
  const named = findColumn(annotationColumns, goldNames);
  return named === undefined ? annotationColumns : [named];
}

export async function resolveGoldColumn(table: Table, named: string | undefined): Promise<string | undefined> {
  if (named !== undefined) return resolveConfiguredColumn(table, named, "gold");
  const candidates = findGoldCandidates(table);
  if (candidates.length < 2) return candidates[0];
  throw createGoldAmbiguityError(table, candidates);
}

/** A prediction column whose name is specific to this task, such as `predicted_tags` or spaCy's `ents`. */
export function findTaskPredictionColumn(
  table: Table,
  gold: string | undefined,
  isExamples: boolean,
): string | undefined {
  const unusedColumns = table.roleColumns.filter((column) => !isExamples || column !== gold);
  if (findColumn(unusedColumns, roleNames.prediction) !== undefined || unusedColumns.some(isModelName))
    return undefined;
  const annotationColumns = unusedColumns.filter((column) => isAnnotationColumn(table, column));
  const named = annotationColumns.find((column) => isPredictionName(column));
  if (named !== undefined || isExamples) return named ?? findColumn(annotationColumns, ["ents"]);
  const others = annotationColumns.filter((column) => column !== gold);
  return (
    findColumn(others, ["ents", "entities"]) ?? (annotationColumns.length === 1 ? annotationColumns[0] : undefined)
  );
}
