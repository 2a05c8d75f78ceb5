// A long table stacks the rows of several models, and names each row's model in a column.
import { getNameHints, isOutputName } from "../inference/name-hints.ts";
import { SAMPLE_SIZE } from "../tables/column.ts";
import type { Groups, Table } from "../types.ts";
import { findColumn, roleNames } from "./column-names.ts";
import type { Pairing } from "./keys.ts";

const modelWords = ["model", "classifier", "estimator", "algorithm", "method", "system", "approach"];
const MAX_MODEL_NAME_LENGTH = 120;
const MAX_KEY_CANDIDATES = 4;

/** One model's rows of a long table. */
export interface StackedModel {
  name: string;
  table: Table;
  pairing: Pairing;
}

export interface SplitTable {
  /** One row per example, with the columns that are the same for every model. */
  examples: Table;
  models: StackedModel[];
}

/** Rows of the long table. `rowsByModel[model][example]` is -1 where the model has no row for the example. */
interface Alignment {
  key?: string;
  exampleRows: number[];
  rowsByModel: Int32Array[];
}

/**
 * Undefined unless the values confirm that `table` is long: the rows of each model repeat the same examples, by a key
 * or in the same order, with the same `gold`. A `model` that is an input, such as a car's, fails that test.
 */
export async function splitLongTable(table: Table, gold: string, id?: string): Promise<SplitTable | undefined> {
  for (const column of table.columns) {
    const hints = getNameHints(column);
    const isCandidate =
      column !== gold &&
      !isOutputName(hints) &&
      hints.words.some((word) => modelWords.includes(word)) &&
      table
        .sample(column)
        .every((cell) => cell !== null && cell.length <= MAX_MODEL_NAME_LENGTH && !/^-?\d*\.\d+$/.test(cell));
    const split = isCandidate && (await splitByModel(table, column, gold, id));
    if (split) return split;
  }
  return undefined;
}

async function splitByModel(
  table: Table,
  modelColumn: string,
  gold: string,
  id?: string,
): Promise<SplitTable | undefined> {
  const models = await table.groups(modelColumn);
  const modelCount = models.firstRows.length;
  if (modelCount < 2 || 2 * modelCount > table.rowCount || models.codes.includes(-1)) return undefined;
  const alignment = await findAlignment(table, models, await table.groups(gold), listKeys(table, modelColumn, id));
  if (!alignment) return undefined;

  const { key, exampleRows, rowsByModel } = alignment;
  const columns = table.columns.filter((column) => column !== modelColumn);
  const varying = await findVaryingColumns(table, columns, alignment);
  const isOutput = (column: string): boolean => {
    const hints = getNameHints(column);
    return column !== gold && (varying.has(column) || (isOutputName(hints) && hints.goldRank === undefined));
  };
  const outputs = columns.filter(isOutput);
  if (outputs.length === 0) return undefined;

  const { values: names } = await table.categories(modelColumn);
  const createModel = async (rows: Int32Array, index: number): Promise<StackedModel> => {
    let count = 0;
    const rowInTable = rows.includes(-1) ? rows.map((row) => (row < 0 ? -1 : count++)) : undefined;
    const pairing = { key: key === undefined ? undefined : { examples: key, model: key }, rowInTable };
    const modelRows = rows.filter((row) => row >= 0);
    return {
      name: names[index],
      table: await table.select(modelRows, outputs),
      pairing: { ...pairing, needsOrderCheck: false },
    };
  };
  const inputs = columns.filter((column) => !isOutput(column));
  return { examples: await table.select(exampleRows, inputs), models: await Promise.all(rowsByModel.map(createModel)) };
}

/** The columns that may identify an example, and then undefined, which stands for the order of the rows. */
function listKeys(table: Table, modelColumn: string, id?: string): (string | undefined)[] {
  if (id) return [id];
  const ids = table.roleColumns.filter((column) => column !== modelColumn && getNameHints(column).isId);
  const keys = [...ids, findColumn(table.roleColumns, roleNames.text), table.columns[0]];
  return [...[...new Set(keys)].filter((key) => key && key !== modelColumn).slice(0, MAX_KEY_CANDIDATES), undefined];
}

async function findAlignment(
  table: Table,
  models: Groups,
  gold: Groups,
  keys: readonly (string | undefined)[],
): Promise<Alignment | undefined> {
  if (gold.firstRows.length < 2) return undefined;
  for (const key of keys) {
    const examples = key === undefined ? groupByPosition(models) : await table.groups(key);
    const rowsByModel = alignRows(models, examples, gold);
    const isComplete = models.firstRows.length * examples.firstRows.length === table.rowCount;
    if (rowsByModel && (key !== undefined || isComplete))
      return { key, exampleRows: Array.from(examples.firstRows), rowsByModel };
  }
  return undefined;
}

/** Groups the first row of every model, then the second, and so on. */
function groupByPosition(models: Groups): Groups {
  const counts = new Int32Array(models.firstRows.length);
  const firstRows: number[] = [];
  const codes = models.codes.map((model, row) => {
    if (counts[model] === firstRows.length) firstRows.push(row);
    return counts[model]++;
  });
  return { codes, firstRows };
}

/** Undefined if a model repeats an example, if an example's gold differs between models, or if few examples are shared. */
function alignRows(models: Groups, examples: Groups, gold: Groups): Int32Array[] | undefined {
  const [rowCount, modelCount, exampleCount] = [
    models.codes.length,
    models.firstRows.length,
    examples.firstRows.length,
  ];
  if (3 * rowCount < 2 * modelCount * exampleCount) return undefined;
  const rowsByModel = Array.from({ length: modelCount }, () => new Int32Array(exampleCount).fill(-1));
  for (let row = 0; row < rowCount; row++) {
    const [rows, example] = [rowsByModel[models.codes[row]], examples.codes[row]];
    if (example < 0 || rows[example] >= 0 || gold.codes[row] !== gold.codes[examples.firstRows[example]])
      return undefined;
    rows[example] = row;
  }
  return rowsByModel;
}

/** The columns in which two models differ on one of the first examples. */
async function findVaryingColumns(
  table: Table,
  columns: readonly string[],
  { exampleRows, rowsByModel }: Alignment,
): Promise<Set<string>> {
  const sampleRows = exampleRows.slice(0, SAMPLE_SIZE);
  const expected = await table.cells(sampleRows, columns);
  const varying = new Set<string>();
  for (const rows of rowsByModel) {
    const modelRows = sampleRows.map((row, example) => (rows[example] < 0 ? row : rows[example]));
    const actual = await table.cells(modelRows, columns);
    for (const [index, column] of columns.entries())
      if (actual.some((cells, example) => cells[index] !== expected[example][index])) varying.add(column);
  }
  return varying;
}
