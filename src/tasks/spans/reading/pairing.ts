import { IdIndex, summarizeMatch } from "../../../data/joining/id-matching.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Reader } from "../../../data/types.ts";
import { findMovedWords } from "../../../data/word-order.ts";
import { DOCUMENT_START } from "../annotation.ts";
import { isControlTag } from "../tag-inventory.ts";
import { type AnnotationColumn, ExampleError, type ModelColumn } from "./annotation-column.ts";

/**
 * A model's sentences in the order of the gold's: by id where both files have ids, by text where the model has the
 * gold's sentences in another order, and otherwise by position. Throws if the words contradict the pairing.
 */
export async function pairSentences(
  reader: Reader,
  gold: AnnotationColumn,
  { source, predictions: column, roles }: ModelColumn,
): Promise<AnnotationColumn> {
  // The model is a column of the examples file.
  if (roles.joinedBy === undefined) return column;
  // An empty id in the settings selects pairing by position.
  const isByPosition = [reader.experiment.settings.columns?.id, source.columns?.id].includes("");
  const rowsById = isByPosition ? undefined : await matchIds(reader, gold, column);
  if (rowsById) roles.joinedBy = "id";
  const paired = rowsById ? selectRows(column, rowsById) : column;
  if (paired.count !== gold.count) return paired;
  if (roles.joinedBy === "row" && !isByPosition) await checkIdOrder(gold, paired);

  const differing = [...Array(gold.count).keys()].filter((row) => hasOtherText(gold, paired, row));
  const goldRows = Map.groupBy(differing, (row) => getTextKey(gold, row));
  const moved = differing.filter((row) => goldRows.has(getTextKey(paired, row)));
  const rowsByText = moved.length > 0 && roles.joinedBy === "row" ? matchTexts(gold, paired) : undefined;
  if (rowsByText) {
    const message = `the sentences are in another order than in ${gold.name}, and were paired by their text.`;
    reader.warn((await paired.createInputError(moved[0], new ExampleError(message))).diagnostic);
    return selectRows(paired, rowsByText);
  }
  const pairs = differing.map((row) => {
    const [goldWords = [], words = []] = [gold.getWords(row), paired.getWords(row)];
    // Unequal lengths are reported when the tags are read, at the first token that differs.
    return goldWords.length === words.length ? { gold: goldWords, predicted: words } : { gold: [], predicted: [] };
  });
  const row = moved[0] ?? differing[findMovedWords(pairs)?.pairIndex ?? -1];
  if (row === undefined) return paired;
  const [actual, expected] = [paired, gold].map((side) => quoteValue(getText(side, row) ?? ""));
  const message = `this sentence is ${actual}, but its counterpart in ${gold.name} is ${expected}. Write both files in the same order, or give each sentence the same id in both.`;
  throw await paired.createInputError(row, new ExampleError(message));
}

function getText(column: AnnotationColumn, row: number): string | undefined {
  return column.getText(row) ?? column.getWords(row)?.join(" ");
}

/** Equal for two tokenizations of one sentence. */
function getTextKey(column: AnnotationColumn, row: number): string | undefined {
  const words = getText(column, row)?.split(/\s+/);
  return words
    ?.filter((word) => word !== DOCUMENT_START && !isControlTag(word))
    .join("")
    .normalize()
    .toLowerCase();
}

function hasOtherText(gold: AnnotationColumn, predicted: AnnotationColumn, row: number): boolean {
  const text = getText(predicted, row);
  const goldText = text && getText(gold, row);
  return !!goldText && text !== goldText && getTextKey(gold, row) !== getTextKey(predicted, row);
}

/** For each gold row, the model's. Undefined unless the texts correspond one to one in a way that fixes the metrics. */
function matchTexts(gold: AnnotationColumn, predicted: AnnotationColumn): Int32Array | undefined {
  const [goldGroups, predictedGroups] = [gold, predicted].map((side) =>
    Map.groupBy(Array(side.count).keys(), (row) => getTextKey(side, row)),
  );
  const areEqual = (side: AnnotationColumn, rows: readonly number[]): boolean =>
    rows.length === 1 || new Set(rows.map((row) => JSON.stringify(side.getAnnotation(row)))).size === 1;
  const matched = new Int32Array(gold.count);
  for (const [key, goldRows] of goldGroups) {
    const rows = predictedGroups.get(key);
    if (rows?.length !== goldRows.length || !(areEqual(predicted, rows) || areEqual(gold, goldRows))) return undefined;
    for (const [index, row] of goldRows.entries()) matched[row] = rows[index];
  }
  return matched;
}

/** For each gold row, the model's or -1. Undefined unless both files have distinct ids, and share some. */
async function matchIds(
  reader: Reader,
  gold: AnnotationColumn,
  predicted: AnnotationColumn,
): Promise<Int32Array | undefined> {
  // One sentence without an id pairs with its counterpart. Two are duplicates, which rule out a join by id.
  const [goldIds, ids] = [gold, predicted].map((side) => side.ids?.map((id) => id ?? ""));
  if (!goldIds || !ids) return undefined;
  const index = new IdIndex(ids);
  if (index.duplicate || new IdIndex(goldIds).duplicate) return undefined;
  const { rowInTable, isMatched, matchCount } = summarizeMatch(index.findRows(goldIds), ids.length);
  if (matchCount === 0) return undefined;
  const unmatchedRow = isMatched.indexOf(0);
  if (unmatchedRow >= 0) {
    const message = `no example in ${gold.name} has the id ${quoteValue(ids[unmatchedRow])}. In all, ${formatCountWithNoun(ids.length - matchCount, "such example")} went unscored.`;
    reader.warn((await predicted.createInputError(unmatchedRow, new ExampleError(message))).diagnostic);
  }
  return rowInTable;
}

/** Without texts to compare, integer ids that do not ascend are the only sign of another order. */
async function checkIdOrder(gold: AnnotationColumn, predicted: AnnotationColumn): Promise<void> {
  const { ids } = predicted;
  if (!ids?.every((id) => /^\d+$/.test(id ?? "")) || getText(predicted, 0) !== undefined) return;
  const row = ids.findIndex((id, index) => index > 0 && Number(id) < Number(ids[index - 1]));
  if (row < 0) return;
  const message = `the id ${ids[row]} follows ${ids[row - 1]}, but ${gold.name} has no such ids, so sentences are paired in order. Sort the rows, or add their "text" or "tokens".`;
  throw await predicted.createInputError(row, new ExampleError(message));
}

/** `rows` has -1 for an example that `column` lacks. */
function selectRows(column: AnnotationColumn, rows: Int32Array): AnnotationColumn {
  const select =
    <Value>(getValue: (row: number) => Value) =>
    (row: number): Value | undefined =>
      rows[row] < 0 ? undefined : getValue(rows[row]);
  return {
    name: column.name,
    count: rows.length,
    getAnnotation: select(column.getAnnotation),
    getWords: select(column.getWords),
    getText: select(column.getText),
    getLocation: (row, token) => column.getLocation(Math.max(0, rows[row] ?? 0), token),
    createInputError: (row, reason) => column.createInputError(Math.max(0, rows[row]), reason),
  };
}
