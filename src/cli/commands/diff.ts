import type { Command } from "commander";
import { describeTestSet } from "../../core/metrics/baseline-change.ts";
import { appendCoverage, formatCount, formatPValue } from "../../core/text/format.ts";
import { toDiffJson } from "../../engine/json.ts";
import type { CallResponse, Summary } from "../../engine/protocol.ts";
import {
  type CommonOptions,
  createBaseCommand,
  type LoadedExperiment,
  printResult,
  runWithExperiment,
} from "../command.ts";
import { escapeControlCharacters, formatTable } from "../table.ts";

type Diff = CallResponse<"diff">;
type DiffOptions = CommonOptions & { examples?: string };

const MAX_LISTED_IDS = 12;

export function createDiffCommand(): Command {
  return createBaseCommand("diff", "say what was fixed and what broke between two results")
    .argument("<before>", "an experiment file or a data file")
    .argument("<after>", "the same, later")
    .option("--examples <file>", "the examples and gold, where the two files hold only predictions")
    .action(runDiff);
}

/** Loads the two results sequentially, so that normally only one is in memory. */
async function runDiff(beforeFile: string, afterFile: string, options: DiffOptions): Promise<void> {
  const { examples, corrected } = options;
  const runWithResult = <Value>(
    file: string,
    overrides: CommonOptions,
    callback: (opened: LoadedExperiment) => Promise<Value>,
  ) => runWithExperiment(examples ? [examples, file] : [file], { ...options, ...overrides }, callback);
  // The filter and the model name are those of the later result. `json` stops a second load from repeating warnings.
  const unscopedOptions = { filter: undefined, model: undefined };
  const silentOptions = { ...unscopedOptions, json: true };

  // Either side's corrections apply to both, or each corrected example would count as relabelled.
  const afterNotes =
    corrected &&
    (await runWithResult(afterFile, silentOptions, ({ sendRequest }) => sendRequest("exportNotes", undefined)));
  const before = await runWithResult(beforeFile, unscopedOptions, async ({ sendRequest }) => {
    const notes = corrected && (await sendRequest("exportNotes", undefined));
    if (afterNotes) await sendRequest("overlayNotes", afterNotes);
    return { notes, snapshot: await sendRequest("snapshot", undefined) };
  });

  await runWithResult(afterFile, {}, async ({ sendRequest, summary }) => {
    if (before.notes) await sendRequest("overlayNotes", before.notes);
    let diff = await sendRequest("diff", before.snapshot);
    if (Object.values(diff.models).some(({ p }) => p === null)) {
      // The snapshot's resamples are of all its examples, and a filter or another test set compares only some.
      const pairedRows = await sendRequest("pairedRows", before.snapshot);
      const subset = await runWithResult(beforeFile, silentOptions, async (beforeExperiment) => {
        if (afterNotes) await beforeExperiment.sendRequest("overlayNotes", afterNotes);
        return beforeExperiment.sendRequest("resampleSubset", pairedRows);
      });
      diff = await sendRequest("diff", { ...before.snapshot, subset });
    }
    printResult(options, diff, toDiffJson, () => formatDiff(diff, summary));
  });
}

function formatDiff({ models, test_set, warnings }: Diff, { metrics }: Summary): string[] {
  const rows = Object.entries(models).map(([name, { fixed_units, broken_units, metric, coverage, test, p }]) => {
    const title = metrics.find(({ key }) => key === metric)?.title ?? metric;
    return [
      name,
      `${appendCoverage(title, coverage)}, ${test}`,
      formatCount(fixed_units),
      formatCount(broken_units),
      formatPValue(p),
    ];
  });
  return [
    formatTable(["model", "test", "fixed", "broken", "p"], rows, 2),
    ...Object.entries(models).map(([name, { fixed, broken }]) =>
      [formatIds(`${name} fixed`, fixed), formatIds(`${name} broke`, broken)].filter(Boolean).join("\n"),
    ),
    test_set ? `Note: ${describeTestSet(test_set)}.` : "",
    ...warnings.map(escapeControlCharacters),
  ];
}

function formatIds(title: string, ids: readonly string[]): string {
  const suffix = ids.length > MAX_LISTED_IDS ? `, and ${formatCount(ids.length - MAX_LISTED_IDS)} more in --json` : "";
  return ids.length > 0 ? escapeControlCharacters(`${title}: ${ids.slice(0, MAX_LISTED_IDS).join(", ")}${suffix}`) : "";
}
