import { computePercentileInterval, type Interval } from "../../core/statistics/bootstrap.ts";
import { applyHolmCorrection } from "../../core/statistics/significance.ts";
import type { AnalysisContext, HasExperiment, HasJobs, HasSelection } from "../context.ts";
import { computeSummaryMetrics, type SummaryMetrics } from "../scoring.ts";
import { computeAgreement, computeMatrixDifference, type Pair } from "./agreement.ts";
import { compareAllMetrics, compareAllPairs, type MetricDifference, type PairComparison } from "./paired-tests.ts";
import { resampleMetrics } from "./resampling.ts";

export const comparisonCalls = {
  agreement: computeAgreement,
  matrixDifference: computeMatrixDifference,

  /** Returns every model's metrics. `includeSlowMetrics` adds those that need a separate pass over the rows. */
  modelResults(
    { dataset, getOutcomes, rows }: HasExperiment & HasSelection,
    { includeSlowMetrics }: { includeSlowMetrics: boolean },
  ): (SummaryMetrics & { name: string })[] {
    return dataset.models.map(({ source: { name } }) => {
      const outcomes = getOutcomes(name);
      const summaryMetrics = computeSummaryMetrics(dataset.metrics, outcomes, rows);
      return {
        name,
        ...summaryMetrics,
        metrics: { ...summaryMetrics.metrics, ...(includeSlowMetrics && outcomes.measureRows?.(rows)) },
      };
    });
  },

  /** In the order of the models, and then by metric. */
  async intervals(context: HasExperiment & HasSelection & HasJobs): Promise<Record<string, Interval | undefined>[]> {
    const { models } = context.dataset;
    const intervals = [];
    for (const { source } of models) {
      context.progress({ message: `Resampling ${source.name}`, fraction: intervals.length / models.length });
      const options = { rows: context.rows, services: context };
      const [resampled] = await resampleMetrics([context.getOutcomes(source.name)], options);
      intervals.push(
        Object.fromEntries(Object.entries(resampled).map(([key, values]) => [key, computePercentileInterval(values)])),
      );
    }
    return intervals;
  },

  async pairTests(context: AnalysisContext & HasJobs): Promise<(PairComparison & { holm_p: number | null })[]> {
    const pairs = await compareAllPairs(context);
    const adjusted = applyHolmCorrection(pairs.map(({ p }) => p ?? 1));
    return pairs.map((pair, index) => ({ ...pair, holm_p: pair.p === null ? null : adjusted[index] }));
  },

  pairedBootstrap(context: AnalysisContext & HasJobs, pair: Pair): Promise<MetricDifference[]> {
    context.progress({ message: `Resampling ${pair.a} and ${pair.b}` });
    return compareAllMetrics(context, pair);
  },
};
