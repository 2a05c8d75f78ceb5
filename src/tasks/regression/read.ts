import { InputError } from "../../core/errors.ts";
import type { Roles } from "../../core/roles.ts";
import { alignToExamples, readJoinedTables } from "../../data/join.ts";
import { findColumn } from "../../data/joining/column-names.ts";
import { createColumnError } from "../../data/joining/roles.ts";
import { readScoreCells } from "../../data/labelling/score-cells.ts";
import { formatList, quoteValue } from "../../data/message-format.ts";
import { warnAboutMissingPredictions } from "../../data/missing.ts";
import type { Examples, JoinedModel, ModelSource, Reader, Table } from "../../data/types.ts";
import { parseAnyNumber } from "../../data/values/numbers.ts";

/** Above this value, sums of squares could overflow. */
const MAX_ABSOLUTE_VALUE = 1e140;

/** The parsed input of a regression experiment. Values are in example order, and NaN if missing. */
export interface RegressionData {
  examples: Examples;
  roles: Roles;
  gold: Float64Array;
  models: { source: ModelSource; predicted: Float64Array }[];
}

/** Returns a model's prediction column or, if it has none, its only score column. */
export function findPredictionColumn(model: JoinedModel): { table: Table; column: string } | undefined {
  const { table, scoresTable, predictionColumn, unusedColumns, source } = model;
  const column = predictionColumn ?? findColumn(unusedColumns, [source.columns?.scores ?? ["score", "logits"]].flat());
  if (table && column !== undefined) return { table, column };
  return scoresTable?.columns.length === 1 ? { table: scoresTable, column: scoresTable.columns[0] } : undefined;
}

export async function readValues(table: Table, column: string): Promise<Float64Array> {
  const areLists = table.sample(column).some((cell) => cell?.startsWith("["));
  const arrays = areLists ? (await readScoreCells(table, column)).arrays : [await table.numbers(column)];
  const [values = new Float64Array(table.rowCount).fill(NaN)] = arrays;
  const row = arrays.length > 1 ? values.findIndex(Number.isFinite) : findFirstTooLarge(values);
  if (row < 0) return values;
  const [[cell]] = await table.cells([row], [column]);
  const reason = arrays.length > 1 ? "but regression requires one number per row" : "which is too large to score";
  throw await table.createInputError(
    row,
    `column ${quoteValue(column)} contains ${quoteValue(cell ?? "")}, ${reason}.`,
  );
}

function findFirstTooLarge(values: Float64Array): number {
  for (let row = 0; row < values.length; row++) if (Math.abs(values[row]) > MAX_ABSOLUTE_VALUE) return row;
  return -1;
}

export async function readRegressionData(reader: Reader): Promise<RegressionData> {
  const joined = await readJoinedTables(reader);
  const { table, goldColumn } = joined;
  const getHint = (role: string): string => `Select it with --${role}, or under "columns" in an experiment file.`;
  if (goldColumn === undefined)
    throw createColumnError(
      table,
      `no column contains the gold. It has ${formatList(table.columns)}. ${getHint("gold")}`,
      "gold",
    );
  const unlabelled = reader.experiment.settings.unlabelled?.map((value) => parseAnyNumber(String(value)));
  const rawGold = await readValues(table, goldColumn);
  const gold = unlabelled ? rawGold.map((value) => (unlabelled.includes(value) ? NaN : value)) : rawGold;

  const roles = { ...joined.roles, models: { ...joined.roles.models } };
  const usedColumns: string[] = [];
  const models: RegressionData["models"] = [];
  for (const model of joined.models) {
    const { source } = model;
    const predictions = findPredictionColumn(model);
    if (!predictions) {
      if (!model.table) throw new InputError(`${source.name}: a regression model needs a "predictions" file.`);
      const reason = `no column contains predictions. It has ${formatList(model.table.columns)}. ${getHint("prediction")}`;
      throw createColumnError(model.table, reason, "prediction", model.table === table ? undefined : source.name);
    }
    const values = await readValues(predictions.table, predictions.column);
    models.push({
      source,
      predicted: predictions.table === model.table ? alignToExamples(model, values, NaN) : values,
    });
    roles.models[source.name] = { ...roles.models[source.name], prediction: predictions.column };
    if (predictions.table === table) usedColumns.push(predictions.column);
  }

  const examples = await joined.examples(usedColumns);
  for (const { source, predicted } of models) {
    await warnAboutMissingPredictions(reader, examples, {
      model: source.name,
      isMissing: (row) => Number.isNaN(predicted[row]),
      consequence: "Its metrics cover the rest.",
    });
  }
  return { examples, roles, gold, models };
}
