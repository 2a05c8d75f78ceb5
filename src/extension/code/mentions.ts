/** A label's name in a line of text. */
export interface Mention {
  label: string;
  start: number;
  end: number;
}

const wordCharacter = /[\p{L}\p{N}_]/u;
const matchingQuotes = /^(["'`])\1$/;

/**
 * Returns the longest label that occurs as a whole word at `offset`. Matching is case-sensitive only if `isCode`, where
 * a lowercase word that is used as a variable does not match. A label without letters matches only in quotes.
 */
export function findMention(
  line: string,
  offset: number,
  labels: readonly string[],
  isCode: boolean,
): Mention | undefined {
  const matchesLabel = (substring: string, label: string): boolean =>
    substring === label || (!isCode && substring.toLowerCase() === label.toLowerCase());
  const mentions = labels.flatMap((label) =>
    Array.from({ length: label.length + 1 }, (_, distance) => ({
      label,
      start: offset - distance,
      end: offset - distance + label.length,
    })).filter(({ start, end }) => start >= 0 && matchesLabel(line.slice(start, end), label)),
  );
  const isExact = ({ label, start, end }: Mention): number => Number(line.slice(start, end) === label);
  return mentions
    .filter((mention) => isStandaloneMention(line, mention, isCode))
    .sort((first, second) => second.label.length - first.label.length || isExact(second) - isExact(first))[0];
}

function isStandaloneMention(line: string, { label, start, end }: Mention, isCode: boolean): boolean {
  const [before, after] = [line[start - 1] ?? "", line[end] ?? ""];
  if (matchingQuotes.test(before + after)) return true;
  if (wordCharacter.test(before + after) || !/\p{L}/u.test(label)) return false;
  const isVariable = /(?:[.([{]|[=+*]\s*)$/.test(line.slice(0, start)) || /^(?:[([]|\.\w|\s*=)/.test(line.slice(end));
  return !(isCode && isVariable && label === label.toLowerCase());
}
