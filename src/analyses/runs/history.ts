import type { AnalysisContext, HasExperiment, HasSelection, HasStorage } from "../context.ts";
import { getCurrentModels, hashValues } from "./current-result.ts";
import { migrateRuns } from "./migration.ts";
import { getLatestModifiedTime, listChangedRoles, readModelFiles } from "./model-files.ts";
import { getModelState, hashSettings, MAX_EXECUTION_GAP_MS, type ModelState } from "./model-state.ts";
import { createSnapshot } from "./snapshot.ts";
import { listResults, type Run, type RunModel, type RunResult } from "./store.ts";
import { findInRun, findLatest, getStore, hasSameScoring } from "./stored-results.ts";

export interface RecordOptions {
  commit?: string;
  /** In milliseconds since the epoch. The default is now. */
  time?: number;
  /** True takes every partial result as finished. A time takes those that are nearly complete and were idle since then. */
  isFinished?: boolean | number;
}

/** The history as it will be once the loaded result is recorded. Views read this, so recording changes no response. */
export interface HistoryPlan {
  storedRuns: Run[];
  runs: Run[];
  pinnedId?: string;
  states: ModelState[];
}

/** The context must have no filter, corrections or unsaved thresholds. */
export async function planHistory(
  context: AnalysisContext & HasStorage,
  options: RecordOptions = {},
): Promise<HistoryPlan> {
  const store = getStore(context);
  const [storedRuns, pinnedId, partialFiles, models] = await Promise.all([
    store.listRuns(),
    store.readPinnedId(),
    store.readPartialFiles(),
    getCurrentModels(context),
  ]);
  const history = { runs: storedRuns.filter(({ task }) => task === context.task), partialFiles };
  const states: ModelState[] = [];
  for (const model of models) states.push(await getModelState(context, history, model, options.isFinished));
  const finished = states.filter(({ progress }) => !progress);
  const runs =
    finished.length > 0 ? addResult(context, history.runs, finished, { ...options, pinnedId }) : history.runs;
  return { storedRuns, runs, pinnedId, states };
}

function addResult(
  context: HasExperiment & HasSelection,
  storedRuns: readonly Run[],
  states: readonly ModelState[],
  { commit, time = Date.now(), pinnedId }: RecordOptions & { pinnedId?: string },
): Run[] {
  const runs = storedRuns.map((run) => markSuperseded(run, states));
  const isNewRun = states.some(({ isChanged }) => isChanged);
  while (runs.length > 0 && runs.at(-1)?.id !== pinnedId && isOnlyStep(runs, states)) runs.pop();

  const last = runs.at(-1);
  const models = states.map(({ entry }) => entry);
  const contentHash = hashValues(models.map(({ name, digest }) => [name, digest]));
  const createResult = (id: string): RunResult => ({
    snapshot: `${id}.${contentHash}.outcomes.gz`,
    examples: context.rows.length,
    settings: hashSettings(context),
    models,
  });
  const continuesLast = (run: Run): boolean =>
    states.every(({ names, entry }) => (findInRun(run, names)[0]?.model ?? entry).stamp === entry.stamp);
  if (last && !isNewRun && continuesLast(last)) return runs.with(-1, updateRun(last, createResult(last.id), states));

  // The id depends only on the history and the result, so two windows that record at once write the same files.
  const id = hashValues(last?.id, context.task, contentHash);
  return [
    ...runs,
    { id, time: Math.max(time, (last?.time ?? 0) + 1), commit, task: context.task, ...createResult(id) },
  ];
}

function markSuperseded(run: Run, states: readonly ModelState[]): Run {
  const isSuperseded = ({ name, stamp }: RunModel): boolean =>
    states.some(({ names, supersededFingerprint }) => supersededFingerprint === stamp && names.includes(name));
  return {
    ...run,
    models: run.models.map((model) => (isSuperseded(model) ? { ...model, isSuperseded: true } : model)),
  };
}

/**
 * Whether the last of `runs` holds nothing of its own: each of its models is superseded, or has the predictions of the
 * loaded result, or has those of the run before because a script had not yet written its file.
 */
function isOnlyStep(runs: readonly Run[], states: readonly ModelState[]): boolean {
  const last = runs[runs.length - 1];
  const isStep = last.models.some(({ isSuperseded }) => isSuperseded) || states.some(({ isChanged }) => isChanged);
  const isRedundant = (model: RunModel): boolean => {
    const state = states.find(({ names }) => names.includes(model.name));
    if (!state) return false;
    if (model.isSuperseded) return true;
    const isRepeated = findLatest(runs.slice(0, -1), state.names)?.model.stamp === model.stamp;
    if (state.entry.stamp === model.stamp) return isRepeated || runs.length > 1;
    return isRepeated && getLatestModifiedTime(state.entry.files) - last.time <= MAX_EXECUTION_GAP_MS;
  };
  return isStep && last.models.every(isRedundant);
}

/** The same predictions were written again, reordered, renamed, or evaluated with other settings. */
function updateRun(run: Run, result: RunResult, states: readonly ModelState[]): Run {
  const storedModels = states.map(({ names }) => findInRun(run, names)[0]?.model);
  const isRescored = states.some(({ entry }, index) => !hasSameScoring(entry, storedModels[index] ?? entry));
  const isCurrent = ({ entry }: ModelState, index: number): boolean =>
    storedModels[index]?.name === entry.name && storedModels[index].digest === entry.digest;
  // A model that is absent or partial now must stay in the run.
  const absentModels = run.models.filter((model) => !storedModels.includes(model));
  const { snapshot, examples, settings, models } = run;
  const original =
    run.original ?? (isRescored || absentModels.length > 0 ? { snapshot, examples, settings, models } : undefined);
  if (!isRescored && states.every(isCurrent) && states.every((_, index) => models.includes(storedModels[index])))
    return { ...run, settings: result.settings, models: [...result.models, ...absentModels] };
  return { ...run, ...result, original };
}

/** Stores the loaded result. Returns whether that changed which models are partial. */
export async function recordRun(context: AnalysisContext & HasStorage, options: RecordOptions): Promise<boolean> {
  if (context.dataset.models.length === 0) return false;
  const store = getStore(context);
  await migrateRuns(context);
  const { storedRuns, runs, states } = await planHistory(context, options);
  const { states: displayedStates } = options.isFinished ? await planHistory(context) : { states };
  // Another window may already have recorded a newer version of the files.
  for (const { source, entry } of await getCurrentModels(context))
    if (listChangedRoles(entry.files, await readModelFiles(context.reader.experiment, source)).length > 0) return false;

  const snapshotName = runs.at(-1)?.snapshot;
  const isStored = storedRuns.flatMap(listResults).some(({ snapshot }) => snapshot === snapshotName);
  if (snapshotName && !isStored) await store.writeSnapshot(snapshotName, await createSnapshot(context));
  const otherRuns = storedRuns.filter(({ task }) => task !== context.task);
  await store.replaceRuns(
    storedRuns,
    [...otherRuns, ...runs].sort((first, second) => first.time - second.time),
  );
  const partial = states.filter(({ progress }) => progress);
  await store.writePartialFiles(Object.fromEntries(partial.map(({ entry }) => [entry.name, entry.files ?? {}])));
  return partial.length !== displayedStates.filter(({ progress }) => progress).length;
}
