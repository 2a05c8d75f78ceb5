import type { BreakdownJson } from "../api/commands.ts";
import { filterRowsByMask, type Rows } from "../core/collections/rows.ts";
import { computeTotals, countByCode, UNSCORED, WRONG } from "../core/metrics/counts.ts";
import type { Coverage, MetricInfo, Metrics } from "../core/metrics/metric.ts";
import type { Roles } from "../core/roles.ts";
import type { Outcomes } from "../tasks/task.ts";
import { compareAllPairs, type PairComparison } from "./comparison/paired-tests.ts";
import type { AnalysisContext, HasExperiment, HasJobs, HasSelection } from "./context.ts";
import { computeCoverage } from "./coverage.ts";

export interface SummaryMetrics {
  examples: number;
  errors: number;
  unscored: number;
  missing?: number;
  metrics: Metrics;
  coverage?: Coverage;
}

interface ModelReport extends BreakdownJson {
  metrics: Metrics;
  missing: number;
  coverage: Coverage;
}

/** The output of `offdiag eval`. */
export interface Report {
  task: string;
  examples: number;
  roles: Roles;
  models: Record<string, ModelReport>;
  comparisons: PairComparison[];
  warnings: string[];
}

export function computeCountMetrics(outcomes: Outcomes, rows: Rows): Metrics {
  return outcomes.measure(computeTotals(outcomes.counts, rows), rows);
}

function countMissing({ missing }: Outcomes, rows: Rows): number {
  return missing ? filterRowsByMask(rows, missing).length : 0;
}

export function computeSummaryMetrics(table: readonly MetricInfo[], outcomes: Outcomes, rows: Rows): SummaryMetrics {
  const outcomeCodes = countByCode(outcomes.outcomeCodes, 3, rows);
  return {
    examples: rows.length,
    errors: outcomeCodes[WRONG],
    unscored: outcomeCodes[UNSCORED],
    missing: countMissing(outcomes, rows),
    metrics: computeCountMetrics(outcomes, rows),
    coverage: computeCoverage(table, outcomes, rows),
  };
}

async function prepareRowMetrics({ rows, runJob }: HasSelection & HasJobs, outcomes: Outcomes): Promise<void> {
  await outcomes.prepareRows?.(rows, (request) => runJob("computeLabelAucScores", request));
}

export const scoringCalls = {
  /** Returns the count-based metrics, which are fast to compute. */
  summaryMetrics({ dataset, rows, getOutcomes, scope }: HasExperiment & HasSelection): SummaryMetrics {
    const model = scope.model ?? dataset.models[0]?.source.name;
    return model === undefined
      ? { examples: rows.length, errors: 0, unscored: rows.length, metrics: {} }
      : computeSummaryMetrics(dataset.metrics, getOutcomes(model), rows);
  },

  /** Returns the metrics that need a separate pass over the rows, and so are requested after the others. */
  async slowMetrics(context: HasSelection & HasJobs): Promise<Metrics> {
    await prepareRowMetrics(context, context.outcomes);
    return context.outcomes.measureRows?.(context.rows) ?? {};
  },

  async report(context: AnalysisContext & HasJobs): Promise<Report> {
    const { task, dataset, reader, rows } = context;
    for (const { source } of dataset.models) await prepareRowMetrics(context, context.getOutcomes(source.name));
    const models = dataset.models.map(({ source: { name } }) => {
      const outcomes = context.getOutcomes(name);
      const metrics = { ...computeCountMetrics(outcomes, rows), ...outcomes.measureRows?.(rows) };
      const applicableMetrics = dataset.metrics.filter(({ key }) => key in metrics);
      const entry = {
        metrics,
        missing: countMissing(outcomes, rows),
        coverage: computeCoverage(applicableMetrics, outcomes, rows),
        ...outcomes.breakdown?.(rows),
      };
      return [name, entry] as const;
    });
    return {
      task,
      examples: rows.length,
      roles: dataset.roles,
      models: Object.fromEntries(models),
      comparisons: await compareAllPairs(context),
      warnings: reader.warnings.map(({ message }) => message),
    };
  },
};
