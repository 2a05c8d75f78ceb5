import { InputError } from "../../../../core/errors.ts";
import { findColumn, roleNames } from "../../../../data/joining/column-names.ts";
import { createColumnError, resolveConfiguredColumn } from "../../../../data/joining/roles.ts";
import { formatList } from "../../../../data/message-format.ts";
import type { ModelSource, Reader, Table } from "../../../../data/types.ts";
import type { ModelColumn } from "../annotation-column.ts";
import { isGoldName, isPredictionName } from "../tag-columns.ts";
import { findTagColumns, findWordColumn, hasTokenRows } from "./roles.ts";
import { findSentences, readSentenceTags } from "./sentences.ts";

async function findPredictionColumn(table: Table, source: ModelSource, tagColumns: string[]): Promise<string> {
  const named = source.columns?.prediction;
  if (named !== undefined) return resolveConfiguredColumn(table, named, "prediction", source.name);
  const standard = findColumn(tagColumns, roleNames.prediction);
  if (standard !== undefined) return standard;
  const candidates = [tagColumns.filter(isPredictionName), tagColumns.filter((name) => !isGoldName(name)), tagColumns];
  const [prediction, ...others] = candidates.find(({ length }) => length > 0) ?? [];
  if (prediction !== undefined && others.length === 0) return prediction;
  const message = `no single column of ${formatList(table.columns)} holds the predicted tags. Select one with --prediction, or under "columns" in an experiment file.`;
  throw createColumnError(table, message, "prediction", source.name);
}

/** Undefined unless the model's file is a table with a token in each row. */
export async function readTokenRowModel(
  reader: Reader,
  source: ModelSource,
  path: string,
): Promise<ModelColumn | undefined> {
  // A file without a header is no table until it is joined, and the join reports any other error in it.
  const table = await reader.table(path).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
  });
  if (!table || !(await hasTokenRows(reader, table))) return undefined;
  const tagColumns = findTagColumns(reader, table);
  const prediction = await findPredictionColumn(table, source, tagColumns);
  const words = await findWordColumn(table);
  const namedId = source.columns?.id || undefined;
  const sentences = await findSentences(table, {
    idColumn: namedId === undefined ? undefined : await resolveConfiguredColumn(table, namedId, "id", source.name),
    tagColumn: prediction,
    usedColumns: [words, prediction, ...tagColumns],
  });
  return {
    source,
    predictions: await readSentenceTags(table, sentences, prediction, words),
    roles: { file: table.name, columns: table.columns, id: sentences.column, prediction, joinedBy: "row" },
  };
}
