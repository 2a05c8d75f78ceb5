import { type Command, Option } from "commander";
import type { CalendarUnit } from "../../core/layout/timeline.ts";
import { formatCount, formatCountWithNoun, formatNumber, formatPercent } from "../../core/text/format.ts";
import { toTopicsJson } from "../../engine/json.ts";
import type { CallResponse } from "../../engine/protocol.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";
import { formatTable } from "../table.ts";

const MAX_LISTED_KEYWORDS = 7;

export function createTopicsCommand(): Command {
  return createExperimentCommand("topics", "rank the topics of the texts, with their keywords over time")
    .addOption(
      new Option("--calendar <unit>", "cut time by the calendar, not around active periods").choices([
        "year",
        "season",
        "month",
      ]),
    )
    .action((files: string[], options: CommonOptions & { calendar?: CalendarUnit }) =>
      runWithExperiment(files, options, async ({ sendRequest }) => {
        printResult(options, await sendRequest("topics", { calendar: options.calendar }), toTopicsJson, formatTopics);
      }),
    );
}

function formatTopics(report: CallResponse<"topics">): string[] {
  const topics = Object.entries(report.topics).sort(([, first], [, second]) => second.rank - first.rank);
  const hasErrors = topics.some(([, { errors }]) => errors !== undefined);
  const rows = topics.map(([name, { keywords, coverage, documents, errors }]) => [
    name,
    keywords.slice(0, MAX_LISTED_KEYWORDS).join(" "),
    formatPercent(coverage),
    formatCount(documents),
    ...(errors === undefined ? [] : [formatCount(errors)]),
  ]);
  const qualityRows = (["completeness", "distinctiveness"] as const).map((metric) => [
    metric,
    formatNumber(report[metric]),
    formatNumber(report.baseline[metric]),
  ]);
  return [
    formatTable(["topic", "keywords", "% of words", "documents", ...(hasErrors ? ["errors"] : [])], rows, 2),
    report.completeness === null ? "" : formatTable(["keywords over time", "as ranked", "by frequency"], qualityRows),
    report.unassigned > 0 ? `No topic for ${formatCountWithNoun(report.unassigned, "document")}.` : "",
  ];
}
