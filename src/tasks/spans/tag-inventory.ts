/** The position of a token in its chunk. BILOU's L and U are E and S, and BMES's M is I. */
export type Prefix = "O" | "B" | "I" | "E" | "S";

export interface ChunkTag {
  prefix: Prefix;
  type: string;
}

/** A special tag marks a position that is no word: padding, a sentence delimiter or a later subword. */
export type ParsedTag = ChunkTag | "outside" | "special";

/** How one column spells its tags. */
export interface TagConvention {
  /**
   * `chunks`: tags have a position marker, as `B-PER` and `PER_B` do. `runs`: tags are bare types, and equal neighbors
   * form a span (the IO scheme). `tokens`: each token has a label of its own, such as a part of speech.
   */
  kind: "chunks" | "runs" | "tokens";
  /** Whether `PER_B` has a position marker. In other inventories, `TYPE_B` is a type. */
  hasSuffixes: boolean;
  /** The spellings of the outside tag, besides `O`. */
  outside: readonly string[];
}

/** The tags of one column. */
export interface TagInventory {
  counts: ReadonlyMap<string, number>;
  /** The number of tokens whose tag equals the previous token's. */
  repeatCount: number;
}

/** seqeval's name for the type of a bare `B` or `I`. */
export const UNTYPED = "_";

const MIN_MARKED_FRACTION = 0.8;
/** Parts of speech stay below both fractions, even in tag sets that have an `O`. */
const MAX_TOKEN_LABEL_OUTSIDE_FRACTION = 0.15;
const MAX_TOKEN_LABEL_REPEAT_FRACTION = 0.4;

const prefixes: Record<string, Prefix> = { B: "B", I: "I", M: "I", E: "E", L: "E", S: "S", U: "S" };
const placeholders = ["0", "-", "_"];

/** The parts of `B-PER`, `B_PER`, `PER-B` or `B` and, with `hasSuffixes`, of `PER_B`. */
export function splitTag(tag: string, hasSuffixes = false): ChunkTag | undefined {
  const suffixed = (hasSuffixes ? /^(.+)[-_]([BIMELSU])$/s : /^(.+)-([BIELSU])$/s).exec(tag);
  const prefixed = /^([BIMELSU])(?:[-_](.+))?$/s.exec(tag) ?? /^([bimelsu])-(.+)$/s.exec(tag);
  if (suffixed && (hasSuffixes || !prefixed)) return { prefix: prefixes[suffixed[2]], type: suffixed[1] };
  return prefixed ? { prefix: prefixes[prefixed[1].toUpperCase()], type: prefixed[2] ?? UNTYPED } : undefined;
}

export function isOutside(tag: string): boolean {
  return tag === "O" || tag === "o";
}

/** Special in every tag set: Hugging Face's ignore index, padding, and the control tokens of a vocabulary. */
export function isControlTag(tag: string): boolean {
  return /^(-100|[-_]*pad[-_]*|[[<]\/?(pad|cls|sep|s|bos|eos|sos|start|stop|end|unk|mask)[\]>])$/i.test(tag);
}

/** Special only among tags that have position markers. `X` is also a part of speech, and `<time>` could be a type. */
function isSpecialAmongChunks(tag: string): boolean {
  return /^(\[.+\]|<.+>|[-_]*(x|cls|sep|[bes]os|start|stop|end|ign|ignore)[-_]*)$/i.test(tag);
}

export function parseTag(tag: string, { kind, hasSuffixes, outside }: TagConvention): ParsedTag {
  if (isControlTag(tag)) return "special";
  if (kind === "tokens") return { prefix: "S", type: tag };
  if (isOutside(tag) || outside.includes(tag)) return "outside";
  const parts = splitTag(tag, hasSuffixes);
  return parts ?? (kind === "chunks" && isSpecialAmongChunks(tag) ? "special" : { prefix: "I", type: tag });
}

