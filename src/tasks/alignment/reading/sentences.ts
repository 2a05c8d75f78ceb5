import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Table } from "../../../data/types.ts";
import { parseListItems } from "../../../data/values/lists.ts";
import type { Sentences } from "../corpus.ts";
import { MAX_SENTENCE_LENGTH } from "../links.ts";

/** Aligners split at ASCII white space only, so U+3000 and a no-break space are tokens or parts of them. */
const WORD = /[^ \t-\r]+/g;

/** Counts the matches of `WORD`, without making strings. */
function countWords(text: string): number {
  let count = 0;
  let isAfterSpace = true;
  for (let offset = 0; offset < text.length; offset++) {
    const codeUnit = text.charCodeAt(offset);
    const isSpace = codeUnit === 32 || (codeUnit >= 9 && codeUnit <= 13);
    if (isAfterSpace && !isSpace) count++;
    isAfterSpace = isSpace;
  }
  return count;
}

/** Reads a column of whitespace-separated words, or of word lists. */
export async function readSentences(table: Table, column: string): Promise<Sentences> {
  const cells = await table.texts(column);
  // A sentence may itself be in brackets, as "[ applause ]" is, but then its words have no quotes.
  const areLists = table.sample(column).every((cell) => !cell || (/^\[\s*["'\]]/.test(cell) && parseListItems(cell)));
  const getWords = (row: number): string[] => {
    const cell = (cells[row] ?? "").normalize();
    return (areLists && parseListItems(cell)) || (cell.match(WORD) ?? []);
  };
  const lengths = new Float64Array(cells.length).map((_, row) =>
    areLists ? getWords(row).length : countWords(cells[row] ?? ""),
  );
  const row = lengths.findIndex((length) => length > MAX_SENTENCE_LENGTH);
  if (row >= 0)
    throw await table.createInputError(
      row,
      `${quoteValue(column)} is over the limit of ${formatCountWithNoun(MAX_SENTENCE_LENGTH, "word")}.`,
    );
  return { lengths, getWords };
}
