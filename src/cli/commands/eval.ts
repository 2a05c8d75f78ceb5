import type { Command } from "commander";
import { InputError } from "../../core/errors.ts";
import {
  formatCount,
  formatCountWithNoun,
  formatCoverage,
  formatMetric,
  formatPercent,
  formatPValue,
} from "../../core/text/format.ts";
import { toEvalJson } from "../../engine/json.ts";
import type { CallResponse, Summary } from "../../engine/protocol.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";
import { checkRequirements, parseRequirement, type Requirement } from "../requirement.ts";
import { formatColumns, formatRoles } from "../roles-line.ts";
import { escapeControlCharacters, formatTable } from "../table.ts";

type Report = CallResponse<"report">;

const MAX_LISTED_LABELS = 50;
const MAX_LISTED_COLUMNS = 12;

export function createEvalCommand(): Command {
  return createExperimentCommand("eval", "score every model, and compare each pair")
    .option(
      "--require <check>",
      "exit with 1 unless every model, or --model, meets a check such as 'macro_f1 >= 0.8' (repeatable)",
      (text: string, requirements: Requirement[] = []) => [...requirements, parseRequirement(text)],
    )
    .action((files: string[], options: CommonOptions & { require?: Requirement[] }) =>
      runWithExperiment(files, options, async ({ sendRequest, summary }) => {
        if (summary.models.length === 0) throw createNoModelError(summary);
        const report = await sendRequest("report", undefined);
        const selectedModels = Object.entries(report.models).filter(
          ([name]) => options.model === undefined || name.toLowerCase() === options.model.toLowerCase(),
        );
        const failures = checkRequirements(options.require ?? [], selectedModels);
        printResult(options, report, toEvalJson, () => [
          [
            `${summary.name}: ${report.task}, ${formatCountWithNoun(report.examples, summary.nouns.example)}`,
            formatRoles(report.roles),
          ]
            .filter(Boolean)
            .map(escapeControlCharacters)
            .join("\n"),
          formatMetricsTable(report, summary),
          formatLabelsTable(...selectedModels[0]),
          formatComparisonsTable(report, summary),
        ]);
        for (const failure of failures) process.stderr.write(`failed: ${escapeControlCharacters(failure)}\n`);
        if (failures.length > 0) process.exitCode = 1;
      }),
    );
}

function createNoModelError({ metrics, roles: { examples } }: Summary): InputError {
  const columns = examples.columns.length > 0 ? ` It has ${formatColumns(examples.columns, MAX_LISTED_COLUMNS)}.` : "";
  const isUnscored = metrics.length === 0;
  const hint = isUnscored
    ? "Select them with --gold and --prediction, or use offdiag topics."
    : "Add a file of predictions after it, or select a column with --prediction or --scores.";
  const missing = isUnscored ? "gold or predictions" : "predictions";
  return new InputError(
    `${examples.file}: there is no model to score, because no column holds ${missing}.${columns} ${hint}`,
  );
}

function formatMetricsTable(report: Report, summary: Summary): string {
  const names = summary.models.map(({ name }) => name);
  const models = names.map((name) => report.models[name]);
  const rows = summary.metrics
    .filter(({ key }) => models.some(({ metrics }) => key in metrics))
    .map((metric) => [
      metric.title,
      ...models.map(({ metrics, coverage: { [metric.key]: coverage } }) => {
        const value = formatMetric(metric, metrics[metric.key]);
        return coverage === undefined ? value : `${value} (${formatCoverage(coverage)})`;
      }),
    ]);
  if (models.some(({ missing }) => missing > 0))
    rows.push(["missing", ...models.map(({ missing }) => formatCount(missing))]);
  return formatTable(["", ...names], rows);
}

function formatLabelsTable(model: string, { labels = {} }: Report["models"][string]): string {
  const entries = Object.entries(labels);
  if (entries.length === 0) return "";
  const rows = entries
    .slice(0, MAX_LISTED_LABELS)
    .map(([label, { precision, recall, f1, support }]) => [
      label,
      ...[precision, recall, f1].map(formatPercent),
      formatCount(support ?? 0),
    ]);
  const omittedCount = entries.length - rows.length;
  return (
    formatTable([model, "precision", "recall", "F1", "support"], rows) +
    (omittedCount > 0 ? `\n… and ${omittedCount} more in --json` : "")
  );
}

function formatComparisonsTable({ comparisons }: Report, { metrics }: Summary): string {
  if (comparisons.length === 0) return "";
  const rows = comparisons.map(({ a, b, a_only, b_only, p }) => [
    a,
    b,
    formatCount(a_only),
    formatCount(b_only),
    formatPValue(p),
  ]);
  const [{ metric, test }] = comparisons;
  const title = metrics.find(({ key }) => key === metric)?.title ?? metric;
  return formatTable(["A", "B", "only A right", "only B right", `${title}, ${test}`], rows, 2);
}
