import { InputError } from "../../core/errors.ts";
import { NO_LABEL, UNPARSED } from "../../core/labels.ts";
import { createColumnError } from "../joining/roles.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun, formatList, quoteValue } from "../message-format.ts";
import type { Reader, Table } from "../types.ts";
import { parseFlag, parseListItems } from "../values/lists.ts";
import type { Vocabulary } from "./vocabulary.ts";

/** A column of labels: for each distinct cell, its label, `NO_LABEL` or `UNPARSED`. */
export interface LabelColumn {
  table: Table;
  /** Indexes into `rawValues` and `labels`, in the table's order; -1 for an empty cell. */
  codes: Int32Array;
  rawValues: readonly string[];
  labels: (string | number)[];
}

export function listDistinctLabels(labelColumn: LabelColumn | undefined): string[] {
  return [...new Set(labelColumn?.labels.filter((label) => typeof label === "string"))];
}

function countWords(text: string): number {
  return text.slice(0, 1000).split(/\s+/).length;
}

/** Counts the rows whose cell index satisfies `test`. */
export function countRows({ codes, rawValues }: LabelColumn, test: (index: number) => boolean): number {
  const isSelected = Uint8Array.from(rawValues, (_, index) => Number(test(index)));
  let count = 0;
  if (isSelected.includes(1))
    for (let row = 0; row < codes.length; row++) if (codes[row] >= 0) count += isSelected[codes[row]];
  return count;
}

export async function readGold(table: Table, column: string, read: (rawLabel: string) => string): Promise<LabelColumn> {
  const distinct = (await table.groups(column)).firstRows.length;
  const sample = table.sample(column).filter((cell) => cell !== null);
  const words = sample.reduce((sum, cell) => sum + countWords(cell), 0);
  const isFreeText = distinct >= 30 && distinct > 0.8 * table.rowCount && words >= 4 * sample.length;
  if (isFreeText || distinct > limits.labels) {
    const explanation = isFreeText
      ? "so it is free text, not labels"
      : `past the limit of ${formatCountWithNoun(limits.labels, "label")}`;
    const reason = `column ${quoteValue(column)} has ${formatCountWithNoun(distinct, "different value")}, such as ${quoteValue(sample[0] ?? "")}, ${explanation}.`;
    const { diagnostic } = createColumnError(table, reason, "gold");
    const advice = "If another column is the gold, select it with --gold.";
    throw new InputError(`${diagnostic.message} ${advice}`, { ...diagnostic, reason: diagnostic.message });
  }
  const { codes, values } = await table.categories(column);
  return { table, codes, rawValues: values, labels: decodeOneHot(values).map((value) => read(value) || NO_LABEL) };
}

/** The index of the 1 in a list that is otherwise all 0. */
export function getOneHotIndex(cell: string): number | undefined {
  const flags = parseListItems(cell)?.map(parseFlag) ?? [];
  const isOneHot = flags.length > 1 && flags.filter((flag) => flag !== 0).join() === "1";
  return isOneHot ? flags.indexOf(1) : undefined;
}

/** Replaces the cells of a column of one-hot lists by their indexes. */
function decodeOneHot(cells: readonly string[]): readonly string[] {
  const isOneHot = cells.every((cell) => getOneHotIndex(cell) !== undefined);
  return isOneHot ? cells.map((cell) => String(getOneHotIndex(cell))) : cells;
}

export async function readPredictions(
  table: Table,
  column: string,
  model: string,
  gold: readonly string[],
  vocabulary: Vocabulary,
  reader: Reader,
): Promise<LabelColumn> {
  const { codes, values } = await table.categories(column);
  // A value extracted from JSON is a language model's response, and so is a sentence among short labels.
  const isModelResponse = !table.columns.includes(column);
  const longest = gold.reduce((maxCount, label) => Math.max(maxCount, countWords(label)), 0);
  const cells = decodeOneHot(values);
  const labels = cells.map((value) => {
    const label = vocabulary.match(value);
    if (!label) return NO_LABEL;
    const isUnparsed =
      gold.length > 0 && !vocabulary.has(label) && (isModelResponse || countWords(label) > 2 * longest + 1);
    return isUnparsed ? UNPARSED : label;
  });
  const labelColumn = { table, codes, rawValues: values, labels };
  const distinct = listDistinctLabels(labelColumn);
  if (distinct.length > limits.labels) {
    const reason = `column ${quoteValue(column)} has ${formatCountWithNoun(distinct.length, "different value")}, such as ${formatList(distinct.slice(0, 2))}, past the limit of ${formatCountWithNoun(limits.labels, "label")}.`;
    throw createColumnError(table, reason, "prediction", model);
  }

  const isFuzzyMatch = (index: number): boolean =>
    typeof labels[index] === "string" && labels[index] !== vocabulary.read(cells[index]);
  const fuzzyMatchCount = countRows(labelColumn, isFuzzyMatch);
  if (fuzzyMatchCount > 0) {
    const first = values.findIndex((_, index) => isFuzzyMatch(index));
    const example = `${quoteValue(values[first])} as ${quoteValue(String(labels[first]))}`;
    const message = `${table.name}: read ${formatCountWithNoun(fuzzyMatchCount, "prediction")} as the label that differs only in case, quotes or a full stop, such as ${example}.`;
    reader.warn({ message, file: table.file });
  }
  return labelColumn;
}

/** Throws if the predictions share no label with `gold`: a score of 0 would then reflect the encoding, not the model. */
export async function assertSharedLabels(
  labelColumn: LabelColumn,
  gold: readonly string[],
  vocabulary: Vocabulary,
): Promise<void> {
  const first = labelColumn.labels.findIndex((label) => label !== NO_LABEL);
  const predicted = listDistinctLabels(labelColumn);
  if (gold.length === 0 || first < 0) return;
  const goldSet = new Set(gold);
  const areNamed = predicted.length > 0 && [...predicted, ...gold].every((label) => vocabulary.names.includes(label));
  if (areNamed || predicted.some((label) => goldSet.has(label))) return;

  const arePositions = (labels: readonly string[]): boolean =>
    labels.length > 0 && labels.every((label) => /^\d{1,4}$/.test(label));
  const [numbers, namedLabels] = arePositions(predicted) ? [predicted, gold] : [gold, predicted];
  const needsNames = arePositions(numbers) && !arePositions(namedLabels);
  const hint = needsNames
    ? ' To say which number is which label, list them in order as "labels" in an experiment file.'
    : "";
  const reason = `the predictions, such as ${quoteValue(labelColumn.rawValues[first])}, share no label with the gold: ${formatList(gold)}.${hint}`;
  const count = Math.max(namedLabels.length, ...numbers.map((label) => Number(label) + 1));
  throw await labelColumn.table.createInputError(
    labelColumn.codes.indexOf(first),
    reason,
    needsNames ? { kind: "labels", count, known: [...namedLabels] } : undefined,
  );
}

/** Each row's label code. */
export function encodeLabels({ codes, labels }: LabelColumn, codeByLabel: ReadonlyMap<string, number>): Int32Array {
  const recoded = Int32Array.from([NO_LABEL, ...labels], (label) =>
    typeof label === "string" ? (codeByLabel.get(label) ?? NO_LABEL) : label,
  );
  const encoded = new Int32Array(codes.length);
  for (let row = 0; row < codes.length; row++) encoded[row] = recoded[codes[row] + 1];
  return encoded;
}
