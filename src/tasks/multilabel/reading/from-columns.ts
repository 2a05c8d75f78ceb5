import { InputError } from "../../../core/errors.ts";
import { NO_LABEL } from "../../../core/labels.ts";
import type { Roles } from "../../../core/roles.ts";
import { createTableExamples } from "../../../data/examples.ts";
import { mapLabelsToGoldColumns } from "../../../data/inference/label-columns.ts";
import { alignToExamples } from "../../../data/join.ts";
import { findColumn, roleNames, scorePrefixes, toColumnKey } from "../../../data/joining/column-names.ts";
import { assertUniqueColumnName, findLongestTextColumn } from "../../../data/joining/roles.ts";
import { Vocabulary } from "../../../data/labelling/vocabulary.ts";
import { formatList } from "../../../data/message-format.ts";
import { INDEX } from "../../../data/tables/table.ts";
import type { JoinedModel, JoinedTables, Reader, Table } from "../../../data/types.ts";
import { normaliseLabel } from "../../../data/values/labels.ts";
import { getStem } from "../../../paths.ts";
import { LabelSets, type MultilabelData, type MultilabelModel } from "../label-sets.ts";
import { applyDefaultThreshold } from "../thresholds.ts";
import { convertFlagsToSets, type FlagColumn, readFlags, rejectNonFlagValue } from "./flags.ts";
import { areLogits, interpretScores } from "./scores.ts";

/** A model's prediction and score column names, keyed by label. */
interface ModelColumns {
  model: JoinedModel & { table: Table };
  predictionColumns: Map<string, string>;
  scoreColumnByLabel: Map<string, string>;
}

function getPredictionNames(label: string): string[] {
  return ["pred", "predicted", "y_pred"].flatMap((word) => [`${word}_${label}`, `${label}_${word}`]);
}

/** Returns one model per file. The join reads `pred_toxic` as a model, but here it is the column of one label. */
function groupModelsByFile(reader: Reader, { table, models }: JoinedTables, labels: readonly string[]): ModelColumns[] {
  const { experiment } = reader;
  const defaultModel: JoinedModel = {
    source: { name: getStem(experiment.settings.examples) },
    table,
    unusedColumns: [],
  };
  const fileModels: ModelColumns[] = [];
  for (const model of models.length > 0 ? models : [defaultModel]) {
    const { table: file, source } = model;
    const configuredSources = experiment.models.filter(({ predictions }) => predictions === source.predictions);
    const fallbackSource = file === table ? defaultModel.source : source;
    const { name } =
      configuredSources.find((each) => each.name === source.name) ?? configuredSources[0] ?? fallbackSource;
    if (!file || fileModels.some((other) => other.model.source.name === name)) continue;
    const exactNames = new Set(file.columns);
    const byKey = new Map(file.columns.map((column) => [toColumnKey(column), column]));
    const findLabelColumns = (getCandidateNames: (name: string) => string[]): Map<string, string> =>
      new Map(
        labels.flatMap((label) => {
          const matchingColumns = getCandidateNames(label).map((each) =>
            exactNames.has(each) ? each : byKey.get(toColumnKey(each)),
          );
          const column = matchingColumns.find((each) => each !== undefined);
          return column === undefined ? [] : [[label, column]];
        }),
      );
    const predictionColumns = findLabelColumns((label) => [
      ...getPredictionNames(label),
      ...(file === table ? [] : [label]),
    ]);
    const scoreColumnByLabel = findLabelColumns((label) => [
      ...scorePrefixes.map((prefix) => prefix + label),
      `${label}_prob`,
    ]);
    if (file !== table || predictionColumns.size + scoreColumnByLabel.size > 0)
      fileModels.push({
        model: { ...model, table: file, source: { ...source, name } },
        predictionColumns,
        scoreColumnByLabel,
      });
  }
  return fileModels;
}

