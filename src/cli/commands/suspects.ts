import type { Command } from "commander";
import { formatCount, formatCountWithNoun } from "../../core/text/format.ts";
import { toSuspectsJson } from "../../engine/json.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";
import { formatTable } from "../table.ts";

export function createSuspectsCommand(): Command {
  return createExperimentCommand("suspects", "list the examples that may be mislabelled, the likeliest first").action(
    (files: string[], options: CommonOptions) =>
      runWithExperiment(files, options, async ({ sendRequest, summary }) => {
        const modelCount = summary.models.length;
        printResult(options, await sendRequest("suspects", undefined), toSuspectsJson, ({ suspects, likely }) => {
          if (suspects.length === 0) return ["No example has a better-scoring label than its gold."];
          const rows = suspects.map(({ id, gold, suggested, confident, agreeing }) => [
            id,
            gold,
            suggested,
            [confident && "confident learning", agreeing > 1 && `${agreeing} of ${modelCount} models`]
              .filter(Boolean)
              .join(", "),
          ]);
          return [
            formatTable(["id", "gold", "suggested", "evidence"], rows, 4),
            `${formatCountWithNoun(suspects.length, "example")} with a better-scoring label than the gold; ${formatCount(likely)} likely mislabelled (--filter suspect).`,
          ];
        });
      }),
  );
}
