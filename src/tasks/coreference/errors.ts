// The error kinds of Kummerfeld and Klein (2013), classified without parse trees.
import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { findLowerBound } from "../../core/collections/sorting.ts";
import type { Comparison } from "./comparison.ts";
import { type Document, isPronoun } from "./documents.ts";
import { getEntitySizes, NONE } from "./overlaps.ts";

export const errorKinds = [
  "wrong span",
  "missing mention",
  "extra mention",
  "missing entity",
  "extra entity",
  "divided entity",
  "conflated entities",
] as const;

export type ErrorKind = (typeof errorKinds)[number];

/** Mentions are indexes into `Comparison.spans`. */
export interface CoreferenceError {
  kind: ErrorKind;
  mentions: number[];
  /** The predicted entity, possibly new, that the correction moves `mentions` to. `NONE` removes them. */
  targetEntity: number;
  /** For a wrong span, its gold mention. Otherwise a mention that `mentions` were split from or merged with. */
  other?: number;
  hasOnlyPronouns: boolean;
}

/** The number of missed mentions on each side that are candidate counterparts of a wrong span. */
const SEARCH_RADIUS = 16;

/** For each predicted mention that the gold lacks, the missed gold mention that it overlaps most, if any. */
function matchWrongSpans({ spans, gold, predicted }: Comparison, pronouns: readonly boolean[]): Map<number, number> {
  const missed = [...spans.keys()].filter((index) => predicted[index] === NONE);
  const candidates: { extra: number; counterpart: number; similarity: number }[] = [];
  spans.forEach(({ first, last }, extra) => {
    if (gold[extra] !== NONE) return;
    const middle = findLowerBound(missed, extra);
    for (const counterpart of missed.slice(Math.max(0, middle - SEARCH_RADIUS), middle + SEARCH_RADIUS)) {
      const other = spans[counterpart];
      const intersectionLength = Math.min(last, other.last) - Math.max(first, other.first) + 1;
      // A pronoun and a non-pronoun, such as "her" and "her father", are different mentions.
      if (intersectionLength <= 0 || pronouns[extra] !== pronouns[counterpart]) continue;
      const unionLength = Math.max(last, other.last) - Math.min(first, other.first) + 1;
      candidates.push({ extra, counterpart, similarity: intersectionLength / unionLength });
    }
  });
  const counterparts = new Map<number, number>();
  const matchedMentions = new Set<number>();
  for (const { extra, counterpart } of candidates.sort((a, b) => b.similarity - a.similarity)) {
    if (counterparts.has(extra) || matchedMentions.has(counterpart)) continue;
    counterparts.set(extra, counterpart);
    matchedMentions.add(counterpart);
  }
  return counterparts;
}

/** Groups mention indexes by their value in `entities`, then by their value in `otherEntities`. */
function groupMentionsByEntityPair(
  entities: Int32Array,
  otherEntities: Int32Array,
): Map<number, Map<number, number[]>> {
  const parts = new Map<number, Map<number, number[]>>();
  entities.forEach((entity, index) => {
    if (entity === NONE) return;
    const byOtherEntity = getOrInsertComputed(parts, entity, () => new Map<number, number[]>());
    getOrInsertComputed(byOtherEntity, otherEntities[index], () => []).push(index);
  });
  return parts;
}

/** Returns an entity's unmatched mentions, followed by its matched parts in descending size. */
function sortPartsBySize(parts: Map<number, number[]>): [unmatched: number[], ...parts: number[][]] {
  const matched = [...parts].filter(([other]) => other !== NONE).map(([, mentions]) => mentions);
  return [parts.get(NONE) ?? [], ...matched.sort((a, b) => b.length - a.length)];
}

export function classifyErrors(document: Document, comparison: Comparison): CoreferenceError[] {
  const { spans, predicted } = comparison;
  const pronouns = spans.map((span) => isPronoun(document, span));
  const errors: CoreferenceError[] = [];
  const addError = (kind: ErrorKind, mentions: number[], targetEntity: number, other?: number): void => {
    errors.push({ kind, mentions, targetEntity, other, hasOnlyPronouns: mentions.every((index) => pronouns[index]) });
  };
  let nextEntity = getEntitySizes(predicted).length;

  // A wrong span replaces its counterpart, so that the pair is not also counted as a missing and an extra mention.
  const gold = comparison.gold.slice();
  for (const [extra, counterpart] of matchWrongSpans(comparison, pronouns)) {
    addError("wrong span", [extra], NONE, counterpart);
    gold[extra] = gold[counterpart];
    gold[counterpart] = NONE;
  }
  for (const parts of groupMentionsByEntityPair(gold, predicted).values()) {
    const [missed, largestPart, ...splitParts] = sortPartsBySize(parts);
    if (!largestPart) addError("missing entity", missed, nextEntity++);
    else for (const index of missed) addError("missing mention", [index], predicted[largestPart[0]], largestPart[0]);
    for (const splitPart of splitParts)
      addError("divided entity", splitPart, predicted[largestPart[0]], largestPart[0]);
  }
  for (const parts of groupMentionsByEntityPair(predicted, gold).values()) {
    const [extra, largestPart, ...conflatedParts] = sortPartsBySize(parts);
    if (!largestPart) addError("extra entity", extra, NONE);
    else for (const index of extra) addError("extra mention", [index], NONE, largestPart[0]);
    for (const conflatedPart of conflatedParts)
      addError("conflated entities", conflatedPart, nextEntity++, largestPart[0]);
  }
  return errors.sort((a, b) => a.mentions[0] - b.mentions[0]);
}

/** Returns a copy of `predicted` in which only `errors` are corrected. */
export function applyCorrections(predicted: Int32Array, errors: readonly CoreferenceError[]): Int32Array {
  const entities = predicted.slice();
  for (const { kind, mentions, targetEntity, other } of errors) {
    if (kind === "wrong span" && other !== undefined) entities[other] = predicted[mentions[0]];
    for (const index of mentions) entities[index] = targetEntity;
  }
  return entities;
}

/** The query fields that list a document's error kinds, each with its predicate on errors. */
export const errorFields = {
  error: (): boolean => true,
  pronoun_error: ({ hasOnlyPronouns }: CoreferenceError): boolean => hasOnlyPronouns,
  other_error: ({ hasOnlyPronouns }: CoreferenceError): boolean => !hasOnlyPronouns,
};

export type ErrorField = keyof typeof errorFields;

export interface ErrorGroup {
  kind: ErrorKind;
  field: ErrorField;
}

export function filterErrors(errors: readonly CoreferenceError[], { kind, field }: ErrorGroup): CoreferenceError[] {
  return errors.filter((error) => error.kind === kind && errorFields[field](error));
}
