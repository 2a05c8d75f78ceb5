import { InputError } from "../../core/errors.ts";
import type { Field } from "../../core/query/field.ts";
import type { MetadataColumn } from "../../data/types.ts";
import type { AnalysisContext, HasExperiment } from "../context.ts";
import { getReviewColumns, type ReviewColumn } from "../notes/review-columns.ts";

export interface TableColumn {
  /** Unique, and the same from load to load. */
  key: string;
  /** As in the data. */
  name: string;
  role: "id" | "text" | "gold" | "model" | "review" | "metadata";
  kind?: MetadataColumn["kind"];
  /** Whether its header has statistics to open: a distribution, or a model's metrics. */
  hasStatistics: boolean;
  isSortable: boolean;
}

/** The review columns that have a value. There are none while the notes file is invalid, which the open example reports. */
async function listFilledReviewColumns(context: AnalysisContext): Promise<ReviewColumn[]> {
  try {
    return (await getReviewColumns(context)).filter(({ values }) => values.size > 0);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

export async function findReviewColumn(context: AnalysisContext, column: TableColumn): Promise<ReviewColumn> {
  const review = (await getReviewColumns(context)).find(({ name }) => name === column.name);
  if (!review) throw new InputError(`The table has no column "${column.key}".`);
  return review;
}

/** Id, text, gold, the models, the user's review, and then the metadata. */
export async function listTableColumns(context: AnalysisContext): Promise<TableColumn[]> {
  const { examples, fields, models, roles } = context.dataset;
  const column = (role: TableColumn["role"], name: string, rest: Partial<TableColumn> = {}): TableColumn => ({
    key: role === "id" || role === "gold" ? role : `${role}:${name}`,
    name,
    role,
    hasStatistics: role === "model",
    isSortable: true,
    ...rest,
  });
  const hasGoldField = "gold" in fields;
  const gold = column("gold", roles.examples.gold ?? "gold", { hasStatistics: hasGoldField, isSortable: hasGoldField });
  return [
    column("id", roles.examples.id ?? "id"),
    ...examples.textColumns.map((name) => column("text", name)),
    ...(hasGoldField || models.length > 0 ? [gold] : []),
    ...models.map(({ source }) => column("model", source.name)),
    ...(await listFilledReviewColumns(context)).map(({ name }) => column("review", name)),
    ...examples.metadata.map(({ name, kind }) => {
      const isSortable = kind !== "tree" && kind !== "features";
      return column("metadata", name, { kind, isSortable, hasStatistics: isSortable && kind !== "text" });
    }),
  ];
}

export async function getColumnByKey(context: AnalysisContext, key: string): Promise<TableColumn> {
  const column = (await listTableColumns(context)).find((candidate) => candidate.key === key);
  if (!column) throw new InputError(`The table has no column "${key}".`);
  return column;
}

/** The whole of the gold or of a metadata column, with the name that queries know it by. */
export async function getColumnField(
  { dataset }: HasExperiment,
  { role, name }: Pick<TableColumn, "role" | "name">,
): Promise<{ name: string; field: Field }> {
  return role === "gold"
    ? { name: "gold", field: await dataset.fields.gold() }
    : { name, field: await dataset.examples.field(name) };
}

/** Returns the values of `field` in `row`, formatted as in queries. */
export function getFieldValues(field: Field, row: number): string[] {
  if ("numbers" in field)
    return Number.isNaN(field.numbers[row]) ? [] : [formatFieldValue(field.kind, field.numbers[row])];
  const [start, end] = field.kind === "set" ? [field.offsets[row], field.offsets[row + 1]] : [row, row + 1];
  return [...field.codes.subarray(start, end)].filter((code) => code >= 0).map((code) => field.values[code]);
}

export function formatFieldValue(kind: "number" | "date", value: number): string {
  return kind === "number" ? String(value) : new Date(value).toISOString().replace("T00:00:00.000Z", "");
}
