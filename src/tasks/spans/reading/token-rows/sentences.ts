import { quoteValue } from "../../../../data/message-format.ts";
import type { Cell, Table } from "../../../../data/types.ts";
import { splitTag } from "../../tag-inventory.ts";
import { type AnnotationColumn, ExampleError } from "../annotation-column.ts";
import { isGroupName, isSentenceName } from "../tag-columns.ts";

/** The sentences of a table that has a token in each row. Sentence s has the rows `offsets[s] .. offsets[s + 1]`. */
export interface Sentences {
  offsets: number[];
  /** The column that divides the rows most finely. */
  column?: string;
  /** Present if the sentences' keys are distinct. */
  ids?: string[];
}

/** The rows at which a column starts a new sentence. */
interface Division {
  column: string;
  starts: number[];
  /** Whether the column's values name the sentences. Otherwise they number the tokens. */
  isKey: boolean;
}

/** Runs of one value. An empty cell continues the run, as in files that name a sentence only at its first token. */
async function divideByKey(table: Table, column: string): Promise<Division & { distinctCount: number }> {
  const { codes, firstRows } = await table.groups(column);
  const starts = [0];
  for (let row = 1, current = codes[0]; row < codes.length; row++) {
    if (codes[row] < 0 || codes[row] === current) continue;
    current = codes[row];
    starts.push(row);
  }
  return { column, starts, isKey: true, distinctCount: firstRows.length };
}

/** Undefined unless the column counts tokens, and restarts at 0 or 1. */
async function divideByPosition(table: Table, column: string): Promise<Division | undefined> {
  const [first] = table.sample(column);
  const isCounting = (cells: readonly Cell[]): boolean =>
    cells.every((cell, row) => cell === first || Number(cell) === Number(cells[row - 1]) + 1);
  if ((first !== "0" && first !== "1") || !isCounting(table.sample(column))) return undefined;
  const cells = await table.texts(column);
  const starts = [...cells.keys()].filter((row) => cells[row] === first);
  return isCounting(cells) && 2 * starts.length <= cells.length ? { column, starts, isKey: false } : undefined;
}

/**
 * Divides the rows by `idColumn` or, without it, by every column whose values confirm that it marks sentences.
 * `usedColumns` hold the words and the tags, and `tagColumn` is the one whose chunks an unnamed column must not cut.
 */
export async function findSentences(
  table: Table,
  { idColumn, tagColumn, usedColumns }: { idColumn?: string; tagColumn: string; usedColumns: readonly unknown[] },
): Promise<Sentences> {
  const { codes, values } = await table.categories(tagColumn);
  const tags = values.map((tag) => splitTag(tag.trim(), true));
  const continuesChunk = (row: number): boolean => {
    const [previous, current] = [tags[codes[row - 1]], tags[codes[row]]];
    return current?.prefix === "I" && previous?.type === current.type;
  };
  const divisions: Division[] = [];
  const candidates = idColumn === undefined ? table.columns.filter((name) => !usedColumns.includes(name)) : [idColumn];
  for (const column of candidates) {
    // The ids of interleaved sentences count upward too.
    const byPosition = isSentenceName(column) ? undefined : await divideByPosition(table, column);
    const byKey = await divideByKey(table, column);
    const { starts, distinctCount } = byKey;
    const isNamed = column === idColumn || isGroupName(column);
    const hasLongRuns = 2 * starts.length <= table.rowCount;
    if (byPosition) divisions.push(byPosition);
    else if (starts.length <= distinctCount + 1 && (column === idColumn || hasLongRuns || isNamed)) {
      const namesTokens = column !== idColumn && starts.length === table.rowCount;
      if (!namesTokens && (isNamed || !starts.some(continuesChunk))) divisions.push(byKey);
    } else if (isNamed && hasLongRuns) divisions.push(byKey);
    else if (isNamed && 2 * distinctCount <= table.rowCount) {
      const message = `the rows of each value of ${quoteValue(column)} are not consecutive, so the order of the tokens is unknown. Sort the rows by sentence and position, or score each row alone with --task classification.`;
      throw await table.createInputError(starts[1], message);
    }
  }

  const starts = [...new Set([0, ...divisions.flatMap((division) => division.starts)])].sort((a, b) => a - b);
  const finest = divisions.toSorted(
    (a, b) => b.starts.length - a.starts.length || Number(b.isKey) - Number(a.isKey),
  )[0];
  const keyColumns = divisions.filter(({ isKey }) => isKey).map(({ column }) => column);
  let ids: string[] | undefined;
  // Sentence numbers may restart in each document, and then need its key too.
  for (const columns of finest?.isKey ? [[finest.column], keyColumns] : []) {
    const keys = (await table.cells(starts, columns)).map((cells) => cells.join("/"));
    if (new Set(keys).size === keys.length) ids ??= keys;
  }
  return { offsets: [...starts, table.rowCount], column: finest?.column, ids };
}

/** Divides one long sequence after each full stop that no column tags, which changes no span. */
export async function splitAtFullStops(table: Table, words: string, tagColumns: readonly string[]): Promise<Sentences> {
  const [tokens, ...tags] = await Promise.all([words, ...tagColumns].map((column) => table.texts(column)));
  const isFullStop = (row: number): boolean =>
    /^[.!?。]$/.test(tokens[row]?.trim() ?? "") && tags.every((cells) => cells[row]?.trim() === "O");
  return { offsets: [...tokens.keys()].filter((row) => row === 0 || isFullStop(row - 1)).concat(table.rowCount) };
}

export async function readSentenceTags(
  table: Table,
  { offsets, ids }: Sentences,
  tagColumn: string,
  wordColumn: string | undefined,
): Promise<AnnotationColumn> {
  const { codes, values } = await table.categories(tagColumn);
  const words = wordColumn === undefined ? undefined : await table.texts(wordColumn);
  const getTableRow = (row: number, token = 0): number => Math.min(offsets[row] + token, offsets[row + 1] - 1);
  return {
    name: table.name,
    count: offsets.length - 1,
    ids,
    encodedTags: codes.includes(-1) ? undefined : { rawTags: values, offsets, indexes: codes },
    getAnnotation(row) {
      const sentence = codes.subarray(offsets[row], offsets[row + 1]);
      if (sentence.every((code) => code < 0)) return undefined;
      if (sentence.includes(-1))
        throw new ExampleError(`column ${quoteValue(tagColumn)} has no tag.`, sentence.indexOf(-1));
      return { tags: Array.from(sentence, (code) => values[code]) };
    },
    // pandas saves the words "NA" and "null" as empty cells, and a span needs some text.
    getWords: (row) => words?.slice(offsets[row], offsets[row + 1]).map((word) => word?.trim() || "_"),
    getText: () => undefined,
    getLocation: (row, token) => table.getLocation(getTableRow(row, token)),
    createInputError: (row, { message, token, fix }) => table.createInputError(getTableRow(row, token), message, fix),
  };
}
