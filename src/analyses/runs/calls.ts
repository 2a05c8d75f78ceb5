import { filterRowsByMask, type Mask, sumOverRows } from "../../core/collections/rows.ts";
import { InputError } from "../../core/errors.ts";
import { NO_LABEL } from "../../core/labels.ts";
import type { BaselineChange, RunProgress } from "../../core/metrics/baseline-change.ts";
import type { Metrics } from "../../core/metrics/metric.ts";
import type { Field } from "../../core/query/field.ts";
import type { AnalysisContext, HasExperiment, HasSelection, HasStorage, QueryTerms } from "../context.ts";
import { computeSummaryMetrics, type SummaryMetrics } from "../scoring.ts";
import {
  type BaselineComparison,
  compareWithBaseline,
  findBaseline,
  getPredictedMask,
  getState,
  listMetricChanges,
} from "./baseline.ts";
import { codeCalls } from "./code.ts";
import { diffCalls } from "./diff.ts";
import { type CellChange, listCellChanges } from "./difference.ts";
import { planHistory, type RecordOptions, recordRun } from "./history.ts";
import type { Run } from "./store.ts";
import { findInRun, getStore } from "./stored-results.ts";

export interface RunHistory {
  /** Oldest first, with the chosen model's metrics and its number of missing predictions. */
  runs: (Pick<Run, "id" | "time" | "commit" | "examples"> & {
    metrics: Metrics;
    missingCount: number;
    isPresent: boolean;
  })[];
  baseline?: string;
  pinned: boolean;
}

/** Only changes the webview's cache key, so that a view never shows the response for an earlier load or recording. */
type CacheInput = { revision?: number } | undefined;

/** Runs are of the whole test set, with the experiment's own thresholds and gold. */
function getUnscopedContext<TContext extends HasSelection>(context: TContext): Promise<TContext> {
  return context.within({ model: context.scope.model });
}

function hasHistory({ storage, dataset }: HasExperiment & HasStorage): boolean {
  return storage !== undefined && dataset.models.length > 0;
}

export const runCalls = {
  ...codeCalls,
  ...diffCalls,

  /** Stores the loaded result as a run, if its predictions are finished and have changed. */
  async recordRun(context: AnalysisContext & HasStorage, options: RecordOptions): Promise<void> {
    if (await recordRun(await getUnscopedContext(context), options)) context.changed();
  },

  /** Without a run, each result is again compared with the one before it. */
  async pinRun(context: HasStorage, { id }: { id?: string }): Promise<void> {
    await getStore(context).writePinnedId(id);
    context.changed();
  },

  async runHistory(scoped: AnalysisContext & HasStorage, _: CacheInput): Promise<RunHistory> {
    const context = await getUnscopedContext(scoped);
    const plan = await planHistory(context);
    const state = getState(plan, context);
    const baseline = findBaseline(plan, state)?.run.id;
    const storedIds = new Set(plan.storedRuns.map(({ id }) => id));
    return {
      runs: plan.runs.flatMap((run, index) => {
        const { id, time, commit, examples } = run;
        const model = findInRun(run, state.names).at(0)?.model;
        if (!model || !storedIds.has(id) || (model.isSuperseded && id !== plan.pinnedId)) return [];
        const isPresent = index === plan.runs.length - 1 && model.stamp === state.entry.stamp;
        return { id, time, commit, examples, metrics: model.metrics, missingCount: model.missing, isPresent };
      }),
      baseline,
      pinned: baseline !== undefined && baseline === plan.pinnedId,
    };
  },

  /** Null unless the model's result is partial. `summaryMetrics` is of the examples that have a prediction. */
  async runProgress(
    context: AnalysisContext & HasStorage,
    _: CacheInput,
  ): Promise<(RunProgress & { summaryMetrics: SummaryMetrics }) | null> {
    if (!hasHistory(context)) return null;
    const { progress } = getState(await planHistory(await getUnscopedContext(context)), context);
    if (!progress) return null;
    const rows = filterRowsByMask(context.rows, getPredictedMask(context, progress));
    const summaryMetrics = computeSummaryMetrics(context.dataset.metrics, context.outcomes, rows);
    return { ...progress, summaryMetrics: rows.length > 0 ? summaryMetrics : { ...summaryMetrics, metrics: {} } };
  },

  /** Null before there is a run to compare with. */
  async runChange(
    scoped: AnalysisContext & HasStorage,
    _: CacheInput,
  ): Promise<(BaselineChange & { cells: CellChange[] }) | null> {
    const context = await getUnscopedContext(scoped);
    const comparison = hasHistory(context) ? await compareWithBaseline(context) : undefined;
    if (!comparison) return null;
    const { baseline, isPinned, difference, isPredicted, progress, settings } = comparison;
    const { id, time, commit } = baseline.run;
    const { labelling } = context.outcomes;
    const rows = isPredicted ? filterRowsByMask(scoped.rows, isPredicted) : scoped.rows;
    // The examples that a partial result lacks have not been removed.
    const testSet = progress && difference.testSet ? { ...difference.testSet, removed: 0 } : difference.testSet;
    return {
      baseline: { id, time, commit, pinned: isPinned },
      fixed: sumOverRows(difference.fixed, rows),
      broken: sumOverRows(difference.broken, rows),
      metrics: scoped.rows.length === context.rows.length ? await listMetricChanges(context, comparison) : [],
      testSet: testSet && Object.values(testSet).some(Boolean) ? testSet : undefined,
      progress,
      settings,
      cells: labelling && settings !== "earlier" ? listCellChanges(difference, labelling, rows) : [],
    };
  },
};

async function requireComparison(context: AnalysisContext & HasStorage, term: string): Promise<BaselineComparison> {
  const comparison = await compareWithBaseline(await getUnscopedContext(context));
  if (!comparison)
    throw new InputError(`"${term}" needs an earlier run, and ${context.model.source.name} has none yet.`);
  return comparison;
}

async function selectChangedRows(context: AnalysisContext & HasStorage, term: "fixed" | "broken"): Promise<Mask> {
  const { difference, isPredicted } = await requireComparison(context, term);
  return difference.isPaired.map((_, row) => Number(difference[term][row] > 0 && isPredicted?.[row] !== 0));
}

async function getBaselinePrediction(context: AnalysisContext & HasStorage): Promise<Field> {
  const { before, isPaired } = (await requireComparison(context, "baseline_prediction")).difference;
  if (!before.labelling)
    throw new InputError(`"baseline_prediction" requires a single-label task, and the task is "${context.task}".`);
  const { labels, predicted } = before.labelling;
  return { kind: "category", values: labels, codes: predicted.map((code, row) => (isPaired[row] ? code : NO_LABEL)) };
}

export const runTerms: QueryTerms = {
  flags: {
    fixed: (context) => selectChangedRows(context, "fixed"),
    broken: (context) => selectChangedRows(context, "broken"),
  },
  fields: { baseline_prediction: getBaselinePrediction },
};
