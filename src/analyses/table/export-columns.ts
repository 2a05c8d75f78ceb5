import { getLabelName, NO_LABEL, NONE } from "../../core/labels.ts";
import { RIGHT, UNSCORED } from "../../core/metrics/counts.ts";
import type { Field } from "../../core/query/field.ts";
import type { Cell } from "../../data/types.ts";
import type { OutcomeSummary, Outcomes } from "../../tasks/task.ts";
import type { AnalysisContext, HasExperiment, HasSelection } from "../context.ts";
import { getReviewColumns } from "../notes/review-columns.ts";
import { getFieldValues } from "./columns.ts";

const MISSING = getLabelName([], NO_LABEL);

export type Value = string | number | boolean | string[] | null;

export interface ExportColumn {
  name: string;
  getValue(example: { row: number; id: string; text: string; cells: readonly Cell[] }): Value;
}

/**
 * The columns of an export of examples. The review columns are present if there is any note, and `export_scope` repeats
 * `scope` in every row unless it is empty: a comment line would break CSV parsers.
 */
export async function listExportColumns(context: AnalysisContext, scope: string): Promise<ExportColumn[]> {
  const columns: ExportColumn[] = [
    { name: "id", getValue: ({ id }) => id },
    { name: "text", getValue: ({ text }) => text },
    ...(await listOutcomeColumns(context)),
  ];
  const addColumn = (prefix: string, name: string, getValue: ExportColumn["getValue"]): void => {
    const isTaken = columns.some((column) => column.name === name);
    if (isTaken) addColumn(prefix, `${prefix}.${name}`, getValue);
    else columns.push({ name, getValue });
  };
  for (const [index, { name }] of context.dataset.examples.metadata.entries()) {
    addColumn("metadata", name, ({ cells }) => cells[index]);
  }
  const review = await getReviewColumns(context);
  if (review.some(({ values }) => values.size > 0)) {
    for (const { name, values } of review) addColumn("offdiag", name, ({ row }) => values.get(row) ?? null);
  }
  if (scope) addColumn("offdiag", "export_scope", () => scope);
  return columns;
}

/** The gold, and then each model's prediction, score and correctness. */
async function listOutcomeColumns({ dataset, getOutcomes }: HasExperiment & HasSelection): Promise<ExportColumn[]> {
  const gold = await dataset.fields.gold?.();
  // With `getGoldKey` the field may only summarize the gold, as the types of a sentence's spans do.
  const isExact = gold !== undefined && gold.kind !== "category" && !dataset.getGoldKey;
  const columns: ExportColumn[] = [];
  for (const { source } of dataset.models) {
    const outcomes = getOutcomes(source.name);
    const { outcomeCodes, fields } = outcomes;
    const getOutcomeSummary = memoizeLastSummary(outcomes);
    const prediction = isExact ? await fields.prediction() : undefined;
    if (columns.length === 0) {
      columns.push({
        name: "gold",
        getValue: ({ row }) => toValue(getOutcomeSummary(row).gold, isExact ? gold : undefined, row),
      });
    }
    columns.push({
      name: `${source.name}.prediction`,
      getValue: ({ row }) => toValue(getOutcomeSummary(row).prediction, prediction, row),
    });
    if (fields.score)
      columns.push({ name: `${source.name}.score`, getValue: ({ row }) => getOutcomeSummary(row).score ?? null });
    columns.push({
      name: `${source.name}.right`,
      getValue: ({ row }) => (outcomeCodes[row] === UNSCORED ? null : outcomeCodes[row] === RIGHT),
    });
  }
  if (columns.length > 0 || !gold) return columns;
  return [{ name: "gold", getValue: ({ row }) => toValue(getFieldValues(gold, row)[0] ?? MISSING, gold, row) }];
}

/** The columns of one row share one call of `summarizeExample`. */
function memoizeLastSummary({ summarizeExample }: Outcomes): (row: number) => OutcomeSummary {
  let last: { row: number; summary: OutcomeSummary } | undefined;
  return (row) => {
    if (last?.row !== row) last = { row, summary: summarizeExample(row) };
    return last.summary;
  };
}

/** `text` is for display: it rounds a number and joins a list. `field`, if given, has the exact value. */
function toValue(text: string, field: Field | undefined, row: number): Value {
  if (text === MISSING) return null;
  if (field?.kind === "number") return field.numbers[row];
  if (field?.kind === "set") return text === NONE ? [] : getFieldValues(field, row);
  return text;
}