function countTags(tags: readonly string[]): TagInventory {
  const counts = new Map<string, number>();
  let repeatCount = 0;
  for (const [index, tag] of tags.entries()) {
    counts.set(tag, (counts.get(tag) ?? 0) + 1);
    if (tag === tags[index - 1]) repeatCount++;
  }
  return { counts, repeatCount };
}

/** `gold` is given for a column of predictions, whose own tags may be too few to show a convention. */
export function inferConvention({ counts, repeatCount }: TagInventory, gold?: TagConvention): TagConvention {
  const sumCounts = (tags: readonly string[]): number => tags.reduce((sum, tag) => sum + (counts.get(tag) ?? 0), 0);
  const allTags = [...counts.keys()].filter((tag) => !isControlTag(tag));
  const tags = allTags.filter((tag) => !isSpecialAmongChunks(tag));
  const mostFrequent = tags.reduce((best, tag) => (sumCounts([tag]) > sumCounts([best]) ? tag : best), tags[0]);
  const candidates = tags.filter((tag) => placeholders.includes(tag));
  // Without an O, a word such as "Other" may be the outside tag.
  if (tags.length > 0 && !tags.some(isOutside) && !splitTag(mostFrequent, true)) candidates.push(mostFrequent);
  const typed = tags.filter((tag) => !isOutside(tag) && !candidates.includes(tag));
  const isMostlyMarked = (hasSuffixes: boolean): boolean =>
    typed.length > 0 &&
    sumCounts(typed.filter((tag) => splitTag(tag, hasSuffixes))) >= MIN_MARKED_FRACTION * sumCounts(typed);

  if (gold?.kind === "tokens") return gold;
  if (isMostlyMarked(false)) return { kind: "chunks", hasSuffixes: false, outside: candidates };
  if (isMostlyMarked(true)) return { kind: "chunks", hasSuffixes: true, outside: candidates };
  // Among other numbers, 0 is the index of a tag.
  const areNumbered = tags.some((tag) => /^[1-9]\d*$/.test(tag));
  if (gold) return { ...gold, outside: areNumbered ? [] : gold.outside };
  const total = sumCounts(allTags);
  const outside = areNumbered ? [] : placeholders.filter((tag) => 2 * sumCounts([tag]) >= total);
  const areTokenLabels =
    sumCounts([...tags.filter(isOutside), ...outside]) < MAX_TOKEN_LABEL_OUTSIDE_FRACTION * total &&
    repeatCount < MAX_TOKEN_LABEL_REPEAT_FRACTION * total;
  return { kind: areTokenLabels ? "tokens" : "runs", hasSuffixes: false, outside };
}

/** Respells a column of chunk tags as `B-PER` and `O`, for format detection. Other columns are returned unchanged. */
export function normalizeTags(tags: readonly string[]): readonly string[] {
  if (!tags.some((tag) => /^[BIESU]([-_]|$)|^[bi]-|[-_][BIESU]$/.test(tag))) return tags;
  const inventory = countTags(tags);
  const convention = inferConvention(inventory);
  if (convention.kind !== "chunks") return tags;
  const respell = (tag: string): string => {
    const parsed = parseTag(tag, convention);
    if (typeof parsed === "string") return "O";
    return convention.hasSuffixes && parsed.type !== tag ? `${parsed.prefix}-${parsed.type}` : tag;
  };
  // Class labels such as "B-cell", "PLAN_B" or "I" do not make another label an outside tag.
  const rawTags = [...inventory.counts.keys()];
  const hasInsideTag = rawTags.some((tag) => /^[Ii][-_].|.[-_]I$/.test(tag));
  const hasBeginTag = rawTags.some((tag) => splitTag(tag, convention.hasSuffixes)?.prefix === "B");
  const hasPlaceholder = convention.outside.some((tag) => placeholders.includes(tag));
  const isConfirmed = tags.some(isOutside) || hasInsideTag || (hasPlaceholder && hasBeginTag);
  return isConfirmed ? tags.map(respell) : tags;
}
