// Decides what a loaded model's result is, relative to the history: unchanged, partial, or a new run.
import { isDeepStrictEqual } from "node:util";
import type { RunProgress } from "../../core/metrics/baseline-change.ts";
import type { Metrics } from "../../core/metrics/metric.ts";
import type { AnalysisContext, HasExperiment, HasStorage } from "../context.ts";
import { checkRowPairing, isContinuation, isNearlyComplete, measureProgress } from "./completeness.ts";
import { type CurrentModel, hashValues } from "./current-result.ts";
import { type Difference, hasSamePredictions } from "./difference.ts";
import { getLatestModifiedTime, isAppendedTo, listChangedRoles } from "./model-files.ts";
import type { PartialFiles, Run, RunModel } from "./store.ts";
import { compareWithStored, findLatest, type StoredModel } from "./stored-results.ts";

/** Files written this close together may be outputs of one execution. */
export const MAX_EXECUTION_GAP_MS = 60_000;

export interface ModelState {
  /** Its stamp is that of an earlier run if the predictions are the same. */
  entry: RunModel;
  /** The model's name, and those that it had in earlier runs. */
  names: string[];
  /** Whether the predictions differ from those of the model's latest run. False for its first run. */
  isChanged: boolean;
  /** The stamp of a result that was only a step toward this one. */
  supersededFingerprint?: string;
  /** Present if the result is partial. */
  progress?: RunProgress;
}

export interface History {
  /** Those of the loaded task, oldest first. */
  runs: readonly Run[];
  partialFiles: PartialFiles;
}

/** `isFinished` is true to take any partial result as finished, or a time to take those that were idle since then. */
export async function getModelState(
  context: AnalysisContext & HasStorage,
  { runs, partialFiles }: History,
  current: CurrentModel,
  isFinished: boolean | number = false,
): Promise<ModelState> {
  const { source, entry, gaps } = current;
  const { experiment } = context.reader;
  const latest = findLatest(runs, [entry.name]) ?? findRenamed(context, runs, entry);
  const names = [...new Set([entry.name, latest?.model.name ?? [], latest?.model.formerNames ?? []].flat())];
  const createState = (stamp: string, rest?: Partial<ModelState>): ModelState => ({
    entry: { ...entry, stamp, formerNames: names.length > 1 ? names.slice(1) : undefined },
    names,
    isChanged: false,
    ...rest,
  });
  if (latest && (latest.model.digest === entry.digest || isSettingChange(context, latest, entry)))
    return createState(latest.model.stamp);
  const difference = latest && (await compareWithStored(context, entry, latest));
  if (latest && isUnchanged(difference, latest.model, entry)) return createState(latest.model.stamp);

  const stamp = hashValues(latest?.model.stamp, entry.digest);
  const changedRoles = listChangedRoles(latest?.model.files, entry.files);
  const previous = difference && { ...latest.model, difference, isRewritten: changedRoles.includes("predictions") };
  const wasPartial = await isAppendedTo(experiment, source, partialFiles[entry.name]);
  const isPairedByRow = context.dataset.roles.models[entry.name]?.joinedBy === "row";
  const pairing = difference && isPairedByRow && String(changedRoles) === "examples" && checkRowPairing(difference);
  const counts =
    pairing === "broken"
      ? { predictedCount: 0, expectedCount: gaps.rowCount }
      : measureProgress(gaps, previous, { wasPartial, hasAllRows: await hasAllRows(context, current) });
  const progress = getProgress(context, current, counts, isFinished);
  if (progress || !latest) return createState(stamp, { progress });

  const earlier = findLatest(runs, names, latest.model.stamp);
  const isStep =
    pairing === "restored" ||
    (earlier && completesExecution(earlier.model, latest.model, entry)) ||
    (difference && isContinuation(difference, await isAppendedTo(experiment, source, latest.model.files)));
  if (!isStep) return createState(stamp, { isChanged: true });
  const isRestored = earlier && isUnchanged(await compareWithStored(context, entry, earlier), earlier.model, entry);
  return createState(isRestored ? earlier.model.stamp : stamp, {
    isChanged: !isRestored,
    supersededFingerprint: latest.model.stamp,
  });
}

