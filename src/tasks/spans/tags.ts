import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { foldLabel } from "../../data/values/labels.ts";
import { isOutside, type ParsedTag, type Prefix, splitTag, UNTYPED } from "./tag-inventory.ts";

export const OUTSIDE = 0;
/** The gold that Hugging Face's trainers give to padding and to the later subwords of a word. */
export const IGNORED = "-100";

export function isTag(value: string): boolean {
  return isOutside(value) || splitTag(value) !== undefined;
}

/** Whether some values are chunk tags, and not labels that happen to start with a letter and a hyphen. */
export function areTags(values: readonly string[]): boolean {
  const parts = values.filter((value) => !isOutside(value)).map((value) => splitTag(value));
  const prefixed = parts.filter((part) => part !== undefined);
  if (prefixed.length === 0 || prefixed.length < 0.8 * parts.length) return false;
  if (prefixed.every(({ type }) => type === UNTYPED) && !values.includes("I")) return false;
  const marks = new Set(prefixed.map(({ prefix }) => prefix));
  return parts.length < values.length || (marks.has("B") && (marks.has("I") || marks.has("E")));
}

/** Whether most values are `O`, as in the IO scheme, whose other tags have no prefix. */
export function areMostlyOutside(values: readonly string[]): boolean {
  return values.length > 0 && 2 * values.filter(isOutside).length >= values.length;
}

/** Numbers an experiment's tags and types. */
export class TagSet {
  readonly types: string[] = [];
  readonly tags: string[] = ["O"];
  /** By tag. */
  readonly prefixByTag: Prefix[] = ["O"];
  readonly typeByTag: number[] = [-1];
  /** Predicted types that were taken for a gold one that differs in case, quotes or a full stop, each with that one. */
  readonly goldTypeByVariant = new Map<string, string>();
  private readonly typeCodes = new Map<string, number>();
  private readonly tagCodes = new Map<string, number>();
  private readonly goldTypes = new Map<string, string[]>();

  /** Types that come after this are predicted ones. */
  endGold(): void {
    for (const type of this.types) getOrInsertComputed(this.goldTypes, foldLabel(type), () => []).push(type);
  }

  getTypeCode(type: string): number {
    return getOrInsertComputed(this.typeCodes, type, () => {
      const looseMatches = this.goldTypes.get(foldLabel(type));
      if (looseMatches?.length !== 1) return this.types.push(type) - 1;
      this.goldTypeByVariant.set(type, looseMatches[0]);
      return this.getTypeCode(looseMatches[0]);
    });
  }

  /** A special tag belongs to no span, but differs from `O` in token accuracy. */
  getTagCode(tag: string, parsed: ParsedTag): number {
    if (parsed === "outside") return OUTSIDE;
    return getOrInsertComputed(this.tagCodes, tag, () => {
      const code = parsed === "special" ? -1 : this.getTypeCode(parsed.type);
      if (parsed !== "special" && this.types[code] !== parsed.type) {
        const type = this.types[code];
        const respelled = tag.replace(parsed.type, () => type);
        return this.getTagCode(respelled, { ...parsed, type });
      }
      this.prefixByTag.push(parsed === "special" ? "O" : parsed.prefix);
      this.typeByTag.push(code);
      return this.tags.push(tag) - 1;
    });
  }
}
