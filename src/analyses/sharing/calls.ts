import { appendCoverage, formatMetric } from "../../core/text/format.ts";
import type { AnalysisContext } from "../context.ts";
import { computeCoverage } from "../coverage.ts";
import { computeCountMetrics } from "../scoring.ts";
import { exportExamples } from "./examples-export.ts";
import { exportReport } from "./report.ts";
import { describeScope } from "./scope-description.ts";

function escapeMarkdown(text: string): string {
  return text.replace(/[\\`*_{}[\]<>|&~$!#]/g, "\\$&").replace(/\s+/g, " ");
}

export const sharingCalls = {
  exportExamples,
  exportReport,

  /** A row per metric and a column per model, and then the filter, corrections and unsaved thresholds that they rest on. */
  async metricsAsMarkdown(context: AnalysisContext): Promise<string> {
    const { dataset, rows, getOutcomes } = context;
    const names = dataset.models.map(({ source }) => source.name);
    const modelMetrics = names
      .map(getOutcomes)
      .map((outcomes) => ({ ...computeCountMetrics(outcomes, rows), ...outcomes.measureRows?.(rows) }));
    const coverages = names.map((name) => computeCoverage(dataset.metrics, getOutcomes(name), rows));
    const body = dataset.metrics
      .filter(({ key }) => modelMetrics.some((metrics) => key in metrics))
      .map((metric) => [
        metric.title,
        ...modelMetrics.map((metrics, model) =>
          escapeMarkdown(appendCoverage(formatMetric(metric, metrics[metric.key]), coverages[model][metric.key])),
        ),
      ]);
    const lines = [["metric", ...names.map(escapeMarkdown)], ["---", ...names.map(() => "---:")], ...body];
    const table = lines.map((cells) => `| ${cells.join(" | ")} |\n`).join("");
    const description = await describeScope(context);
    return description ? `${table}\n${escapeMarkdown(description)}\n` : table;
  },
};
