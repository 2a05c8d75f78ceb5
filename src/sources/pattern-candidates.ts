import type { Bindings } from "./bindings.ts";
import { type Collection, isConditionalOnOption, resolveCollection } from "./collections.ts";
import { isColumnUpdate, isPrefixArgument } from "./data-frames.ts";
import { featureNamePattern } from "./idioms.ts";
import { findAncestor, getDefinedName } from "./syntax.ts";
import { getLiteralParts, getSegments, type LiteralPart, letterPattern, type Template } from "./templates.ts";
import type { Site } from "./types.ts";
import type { StringUse, UseRole } from "./uses.ts";

/** A candidate of a higher rank wins, regardless of its specificity. */
export const Rank = { fallback: 0, letterless: 1, read: 2, mentioned: 3, created: 4, marked: 5 } as const;

/** A pattern that makes `site` a candidate source of the feature names that match it. */
export interface PatternCandidate {
  site: Site;
  /** The literal texts between the pattern's gaps. */
  segments: readonly string[];
  rank: number;
  /** Breaks ties within a rank. */
  specificity: number;
  /** The pattern is a natural-language word, in code that shows no sign of being feature-related. */
  isAmbiguous?: boolean;
  /** The collection that the name is stored in. */
  collection?: Collection;
  /** If the collection contains features, this line is expected to create one. */
  isExpected?: boolean;
  /** The code only mentions the name, or the pattern has no letter. */
  isWeak?: boolean;
  /** The pattern is a prefix that a call passes to a helper. */
  isPrefixArgument?: boolean;
  /** The pattern stands for further values of a variable whose values were found. */
  isOpenEnded?: boolean;
}

export type SiteFactory = (line: number, pattern: string) => Site;

const roleOrder: UseRole[] = ["read", "listed", "passed", "stored"];
const MAX_PATTERN_LENGTH = 200;
/** A pattern with less literal text, such as `{}s`, matches too many names to be trusted outside feature code. */
const MIN_PATTERN_LENGTH = 4;

