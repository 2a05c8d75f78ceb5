import type { Rows } from "../../core/collections/rows.ts";
import { compareNames } from "../../core/collections/sorting.ts";
import { countByCode } from "../../core/metrics/counts.ts";
import {
  type Coverage,
  computeMean,
  computePrecisionRecall,
  computeSum,
  type Metrics,
  type PrecisionRecall,
} from "../../core/metrics/metric.ts";
import { createComparison } from "../../core/query/build.ts";
import type { Labelling, Outcomes } from "../../tasks/task.ts";
import type { HasExperiment, HasSelection } from "../context.ts";
import { computeCoverage } from "../coverage.ts";
import { computeCountMetrics } from "../scoring.ts";

interface LabelMetrics extends PrecisionRecall {
  name: string;
  query?: string;
}

export interface ModelMetrics {
  /** Empty where the task has no labels. */
  labels: LabelMetrics[];
  /** Macro, and micro where each example has one label. */
  averages: LabelMetrics[];
  metrics: Metrics;
  coverage: Coverage;
}

export async function getModelMetrics(
  context: HasExperiment & HasSelection,
  { model }: { model: string },
): Promise<ModelMetrics> {
  const { rows, dataset } = context;
  const outcomes = context.getOutcomes(model);
  const { labels, micro } = outcomes.labelling
    ? computeLabelMetrics(outcomes.labelling, rows)
    : getTaskLabelMetrics(outcomes, rows);
  const computeAverage = (key: keyof PrecisionRecall): number => computeMean(labels.map((label) => label[key]));
  const support = computeSum(labels.map((label) => label.support));
  const macro = {
    name: "macro",
    precision: computeAverage("precision"),
    recall: computeAverage("recall"),
    f1: computeAverage("f1"),
    support,
  };

  const gold = await dataset.fields.gold?.();
  const goldLabels = new Set(gold && "values" in gold ? gold.values : []);
  return {
    labels: labels
      .map((label) => ({
        ...label,
        query: goldLabels.has(label.name) ? createComparison("gold", label.name) : undefined,
      }))
      .sort((first, second) => compareNames(first.name, second.name)),
    averages: labels.length > 0 ? [macro, ...(micro ? [{ name: "micro", ...micro }] : [])] : [],
    metrics: computeCountMetrics(outcomes, rows),
    coverage: computeCoverage(dataset.metrics, outcomes, rows),
  };
}

interface PerLabelMetrics {
  labels: LabelMetrics[];
  micro?: PrecisionRecall;
}

function computeLabelMetrics({ labels, gold, predicted }: Labelling, rows: Rows): PerLabelMetrics {
  const scored = rows.filter((row) => gold[row] >= 0);
  const right = scored.filter((row) => gold[row] === predicted[row]);
  const [matched, support] = [right, scored].map((part) => countByCode(gold, labels.length, part));
  const predictedCounts = countByCode(predicted, labels.length, scored);
  return {
    labels: labels.flatMap((name, label) =>
      support[label] + predictedCounts[label] > 0
        ? { name, ...computePrecisionRecall(matched[label], support[label], predictedCounts[label]) }
        : [],
    ),
    micro: computePrecisionRecall(right.length, scored.length, computeSum(predictedCounts)),
  };
}

/** What the task reports by label, as for spans. */
function getTaskLabelMetrics(outcomes: Outcomes, rows: Rows): PerLabelMetrics {
  const byLabel = (outcomes.breakdown?.(rows).labels ?? {}) as Record<string, PrecisionRecall>;
  const labels = Object.entries(byLabel).map(([name, labelMetrics]) => ({ ...labelMetrics, name }));
  return { labels: labels.filter(({ f1 }) => typeof f1 === "number") };
}
