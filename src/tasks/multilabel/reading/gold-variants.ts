import { formatList, quoteValue } from "../../../data/message-format.ts";
import type { JoinedModel, Reader } from "../../../data/types.ts";
import { createLabelReader, foldLabel } from "../../../data/values/labels.ts";
import { type LabelLists, readLabelLists } from "./lists.ts";

/**
 * Returns the label of each item of `gold`. Variants that differ only in case, quotes, width or a final full stop are
 * merged if the models predict exactly one of them.
 */
export async function mergeGoldVariants(
  reader: Reader,
  gold: LabelLists,
  models: readonly JoinedModel[],
): Promise<string[]> {
  const readLabel = createLabelReader(reader.experiment.settings);
  const labels = gold.items.map(readLabel);
  const groups = Map.groupBy(new Set(labels), (label) => foldLabel(label.normalize("NFKC")));
  const variantGroups = [...groups.values()].filter(({ length }) => length > 1);
  if (variantGroups.length === 0) return labels;

  const predicted = new Set<string>();
  for (const { table, predictionColumn } of models) {
    if (!table || predictionColumn === undefined) continue;
    // A score column contains no labels, so it cannot select a variant.
    if (table.sample(predictionColumn).some((cell) => /\d\.\d/.test(cell ?? ""))) continue;
    for (const item of (await readLabelLists(table, predictionColumn, gold)).items) predicted.add(readLabel(item));
  }
  const merged = new Map<string, string>();
  for (const variants of variantGroups) {
    const [label, ...others] = variants.filter((variant) => predicted.has(variant));
    if (label === undefined || others.length > 0) continue;
    for (const variant of variants) merged.set(variant, label);
    const message = `${gold.table.name}: the gold labels ${formatList(variants)} were all read as ${quoteValue(label)}.`;
    reader.warn({ message, file: gold.table.file });
  }
  return labels.map((label) => merged.get(label) ?? label);
}
