import type { ColumnMapping, Interpretation, ModelColumns } from "../../core/column-mapping.ts";
import { InputError } from "../../core/errors.ts";
import { quoteValue } from "../message-format.ts";
import type { Table } from "../types.ts";

const MAX_INTERPRETATIONS = 8;

/** The error for a table that can be read in several ways. Its message gives the options that select each one. */
export function createAmbiguityError(table: Table, reason: string, all: readonly Interpretation[]): InputError {
  const interpretations = all.slice(0, MAX_INTERPRETATIONS);
  const choices = interpretations.map(({ description, mapping }) => `${description} (${formatOptions(mapping)})`);
  const rest = all.length > interpretations.length ? `; or one of ${all.length - interpretations.length} more` : "";
  const message = `${table.name}: ${reason} Choose ${choices.join("; or ")}${rest}.`;
  return new InputError(message, { file: table.file, interpretations, reason: `${table.name}: ${reason}` });
}

/** `model` is undefined for a model in the examples file. */
export function mapModelColumns(model: string | undefined, columns: ModelColumns): ColumnMapping {
  return model === undefined ? { columns } : { models: { [model]: columns } };
}

export function interpretAsRole(column: string, role: "gold" | "prediction", model?: string): Interpretation {
  return { description: `${quoteValue(column)} as the ${role}`, mapping: mapModelColumns(model, { [role]: column }) };
}

function formatOptions({ task, labels, columns, models = {} }: ColumnMapping): string {
  const entries = Object.entries({ task, labels, ...Object.assign({}, ...Object.values(models)), ...columns });
  return entries
    .flatMap(([option, value]) => [value ?? []].flat().map((item) => `--${option} ${quoteArgument(String(item))}`))
    .join(" ");
}

/** Double quotes work in every usual shell, unless the value has a character that a POSIX shell expands inside them. */
function quoteArgument(value: string): string {
  if (/^[\p{L}\p{N}_.][\p{L}\p{N}_.-]*$/u.test(value)) return value;
  return /["$`\\!]/.test(value) ? `'${value.replaceAll("'", "'\\''")}'` : `"${value}"`;
}

/** Removes the columns that repeat an earlier one in every row, since they give the same numbers. */
export async function removeDuplicateColumns<Column extends { name: string }>(
  table: Table,
  columns: readonly Column[],
  toKey: (cell: string) => string,
): Promise<Column[]> {
  if (columns.length < 2) return [...columns];
  const isEqual = async (left: string, right: string): Promise<boolean> => {
    const getKey = (cell: string | null | undefined): string => toKey(cell ?? "");
    if (table.sample(left).some((cell, row) => getKey(cell) !== getKey(table.sample(right)[row]))) return false;
    const [first, second] = await Promise.all([table.categories(left), table.categories(right)]);
    const [firstKeys, secondKeys] = [first.values.map(getKey), second.values.map(getKey)];
    return first.codes.every((code, row) => firstKeys[code] === secondKeys[second.codes[row]]);
  };
  const distinct: Column[] = [];
  for (const column of columns) {
    const repeats = await Promise.all(
      distinct.slice(0, MAX_INTERPRETATIONS).map(({ name }) => isEqual(name, column.name)),
    );
    if (!repeats.includes(true)) distinct.push(column);
  }
  return distinct;
}

/** The items with the lowest value of `getRank`, leaving out those for which it is undefined. */
export function filterBestRanked<Item>(items: readonly Item[], getRank: (item: Item) => number | undefined): Item[] {
  const ranks = items.map(getRank);
  const best = ranks.reduce<number>((lowest, rank) => Math.min(lowest, rank ?? Infinity), Infinity);
  return items.filter((_, index) => ranks[index] === best);
}

export function selectFirstNonEmpty<Item>(...lists: (readonly Item[])[]): Item[] {
  return [...(lists.find(({ length }) => length > 0) ?? [])];
}
