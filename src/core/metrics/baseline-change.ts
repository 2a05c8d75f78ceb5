import { formatCount, formatMetric, formatPValue } from "../text/format.ts";
import type { MetricInfo } from "./metric.ts";

/** A change is significant if its p-value is below this level. */
export const SIGNIFICANCE_LEVEL = 0.05;

export interface MetricChange {
  metric: MetricInfo;
  value: number;
  change: number;
  /** McNemar's for an accuracy, and otherwise the paired bootstrap's. Absent where the test set has changed. */
  p?: number;
  test?: "McNemar" | "paired bootstrap";
}

/** How a model's result differs from its baseline run's. */
export interface BaselineChange {
  baseline: { id: string; time: number; commit?: string; pinned: boolean };
  /** Units: examples in classification, and otherwise spans, mentions or arcs. */
  fixed: number;
  broken: number;
  /** The primary metrics. Empty under a filter, since the baseline's stored metrics cannot be filtered. */
  metrics: MetricChange[];
  /** Absent where the test set is the same. */
  testSet?: TestSetChange;
  /** Present if the result is partial. Everything else then covers only the examples that have a prediction. */
  progress?: RunProgress;
  /**
   * Present if a scoring setting has changed since the baseline: "earlier" if both runs are compared with the settings
   * of that time, and "different" if each has its own.
   */
  settings?: "earlier" | "different";
}

/** The progress of a result that is still being written. */
export interface RunProgress {
  predictedCount: number;
  expectedCount: number;
  /** False for a short file with no ids, which cannot be marked as finished. */
  canFinish: boolean;
}

export interface TestSetChange {
  added: number;
  removed: number;
  /** Examples whose gold label changed. They count as neither fixed nor broken. */
  relabelled: number;
}

/** "▲3.8", "▼0.2" or "±0". */
export function formatChange({ metric, change }: Pick<MetricChange, "metric" | "change">): string {
  if (Math.abs(change) < 1e-12) return "±0";
  return (change > 0 ? "▲" : "▼") + formatMetric(metric, Math.abs(change));
}

export function isImprovement({ metric, change }: MetricChange): boolean {
  return change > 0 !== Boolean(metric.lowerIsBetter);
}

export function describeSignificance({ p, change }: MetricChange): string | undefined {
  if (p === undefined || (p === 1 && Math.abs(change) < 1e-12)) return undefined;
  return p < SIGNIFICANCE_LEVEL ? formatPValue(p) : `${formatPValue(p)}, within noise`;
}

export function describeTestSet({ added, removed, relabelled }: TestSetChange): string {
  const parts = Object.entries({ added, removed, relabelled }).filter(([, count]) => count > 0);
  return `the test set changed: ${parts.map(([kind, count]) => `${formatCount(count)} ${kind}`).join(", ")}`;
}

export function describeProgress({ predictedCount, expectedCount }: RunProgress): string {
  return `in progress: ${formatCount(predictedCount)} of ${formatCount(expectedCount)}`;
}

export function describeSettings(settings: NonNullable<BaselineChange["settings"]>): string {
  return settings === "earlier" ? "with the earlier settings" : "the baseline had other settings";
}

/** "accuracy 88.2 ▲3.8 · 31 fixed · 12 broken · p = 0.005". */
export function describeChange({ metrics, fixed, broken, testSet, progress, settings }: BaselineChange): string {
  const first = metrics.at(0);
  return [
    progress && describeProgress(progress),
    first && `${first.metric.title} ${formatMetric(first.metric, first.value)} ${formatChange(first)}`,
    `${formatCount(fixed)} fixed`,
    `${formatCount(broken)} broken`,
    first && describeSignificance(first),
    testSet && describeTestSet(testSet),
    settings && describeSettings(settings),
  ]
    .filter(Boolean)
    .join(" · ");
}
