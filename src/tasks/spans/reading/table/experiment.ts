import { InputError } from "../../../../core/errors.ts";
import { joinTables } from "../../../../data/join.ts";
import { findColumn, roleNames } from "../../../../data/joining/column-names.ts";
import type { ModelSource, Reader, Table } from "../../../../data/types.ts";
import type { ExperimentColumns, ModelColumn } from "../annotation-column.ts";
import { createMissingPredictionError, getSeparateFile, readTextModel } from "../model-files.ts";
import { createSpanExamples, readAnnotationColumn } from "./columns.ts";
import { findTaskPredictionColumn, findTokensColumn, resolveGoldColumn } from "./roles.ts";

/** Returns the sources of models in tables, with their prediction columns resolved, and the other models, read. */
async function partitionModels(
  reader: Reader,
  examples: Table,
  gold: string | undefined,
): Promise<[tableSources: ModelSource[], textModels: ModelColumn[]]> {
  const { settings, models } = reader.experiment;
  const tableSources: ModelSource[] = [];
  const textModels: ModelColumn[] = [];
  for (const source of models) {
    const path = getSeparateFile(reader, source);
    const model = path === undefined ? undefined : await readTextModel(reader, source, path);
    if (model) {
      textModels.push(model);
      continue;
    }
    // A file with no header is no table until it is joined.
    const table = path === undefined ? examples : await reader.table(path).catch(() => undefined);
    const named = source.columns?.prediction ?? (path === undefined ? settings.columns?.prediction : undefined);
    const prediction = named ?? (table && findTaskPredictionColumn(table, gold, path === undefined));
    tableSources.push({ ...source, columns: { ...source.columns, prediction } });
  }
  return [tableSources, textModels];
}

/** An experiment whose examples are a table, with lists of tags or spans in its cells. */
export async function readTableExperiment(reader: Reader): Promise<ExperimentColumns> {
  const { experiment } = reader;
  const { settings } = experiment;
  const examples = await reader.table(settings.examples);
  const gold = await resolveGoldColumn(examples, settings.columns?.gold);
  const [tableSources, textModels] = await partitionModels(reader, examples, gold);
  const listsModels = experiment.file !== undefined && settings.models !== undefined;
  const prediction =
    settings.columns?.prediction ?? (listsModels ? undefined : findTaskPredictionColumn(examples, gold, true));
  const joined = await joinTables(reader, {
    columns: { gold: settings.columns?.gold ?? gold, prediction },
    models: tableSources,
  });

  const { table, roles } = joined;
  // Beside tokens, a column is not the text just because it has the most words.
  const isTextKnown =
    settings.columns?.text !== undefined || findColumn(roles.examples.text ?? [], roleNames.text) !== undefined;
  const text = isTextKnown || findTokensColumn(table) === undefined ? roles.examples.text?.[0] : undefined;
  const models = [...textModels];
  for (const { source, table: modelTable, predictionColumn, rowInTable } of joined.models) {
    if (!modelTable) throw new InputError(`${source.name} has no "predictions" file.`, { file: experiment.file });
    if (predictionColumn === undefined) throw createMissingPredictionError(modelTable, source.name);
    const predictions = await readAnnotationColumn(
      modelTable,
      predictionColumn,
      modelTable === table ? { text } : { rowInTable },
    );
    models.push({ source, predictions, roles: roles.models[source.name] });
  }
  const getRank = ({ source }: ModelColumn): number =>
    experiment.models.findIndex(({ predictions }) => predictions === source.predictions);
  return {
    gold: await readAnnotationColumn(table, joined.goldColumn, {
      text,
      id: textModels.length > 0 ? roles.examples.id : undefined,
    }),
    roles: { ...roles.examples, text: [text ?? findTokensColumn(table) ?? []].flat() },
    models: textModels.length > 0 ? models.sort((first, second) => getRank(first) - getRank(second)) : models,
    examples: (texts) => createSpanExamples(reader, joined, text, texts),
  };
}