/** Whether text could be a word or phrase from a vocabulary, which `tokenCount` and `has_digit` could not. */
export function isNaturalLanguage(text: string): boolean {
  return /^[\p{L}\p{N}]+(?:[ '-][\p{L}\p{N}]+)*$/u.test(text) && !/\p{Ll}\p{Lu}/u.test(text);
}

function getLiteralLength(segments: readonly string[]): number {
  return segments.reduce((sum, segment) => sum + segment.length, 0);
}

/** Longer literal text is more specific, then fewer gaps. `preference`, which must be below 10, breaks ties. */
export function computeSpecificity(segments: readonly string[], preference = 0): number {
  return getLiteralLength(segments) * 1000 - segments.length * 10 + preference;
}

/** Returns the candidates for one `form` of the string in `use`. */
export function createCandidates(
  use: StringUse,
  form: Template,
  getSite: SiteFactory,
  bindings: Bindings,
  usesDataFrames: boolean,
): PatternCandidate[] {
  const [head] = form;
  const prefix = typeof head === "object" && isPrefixArgument(head.node, bindings) ? head : undefined;
  const anchor = (usesDataFrames && prefix) || findAnchor(form);
  const segments = getSegments(form);
  if (!anchor || getLiteralLength(segments) > MAX_PATTERN_LENGTH || segments.some((segment) => segment.includes("\n")))
    return [];
  const isStored = use.role === "stored";
  const isFeatureRelated = use.hasFeatureName || (use.role !== "listed" && use.role !== "read" && isInFeatureCode(use));
  const isLetterless = !letterPattern.test(anchor.text);
  const isOpenEnded = form.includes("spare");
  if (isLetterless && !(isStored && isFeatureRelated && segments.length > 1 && !isOpenEnded)) return [];

  const site = getSite(anchor.node.line, formatPattern(form, anchor, use));
  const isUpdate = usesDataFrames && isColumnUpdate(use.node);
  const rank = isLetterless ? Rank.letterless : isUpdate ? Rank.mentioned : getRank(use, segments);
  const createCandidate = (texts: string[]): PatternCandidate => {
    const preference = 2 * roleOrder.indexOf(use.role) + Number(texts === segments);
    const isPrefix = prefix === anchor && texts.length > 1 && use.role !== "read";
    return {
      site,
      rank,
      segments: texts,
      specificity: computeSpecificity(texts, preference),
      isWeak: rank < Rank.mentioned || (rank === Rank.mentioned && !use.hasFeatureName && !isPrefix),
      isPrefixArgument: isPrefix,
      isOpenEnded,
    };
  };
  const candidates = isLetterless ? [] : getExtendedPatterns(segments, use).map(createCandidate);
  const isWord = isNaturalLanguage(segments.join("x")) && (segments.length === 1 || !segments.join("").includes("-"));
  const isTooShort =
    segments.length > 1 && getLiteralLength(segments) < MIN_PATTERN_LENGTH && (isWord || !(isStored || segments[0]));
  if (use.affix || (!isFeatureRelated && (isTooShort || (isWord && !isStored)))) return candidates;

  const exactCandidate = createCandidate(segments);
  exactCandidate.isAmbiguous = isWord && !(isStored && isFeatureRelated);
  if (isStored && !isUpdate) {
    // A word from a list may simply not occur in the data.
    const isKeyword =
      isWord && anchor.alternativeDepth > 0 && anchor.node.parent?.field !== "arguments" && anchor.distance > 0;
    exactCandidate.collection = resolveCollection(use.containerName, use.node, anchor.node, bindings);
    exactCandidate.isExpected = !(
      isLetterless ||
      isKeyword ||
      isOpenEnded ||
      isConditionalOnOption(use.node) ||
      isConditionalOnOption(anchor.node)
    );
  }
  return [exactCandidate, ...candidates];
}

/** Returns the patterns that a library or an unresolved helper may derive from a string: `first=what` from `first`. */
function getExtendedPatterns(segments: string[], { role, affix, joiners = [] }: StringUse): string[][] {
  if (affix === "suffix") return [["", ...segments]];
  const last = segments[segments.length - 1];
  if (!last) return [];
  // A prefix that ends in its own joiner, as `word=` does, needs no other.
  const isPrefix = (role === "passed" || role === "listed") && /[=:_|-]$/.test(last);
  return (isPrefix ? [""] : joiners).map((joiner) => [...segments.slice(0, -1), last + joiner, ""]);
}

/** Text that varies while the anchor stays is shown as a gap, so that a line in a loop is one site. */
function formatPattern(form: Template, anchor: LiteralPart, { affix, joiners = [] }: StringUse): string {
  const invariantForm = form.map((part) =>
    typeof part !== "string" && part.alternativeDepth > anchor.alternativeDepth ? "gap" : part,
  );
  const pattern = getSegments(invariantForm).join("{}");
  if (affix === "prefix") return `${pattern}${joiners[0]}{}`;
  return affix === "suffix" ? `{}${pattern}` : pattern;
}

/** Returns the literal that locates the site: of those with a letter, the nearest to the use, and then the first. */
function findAnchor(form: Template): LiteralPart | undefined {
  const literals = getLiteralParts(form);
  const literalsWithLetters = literals.filter(({ text }) => letterPattern.test(text));
  return (literalsWithLetters.length > 0 ? literalsWithLetters : literals).sort((a, b) => a.distance - b.distance)[0];
}

function getRank({ node, role, hasFeatureName }: StringUse, segments: string[]): number {
  if (role === "stored") return Rank.created;
  if (role === "read") return Rank.read;
  const isBuiltOnPrefix = segments.length > 1 && segments[0] !== "";
  if (role === "listed" && isBuiltOnPrefix && node.kind === "binary" && node.parent?.kind === "list")
    return Rank.created;
  return role === "passed" && (hasFeatureName || isBuiltOnPrefix) ? Rank.created : Rank.mentioned;
}

function isInFeatureCode({ node, containerName }: StringUse): boolean {
  for (let owner = findAncestor(node, "function", "class"); owner; owner = findAncestor(owner, "function", "class")) {
    if (featureNamePattern.test(getDefinedName(owner))) return true;
  }
  return featureNamePattern.test(containerName);
}
