import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { findColumn, roleNames } from "../../data/joining/column-names.ts";
import { dropNonDataRows } from "../../data/joining/non-data-rows.ts";
import { pairRows } from "../../data/joining/pairing.ts";
import { formatList, quoteValue } from "../../data/message-format.ts";
import { INDEX } from "../../data/tables/table.ts";
import type { Reader, Table } from "../../data/types.ts";
import { parseAnyNumber } from "../../data/values/numbers.ts";
import type { HasExperiment } from "../context.ts";
import { normalizeCounts } from "./keywords.ts";
import { normalizeTerm } from "./terms.ts";

/** Rows of proportions sum to about 1, given rounding and omitted small values. Other rows are counts or weights. */
const PROPORTION_SUM_RANGE = { min: 0.75, max: 1.05 };

export interface Theta {
  names: string[];
  /** An array per topic, in the examples' order. It is all 0 for an example that the file lacks. */
  theta: Float64Array[];
}

export interface Phi {
  words: string[];
  phi: Float64Array[];
}

interface Weights {
  name: string;
  weights: Float64Array;
}

export async function readTheta({ reader, dataset }: HasExperiment, path: string): Promise<Theta> {
  const table = await readTopicTable(reader, path);
  const examplesId = dataset.roles.examples.id;
  const id = findColumn(table.columns, [examplesId ?? [], roleNames.id, INDEX].flat());
  const names = listWeightColumns(table, id);
  if (names.length < 2) {
    const reason = `it needs an id column, then one for each of two or more topics. It has ${formatList(table.columns)}.`;
    throw new InputError(`${table.name}: ${reason}`, { file: table.file });
  }
  const examples = await readTopicTable(reader, reader.experiment.settings.examples);
  checkNotIds(table, names[0], examples, id === undefined ? examplesId : undefined);
  const { rowInTable } = await pairRows({ table: examples, id: examplesId }, { table, id }, reader);
  const columns = selectTopicColumns(
    await Promise.all(names.map(async (name) => ({ name, weights: await readWeights(table, name) }))),
  );

  const totals = computeRowTotals(columns);
  const divisors = areProportions(totals) ? totals.map(() => 1) : totals;
  const theta = columns.map(({ weights }) =>
    new Float64Array(dataset.examples.count).map((_, example) => {
      const row = rowInTable?.[example] ?? example;
      return row < 0 || totals[row] === 0 ? 0 : weights[row] / divisors[row];
    }),
  );
  return { names: columns.map(({ name }) => name), theta };
}

async function readTopicTable(reader: Reader, path: string): Promise<Table> {
  const table = await dropNonDataRows(await reader.table(path), reader);
  if (table.rowCount === 0) throw new InputError(`${table.name}: it has a header, but no rows.`, { file: table.file });
  return table;
}

/** All but the key, an index, and text columns. A non-numeric cell among numbers is rejected when the column is read. */
function listWeightColumns(table: Table, key: string | undefined): string[] {
  return table.columns.filter((column) => {
    const filled = table.sample(column).filter((cell) => cell?.trim());
    const isText = filled.length > 0 && filled.every((cell) => parseAnyNumber(cell) === undefined);
    return column !== key && column !== INDEX && !isText;
  });
}

/** Drops integer columns, such as a year or the largest topic's number, if the other columns already sum to 1. */
function selectTopicColumns(columns: Weights[]): Weights[] {
  if (areProportions(computeRowTotals(columns))) return columns;
  const others = columns.filter(({ weights }) => !weights.every(Number.isInteger) || !weights.some(Boolean));
  const totals = others.length >= 2 ? computeRowTotals(others) : undefined;
  return totals?.some(Boolean) && areProportions(totals) ? others : columns;
}

function computeRowTotals(columns: readonly Weights[]): Float64Array {
  const totals = new Float64Array(columns[0].weights.length);
  for (const { weights } of columns) for (let row = 0; row < totals.length; row++) totals[row] += weights[row];
  return totals;
}

function areProportions(totals: Float64Array): boolean {
  return totals.every(
    (total) => total === 0 || (total >= PROPORTION_SUM_RANGE.min && total <= PROPORTION_SUM_RANGE.max),
  );
}

/** Numeric ids under an unknown heading would be read as a topic, and the rows would be paired wrongly. */
function checkNotIds(table: Table, column: string, examples: Table, examplesId?: string): void {
  const cells = table.sample(column);
  const areIntegers = cells.every((cell) => /^\d+$/.test(cell ?? ""));
  if (!areIntegers || new Set(cells).size < cells.length || cells.length < 5) return;
  const advice = examplesId
    ? `Name it ${quoteValue(examplesId)}, as in ${examples.name}.`
    : 'Name it "id" in both files.';
  throw new InputError(`${table.name}: column ${quoteValue(column)} appears to contain ids. ${advice}`, {
    file: table.file,
  });
}

export async function readPhi({ reader }: HasExperiment, path: string, topics: readonly string[]): Promise<Phi> {
  const table = await readTopicTable(reader, path);
  const wordColumn = findColumn(table.columns, ["word", "term", "token", INDEX]);
  const columns = topics.map((topic) => findColumn(table.columns, [topic]));
  const missingColumn = wordColumn === undefined ? "word" : topics[columns.indexOf(undefined)];
  if (wordColumn === undefined || missingColumn !== undefined) {
    const reason = `there is no column ${quoteValue(missingColumn)}. It needs "word", then one for each topic of theta`;
    throw new InputError(`${table.name}: ${reason}, and has ${formatList(table.columns)}.`, { file: table.file });
  }
  const others = listWeightColumns(table, wordColumn).filter((column) => !columns.includes(column));
  if (others.length > 0) {
    const reason = `it has topics that theta has no column for: ${formatList(others)}.`;
    throw new InputError(`${table.name}: ${reason}`, { file: table.file });
  }

  const codeByWord = new Map<string, number>();
  const words = (await table.texts(wordColumn)).map((word) => normalizeTerm(word ?? ""));
  const codes = words.map((word) => (word ? getOrInsertComputed(codeByWord, word, () => codeByWord.size) : -1));
  if (codeByWord.size === 0)
    throw await table.createInputError(0, `column ${quoteValue(wordColumn)} contains no words.`);
  const rawWeights = await Promise.all(columns.map((column) => readWeights(table, column as string)));
  const phi = rawWeights.map((weights) => {
    const sums = new Float64Array(codeByWord.size);
    for (const [row, code] of codes.entries()) if (code >= 0) sums[code] += weights[row];
    return normalizeCounts(sums);
  });
  return { words: [...codeByWord.keys()], phi };
}

/** An empty cell is 0, as sparse output leaves it. */
async function readWeights(table: Table, column: string): Promise<Float64Array> {
  const numbers = await table.numbers(column);
  const row = numbers.findIndex((number) => number < 0 || number === Infinity);
  if (row < 0) return numbers.map((number) => number || 0);
  throw await table.createInputError(
    row,
    `column ${quoteValue(column)} contains ${numbers[row]}, which is not a probability or count.`,
  );
}
