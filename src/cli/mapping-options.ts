// The options that select a task and columns where inference is wrong or the file is ambiguous.
import { type Command, Option } from "commander";
import type { ColumnMapping } from "../core/column-mapping.ts";
import { taskNames } from "../engine/engine.ts";

export interface MappingOptions {
  task?: string;
  labels?: string[];
  idColumn?: string;
  text?: string[];
  gold?: string;
  prediction?: string;
  scores?: string[];
}

function appendValue(value: string, values: string[] = []): string[] {
  return [...values, value];
}

/** `idFlag` is `--id-column` for a command whose `--id` selects an example. */
export function addMappingOptions(command: Command, idFlag: "--id" | "--id-column"): Command {
  const id = new Option(`${idFlag} <column>`, 'the column that joins the files; "" joins them by row');
  id.attributeName = (): string => "idColumn";
  return command
    .optionsGroup("Where inference needs help:")
    .addOption(new Option("--task <task>", "the task").choices(taskNames))
    .addOption(id)
    .option("--text <column>", "a column of text (repeatable)", appendValue)
    .option("--gold <column>", "the column of gold")
    .option("--prediction <column>", "the column of predictions, in each model's file or in that of --model")
    .option("--scores <column>", 'a column of scores (repeatable); "" for none', appendValue)
    .option("--labels <label>", "each label in order (repeatable); a lone score belongs to the last", appendValue)
    .optionsGroup("Options:");
}

export function getMapping({ task, labels, idColumn, text, gold, prediction, scores }: MappingOptions): ColumnMapping {
  const columns = Object.entries({ id: idColumn, text, gold, prediction, scores });
  return { task, labels, columns: Object.fromEntries(columns.filter(([, value]) => value !== undefined)) };
}
