import type { Command } from "commander";
import { formatCount, formatCountWithNoun, formatPercent } from "../../core/text/format.ts";
import { toSlicesJson } from "../../engine/json.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";
import { formatTable } from "../table.ts";

export function createSlicesCommand(): Command {
  return createExperimentCommand(
    "slices",
    "find the kinds of example on which a model is weak, each as a query",
  ).action((files: string[], options: CommonOptions) =>
    runWithExperiment(files, options, async ({ sendRequest, summary }) => {
      printResult(options, await sendRequest("slices", undefined), toSlicesJson, (result) => {
        const { slices, tried, scored, errors, rate, units, wrong_units = errors } = result;
        if (scored === 0) return [`No ${summary.nouns.example} is scored, so there are no errors to slice.`];
        const { example, unit = example } = summary.nouns;
        const unitNoun = units === undefined ? example : unit;
        const overallSummary = `Overall, ${formatCount(wrong_units)} of ${formatCountWithNoun(units ?? scored, unitNoun)} are wrong (${formatPercent(rate)}%).`;
        if (slices.length === 0)
          return [`No slice is weaker than chance explains, of ${formatCount(tried)} tried. ${overallSummary}`];
        const rows = slices.map((slice) => [
          slice.query,
          formatCount(slice.examples),
          formatCount(slice.wrong_units ?? slice.errors),
          formatPercent(slice.rate),
          slice.adjusted_p < 0.001 ? "< 0.001" : slice.adjusted_p.toFixed(3),
        ]);
        return [
          formatTable(
            ["slice", `${example}s`, units === undefined ? "errors" : `wrong ${unit}s`, "% wrong", "p"],
            rows,
          ),
          `${overallSummary} Each p is corrected for ${formatCountWithNoun(tried, "slice")} tried.`,
        ];
      });
    }),
  );
}
