import type { ExampleColumns } from "../../../../core/column-mapping.ts";
import { findColumn, roleNames } from "../../../../data/joining/column-names.ts";
import { resolveConfiguredColumn } from "../../../../data/joining/roles.ts";
import type { Reader, Table } from "../../../../data/types.ts";
import { createLabelReader } from "../../../../data/values/labels.ts";
import { hasListPrefix } from "../../../../data/values/lists.ts";
import { normalizeTags, splitTag } from "../../tag-inventory.ts";
import { areMostlyOutside, areTags, isTag } from "../../tags.ts";
import { findGoldNames, isGroupName, isPredictionName, wordNames } from "../tag-columns.ts";

/** The fraction of a column's `I-` tags that must follow a tag of their type for its rows to be in text order. */
const MIN_CONTINUED_FRACTION = 0.5;

function containsSingleValues(table: Table, column: string): boolean {
  const cells = table.sample(column).filter((cell) => cell !== null);
  const isList = (cell: string): boolean =>
    /\S\s+\S/.test(cell) || (hasListPrefix(cell) && !/^\[\w*\]?$|^\{$/.test(cell));
  return cells.length > 0 && 10 * cells.filter(isList).length < cells.length;
}

function sampleTags(reader: Reader, table: Table, column: string): readonly string[] {
  const cells = table.sample(column).flatMap((cell) => cell?.trim() || []);
  const { settings } = reader.experiment;
  return normalizeTags(settings.labels ? cells.map(createLabelReader(settings)) : cells);
}

/** The columns that hold one tag in each row. */
export function findTagColumns(reader: Reader, table: Table): string[] {
  const tagColumns = table.roleColumns.filter((column) => {
    const tags = sampleTags(reader, table, column);
    return (areMostlyOutside(tags) || (tags.some(isTag) && areTags(tags))) && containsSingleValues(table, column);
  });
  if (reader.experiment.settings.task !== "spans" && tagColumns.length === 0) return [];
  const scalarColumns = table.roleColumns.filter((column) => containsSingleValues(table, column));
  // Tags that follow no scheme, and a model that finds no entity, are known by their column's name and values.
  const rawTags = new Set(tagColumns.flatMap((column) => table.sample(column)));
  const goldNames = findGoldNames(scalarColumns);
  return scalarColumns.filter(
    (column) =>
      tagColumns.includes(column) ||
      ((isPredictionName(column) || goldNames.includes(column)) &&
        table.sample(column).every((cell) => (tagColumns.length > 0 ? rawTags.has(cell) : !/\d\.\d/.test(cell ?? "")))),
  );
}

export async function findWordColumn(table: Table, columns: ExampleColumns = {}): Promise<string | undefined> {
  const [configuredColumn] = [columns.text ?? []].flat();
  if (configuredColumn !== undefined) return resolveConfiguredColumn(table, configuredColumn, "text");
  const scalarColumns = table.roleColumns.filter((column) => containsSingleValues(table, column));
  return findColumn(scalarColumns, wordNames) ?? scalarColumns.find((column) => /(word|token)s?$/i.test(column));
}

/** Whether multi-token chunks occur, and continue from row to row. */
function hasContinuedChunks(tags: readonly string[]): boolean {
  const parts = tags.map((tag) => splitTag(tag));
  const continuationRows = [...parts.keys()].filter((row) => parts[row]?.prefix === "I" || parts[row]?.prefix === "E");
  const continued = continuationRows.filter((row) => parts[row - 1]?.type === parts[row]?.type);
  return continued.length > 0 && continued.length >= MIN_CONTINUED_FRACTION * continuationRows.length;
}

/** Whether each row of `table` is a token, with its tags. */
export async function hasTokenRows(reader: Reader, table: Table): Promise<boolean> {
  const { task, columns, examples } = reader.experiment.settings;
  const configuredColumns = table.file === reader.locate(examples) ? columns : undefined;
  const gold = findColumn(
    table.roleColumns,
    configuredColumns?.gold === undefined ? roleNames.gold : [configuredColumns.gold],
  );
  if (task === "spans" && gold !== undefined) return containsSingleValues(table, gold);
  const tagColumns = findTagColumns(reader, table);
  if (tagColumns.length === 0 || task === "spans") return tagColumns.length > 0;
  // An example of another task may have a tag among its metadata.
  const predictions = table.roleColumns.filter((column) =>
    configuredColumns?.prediction === undefined
      ? isPredictionName(column)
      : findColumn([column], [configuredColumns.prediction]),
  );
  const predictsTags = predictions.some((column) => tagColumns.includes(column));
  if (predictions.length > 0 && !predictsTags) return false;
  const hasOtherGold = configuredColumns?.gold === undefined && predictsTags && tagColumns.length > 1;
  if (gold !== undefined && !tagColumns.includes(gold) && !hasOtherGold) return false;
  const samples = tagColumns.map((column) => sampleTags(reader, table, column));
  if (samples.some((tags) => areTags(tags) && hasContinuedChunks(tags))) return true;
  const hasSentences = table.columns.some(
    (column) =>
      (column === configuredColumns?.id || isGroupName(column)) &&
      new Set(table.sample(column)).size < samples[0].length,
  );
  const hasWords = (await findWordColumn(table, configuredColumns)) !== undefined;
  return hasSentences && (hasWords || samples.some((tags) => areTags(tags) && tags.every(isTag)));
}