async function hasAllRows({ dataset, reader }: HasExperiment, { source, entry, gaps }: CurrentModel): Promise<boolean> {
  const roles = dataset.roles.models[source.name];
  if (gaps.gapCount === 0 || !entry.files?.examples || roles?.joinedBy === "row") return true;
  // Only a table has an id column, and empty cells.
  if (!source.predictions || roles?.id === undefined || roles.columns.length === 0) return false;
  return (await reader.table(source.predictions)).rowCount >= dataset.examples.count;
}

function getProgress(
  { reader, dataset }: HasExperiment,
  { entry, gaps }: CurrentModel,
  counts: Omit<RunProgress, "canFinish"> | undefined,
  isFinished: boolean | number,
): RunProgress | undefined {
  // A short file with no ids may lack any of its rows, so it can never be a run.
  const file = dataset.roles.models[entry.name]?.file;
  if (file && reader.warnings.some((warning) => warning.isPartialFile && warning.file === reader.locate(file)))
    return { predictedCount: gaps.rowCount - gaps.gapCount, expectedCount: gaps.rowCount, canFinish: false };
  if (!counts || isFinished === true) return undefined;
  const isIdle = isFinished !== false && getLatestModifiedTime(entry.files) <= isFinished;
  return isIdle && isNearlyComplete(counts) ? undefined : { ...counts, canFinish: true };
}

/** A model of the last run that is no longer loaded, and that has the same outcomes or was the only one. */
function findRenamed(
  context: HasExperiment,
  runs: readonly Run[],
  entry: CurrentModel["entry"],
): StoredModel | undefined {
  const run = runs.at(-1);
  const loadedNames = context.dataset.models.map(({ source }) => source.name);
  const isOnlyModel = loadedNames.length === 1 && run?.models.length === 1;
  const model = run?.models.find(
    ({ name, digest }) => !loadedNames.includes(name) && (isOnlyModel || digest === entry.digest),
  );
  return run && model && { run, result: run, model };
}

export function hashSettings({ reader }: HasExperiment): string {
  return hashValues(reader.experiment.settings);
}

function isSettingChange(
  context: HasExperiment,
  { result, model }: StoredModel,
  entry: CurrentModel["entry"],
): boolean {
  const hasSameFiles = model.files !== undefined && listChangedRoles(model.files, entry.files).length === 0;
  return hasSameFiles && model.definition === entry.definition && result.settings !== hashSettings(context);
}

function isUnchanged(difference: Difference | undefined, stored: RunModel, entry: CurrentModel["entry"]): boolean {
  if (!difference || difference.testSet || !hasSamePredictions(difference)) return false;
  // Where the predictions themselves are not stored, only a metric shows that one wrong prediction replaced another.
  const { labelling, estimates } = difference.before;
  return (
    Boolean(labelling || estimates) || isDeepStrictEqual(roundMetrics(stored.metrics), roundMetrics(entry.metrics))
  );
}

/** Sums differ in their last digits when rows are reordered. */
function roundMetrics(metrics: Metrics): unknown[] {
  return Object.entries(metrics).map(([key, value]) => [key, value?.toPrecision(9)]);
}

/** Whether `latest` had only some of the files that one execution writes, and `current` has the others. */
function completesExecution(earlier: RunModel, latest: RunModel, current: CurrentModel["entry"]): boolean {
  if (!earlier.files || !latest.files) return false;
  const first = listChangedRoles(earlier.files, latest.files);
  const second = listChangedRoles(latest.files, current.files);
  if (first.length === 0 || second.length === 0) return false;
  if (second.some((role) => role === "examples" || first.includes(role))) return false;
  const gap = getLatestModifiedTime(current.files) - getLatestModifiedTime(latest.files);
  return gap <= MAX_EXECUTION_GAP_MS || !first.includes("examples");
}
