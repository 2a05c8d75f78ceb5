import { createRowRange } from "../core/collections/rows.ts";
import type { Diagnostic } from "../core/errors.ts";
import { type Coverage, type MetricInfo, type Metrics, toMetricInfo } from "../core/metrics/metric.ts";
import type { Roles } from "../core/roles.ts";
import type { MetadataColumn } from "../data/types.ts";
import type { TaskName } from "../tasks/registry.ts";
import type { Capabilities, Dataset } from "../tasks/task.ts";
import type { HasExperiment, HasSelection } from "./context.ts";
import { computeCoverage } from "./coverage.ts";
import { computeCountMetrics } from "./scoring.ts";

export interface ModelSummary {
  name: string;
  /** The count-based metrics, on all examples. */
  metrics: Metrics;
  /** Of the primary metrics. Undefined if none of them can omit an example, and in a report. */
  coverage?: Coverage;
  hasFeatures: boolean;
  hasScores: boolean;
  /** Whether each example gets one label of a fixed set. */
  hasLabels: boolean;
  /** Whether Offdiag itself scores it, by cosine. */
  isCentroid: boolean;
  /** Those of the experiment file. */
  thresholds?: Record<string, number>;
}

/** What a successful load found. */
export interface Summary {
  name: string;
  task: TaskName;
  examples: number;
  nouns: Dataset["nouns"];
  capabilities: Capabilities;
  metrics: MetricInfo[];
  models: ModelSummary[];
  metadata: readonly MetadataColumn[];
  textColumns: readonly string[];
  timeColumn?: string;
  roles: Roles;
  warnings: readonly Diagnostic[];
}

export function createSummary({
  task,
  dataset,
  reader,
  getOutcomes,
}: HasExperiment & Pick<HasSelection, "getOutcomes">): Summary {
  const { examples, nouns, capabilities = {}, metrics, models, roles } = dataset;
  const rows = createRowRange(examples.count);
  const omittingMetrics = metrics.filter(({ isPrimary, omits }) => isPrimary && omits);
  return {
    name: reader.experiment.name,
    task,
    examples: examples.count,
    nouns,
    capabilities,
    metrics: metrics.map(toMetricInfo),
    models: models.map(({ source: { name, thresholds, centroid }, loadFeatureData }) => {
      const outcomes = getOutcomes(name);
      return {
        name,
        metrics: computeCountMetrics(outcomes, rows),
        coverage: omittingMetrics.length > 0 ? computeCoverage(omittingMetrics, outcomes, rows) : undefined,
        hasFeatures: loadFeatureData !== undefined,
        hasScores: outcomes.labelling?.scores !== undefined,
        hasLabels: outcomes.labelling !== undefined,
        isCentroid: centroid !== undefined,
        thresholds,
      };
    }),
    metadata: examples.metadata,
    textColumns: examples.textColumns,
    timeColumn: examples.timeColumn,
    roles,
    warnings: reader.warnings,
  };
}
