/** A word of a text, lower-cased, with its UTF-16 offsets. */
export interface Word {
  text: string;
  start: number;
  end: number;
}

/** The characters of words, as the contents of regular expression classes. Digits count as letters. */
export const WORD_CHARACTERS = { letters: "\\p{L}\\p{N}", marks: "\\p{M}", apostrophes: "'’" };
const { letters, marks, apostrophes } = WORD_CHARACTERS;

/** The definition of a word: runs of letters and their marks, joined by single apostrophes. */
const WORD = new RegExp(
  `[${letters}][${letters}${marks}]*(?:[${apostrophes}][${letters}][${letters}${marks}]*)*`,
  "gu",
);

export function extractWords(text: string): string[] {
  return text.toLowerCase().match(WORD) ?? [];
}

/** Replaces İ first, since it is the only letter whose lowercase form is longer. */
export function lowercasePreservingOffsets(text: string): string {
  return text.replaceAll("İ", "i").toLowerCase();
}

export function locateWords(text: string): Word[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    text: word.toLowerCase(),
    start: index,
    end: index + word.length,
  }));
}

export const [LETTER, MARK, APOSTROPHE] = [2, 3, 4];
const OTHER = 1;
/** A lazily filled cache, by code point. */
const kinds = new Uint8Array(0x110000);
const KIND_PATTERNS = [letters, marks, apostrophes].map((characters) => new RegExp(`[${characters}]`, "u"));

export function getCharacterKind(codePoint: number): number {
  return kinds[codePoint] || classifyCharacter(codePoint);
}

function classifyCharacter(codePoint: number): number {
  const character = String.fromCodePoint(codePoint);
  kinds[codePoint] = [LETTER, MARK, APOSTROPHE][KIND_PATTERNS.findIndex((pattern) => pattern.test(character))] ?? OTHER;
  return kinds[codePoint];
}

/** Visits the words that `locateWords` finds, but allocates no strings, which is several times faster. */
export function forEachWord(text: string, visit: (start: number, end: number) => void): void {
  let start = -1;
  let end = 0;
  for (let offset = 0; offset < text.length;) {
    const unit = text.charCodeAt(offset);
    const codePoint = unit < 0xd800 ? unit : (text.codePointAt(offset) as number);
    const kind = getCharacterKind(codePoint);
    const next = offset + (codePoint > 0xffff ? 2 : 1);
    if (kind === LETTER) {
      if (start < 0) start = offset;
      end = next;
    } else if (start >= 0) {
      if (kind === MARK && end === offset) end = next;
      else if (kind !== APOSTROPHE || end < offset) {
        visit(start, end);
        start = -1;
      }
    }
    offset = next;
  }
  if (start >= 0) visit(start, end);
}

/** Returns the canonical form of a lowercase word, across apostrophes, Unicode normalization forms and letter variants. */
export function normalizeLowercaseWord(word: string): string {
  if (!/[^ -~]/.test(word)) return word;
  // Variants such as σ and ς, or µ and μ, share an uppercase letter, so a case-insensitive search equates them.
  const folded = word.replace(/[σ\p{Changes_When_Casefolded}]/gu, (letter) => {
    const uppercase = letter.toUpperCase();
    return uppercase.length === letter.length ? uppercase : letter;
  });
  return folded.toLowerCase().normalize("NFC").replaceAll("’", "'");
}

/** Two words are the same word exactly if this function returns the same string for both. */
export function normalizeWord(word: string): string {
  return normalizeLowercaseWord(word.toLowerCase());
}

/** Turns offsets in code points, as data files give them, into the UTF-16 offsets of a string. */
export function createUtf16OffsetConverter(text: string): (codePoint: number) => number {
  if (!/[\ud800-\udfff]/.test(text)) return (codePoint) => Math.min(codePoint, text.length);
  const offsets = [0];
  for (const character of text) offsets.push(offsets[offsets.length - 1] + character.length);
  return (codePoint) => offsets[codePoint] ?? text.length;
}
