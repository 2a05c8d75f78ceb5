import type { CacheTable } from "../../core/collections/memoization.ts";
import { getLabelName } from "../../core/labels.ts";
import type { Categories } from "../../core/query/field.ts";
import type { Dataset } from "../../tasks/task.ts";
import type { AnalysisContext, HasExperiment, HasSelection } from "../context.ts";
import type { Note } from "./format.ts";
import { getNotesCache } from "./notes-cache.ts";

/** The labels as the data file has them, if the task lets them be corrected. */
export async function getCorrectableGold(context: HasExperiment & HasSelection): Promise<Categories | undefined> {
  const { dataset } = context.scope.corrected ? await context.within({}) : context;
  const gold = dataset.applyCorrections && (await dataset.fields.gold?.());
  return gold?.kind === "category" ? gold : undefined;
}

export function findLabelCode({ values, getCode }: Categories, rawLabel: string): number | undefined {
  return values.includes(rawLabel) ? values.indexOf(rawLabel) : getCode?.(rawLabel);
}

/**
 * Returns the code of the label that a note assigns to `row`. A note is ignored once the data file's gold differs from
 * `was`: the label may have been changed since, or the id may now be another example's.
 */
export function getReviewedCode(gold: Categories, row: number, { label, was }: Note): number | undefined {
  if (label === undefined || (was !== undefined && was !== getLabelName(gold.values, gold.codes[row])))
    return undefined;
  return findLabelCode(gold, label);
}

/** The labels that the user has changed, by row. */
export async function getCorrections(context: AnalysisContext): Promise<Map<number, string>> {
  const [gold, notes] = await Promise.all([getCorrectableGold(context), getNotesCache(context).byRow()]);
  const corrections = new Map<number, string>();
  if (!gold) return corrections;
  for (const [row, note] of notes) {
    const code = getReviewedCode(gold, row, note);
    if (code !== undefined && code !== gold.codes[row]) corrections.set(row, gold.values[code]);
  }
  return corrections;
}

const correctedDatasetCache: CacheTable<[row: number, label: string][], Dataset> = { maxSize: 1 };

/** The dataset with the user's corrected labels. It stays the same object for as long as they stay the same. */
export async function getCorrectedDataset(context: AnalysisContext): Promise<Dataset> {
  const { dataset } = context;
  const corrections = await getCorrections(context);
  if (corrections.size === 0) return dataset;
  return context.getOrCompute(
    correctedDatasetCache,
    [...corrections],
    () => dataset.applyCorrections?.(corrections) ?? dataset,
  );
}
