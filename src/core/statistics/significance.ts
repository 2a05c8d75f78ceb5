import incompleteBeta from "@stdlib/math-base-special-betainc";
import type { Metrics } from "../metrics/metric.ts";
import { computeBootstrapPValue, type ResampledValues, subtractResamples } from "./bootstrap.ts";

export interface PairedTest {
  /** Two-sided. Null if the metric is undefined on every resample. */
  p: number | null;
  test: "McNemar" | "paired bootstrap";
}

/** What a paired test reads of two results on the same examples. Only the functions that it needs are called. */
export interface PairedSample {
  exampleCount: number;
  /** Returns the numbers of examples that only the first result, and only the second, gets right. */
  countDiscordant(): [firstOnly: number, secondOnly: number];
  /** Returns each result's values of the metric on the same resamples. */
  getResamples(key: string): [first: ResampledValues | undefined, second: ResampledValues | undefined];
}

/** Whether `key` is, among a model's `metrics`, the fraction of examples that are entirely correct. */
export function isExampleAccuracy(key: string, metrics: Metrics): boolean {
  return key === "subset_accuracy" || key === ("total_accuracy" in metrics ? "total_accuracy" : "accuracy");
}

/** The paired test of the metric `key`, one of a model's `metrics`: McNemar's for an accuracy, else the bootstrap. */
export function testMetricDifference(key: string, metrics: Metrics, sample: PairedSample): PairedTest {
  if (isExampleAccuracy(key, metrics)) return { p: computeMcNemarPValue(...sample.countDiscordant()), test: "McNemar" };
  const [first = [], second = []] = sample.getResamples(key);
  const differences = subtractResamples(first, second);
  // Resamples of very few examples all agree in sign, but no paired test on n examples can give less than 2 ÷ 2^n.
  const minP = Math.min(1, 2 ** (1 - sample.exampleCount));
  const p = differences.some(Number.isFinite) ? Math.max(minP, computeBootstrapPValue(differences)) : null;
  return { p, test: "paired bootstrap" };
}

/** McNemar's exact test: two-sided binomial, on the examples that only one of two models gets right. */
export function computeMcNemarPValue(firstOnly: number, secondOnly: number): number {
  if (firstOnly === secondOnly) return 1;
  const minCount = Math.min(firstOnly, secondOnly);
  return Math.min(1, 2 * incompleteBeta(0.5, firstOnly + secondOnly - minCount, minCount + 1));
}

/** Holm's (1979) step-down correction for multiple tests. The result is parallel to `pValues`. */
export function applyHolmCorrection(pValues: readonly number[]): number[] {
  const ascendingIndexes = [...pValues.keys()].sort((first, second) => pValues[first] - pValues[second]);
  const adjusted = [...pValues];
  let runningMax = 0;
  ascendingIndexes.forEach((testIndex, rank) => {
    runningMax = Math.max(runningMax, Math.min(1, (pValues.length - rank) * pValues[testIndex]));
    adjusted[testIndex] = runningMax;
  });
  return adjusted;
}
