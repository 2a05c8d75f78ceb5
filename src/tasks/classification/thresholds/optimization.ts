import { InputError } from "../../../core/errors.ts";
import {
  type Confusion,
  computeMarginals,
  createBinaryMetrics,
  type Marginals,
  rejectionMetrics,
} from "../../../core/metrics/confusion.ts";
import {
  computeSum,
  evaluateMetrics,
  type Metric,
  type MetricInfo,
  type Metrics,
  toMetricInfo,
} from "../../../core/metrics/metric.ts";
import { computeDecisionCurve, getCandidateScores } from "../../../core/metrics/threshold-curves.ts";
import { computeConfusionAtThresholds } from "../../../core/metrics/thresholds.ts";
import { crossValidate, FOLD_COUNT, findBestThresholds, type Goal, sortCandidates } from "./search.ts";
import type { ThresholdTable } from "./table.ts";

export interface OptimizedThresholds {
  /** By label. One that does best by accepting all is left out. */
  thresholds: Record<string, number>;
  /** The metrics that the goal optimizes. */
  metrics: MetricInfo[];
  /** With no thresholds. */
  original: Metrics;
  /** With these thresholds, on the examples that chose them. */
  fitted: Metrics;
  heldOut: Metrics;
  folds: number;
}

export function optimizeThresholds(table: ThresholdTable, goal: Goal): OptimizedThresholds {
  validateGoal(goal);
  const { labels, kinds } = table.labelSet;
  const candidates = sortCandidates(table, kinds);
  if (candidates.scores.length === 0) throw new InputError("No example here has both a gold label and a score.");
  const thresholds = findBestThresholds(candidates, goal);
  // With no threshold at all, the model's own predictions would stand in place of the rule.
  if ((table.boundary || table.overriddenCount > 0) && thresholds.every(Number.isNaN)) {
    const label = table.predicted[candidates.cells[0]];
    thresholds[label] = computeDecisionCurve(getCandidateScores(table, label)).points.at(-1)?.threshold ?? 0;
  }

  const metrics = getGoalMetrics(table, goal);
  const computeMetrics = (confusion: Confusion): Metrics =>
    evaluateMetrics(metrics, computeMarginals(confusion, { labels, kinds, rejects: true }));
  return {
    thresholds: Object.fromEntries(
      labels.flatMap((label, code) => (Number.isNaN(thresholds[code]) ? [] : [[label, thresholds[code]]])),
    ),
    metrics: metrics.map(toMetricInfo),
    original: computeMetrics(table.originalConfusion),
    fitted: computeMetrics(computeConfusionAtThresholds(table, thresholds)),
    heldOut: computeMetrics(crossValidate(candidates, goal)),
    folds: FOLD_COUNT,
  };
}

function validateGoal(goal: Goal): void {
  if (goal.kind === "precision" && !(goal.value > 0 && goal.value <= 1)) {
    throw new InputError("A precision floor must be above 0% and at most 100%.");
  }
  if (goal.kind === "cost" && !(goal.value > 0 && Number.isFinite(goal.value))) {
    throw new InputError("A cost ratio must be a number above 0.");
  }
}

function getGoalMetrics(table: ThresholdTable, goal: Goal): Metric<Marginals>[] {
  if (goal.kind === "cost") return [createCostMetric(table, goal.value)];
  const keys = goal.kind === "precision" ? ["precision", "recall"] : [goal.kind];
  return table.boundary
    ? createBinaryMetrics(table.labelSet.labels, table.boundary.positive).filter(({ key }) => keys.includes(key))
    : rejectionMetrics.filter(({ key }) => keys.some((goalKey) => key === `total_${goalKey}`));
}

function createCostMetric({ adjustable }: ThresholdTable, falsePositiveCost: number): Metric<Marginals> {
  const computeCost = ({ matched, gold, predicted, total }: Marginals): number =>
    computeSum(
      adjustable.map((label) => falsePositiveCost * (predicted[label] - matched[label]) + gold[label] - matched[label]),
    ) / total;
  return { key: "cost", title: "cost per example", displayFormat: "number", lowerIsBetter: true, compute: computeCost };
}
