import type { Role } from "../../../../core/errors.ts";
import { createColumnError, resolveConfiguredColumn } from "../../../../data/joining/roles.ts";
import { formatList } from "../../../../data/message-format.ts";
import type { ModelSource, Reader, Table } from "../../../../data/types.ts";
import type { ExperimentColumns, ModelColumn } from "../annotation-column.ts";
import { createMissingPredictionError, getSeparateFile, listModelSources, readModelFile } from "../model-files.ts";
import { createSentenceExamples } from "../sentence-examples.ts";
import { createGoldAmbiguityError, findGoldNames, isPredictionName } from "../tag-columns.ts";
import { findTagColumns, findWordColumn } from "./roles.ts";
import { findSentences, readSentenceTags, splitAtFullStops } from "./sentences.ts";

function findGoldColumn(table: Table, tagColumns: readonly string[]): string {
  const others = tagColumns.filter((column) => !isPredictionName(column));
  const named = findGoldNames(others);
  const candidates = named.length > 0 ? named : others;
  if (candidates.length > 1) throw createGoldAmbiguityError(table, candidates);
  if (candidates.length === 1) return candidates[0];
  const message = `no column of ${formatList(table.columns)} holds the gold tags. Open the examples file first, or select a column with --gold.`;
  throw createColumnError(table, message, "gold");
}

/** The columns named like predictions or, failing those, the ones that use the gold's tags, unlike phrase chunks. */
async function findModelColumns(table: Table, gold: string, tagColumns: readonly string[]): Promise<string[]> {
  const others = tagColumns.filter((column) => column !== gold);
  if (others.some(isPredictionName)) return others.filter(isPredictionName);
  const goldTags = new Set((await table.categories(gold)).values);
  const inventories = await Promise.all(others.map((column) => table.categories(column)));
  return others.filter((_, index) => {
    const { values } = inventories[index];
    return 2 * values.filter((tag) => goldTags.has(tag)).length > values.length;
  });
}

/** An experiment whose examples file is a table with a token in each row. */
export async function readTokenRowExperiment(reader: Reader, table: Table): Promise<ExperimentColumns> {
  const { columns = {} } = reader.experiment.settings;
  const resolve = async (name: string | undefined, role: Role): Promise<string | undefined> =>
    name === undefined ? undefined : resolveConfiguredColumn(table, name, role);
  const tagColumns = findTagColumns(reader, table);
  const prediction = await resolve(columns.prediction, "prediction");
  const goldCandidates = tagColumns.filter((column) => column !== prediction);
  const gold = (await resolve(columns.gold, "gold")) ?? findGoldColumn(table, goldCandidates);
  const modelColumns = prediction === undefined ? await findModelColumns(table, gold, tagColumns) : [prediction];
  const words = await findWordColumn(table, columns);

  const sources: { source: ModelSource; path?: string; column?: string }[] = [];
  for (const source of listModelSources(reader, modelColumns.length > 0)) {
    const path = getSeparateFile(reader, source);
    const named = path === undefined ? await resolve(source.columns?.prediction, "prediction") : undefined;
    if (path !== undefined || named !== undefined) sources.push({ source, path, column: named });
    else if (modelColumns.length === 0) throw createMissingPredictionError(table, source.name);
    else if (modelColumns.length === 1) sources.push({ source, column: modelColumns[0] });
    else sources.push(...modelColumns.map((column) => ({ source: { ...source, name: column }, column })));
  }
  const scoredColumns = [gold, ...sources.flatMap(({ column }) => column ?? [])];
  let sentences = await findSentences(table, {
    idColumn: await resolve(columns.id || undefined, "id"),
    tagColumn: gold,
    usedColumns: [words, ...tagColumns, ...scoredColumns],
  });
  if (sentences.offsets.length === 2 && words !== undefined && sources.every(({ path }) => path === undefined))
    sentences = await splitAtFullStops(table, words, scoredColumns);

  const fileColumns = { file: table.name, columns: table.columns };
  const models: ModelColumn[] = [];
  for (const { source, path, column } of sources) {
    if (path !== undefined) models.push(await readModelFile(reader, source, path));
    if (column === undefined) continue;
    const predictions = await readSentenceTags(table, sentences, column, words);
    models.push({ source, predictions, roles: { ...fileColumns, prediction: column } });
  }
  const goldAnnotations = await readSentenceTags(table, sentences, gold, words);
  return {
    gold: goldAnnotations,
    roles: { ...fileColumns, id: sentences.column, text: words === undefined ? [] : [words], gold },
    models,
    examples: (texts) => createSentenceExamples(reader, goldAnnotations, texts),
  };
}
