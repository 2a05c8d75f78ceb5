import type { ModelRoles } from "../core/roles.ts";
import { createTableExamples } from "./examples.ts";
import { inferGold } from "./inference/gold.ts";
import { inferText, inferTime } from "./inference/input-columns.ts";
import { checkUnnamedColumns } from "./inference/unnamed-columns.ts";
import { findColumn, roleNames, toColumnKey } from "./joining/column-names.ts";
import { type ExamplesSide, isConventionalGold, readExamplesSide } from "./joining/examples-side.ts";
import {
  type JoinOverrides,
  type ModelEntry,
  type PairedModel,
  readModelEntries,
  resolveModels,
} from "./joining/models.ts";
import { areDistinct } from "./joining/pairing.ts";
import { assertUniqueColumnName } from "./joining/roles.ts";
import { allocateSharedNumbers } from "./tables/column.ts";
import { INDEX } from "./tables/table.ts";
import type { JoinedModel, JoinedTables, Reader } from "./types.ts";

const joinCache = new WeakMap<Reader, Promise<JoinedTables>>();

/** The experiment's tables, with their roles found and their rows paired. Cached per load. */
export function readJoinedTables(reader: Reader): Promise<JoinedTables> {
  const joined = joinCache.get(reader) ?? joinTables(reader, {});
  joinCache.set(reader, joined);
  return joined;
}

/** A column of a model's table in the examples' order, with `missing` for the examples that the model lacks. */
export function alignToExamples(model: JoinedModel, values: Float64Array, missing: number): Float64Array;
export function alignToExamples(model: JoinedModel, values: Int32Array, missing: number): Int32Array;
export function alignToExamples<Value>(model: JoinedModel, values: readonly Value[], missing: Value): readonly Value[];
export function alignToExamples(model: JoinedModel, values: ArrayLike<unknown>, missing: unknown): ArrayLike<unknown> {
  const rows = model.rowInTable;
  if (!rows) return values;
  if (values instanceof Float64Array)
    return gatherRows(allocateSharedNumbers(rows.length), values, rows, missing as number);
  if (values instanceof Int32Array) return gatherRows(new Int32Array(rows.length), values, rows, missing as number);
  return Array.from(rows, (row) => (row < 0 ? missing : values[row]));
}

function gatherRows<Numbers extends Float64Array | Int32Array>(
  target: Numbers,
  values: Numbers,
  rows: Int32Array,
  missing: number,
): Numbers {
  for (let example = 0; example < rows.length; example++)
    target[example] = rows[example] < 0 ? +missing : values[rows[example]];
  return target;
}

/** Reads the tables, pairs their rows, and infers each role that the experiment and `overrides` do not set. */
export async function joinTables(reader: Reader, overrides: JoinOverrides): Promise<JoinedTables> {
  const { settings, models: sources } = reader.experiment;
  const configured = { ...settings.columns, ...overrides.columns };
  // So that the files are watched even if the first of them is rejected.
  for (const { predictions, scores } of sources)
    for (const path of [predictions, scores]) if (path) reader.locate(path);
  const examples = await readExamplesSide(reader, configured);
  const { profile, id, goldCandidates } = examples;
  const { gold: configuredGold, text: configuredText, time: configuredTime } = examples.configuredColumns;
  const { table } = profile;

  const entries = await readModelEntries(reader, examples, overrides);
  const gold =
    configuredGold ?? (configured.gold === "" ? undefined : await inferUnconfiguredGold(reader, examples, entries));
  if (configuredGold === undefined) assertUniqueColumnName(table, gold, "gold", false);
  const models = await resolveModels(reader, examples, entries, gold);

  const predictions = models.map((model) => (model.table === table ? model.predictionColumn : undefined));
  const used = new Set([INDEX, id, gold, ...configuredText, ...predictions]);
  const unused = table.columns.filter((column) => !used.has(column));
  const time = configured.time === undefined ? inferTime(table, unused) : configuredTime;
  const textCandidates = unused.filter((column) => column !== time);
  const text = configured.text === undefined ? [inferText(table, textCandidates) ?? []].flat() : configuredText;
  const mayBeTopics =
    reader.experiment.readingOptions?.isUnscored || settings.topics !== undefined || time !== undefined;
  if (configured.gold === undefined && gold === undefined && models.length === 0 && !mayBeTopics)
    checkUnnamedColumns(
      profile,
      goldCandidates.filter(({ name }) => !text.includes(name)),
    );

  const displayedId = id === INDEX && !(await areDistinct(table, INDEX)) ? undefined : id;
  const conventionalText = findColumn(text, roleNames.text);
  for (const model of models) {
    if (model.table === table)
      model.unusedColumns = model.unusedColumns.filter((column) => column !== conventionalText);
  }
  // An id that only a word of its name marks stays available to queries under that name.
  const isIdMetadata = configured.id === undefined && id !== INDEX && !roleNames.id.includes(toColumnKey(id ?? "id"));

  return {
    table,
    goldColumn: gold,
    models,
    roles: {
      examples: { file: table.name, columns: table.columns, id: displayedId, text, time, gold },
      models: Object.fromEntries(models.map((model) => [model.source.name, getModelRoles(model)])),
    },
    examples(usedColumns = []) {
      const isMetadata = (column: string): boolean =>
        column === id ? isIdMetadata : !used.has(column) && !text.includes(column) && !usedColumns.includes(column);
      const metadata = table.columns.filter(isMetadata);
      if (time !== undefined && !metadata.includes(time)) metadata.push(time);
      return createTableExamples(table, { id: displayedId, text, time, metadata }, reader);
    },
  };
}

function inferUnconfiguredGold(
  { experiment: { readingOptions, labelColumnsTask } }: Reader,
  { profile, goldCandidates }: ExamplesSide,
  entries: readonly ModelEntry[],
): Promise<string | undefined> {
  const files = entries.flatMap(({ file }) => file ?? []);
  const predictions = files.map(({ isExamples, prediction }) => isExamples && prediction?.name);
  // The gold may be many columns of 0 and 1, which the task selects itself.
  const candidates = goldCandidates.filter(
    (column) =>
      !predictions.includes(column.name) &&
      (!readingOptions?.hasLabelColumns || isConventionalGold(column.name) || !column.isNumeric),
  );
  return inferGold(profile, candidates, files, labelColumnsTask);
}

function getModelRoles({ table, scoresTable, id, predictionColumn, joinedBy, joinedTo }: PairedModel): ModelRoles {
  return {
    file: (table ?? scoresTable)?.name ?? "",
    columns: table?.columns ?? [],
    id,
    prediction: predictionColumn,
    joinedBy,
    joinedTo,
  };
}
