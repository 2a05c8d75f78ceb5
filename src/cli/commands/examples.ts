import { type Command, InvalidArgumentError } from "commander";
import type { ExamplesJson } from "../../api/commands.ts";
import { formatCount, formatCountWithNoun } from "../../core/text/format.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";
import { formatTable } from "../table.ts";

const MAX_PRINTED_TEXT_LENGTH = 100;

export function createExamplesCommand(): Command {
  return createExperimentCommand("examples", "list the examples, errors first")
    .option("--limit <count>", "the maximum number of examples", parseLimit, 20)
    .action((files: string[], options: CommonOptions & { limit: number }) =>
      runWithExperiment(files, options, async ({ sendRequest }) => {
        const page = await sendRequest("examples", { start: 0, count: options.limit, isExact: true });
        const examples = page.examples.map(({ id, text, gold, prediction }) => ({
          id,
          text,
          gold: gold ?? null,
          prediction: prediction ?? null,
        }));
        printResult(options, { total: page.total, examples }, (result) => result, formatExamples);
      }),
    );
}

function parseLimit(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("Expected an integer that is at least 0.");
  return Number(text);
}

function formatExamples({ total, examples }: ExamplesJson): string[] {
  const rows = examples.map(({ id, gold, prediction, text }) => [
    id,
    gold ?? "",
    prediction ?? "",
    text.length > MAX_PRINTED_TEXT_LENGTH ? `${text.slice(0, MAX_PRINTED_TEXT_LENGTH).toWellFormed()}…` : text,
  ]);
  return [
    formatTable(["id", "gold", "prediction", "text"], rows, 4),
    `${formatCount(examples.length)} of ${formatCountWithNoun(total, "example")}.`,
  ];
}
