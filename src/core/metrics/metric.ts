import type { LabelScoresJson } from "../../api/commands.ts";

/** By key. A fraction is not a percentage, and an undefined metric is null. */
export type Metrics = Record<string, number | null>;

/** By key, the fraction of the examples with gold that a metric is computed on. A metric that omits none has no entry. */
export type Coverage = Partial<Record<string, number>>;

export interface MetricInfo {
  key: string;
  title: string;
  /** A fraction is displayed as a percentage; a number is not scaled. */
  displayFormat: "fraction" | "number";
  lowerIsBetter?: boolean;
  /** Displayed in the header. A model's first primary metric is its single summary value. */
  isPrimary?: boolean;
  /** The key of the metric that this one replaces in the header, if this one applies. */
  replaces?: string;
  /** The examples that add nothing to the metric, instead of counting as wrong: those with no prediction, or no score. */
  omits?: "unpredicted" | "scoreless";
}

/** An entry of a task's metric table. `compute` returns undefined if the metric does not apply, and NaN or null for 0 ÷ 0. */
export interface Metric<Input> extends MetricInfo {
  compute(input: Input): number | null | undefined;
}

/** Returns `table` with `omits` set on every metric. */
export function markOmitted<Input>(omits: MetricInfo["omits"], table: readonly Metric<Input>[]): Metric<Input>[] {
  return table.map((metric) => ({ ...metric, omits }));
}

export function evaluateMetrics<Input>(table: readonly Metric<Input>[], input: Input): Metrics {
  const metrics: Metrics = {};
  for (const metric of table) {
    const value = metric.compute(input);
    if (value !== undefined) metrics[metric.key] = Number.isFinite(value) ? value : null;
  }
  return metrics;
}

/** Returns 0 if `denominator` is 0, as with scikit-learn's `zero_division=0`. */
export function divideOrZero(numerator: number, denominator: number): number {
  return denominator === 0 ? 0 : numerator / denominator;
}

export function computeHarmonicMean(first: number, second: number): number {
  return divideOrZero(2 * first * second, first + second);
}

export function computeSum(values: Iterable<number>): number {
  let total = 0;
  for (const value of values) total += value;
  return total;
}

/** NaN for no values. */
export function computeMean(values: readonly number[]): number {
  return computeSum(values) / values.length;
}

export type PrecisionRecall = LabelScoresJson;

export function computePrecisionRecall(matched: number, gold: number, predicted: number): PrecisionRecall {
  return {
    precision: divideOrZero(matched, predicted),
    recall: divideOrZero(matched, gold),
    f1: divideOrZero(2 * matched, gold + predicted),
    support: gold,
  };
}

/** Returns the primary metrics in `table` that `metrics` contains. The first is the model's single summary value. */
export function getPrimaryMetrics(table: readonly MetricInfo[], metrics: Metrics): MetricInfo[] {
  const available = table.filter(({ isPrimary, key }) => isPrimary && key in metrics);
  return available.filter(({ key }) => !available.some(({ replaces }) => replaces === key));
}

/** Omits `compute`, since a function cannot cross a process boundary. */
export function toMetricInfo({
  key,
  title,
  displayFormat,
  lowerIsBetter,
  isPrimary,
  replaces,
}: MetricInfo): MetricInfo {
  return { key, title, displayFormat, lowerIsBetter, isPrimary, replaces };
}
