import type { Rows } from "../../../core/collections/rows.ts";
import { InputError } from "../../../core/errors.ts";
import { computeAucScores, rankOneVsRest } from "../../../core/metrics/auc.ts";
import { evaluateMetrics, type Metrics } from "../../../core/metrics/metric.ts";
import {
  type Curve,
  collectCandidateScores,
  computeDecisionCurve,
  computeOneVsRestCurve,
} from "../../../core/metrics/threshold-curves.ts";
import type { Selection } from "../../task.ts";
import { getCandidates } from "../decision-rule.ts";
import type { ClassificationOutcomes } from "../outcomes.ts";
import { areaMetrics, restrictGoldToRows } from "../score-metrics.ts";
import { type OptimizedThresholds, optimizeThresholds } from "./optimization.ts";
import type { Goal } from "./search.ts";
import { createThresholdTable, requireScores } from "./table.ts";

export interface ModelCurves {
  model: string;
  /** Left out for the selected model, whose table gives it, and where one score makes it the same as `rest`. */
  rule?: Curve;
  /** Absent where the model has no score of its own for the label. */
  rest?: Curve;
  /** Those of `rest`. */
  areas: Metrics;
}

export const thresholdCalls = {
  thresholdTable: createThresholdTable,

  /** One label's curves: the selected model's, then those of the others named. */
  labelCurves(
    selection: Selection<ClassificationOutcomes>,
    { label, others }: { label: string; others: string[] },
  ): ModelCurves[] {
    const { outcomes, getOutcomes, rows } = selection;
    const code = outcomes.labelling.getCode(label);
    if (code === undefined) throw new InputError(`Unknown label "${label}".`);
    return [
      computeOneVsRestCurves(outcomes, code, rows),
      ...others
        .map(getOutcomes)
        .map((other) => ({ ...computeOneVsRestCurves(other, code, rows), rule: computeRuleCurve(other, code, rows) })),
    ];
  },

  bestThresholds(selection: Selection<ClassificationOutcomes>, goal: Goal): OptimizedThresholds {
    return optimizeThresholds(createThresholdTable(selection), goal);
  },
};

function computeOneVsRestCurves(outcomes: ClassificationOutcomes, label: number, rows: Rows): ModelCurves {
  const column = requireScores(outcomes).columns[label];
  const ranking = column && rankOneVsRest(column, restrictGoldToRows(outcomes.labelling.gold, rows), label);
  return {
    model: outcomes.rawModel.source.name,
    rest: ranking && computeOneVsRestCurve(ranking),
    areas: evaluateMetrics(areaMetrics, ranking && computeAucScores(ranking)),
  };
}

function computeRuleCurve(outcomes: ClassificationOutcomes, label: number, rows: Rows): Curve | undefined {
  const scores = requireScores(outcomes);
  if (scores.positive !== undefined) return undefined;
  return computeDecisionCurve(
    collectCandidateScores(getCandidates(scores, outcomes.rawModel.predicted), outcomes.labelling.gold, label, rows),
  );
}
