import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import type { ReportJson } from "../../api/commands.ts";
import { formatCountWithNoun } from "../../core/text/format.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";

function parseNonNegativeInteger(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected a non-negative integer.");
  return Number(text);
}

export function createReportCommand(): Command {
  return createExperimentCommand("report", "write one HTML page that opens offline")
    .requiredOption("--out <file>", "the page to write")
    .option(
      "--examples <count>",
      "the most examples to embed for each model; 0 omits all text of the data",
      parseNonNegativeInteger,
    )
    .action((files: string[], options: CommonOptions & { out: string; examples?: number }) =>
      runWithExperiment(files, options, async ({ sendRequest, summary }) => {
        const { out, examples } = options;
        const embedded = await sendRequest("exportReport", { file: resolve(out), examples });
        printResult(
          options,
          embedded,
          (): ReportJson => ({ out, embedded }),
          () => [`Wrote ${out}, with ${formatCountWithNoun(embedded, summary.nouns.example)}.`],
        );
      }),
    );
}
