import type { Command } from "commander";
import { formatNumber, formatSigned } from "../../core/text/format.ts";
import { toExplainJson } from "../../engine/json.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";
import { escapeControlCharacters, formatTable } from "../table.ts";

export function createExplainCommand(): Command {
  return createExperimentCommand("explain", "list what each feature or word adds to one example's score")
    .requiredOption("--id <id>", "the example")
    .option("--label <label>", "the label to explain (default: the predicted one)")
    .action((files: string[], options: CommonOptions & { id: string; label?: string }) =>
      runWithExperiment(files, options, async ({ sendRequest }) => {
        const explanation = await sendRequest("contributions", { id: options.id, label: options.label });
        printResult(options, explanation, toExplainJson, ({ label, score, contributions, intercept }) => {
          const entries = Object.entries(contributions)
            .filter(([, value]) => value !== 0)
            .sort(([, first], [, second]) => second - first);
          if (intercept) entries.push(["(intercept)", intercept]);
          return [
            escapeControlCharacters(`${options.id}: ${label} scores ${formatNumber(score)}`),
            formatTable(
              ["feature", "contribution"],
              entries.map(([name, value]) => [name, formatSigned(value)]),
            ),
          ];
        });
      }),
    );
}
