import type { Rows } from "../core/collections/rows.ts";
import { UNSCORED } from "../core/metrics/counts.ts";
import type { Coverage, MetricInfo } from "../core/metrics/metric.ts";
import type { Outcomes } from "../tasks/task.ts";

/** Returns the coverage, within `rows`, of each metric of `table` that omits some of them. */
export function computeCoverage(table: readonly MetricInfo[], outcomes: Outcomes, rows: Rows): Coverage {
  const { outcomeCodes, missing, labelling } = outcomes;
  const scoreColumns = labelling?.scores?.columns.filter((column) => column !== undefined) ?? [];
  const hasScore = (row: number): boolean => scoreColumns.some((column) => !Number.isNaN(column[row]));
  const firstScores = scoreColumns.at(0);
  // Most results are complete, and these scans are much faster than the loop.
  if (!missing?.includes(1) && !firstScores?.includes(NaN)) return {};
  const omittedCounts = { unpredicted: 0, scoreless: 0 };
  let scoredCount = 0;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    if (outcomeCodes[row] === UNSCORED) continue;
    scoredCount++;
    if (missing?.[row]) omittedCounts.unpredicted++;
    if (firstScores && Number.isNaN(firstScores[row]) && !hasScore(row)) omittedCounts.scoreless++;
  }
  const coverage: Coverage = {};
  for (const { key, omits } of table) {
    if (omits && omittedCounts[omits] > 0) coverage[key] = (scoredCount - omittedCounts[omits]) / scoredCount;
  }
  return coverage;
}

/** Whether the metric `key` leaves out the examples that a model did not predict. */
export function isUnpredictedOmitted(
  { dataset }: { dataset: { metrics: readonly MetricInfo[] } },
  key: string | undefined,
): boolean {
  return dataset.metrics.find((metric) => metric.key === key)?.omits === "unpredicted";
}
