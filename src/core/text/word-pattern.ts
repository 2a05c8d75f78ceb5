// The search for a whole word or phrase, as a regular expression derived from the definition in words.ts.
import { createLazy } from "../collections/memoization.ts";
import { normalizeWord, WORD_CHARACTERS } from "./words.ts";

const { letters, marks, apostrophes } = WORD_CHARACTERS;
const [MARK, APOSTROPHE] = [`[${marks}]`, `[${apostrophes}]`];
const SEPARATOR = `[^${letters}${marks}${apostrophes}]`;
/** Matches what precedes a word. DuckDB's regular expressions have no lookaround, so both boundaries consume text. */
const START_BOUNDARY = `(?:(?:^|${SEPARATOR})${MARK}*${APOSTROPHE}?|${APOSTROPHE}(?:${MARK}+${APOSTROPHE}?|${APOSTROPHE}))`;
const END_BOUNDARY = `(?:$|${SEPARATOR}|${APOSTROPHE}(?:$|[^${letters}]))`;
const SEPARATOR_PATTERN = new RegExp(`^${SEPARATOR}`, "u");

export interface WordSearch {
  /** For each character of the search value, with its marks: the strings that match it, in any case. */
  variants: string[][];
  /** False where the value has punctuation at that end, since a word may follow or precede punctuation directly. */
  hasStartBoundary: boolean;
  hasEndBoundary: boolean;
}

export function escapePattern(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

export function parseWordSearch(value: string): WordSearch {
  const characters: string[] = normalizeWord(value).match(/.\p{M}*/gsu) ?? [];
  return {
    variants: characters.map(listVariants),
    hasStartBoundary: !SEPARATOR_PATTERN.test(characters.at(0) ?? ""),
    hasEndBoundary: !SEPARATOR_PATTERN.test(characters.at(-1) ?? ""),
  };
}

/** A case-insensitive pattern for `value` as whole words. Its one capture group is the value itself. */
export function createWordPattern(value: string): string {
  const { variants, hasStartBoundary, hasEndBoundary } = parseWordSearch(value);
  const body = variants.map((alternatives) => `(?:${alternatives.map(escapePattern).join("|")})`).join("");
  return `${hasStartBoundary ? START_BOUNDARY : ""}(${body})${hasEndBoundary ? END_BOUNDARY : ""}`;
}

/** The UTF-16 offsets of the first occurrence of `value` as whole words. */
export function findWord(text: string, value: string): { start: number; end: number } | undefined {
  const offsets = new RegExp(createWordPattern(value), "diu").exec(text)?.indices?.[1];
  return offsets && { start: offsets[0], end: offsets[1] };
}

/** The characters of the Basic Multilingual Plane that NFC replaces, by normalized form. */
const getAliases = createLazy(() => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  return Map.groupBy(
    characters.filter((character) => character.normalize() !== character),
    normalizeWord,
  );
});

/** The strings that `normalizeWord` maps to `character`, which is one normalized character with its marks. */
function listVariants(character: string): string[] {
  if (character === "'") return [...apostrophes];
  if (/^[ -~]$/.test(character)) return [character];
  const decomposed = character.normalize("NFD");
  const [base, ...characterMarks] = decomposed;
  // Vietnamese keyboards write the tone as a combining mark after a precomposed letter.
  const partlyComposed = characterMarks
    .map((mark, index) => (base + characterMarks.toSpliced(index, 1).join("")).normalize() + mark)
    .filter((variant) => variant.normalize() === character);
  // A case-insensitive pattern does not equate İ with its lowercase form, which is two characters.
  const dotted = character.replace("i\u0307", "İ");
  return [...new Set([character, decomposed, dotted, ...partlyComposed, ...(getAliases().get(character) ?? [])])];
}
