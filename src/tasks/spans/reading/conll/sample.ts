import { type ConllVisitor, scanConll } from "../../../../data/formats/conll.ts";
import { DOCUMENT_START } from "../../annotation.ts";
import { isOutside, normalizeTags } from "../../tag-inventory.ts";
import { areTags } from "../../tags.ts";

export interface Line {
  number: number;
  cells: string[];
  opensSentence: boolean;
}

const MAX_SAMPLED_LINES = 5000;
/** With fewer sentences, blank lines could be the empty rows of a table. */
const MIN_SENTENCE_COUNT = 3;

/** The first token lines of `text`, without comments and document markers. */
export function sampleLines(text: string, delimiter: ConllVisitor["delimiter"]): Line[] {
  const lines: Line[] = [];
  let opensSentence = true;
  scanConll(text, {
    delimiter,
    comment: () => true,
    endSentence: () => {
      opensSentence = true;
    },
    token(line) {
      if (lines.length === MAX_SAMPLED_LINES) return;
      const cells = Array.from({ length: line.width }, (_, index) => line.cell(index));
      if (!cells.includes(DOCUMENT_START)) lines.push({ number: line.number, cells, opensSentence });
      opensSentence = false;
    },
  });
  return lines;
}

/** The lines that have the median width, and their cells by column. */
function splitColumns(lines: readonly Line[]): { regular: Line[]; columns: string[][] } {
  const width = Uint32Array.from(lines, ({ cells }) => cells.length).sort()[lines.length >> 1] ?? 0;
  const regular = lines.filter(({ cells }) => cells.length === width);
  return { regular, columns: Array.from({ length: width }, (_, column) => regular.map(({ cells }) => cells[column])) };
}

/** A copy of `lines` in which each column of chunk tags is spelled as `B-PER` and `O`. */
export function normalizeTagColumns(lines: readonly Line[]): Line[] {
  const { regular, columns } = splitColumns(lines);
  const normalized = columns.map(normalizeTags);
  const [tagged, ...others] = [...columns.keys()].filter((column) => areTags(normalized[column]));
  if (tagged !== undefined && others.length === 0) {
    // A model that finds no entity has only the other column's outside and special tags.
    const nonEntities = new Set(columns[tagged].filter((_, row) => isOutside(normalized[tagged][row])));
    const next = columns[tagged + 1];
    if (next?.slice(1).every((cell) => nonEntities.has(cell)))
      normalized[tagged + 1] = next.map((cell) => (nonEntities.has(cell) ? "O" : cell));
  }
  const rowByLine = new Map(regular.map((line, row) => [line, row]));
  return lines.map((line) => {
    const row = rowByLine.get(line);
    return row === undefined ? line : { ...line, cells: normalized.map((cells) => cells[row]) };
  });
}

/**
 * The indexes of the last column of token labels and, if an earlier one mostly agrees with it, of that column.
 * Undefined unless the lines are sentences: blocks of several lengths, with a column of single words that recur.
 */
export function findTokenLabelColumns(lines: readonly Line[], isExpected: boolean): number[] | undefined {
  const { regular, columns } = splitColumns(lines);
  if (regular[0] !== lines[0] || regular.length < 0.95 * lines.length) return undefined;
  const countDistinct = (cells: readonly unknown[]): number => new Set(cells).size;
  const containsWords = (cells: readonly string[]): boolean =>
    2 * cells.filter((cell) => /^\P{N}+$/u.test(cell) && !cell.includes(" ")).length > cells.length;
  const words = columns.findIndex(containsWords);
  const last = columns.findLastIndex((cells) => cells.some((cell) => /^\p{L}/u.test(cell)) && countDistinct(cells) > 1);
  if (words < 0 || last <= words || columns[last].some((cell) => cell.includes(" "))) return undefined;

  const starts = [...lines.keys()].filter((row) => lines[row].opensSentence);
  const lengths = starts.map((start, index) => (starts[index + 1] ?? lines.length) - start);
  const [wordCount, labelCount] = [columns[words], columns[last]].map(countDistinct);
  const areSentences =
    starts.length >= MIN_SENTENCE_COUNT &&
    countDistinct(lengths.slice(0, -1)) > 1 &&
    lines.length >= 3 * starts.length &&
    2 * labelCount <= lines.length &&
    1.5 * labelCount <= wordCount &&
    wordCount < 0.9 * lines.length;
  if (!isExpected && !areSentences) return undefined;
  const agreesWithLast = (cells: readonly string[], column: number): boolean =>
    column > words && 3 * cells.filter((cell, row) => cell === columns[last][row]).length > cells.length;
  const before = columns.slice(0, last).findLastIndex(agreesWithLast);
  return before < 0 ? [last] : [last, before];
}
