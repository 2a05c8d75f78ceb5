import { countRows, type LabelColumn, listDistinctLabels } from "../../../data/labelling/label-columns.ts";
import { formatList, quoteValue } from "../../../data/message-format.ts";
import type { JoinedModel, Reader } from "../../../data/types.ts";
import { createLabelReader, foldLabel, getLabelNames } from "../../../data/values/labels.ts";

/**
 * Makes one label of gold spellings that differ only in case, width, quotes or a final full stop, unless a model or the
 * experiment's `labels` tell them apart. The label is spelled as the models spell it, or else as most rows do.
 */
export async function mergeGoldVariants(
  gold: LabelColumn,
  models: readonly JoinedModel[],
  reader: Reader,
): Promise<void> {
  const groups = [...Map.groupBy(listDistinctLabels(gold), foldLabel).values()].filter(({ length }) => length > 1);
  if (groups.length === 0) return;
  const { settings } = reader.experiment;
  const modelLabels = await Promise.all(
    models.map((model) => readModelLabels(model, groups.flat(), createLabelReader(settings))),
  );
  const labelSets = [new Set(getLabelNames(settings)), ...modelLabels];

  const replacements = new Map<string | number, string>();
  for (const variants of groups) {
    const used = labelSets.map((labels) => variants.filter((variant) => labels.has(variant)));
    if (used.some(({ length }) => length > 1)) continue;
    const countVariant = (variant: string): number => countRows(gold, (index) => gold.labels[index] === variant);
    const label = used.flat()[0] ?? variants.sort().sort((left, right) => countVariant(right) - countVariant(left))[0];
    if (replacements.size === 0) {
      const message = `${gold.table.name}: gold spellings that differ only in case, width, quotes or a full stop are one label, such as ${formatList(variants)} as ${quoteValue(label)}.`;
      reader.warn({ message, file: gold.table.file });
    }
    for (const variant of variants) replacements.set(variant, label);
  }
  gold.labels = gold.labels.map((label) => replacements.get(label) ?? label);
}

/** The labels that a model predicts, and those of `variants` that end the name of one of its columns. */
async function readModelLabels(
  { table, predictionColumn, unusedColumns, scoresTable }: JoinedModel,
  variants: readonly string[],
  readLabel: (cell: string) => string,
): Promise<Set<string>> {
  const predicted = table && predictionColumn !== undefined ? (await table.categories(predictionColumn)).values : [];
  const names = new Set(
    [...unusedColumns, ...(scoresTable?.columns ?? [])].flatMap((name) => [name, name.replace(/^[^_]*_/, "")]),
  );
  return new Set([...predicted.map(readLabel), ...variants.filter((variant) => names.has(variant))]);
}
