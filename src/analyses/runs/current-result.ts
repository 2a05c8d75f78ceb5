import { createHash } from "node:crypto";
import type { CacheTable } from "../../core/collections/memoization.ts";
import type { ModelSource } from "../../data/types.ts";
import { loadTask } from "../../tasks/registry.ts";
import type { AnalysisContext, HasExperiment } from "../context.ts";
import { computeCountMetrics } from "../scoring.ts";
import { countMissingPredictions, type Gaps } from "./completeness.ts";
import { readModelFiles } from "./model-files.ts";
import { getModelOutcomes, getTestSet } from "./snapshot.ts";
import type { RunModel } from "./store.ts";

/** A loaded model, described as a run describes it. */
export interface CurrentModel {
  source: ModelSource;
  gaps: Gaps;
  entry: Omit<RunModel, "stamp">;
}

export function hashValues(...values: unknown[]): string {
  const hash = createHash("sha1");
  for (const value of values) hash.update(ArrayBuffer.isView(value) ? (value as Uint8Array) : JSON.stringify([value]));
  return hash.digest("hex").slice(0, 16);
}

/** Stored hashes cover these keys, in this order, for every task. Changing the list would change all of them. */
const STORED_HASH_KEYS = ["labels", "unlabelled", "noise", "strict", "singletons", "linkBase", "similarity"];

/** `taskKeys` are the task's `scoringSettings`. */
function hashScoringSettings(
  { reader, dataset: { roles } }: HasExperiment,
  source: ModelSource,
  taskKeys: readonly string[],
): string {
  const settings: Record<string, unknown> = reader.experiment.settings;
  const values = [...new Set([...STORED_HASH_KEYS, ...taskKeys])].map((key) => settings[key]);
  const thresholds = Object.entries(source.thresholds ?? {}).sort();
  const columns = [roles.examples.gold, roles.models[source.name]?.prediction];
  return hashValues(columns, thresholds, ...values);
}

const currentModelsCache: CacheTable<undefined, Promise<CurrentModel[]>> = {};

/** The context must have no filter, corrections or unsaved thresholds. */
export function getCurrentModels(context: AnalysisContext): Promise<CurrentModel[]> {
  return context.getOrCompute(currentModelsCache, undefined, describeModels);
}

async function describeModels(context: AnalysisContext): Promise<CurrentModel[]> {
  const { dataset, reader, rows } = context;
  const files = await Promise.all(dataset.models.map(({ source }) => readModelFiles(reader.experiment, source)));
  const { idHashes, inputHashes, gold } = await getTestSet(context);
  const { scoringSettings = [] } = await loadTask(context.task);
  const testSetDigest = hashValues(idHashes ?? inputHashes, gold);
  return dataset.models.map(({ source }, index) => {
    const outcomes = getModelOutcomes(context, source.name);
    const { outcomeCodes, missing, mistakes, labelling, estimates } = outcomes;
    const metrics = computeCountMetrics(context.getOutcomes(source.name), rows);
    const predictions = estimates ? [estimates] : [outcomeCodes, missing, mistakes, ...Object.values(labelling ?? {})];
    const gaps = countMissingPredictions(outcomes);
    const entry = {
      name: source.name,
      metrics,
      missing: gaps.gapCount,
      missingAtEnd: gaps.endGapCount,
      digest: hashValues(testSetDigest, metrics, ...predictions),
      scoring: hashScoringSettings(context, source, scoringSettings),
      definition: hashValues(source.centroid, source.kmeans),
      files: files[index],
    };
    return { source, gaps, entry };
  });
}
