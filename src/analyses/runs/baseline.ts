// The loaded model against its baseline run.

import { filterRowsByMask, type Mask, type Rows } from "../../core/collections/rows.ts";
import type { BaselineChange, MetricChange, RunProgress } from "../../core/metrics/baseline-change.ts";
import { RIGHT, UNSCORED } from "../../core/metrics/counts.ts";
import { getPrimaryMetrics, type Metrics, toMetricInfo } from "../../core/metrics/metric.ts";
import { isExampleAccuracy, type PairedTest, testMetricDifference } from "../../core/statistics/significance.ts";
import type { AnalysisContext, HasSelection, HasStorage } from "../context.ts";
import { isUnpredictedOmitted } from "../coverage.ts";
import { computeCountMetrics } from "../scoring.ts";
import { computeDifference, countDiscordant, type Difference } from "./difference.ts";
import { type HistoryPlan, planHistory } from "./history.ts";
import type { ModelState } from "./model-state.ts";
import { getGroupingChecksum, getResamples, type Snapshot } from "./snapshot.ts";
import {
  compareWithStored,
  findInRun,
  findLatest,
  hasSameScoring,
  readAligned,
  readSnapshot,
  type StoredModel,
} from "./stored-results.ts";

export interface BaselineComparison {
  baseline: StoredModel;
  isPinned: boolean;
  difference: Difference;
  /** The examples that are compared, if the result is partial. */
  isPredicted?: Mask;
  progress?: RunProgress;
  settings?: BaselineChange["settings"];
}

export function getState({ states }: HistoryPlan, { model }: HasSelection): ModelState {
  return states.find(({ entry }) => entry.name === model.source.name) as ModelState;
}

/** The pinned run, or else the last one in which the model's predictions differed. */
export function findBaseline({ runs, pinnedId }: HistoryPlan, { names, entry }: ModelState): StoredModel | undefined {
  const pinned = runs.find(({ id }) => id === pinnedId);
  return (pinned && findInRun(pinned, names).at(0)) ?? findLatest(runs, names, entry.stamp);
}

export function getPredictedMask(
  { outcomes: { missing, outcomeCodes } }: HasSelection,
  { predictedCount }: RunProgress,
): Mask {
  return outcomeCodes.map((_, row) => Number(predictedCount > 0 && !missing?.[row]));
}

/** The context must have no filter, corrections or unsaved thresholds. */
export async function compareWithBaseline(
  context: AnalysisContext & HasStorage,
): Promise<BaselineComparison | undefined> {
  const plan = await planHistory(context);
  const state = getState(plan, context);
  const { names, entry, progress } = state;
  // Until the result is recorded, only the stored version of a run has a snapshot on disk.
  const findStored = (id: string | undefined): StoredModel[] =>
    plan.storedRuns.flatMap((run) => (run.id === id ? findInRun(run, names) : []));
  const candidates = findStored(findBaseline(plan, state)?.run.id);
  if (candidates.length === 0) return undefined;
  const isPinned = candidates[0].run.id === plan.pinnedId;
  const isPredicted = progress && getPredictedMask(context, progress);

  const comparable = candidates.find(({ model }) => hasSameScoring(model, entry));
  // A setting has changed since the baseline, but the loaded predictions may be stored with the earlier settings too.
  const versions = plan.storedRuns.flatMap((run) => findInRun(run, names));
  for (const baseline of comparable ? [] : candidates) {
    const currentVersion = versions.find(
      ({ model }) => model.stamp === entry.stamp && hasSameScoring(model, baseline.model),
    );
    const [before, after] = await Promise.all(
      [baseline, currentVersion].map((each) => each && readAligned(context, entry.name, each)),
    );
    if (before && after)
      return { baseline, isPinned, difference: computeDifference(before, after), settings: "earlier" };
  }
  const baseline = comparable ?? candidates[0];
  const difference = await compareWithStored(context, entry, baseline);
  const settings = comparable ? undefined : "different";
  return difference && { baseline, isPinned, difference, isPredicted, progress, settings };
}

/** The paired test of the metric `key` between `earlier` and the loaded model `name`. */
export async function testDifference(
  context: AnalysisContext,
  key: string,
  { metrics, difference, rows }: { metrics: Metrics; difference: Difference; rows: Rows },
  earlier: Snapshot | undefined,
): Promise<PairedTest> {
  const { before, after, testSet } = difference;
  // Stored resamples are of all the examples, and are paired only if both sides score the same examples in the same groups.
  const arePaired =
    !isExampleAccuracy(key, metrics) &&
    !testSet &&
    !(isUnpredictedOmitted(context, key) && (before.missing?.includes(1) || after.missing?.includes(1))) &&
    rows.length === after.outcomeCodes.length &&
    earlier?.groupingChecksum === (await getGroupingChecksum(context));
  const resamples = arePaired
    ? [earlier.models.find(({ name }) => name === before.name)?.resamples, await getResamples(context, after.name)]
    : [];
  return testMetricDifference(key, metrics, {
    exampleCount: after.outcomeCodes.reduce((count, outcomeCode) => count + Number(outcomeCode !== UNSCORED), 0),
    countDiscordant: () => countDiscordant(difference, rows),
    getResamples: () => [resamples[0]?.[key], resamples[1]?.[key]],
  });
}

/** The changes in the primary metrics. The context must have no filter, corrections or unsaved thresholds. */
export async function listMetricChanges(
  context: AnalysisContext & HasStorage,
  comparison: BaselineComparison,
): Promise<MetricChange[]> {
  const { baseline, difference, isPredicted, settings } = comparison;
  if (settings === "earlier" || comparison.progress?.predictedCount === 0) return [];
  const rows = isPredicted ? filterRowsByMask(context.rows, isPredicted) : context.rows;
  const metrics = computeCountMetrics(context.outcomes, rows);
  const earlierMetrics = isPredicted ? computeAccuracies(difference, metrics, rows) : baseline.model.metrics;
  const snapshot = await readSnapshot(context, baseline.result);
  const changes: MetricChange[] = [];
  for (const metric of getPrimaryMetrics(context.dataset.metrics, metrics)) {
    const [value, from] = [metrics[metric.key], earlierMetrics[metric.key] ?? null];
    if (value === null || from === null) continue;
    const change = { metric: toMetricInfo(metric), value, change: value - from };
    const isTestable = !difference.testSet && !isPredicted && !settings;
    const result = isTestable && (await testDifference(context, metric.key, { metrics, difference, rows }, snapshot));
    changes.push(result && result.p !== null ? { ...change, test: result.test, p: result.p } : change);
  }
  return changes;
}

/** Of the baseline's metrics, only an accuracy can be computed on some of the rows from what a run stores. */
function computeAccuracies({ before, after, isPaired }: Difference, metrics: Metrics, rows: Rows): Metrics {
  const scoredRows = rows.filter((row) => after.outcomeCodes[row] !== UNSCORED);
  if (scoredRows.length === 0 || scoredRows.some((row) => !isPaired[row])) return {};
  const accuracy = scoredRows.filter((row) => before.outcomeCodes[row] === RIGHT).length / scoredRows.length;
  const keys = Object.keys(metrics).filter((key) => isExampleAccuracy(key, metrics));
  return Object.fromEntries(keys.map((key) => [key, accuracy]));
}
