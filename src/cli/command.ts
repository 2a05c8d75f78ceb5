import { Command } from "commander";
import type { CommandJson } from "../api/commands.ts";
import { InputError } from "../core/errors.ts";
import { Engine } from "../engine/engine.ts";
import { resolveFileArguments } from "../engine/file-arguments.ts";
import type { CallInput, CallName, CallResponse, Summary } from "../engine/protocol.ts";
import { addMappingOptions, getMapping, type MappingOptions } from "./mapping-options.ts";
import { escapeControlCharacters } from "./table.ts";

export interface CommonOptions extends MappingOptions {
  json?: boolean;
  filter?: string;
  model?: string;
  corrected?: boolean;
}

export interface LoadedExperiment {
  summary: Summary;
  sendRequest<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<CallResponse<Name>>;
}

/** Creates a command with the options that all commands share. */
export function createBaseCommand(name: string, description: string): Command {
  const command = new Command(name)
    .description(description)
    .option("--json", "print JSON")
    .option("--filter <query>", "only the examples that a query selects, such as 'gold = LOC AND NOT svm'")
    .option("--model <name>", "the model to look at (default: the first)")
    .option("--corrected", "score against the labels as corrected in the notes file");
  return addMappingOptions(command, name === "explain" ? "--id-column" : "--id");
}

/** Creates a command whose file arguments name one experiment. */
export function createExperimentCommand(name: string, description: string): Command {
  return createBaseCommand(name, description).argument(
    "<file...>",
    "an experiment file, or the examples and then each model",
  );
}

/** Loads the experiment, passes it to `callback`, and then closes the engine. */
export async function runWithExperiment<Value>(
  files: readonly string[],
  { filter, model, corrected, json, ...mappingOptions }: CommonOptions,
  callback: (experiment: LoadedExperiment) => Promise<Value>,
): Promise<Value> {
  const engine = new Engine({ assets: __dirname, override: { mapping: getMapping(mappingOptions), model } });
  try {
    const { summary, diagnostic } = await engine.load(resolveFileArguments(process.cwd(), files));
    if (!summary) throw new InputError(diagnostic?.message ?? "The experiment could not be read.", diagnostic);
    if (!json)
      for (const { message } of summary.warnings)
        process.stderr.write(`warning: ${escapeControlCharacters(message)}\n`);
    return await callback({
      summary,
      sendRequest: (name, input) => engine.sendRequest(name, { filter, model, corrected }, input),
    });
  } finally {
    await engine.close();
  }
}

/** Prints `toJson(value)` with `--json`, and otherwise the blocks of text that `formatText` returns. */
export function printResult<Value>(
  { json }: CommonOptions,
  value: Value,
  toJson: (value: Value) => CommandJson,
  formatText: (value: Value) => string[],
): void {
  const text = json ? JSON.stringify(toJson(value), null, 2) : formatText(value).filter(Boolean).join("\n\n");
  process.stdout.write(`${text}\n`);
}
