// Finds a loaded model in the stored runs, and compares it with them.
import type { CacheTable } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import type { AnalysisContext, HasCache, HasStorage } from "../context.ts";
import { type AlignedResult, alignResult, computeDifference, type Difference, getCurrentResult } from "./difference.ts";
import type { Snapshot } from "./snapshot.ts";
import { listResults, type Run, type RunModel, type RunResult, RunStore } from "./store.ts";

/** One model in one result of a run. */
export interface StoredModel {
  run: Run;
  result: RunResult;
  model: RunModel;
}

export function getStore({ storage }: HasStorage): RunStore {
  if (storage) return new RunStore(storage);
  throw new InputError("Runs are kept by the editor. On the command line, compare two results with offdiag diff.");
}

/** The model with one of `names` in each result of `run`, the latest result first. */
export function findInRun(run: Run, names: readonly string[]): StoredModel[] {
  return listResults(run).flatMap((result) => {
    const model = names.flatMap((name) => result.models.find((each) => each.name === name) ?? []).at(0);
    return model ? { run, result, model } : [];
  });
}

/** The model's latest result that is not superseded and whose stamp is not `excludedFingerprint`. */
export function findLatest(
  runs: readonly Run[],
  names: readonly string[],
  excludedFingerprint?: string,
): StoredModel | undefined {
  return runs
    .flatMap((run) => findInRun(run, names).slice(0, 1))
    .findLast(({ model }) => !model.isSuperseded && model.stamp !== excludedFingerprint);
}

/** Format 1 did not record the settings, so its runs are taken to have the current ones. */
export function hasSameScoring(first: Pick<RunModel, "scoring">, second: Pick<RunModel, "scoring">): boolean {
  return first.scoring === undefined || second.scoring === undefined || first.scoring === second.scoring;
}

interface ComparisonKey {
  model: string;
  snapshot: string;
  storedModel: string;
}

const snapshotCache: CacheTable<{ snapshot: string }, Promise<Snapshot | undefined>> = {};
const alignedResultCache: CacheTable<ComparisonKey, Promise<AlignedResult | undefined>> = {};
const differenceCache: CacheTable<ComparisonKey, Promise<Difference | undefined>> = {};

function getComparisonKey(model: string, stored: StoredModel): ComparisonKey {
  return { model, snapshot: stored.result.snapshot, storedModel: stored.model.name };
}

export function readSnapshot(context: HasCache & HasStorage, { snapshot }: RunResult): Promise<Snapshot | undefined> {
  return context.getOrCompute(snapshotCache, { snapshot }, (shared) => getStore(shared).readSnapshot(snapshot));
}

/** Undefined if the snapshot cannot be read. */
export function readAligned(
  context: AnalysisContext & HasStorage,
  name: string,
  stored: StoredModel,
): Promise<AlignedResult | undefined> {
  return context.getOrCompute(alignedResultCache, getComparisonKey(name, stored), async (shared) => {
    const snapshot = await readSnapshot(shared, stored.result);
    const model = snapshot?.models.find((each) => each.name === stored.model.name);
    return snapshot && model && alignResult(shared, name, snapshot, model);
  });
}

/** The difference from `stored` to the loaded model. Undefined if the snapshot cannot be read. */
export function compareWithStored(
  context: AnalysisContext & HasStorage,
  current: Pick<RunModel, "name" | "scoring">,
  stored: StoredModel,
): Promise<Difference | undefined> {
  const { name } = current;
  return context.getOrCompute(differenceCache, getComparisonKey(name, stored), async (shared) => {
    const before = await readAligned(shared, name, stored);
    const ignoresGold = !hasSameScoring(current, stored.model);
    return before && computeDifference(before, await getCurrentResult(shared, name), ignoresGold);
  });
}
