/** A truncated word keeps at least `MIN_WORD_LENGTH` letters, and loses at least `MIN_REMOVED_LENGTH`. */
const MIN_WORD_LENGTH = 3;
const MIN_REMOVED_LENGTH = 2;
/** A longer word does not fit in any heading. */
const MAX_WORD_LENGTH = 40;

/** Truncates the longest words of `name`. Digits and brackets are kept, since they distinguish similar names. */
function abbreviateName(name: string, fits: (text: string) => boolean): string {
  const parts = name.split(/([A-Z]?[a-z]+|[A-Z]+(?![a-z]))/);
  const isTruncated = (part: string, index: number, maxLength: number): boolean =>
    index % 2 === 1 && part.length >= maxLength + MIN_REMOVED_LENGTH;
  const longest = Math.max(...parts.map((part) => part.length));
  for (let maxLength = Math.min(longest, MAX_WORD_LENGTH); maxLength >= MIN_WORD_LENGTH; maxLength--) {
    const truncated = parts.map((part, index) =>
      isTruncated(part, index, maxLength) ? `${part.slice(0, maxLength)}…` : part,
    );
    const abbreviated = truncated.join("").replace(/…[-_. ]/g, "…");
    if (fits(abbreviated)) return abbreviated;
  }
  return name;
}

/** Shortens `names` to fit. A name is unchanged if it cannot fit, or if its abbreviation is not unique. */
export function abbreviateNames(names: readonly string[], fits: (text: string) => boolean): string[] {
  const abbreviated = names.map((name) => (fits(name) ? name : abbreviateName(name, fits)));
  const counts = new Map<string, number>();
  for (const name of abbreviated) counts.set(name, (counts.get(name) ?? 0) + 1);
  return abbreviated.map((name, index) => (counts.get(name) === 1 ? name : names[index]));
}
