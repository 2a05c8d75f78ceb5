import { type Mask, maskToRows } from "../../core/collections/rows.ts";
import { forEachSegmentedWord } from "../../core/text/segmentation.ts";
import { normalizeWord } from "../../core/text/words.ts";
import type { Examples } from "../types.ts";

/** Characters that a text may encode in several ways, in a string in NFD. */
const VARIABLE_CHARACTERS = /.\p{M}+|'|\p{sc=Hangul}/u;

/**
 * Selects the examples that contain `value` as whole words, where unspaced scripts are segmented as for topic keywords.
 * Segmenting is slow, so only the texts that a substring search selects are segmented.
 */
export async function searchKeyword(examples: Examples, value: string, column?: string): Promise<Mask> {
  const keyword = normalizeWord(value);
  const substring = keyword
    .normalize("NFD")
    .split(VARIABLE_CHARACTERS)
    .reduce((longest, part) => (part.length > longest.length ? part : longest));
  const within = column === undefined ? "text" : { column };
  const rows = maskToRows(await examples.search({ match: "substring", value: substring, within }));
  const mask = new Uint8Array(examples.count);
  for (const [index, text] of (await examples.texts(rows, { column })).entries()) {
    mask[rows[index]] = Number(containsKeyword(text.toLowerCase(), keyword));
  }
  return mask;
}

function containsKeyword(text: string, keyword: string): boolean {
  let normalizedText = "";
  let previousEnd = 0;
  const starts: number[] = [];
  const ends = new Set<number>();
  forEachSegmentedWord(text, (start, end) => {
    normalizedText += text.slice(previousEnd, start);
    starts.push(normalizedText.length);
    normalizedText += normalizeWord(text.slice(start, end));
    ends.add(normalizedText.length);
    previousEnd = end;
  });
  return starts.some((start) => ends.has(start + keyword.length) && normalizedText.startsWith(keyword, start));
}
