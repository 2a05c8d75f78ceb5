import type { InputError } from "../../../core/errors.ts";
import type { ModelRoles } from "../../../core/roles.ts";
import type { DataFile } from "../../../data/files/data-file.ts";
import { findColumn, isModelName, roleNames } from "../../../data/joining/column-names.ts";
import { createColumnError, resolveConfiguredColumn } from "../../../data/joining/roles.ts";
import { formatList } from "../../../data/message-format.ts";
import type { ModelSource, Reader, Table } from "../../../data/types.ts";
import { splitOnWhitespace } from "../../../data/values/lists.ts";
import { getStem } from "../../../paths.ts";
import { normalizeTags } from "../tag-inventory.ts";
import { isTag } from "../tags.ts";
import type { AnnotationColumn, ModelColumn } from "./annotation-column.ts";
import { readColumns, resolveColumnIndex } from "./conll/columns.ts";
import { getConllLayout } from "./conll/layout.ts";
import { isStandoff, readStandoff } from "./standoff/files.ts";
import { readAnnotationColumn } from "./table/columns.ts";
import { findTaskPredictionColumn } from "./table/roles.ts";
import { readTokenRowModel } from "./token-rows/model.ts";

const SAMPLED_LINES = 50;

/** Whether a file has a sentence's tags on each line, as slot fillers write them, and not a token a line. */
function containsTagLines(head: string): boolean {
  const lines = head.trim().split("\n", SAMPLED_LINES).map(splitOnWhitespace);
  const hasSentenceLines = lines.some(({ length }) => length > 2) && lines.every(({ length }) => length > 0);
  return hasSentenceLines && normalizeTags(lines.flat()).every(isTag);
}

async function readTagLines(file: DataFile): Promise<AnnotationColumn> {
  const lines = (await file.text()).trimEnd().split("\n");
  return {
    name: file.name,
    count: lines.length,
    getAnnotation: (row) => (lines[row].trim() ? { tags: splitOnWhitespace(lines[row]) } : undefined),
    getWords: () => undefined,
    getText: () => undefined,
    getLocation: async (row) => ({ file: file.path, line: row + 1 }),
    createInputError: async (row, { message, fix }) =>
      file.createInputError(message, { line: row + 1, excerpt: lines[row], fix }),
  };
}

/** Undefined for a model whose predictions are in the examples file. */
export function getSeparateFile(reader: Reader, { predictions }: ModelSource): string | undefined {
  const isSeparate =
    predictions !== undefined && reader.locate(predictions) !== reader.locate(reader.experiment.settings.examples);
  return isSeparate ? predictions : undefined;
}

/** The listed models, after the one in the examples file if `hasPredictions`. An experiment file's list is complete. */
export function listModelSources(reader: Reader, hasPredictions: boolean): readonly ModelSource[] {
  const { settings, models, file, name } = reader.experiment;
  const isImplied =
    hasPredictions && !(file && settings.models) && models.every((source) => getSeparateFile(reader, source));
  return isImplied ? [{ name: file ? getStem(settings.examples) : name }, ...models] : models;
}

export function createMissingPredictionError(table: Table, model: string): InputError {
  const reason = `none of its columns, ${formatList(table.columns)}, is known to hold the predicted tags or spans.`;
  return createColumnError(table, reason, "prediction", model);
}

/** Undefined where the model's file is a table with a sentence in each row. */
export async function readTextModel(
  reader: Reader,
  source: ModelSource,
  path: string,
): Promise<ModelColumn | undefined> {
  if (await isStandoff(reader, path)) {
    const predictions = await readStandoff(reader, path);
    return { source, predictions, roles: { file: predictions.name, columns: [], joinedBy: "row" } };
  }
  if (containsTagLines(await reader.readHead(path))) {
    const file = reader.file(path);
    return { source, predictions: await readTagLines(file), roles: { file: file.name, columns: [], joinedBy: "row" } };
  }
  const layout = await getConllLayout(reader, path);
  if (!layout) return readTokenRowModel(reader, source, path);
  const file = reader.file(path);
  const { names, paired } = layout;
  const named = source.columns?.prediction;
  const column = named === undefined ? (paired?.prediction ?? layout.last) : resolveColumnIndex(file, layout, named);
  const id = !source.columns?.id ? layout.id : resolveColumnIndex(file, layout, source.columns.id);
  const { annotationColumns: predictions } = await readColumns(file, { ...layout, id }, [column]);
  return {
    source,
    predictions: predictions[0],
    roles: { file: file.name, columns: names, prediction: names[column], joinedBy: "row" },
  };
}

/** A model's own file in any form, for examples that are no table of sentences. */
export async function readModelFile(reader: Reader, source: ModelSource, path: string): Promise<ModelColumn> {
  return (await readTextModel(reader, source, path)) ?? readTableModel(reader, source, path);
}

async function readTableModel(reader: Reader, source: ModelSource, path: string): Promise<ModelColumn> {
  const table = await reader.table(path);
  const named = source.columns?.prediction;
  const prediction =
    named === undefined
      ? (findColumn(table.roleColumns, roleNames.prediction) ??
        table.roleColumns.find(isModelName) ??
        findTaskPredictionColumn(table, undefined, false))
      : await resolveConfiguredColumn(table, named, "prediction", source.name);
  if (prediction === undefined) throw createMissingPredictionError(table, source.name);
  const id = !source.columns?.id
    ? findColumn(table.roleColumns, roleNames.id)
    : await resolveConfiguredColumn(table, source.columns.id, "id", source.name);
  const roles: ModelRoles = { file: table.name, columns: table.columns, id, prediction, joinedBy: "row" };
  return { source, predictions: await readAnnotationColumn(table, prediction, { id }), roles };
}
