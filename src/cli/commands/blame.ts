import type { Command } from "commander";
import { formatLinePosition } from "../../core/source-location.ts";
import { formatCount, formatCountWithNoun, NO_VALUE } from "../../core/text/format.ts";
import { toBlameJson } from "../../engine/json.ts";
import type { CallResponse } from "../../engine/protocol.ts";
import { type CommonOptions, createExperimentCommand, printResult, runWithExperiment } from "../command.ts";
import { escapeControlCharacters, formatTable } from "../table.ts";

export function createBlameCommand(): Command {
  return createExperimentCommand("blame", "list the lines of feature code, with how often each fires and errs").action(
    (files: string[], options: CommonOptions) =>
      runWithExperiment(files, options, async ({ sendRequest }) => {
        printResult(options, await sendRequest("blame", { features: Boolean(options.json) }), toBlameJson, formatBlame);
      }),
  );
}

function formatBlame({ model, unit, units, errors, reproduces, untraced, lines }: CallResponse<"blame">): string[] {
  const header = [
    "line",
    "pattern",
    "fires",
    "errors",
    "× base rate",
    ...(reproduces ? ["would fix", "would break"] : []),
  ];
  const rows = lines.map(({ file, cell, line, isCandidate, pattern, fires, errors, lift, fixes, breaks }) => [
    `${file}:${formatLinePosition({ cell, line })}${isCandidate ? " (candidate)" : ""}`,
    pattern,
    formatCount(fires),
    formatCount(errors),
    lift?.toFixed(1) ?? NO_VALUE,
    ...[fixes, breaks].flatMap((count) => (count === undefined ? [] : formatCount(count))),
  ]);
  const diagnosticLines = lines.flatMap(({ file, cell, line, diagnostic }) =>
    diagnostic ? `${file}:${formatLinePosition({ cell, line })}: ${diagnostic.message}` : [],
  );
  return [
    escapeControlCharacters(`${model}: ${formatCountWithNoun(errors, "error")} in ${formatCountWithNoun(units, unit)}`),
    lines.length > 0 ? formatTable(header, rows, 2) : "",
    untraced > 0
      ? `${formatCountWithNoun(untraced, "feature")} could not be traced. Mark a line with "# offdiag: NAME".`
      : "",
    diagnosticLines.map(escapeControlCharacters).join("\n"),
  ];
}