/** Reads an experiment with a 0/1 column for each label. Undefined if the gold and the models share no such column. */
export async function readFromColumns(reader: Reader, joined: JoinedTables): Promise<MultilabelData | undefined> {
  const { table } = joined;
  const { settings } = reader.experiment;
  const candidates = table.columns.filter((column) => column !== INDEX && column !== joined.roles.examples.id);
  const goldColumns = mapLabelsToGoldColumns(candidates);
  const files = groupModelsByFile(reader, joined, [...goldColumns.keys()]);
  const missingValues = settings.unlabelled?.map((value) => normaliseLabel(String(value)));
  const gold = new Map<string, FlagColumn>();
  const usedColumns = new Set<string>();
  for (const [label, column] of goldColumns) {
    const modelWithLabel = files.find(
      ({ predictionColumns, scoreColumnByLabel }) => predictionColumns.has(label) || scoreColumnByLabel.has(label),
    );
    if (!modelWithLabel) continue;
    const flags = await readFlags(table, column, missingValues);
    if (flags) {
      assertUniqueColumnName(table, column, "gold", true);
      gold.set(label, flags);
      usedColumns.add(column);
    } else if (
      await readFlags(
        modelWithLabel.model.table,
        modelWithLabel.predictionColumns.get(label) ?? modelWithLabel.scoreColumnByLabel.get(label) ?? column,
      )
    )
      await rejectNonFlagValue(table, column, missingValues);
  }
  if (gold.size === 0) return undefined;

  const vocabulary = new Vocabulary(settings, gold.keys());
  const labels = vocabulary.orderLabels(gold.keys());
  const sets = new LabelSets();
  const roles: Roles = { examples: joined.roles.examples, models: {} };
  const models: MultilabelModel[] = [];
  for (const file of files) {
    const { table: modelTable, source, predictionColumn } = file.model;
    const { columns, scoresAre, ...model } = await readModel(file, labels, sets, table);
    const joinedRoles = joined.roles.models[source.name] ?? joined.roles.models[predictionColumn ?? ""];
    roles.models[source.name] = {
      ...joinedRoles,
      file: modelTable.name,
      columns: modelTable.columns,
      prediction: undefined,
      scores: columns,
      scoresAre,
    };
    models.push(model);
  }

  const modelColumns = files.flatMap(({ model }) =>
    model.table === table ? roles.models[model.source.name].scores : [],
  );
  const unusedColumns = candidates.filter((column) => !usedColumns.has(column) && !modelColumns.includes(column));
  const { text, time } = findTextAndTimeColumns(joined, usedColumns, unusedColumns);
  roles.examples = { ...roles.examples, text, time, gold: undefined };
  const metadata = unusedColumns.filter((column) => !text.includes(column));
  const codes = new Map(labels.map((label, code) => [label, code]));
  return {
    examples: await createTableExamples(table, { id: roles.examples.id, text, time, metadata }, reader),
    roles,
    labels,
    declaredLabels: labels,
    columnLabels: labels,
    getCode: (label) => codes.get(label) ?? codes.get(vocabulary.matchName(label)),
    sets,
    gold: convertFlagsToSets(
      labels.map((label) => gold.get(label)),
      table.rowCount,
      sets,
    ),
    models,
  };
}

/** Infers these roles again, since the join may have assigned one to a label column such as "question" or "year". */
function findTextAndTimeColumns(
  { table, roles }: JoinedTables,
  gold: ReadonlySet<string>,
  unusedColumns: readonly string[],
): { text: string[]; time?: string } {
  const time = unusedColumns.find((column) => column === roles.examples.time);
  const text = roles.examples.text?.filter((column) => !gold.has(column)) ?? [];
  if (text.length > 0) return { text, time };
  const others = unusedColumns.filter((column) => column !== time);
  const textColumn = findColumn(others, roleNames.text) ?? findLongestTextColumn(table, others);
  return { text: textColumn === undefined ? [] : [textColumn], time };
}

async function readModel(
  { model, predictionColumns, scoreColumnByLabel }: ModelColumns,
  labels: readonly string[],
  sets: LabelSets,
  examples: Table,
): Promise<MultilabelModel & { columns: string[]; scoresAre: string }> {
  const { table, source } = model;
  const missingLabels = labels.filter((label) => !predictionColumns.has(label) && !scoreColumnByLabel.has(label));
  if (missingLabels.length > 0)
    throw new InputError(
      `${table.name}: the file has no column for ${formatList(missingLabels)}, which another model has.`,
      {
        file: table.file,
      },
    );
  const flags: (FlagColumn | undefined)[] = [];
  for (const column of labels.map((label) => predictionColumns.get(label))) {
    flags.push(column === undefined ? undefined : await readFlags(table, column));
  }
  const predictedSets = flags.includes(undefined)
    ? undefined
    : alignToExamples(model, convertFlagsToSets(flags, table.rowCount, sets), NO_LABEL);

  const scoreColumns = labels.map(
    (label) => scoreColumnByLabel.get(label) ?? (predictedSets ? undefined : predictionColumns.get(label)),
  );
  const columns = [...new Set([...labels.map((label) => predictionColumns.get(label)), ...scoreColumns])].filter(
    (column) => column !== undefined,
  );
  if (predictedSets && !scoreColumns.some(Boolean))
    return { source, predicted: predictedSets, columns, scoresAre: "0 or 1 for each label" };
  const arrays: (Float64Array | undefined)[] = [];
  for (const column of scoreColumns)
    arrays.push(column === undefined ? undefined : alignToExamples(model, await table.numbers(column), NaN));
  const hasLogits = scoreColumns.every((column) => column === undefined || areLogits(column));
  const { scores, scoresAre } = interpretScores(arrays, hasLogits);
  return {
    source,
    predicted: predictedSets ?? applyDefaultThreshold(scores, sets, examples.rowCount),
    scores,
    columns,
    scoresAre,
  };
}
