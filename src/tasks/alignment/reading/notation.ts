import { parseList } from "../../../data/values/literals.ts";

const [ZERO, HYPHEN, QUESTION, LOWER_P, UPPER_P] = [..."0-?pP"].map((character) => character.charCodeAt(0));
const SEPARATOR = /[\s,;]/;

export type LinkVisitor = (source: number, target: number, isPossible: boolean) => void;

function getDigit(text: string, offset: number): number {
  const digit = offset < text.length ? text.charCodeAt(offset) - ZERO : -1;
  return digit <= 9 ? digit : -1;
}

function isSeparator(text: string, offset: number): boolean {
  return offset >= text.length || text.charCodeAt(offset) === 32 || SEPARATOR.test(text[offset]);
}

/** Converts a JSON or Python list of pairs or link strings to `0-0 1-2` notation. Other cells are unchanged. */
function convertListToNotation(cell: string): string {
  const items = /^\s*(\[|\{|set\()/.test(cell) ? parseList(cell) : undefined;
  const rawLinks = items?.map((item) => (Array.isArray(item) ? item.join("-") : item));
  return rawLinks?.map((item) => (typeof item === "string" ? item : JSON.stringify(item))).join(" ") ?? cell;
}

/** Visits links such as `0-0 1?2 1p3`, with unadjusted indexes. Stops at the first invalid token and returns it. */
export function scanLinks(cell: string, visit: LinkVisitor): string | undefined {
  const text = getDigit(cell, 0) >= 0 ? cell : convertListToNotation(cell);
  for (let offset = 0; offset < text.length; offset++) {
    if (getDigit(text, offset) < 0 && isSeparator(text, offset)) continue;
    const start = offset;
    let source = 0;
    let target = 0;
    for (; getDigit(text, offset) >= 0; offset++) source = 10 * source + getDigit(text, offset);
    const markOffset = offset++;
    for (; getDigit(text, offset) >= 0; offset++) target = 10 * target + getDigit(text, offset);
    const mark = text.charCodeAt(markOffset);
    const isPossible = mark === QUESTION || mark === LOWER_P || mark === UPPER_P;
    const isLink =
      markOffset > start && offset > markOffset + 1 && (isPossible || mark === HYPHEN) && isSeparator(text, offset);
    if (!isLink) return text.slice(start).split(SEPARATOR, 1)[0];
    visit(source, target, isPossible);
  }
  return undefined;
}

export function countLeadingLinks(cell: string): number {
  let count = 0;
  scanLinks(cell, () => count++);
  return count;
}

/** Whether at least half of the non-empty cells start with a link. Invalid cells are rejected later, when parsed. */
export function areMostlyLinks(cells: readonly (string | null)[]): boolean {
  const nonEmptyCells = cells.filter((cell): cell is string => /[^\s[\]]/.test(cell ?? ""));
  return nonEmptyCells.length > 0 && 2 * nonEmptyCells.filter(countLeadingLinks).length >= nonEmptyCells.length;
}
