import { type CacheTable, createLazy } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { computeTotals, countByCode, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { getPrimaryMetrics, type Metrics } from "../../core/metrics/metric.ts";
import { computePercentileInterval, type Interval, subtractResamples } from "../../core/statistics/bootstrap.ts";
import {
  computeMcNemarPValue,
  isExampleAccuracy,
  type PairedSample,
  type PairedTest,
  testMetricDifference,
} from "../../core/statistics/significance.ts";
import type { Scope } from "../../core/view-state.ts";
import type { Outcomes } from "../../tasks/task.ts";
import type { AnalysisContext, HasCache, HasExperiment, HasJobs, HasSelection } from "../context.ts";
import { computeCoverage, isUnpredictedOmitted } from "../coverage.ts";
import { yieldToEventLoop } from "../event-loop.ts";
import type { Pair } from "./agreement.ts";
import { RESAMPLE_COUNT, type ResampledMetrics, resampleMetrics } from "./resampling.ts";

/** A bootstrap's p is at least 2 ÷ its resample count, so this many let Holm's adjusted p fall below 0.05. */
const RESAMPLES_PER_PAIR = 50;
const MAX_RESAMPLE_COUNT = 10_000;

const resamplesCache: CacheTable<{ scope: Scope; names: string[] }, Promise<ResampledMetrics[]>> = {
  maxSize: 2,
  isVolatile: true,
};

/** `p` and `test` are those of the primary metric. */
export interface PairComparison extends Pair, PairedTest {
  a_only: number;
  b_only: number;
  mcnemar_p: number;
  /** The key of the primary metric. */
  metric: string;
}

export interface MetricDifference extends PairedTest {
  key: string;
  a: number | null;
  b: number | null;
  /** Of b − a. Absent where the difference is undefined. */
  interval?: Interval;
  /** The fraction of the examples that the comparison includes. Absent if it omits none. */
  coverage?: number;
}

interface ComparedModel {
  name: string;
  outcomes: Outcomes;
  metrics: Metrics;
  /** Absent if the task has no metric for these examples. */
  primaryKey?: string;
  resampled?: ResampledMetrics;
}

function getComparedModel(
  { dataset, getOutcomes }: HasExperiment & HasSelection,
  name: string,
  rows: Rows,
): ComparedModel {
  const outcomes = getOutcomes(name);
  const metrics = outcomes.measure(computeTotals(outcomes.counts, rows), rows);
  return { name, outcomes, metrics, primaryKey: getPrimaryMetrics(dataset.metrics, metrics).at(0)?.key };
}

function getAllModels(context: HasExperiment & HasSelection): ComparedModel[] {
  return context.dataset.models.map(({ source }) => getComparedModel(context, source.name, context.rows));
}

function isPrimaryBootstrapped({ primaryKey, metrics }: ComparedModel): boolean {
  return primaryKey !== undefined && !isExampleAccuracy(primaryKey, metrics);
}

/** Resamples all `models` together, so that the cost is linear in their number. */
async function addResamples(
  context: HasSelection & HasCache & HasJobs,
  models: readonly ComparedModel[],
): Promise<ComparedModel[]> {
  const pairCount = (models.length * (models.length - 1)) / 2;
  const resampleCount = Math.max(RESAMPLE_COUNT, Math.min(MAX_RESAMPLE_COUNT, RESAMPLES_PER_PAIR * pairCount));
  const key = { scope: context.scope, names: models.map(({ name }) => name) };
  const resampled = await context.getOrCompute(resamplesCache, key, (shared) =>
    resampleMetrics(
      models.map(({ outcomes }) => outcomes),
      { rows: shared.rows, resampleCount, services: shared },
    ),
  );
  return models.map((model, index) => ({ ...model, resampled: resampled[index] }));
}

function countScored({ outcomeCodes }: Outcomes, rows: Rows): number {
  return rows.length - countByCode(outcomeCodes, UNSCORED + 1, rows)[UNSCORED];
}

function createPairedSample(a: ComparedModel, b: ComparedModel, rows: Rows): PairedSample {
  const [first, second] = [a.outcomes.outcomeCodes, b.outcomes.outcomeCodes];
  return {
    get exampleCount() {
      return countScored(a.outcomes, rows);
    },
    countDiscordant: createLazy(() => {
      const counts = new Uint32Array(9);
      for (let index = 0; index < rows.length; index++) counts[3 * first[rows[index]] + second[rows[index]]]++;
      return [counts[3 * RIGHT + WRONG], counts[3 * WRONG + RIGHT]];
    }),
    getResamples: (key) => [a.resampled?.[key], b.resampled?.[key]],
  };
}

/**
 * If the primary metric omits examples that `a` or `b` did not predict, its two values are of different examples and so
 * not paired. Returns both models on the examples that both predicted; undefined if the metric omits none.
 */
async function restrictToPredicted(
  context: HasExperiment & HasSelection & HasJobs,
  a: ComparedModel,
  b: ComparedModel,
): Promise<{ models: ComparedModel[]; rows: Rows } | undefined> {
  if (!isUnpredictedOmitted(context, a.primaryKey)) return undefined;
  const [first, second] = [a.outcomes.missing, b.outcomes.missing];
  if (!first?.includes(1) && !second?.includes(1)) return undefined;
  const rows = context.rows.filter((row) => !first?.[row] && !second?.[row]);
  if (rows.length === context.rows.length) return undefined;
  const resampled = await resampleMetrics([a.outcomes, b.outcomes], { rows, services: context });
  const models = [a, b].map(({ name }, index) => ({
    ...getComparedModel(context, name, rows),
    resampled: resampled[index],
  }));
  return { models, rows };
}

/** Tests each pair of models on the primary metric, in the order of the models. */
export async function compareAllPairs(context: AnalysisContext & HasJobs): Promise<PairComparison[]> {
  if (context.dataset.models.length < 2) return [];
  let models = getAllModels(context);
  if (models.some(isPrimaryBootstrapped)) models = await addResamples(context, models);
  const comparisons: PairComparison[] = [];
  for (const [index, a] of models.entries()) {
    for (const b of models.slice(index + 1)) {
      const sample = createPairedSample(a, b, context.rows);
      const [a_only, b_only] = sample.countDiscordant();
      const metric = a.primaryKey ?? "";
      const subset = await restrictToPredicted(context, a, b);
      const testedSample = subset ? createPairedSample(subset.models[0], subset.models[1], subset.rows) : sample;
      const test = testMetricDifference(metric, a.metrics, testedSample);
      comparisons.push({
        a: a.name,
        b: b.name,
        a_only,
        b_only,
        mcnemar_p: computeMcNemarPValue(a_only, b_only),
        metric,
        ...test,
      });
    }
    // Fifty models make over a thousand passes.
    await yieldToEventLoop(context);
  }
  return comparisons;
}

/** Tests one pair on each count-based metric that both models have. */
export async function compareAllMetrics(context: AnalysisContext & HasJobs, pair: Pair): Promise<MetricDifference[]> {
  const [modelA, modelB] = [pair.a, pair.b].map((name) => getComparedModel(context, name, context.rows));
  const subset = await restrictToPredicted(context, modelA, modelB);
  // The same resamples as in `compareAllPairs` give the primary metric the same p.
  const models =
    subset?.models ??
    (await addResamples(context, isPrimaryBootstrapped(modelA) ? getAllModels(context) : [modelA, modelB]));
  const [a, b] = [modelA, modelB].map((model) => models.find(({ outcomes }) => outcomes === model.outcomes) ?? model);
  const sample = createPairedSample(a, b, subset?.rows ?? context.rows);
  const subsetCoverage = subset && sample.exampleCount / countScored(a.outcomes, context.rows);
  const coverages = [a, b].map(({ outcomes }) => computeCoverage(context.dataset.metrics, outcomes, context.rows));
  return Object.keys(a.metrics)
    .filter((key) => key in b.metrics)
    .map((key) => {
      const [first = [], second = []] = sample.getResamples(key);
      const interval = computePercentileInterval(subtractResamples(first, second));
      const test = testMetricDifference(key, { ...a.metrics, ...b.metrics }, sample);
      const coverage = subsetCoverage ?? Math.min(...coverages.map((byKey) => byKey[key] ?? 1));
      return {
        key,
        a: a.metrics[key],
        b: b.metrics[key],
        ...test,
        ...(interval ? { interval } : { p: null }),
        ...(coverage < 1 && { coverage }),
      };
    });
}
