// Evaluates `name OPERATOR value`, where the value is a literal or the name of another field.
import { closestMatch } from "leven";
import { getOrInsertComputed } from "../core/collections/memoization.ts";
import type { Mask } from "../core/collections/rows.ts";
import { NONE, nonLabelNames } from "../core/labels.ts";
import { areComparable, compareFields } from "../core/query/compare-fields.ts";
import { type Comparison, compareField, hasValue, invertMask, parseNumber } from "../core/query/evaluate.ts";
import type { Field } from "../core/query/field.ts";
import { createQueryError, formatFieldReference, parseFieldReference, quoteQueryValue } from "../core/query/syntax.ts";
import { formatList } from "../data/message-format.ts";
import type { TextSearch } from "../data/types.ts";
import type { HasExperiment } from "./context.ts";
import { findSymbols, TERM_KIND_BY_SYMBOL_KIND } from "./query-symbol-table.ts";
import type { QuerySymbol } from "./query-symbols.ts";

/** Longer values are not checked for typos, since an edit distance takes quadratic time. */
const MAX_TYPO_LENGTH = 200;

export interface QueryScope {
  context: HasExperiment;
  vocabulary: readonly QuerySymbol[];
  /** Rejects a value that no example has but that resembles a label or field. Links may name such values. */
  rejectsTypos: boolean;
}

export async function evaluateComparison(scope: QueryScope, left: QuerySymbol, term: Comparison): Promise<Mask> {
  const { context, vocabulary } = scope;
  const { operator, value } = term;
  const explicitName = value.isQuoted ? undefined : parseFieldReference(value.text);
  const canBeName = !value.isQuoted && operator !== "~" && Number.isNaN(parseNumber(value.text));
  const right = findSymbols(vocabulary, explicitName ?? value.text).find(
    ({ definition }) => TERM_KIND_BY_SYMBOL_KIND[definition.kind] === "comparison",
  );
  const isReference = explicitName !== undefined || (canBeName && right !== undefined);

  // A value of the data wins over a field of the same name, so that a link or a saved query keeps its meaning.
  if (isReference && !(await isKnownValue(scope, left, value.text))) {
    if (!right) throw createQueryError(`Unknown column "${explicitName}".`, value);
    const [first, second] = await Promise.all([loadField(context, left), loadField(context, right)]);
    if (areComparable(first.kind, operator, second.kind)) return compareFields(first, operator, second);
    if (explicitName !== undefined || "numbers" in first || (operator !== "=" && operator !== "!=")) {
      const [leftName, rightName] = [`${left.name} (${first.kind})`, `${right.name} (${second.kind})`];
      throw createQueryError(`Cannot compare ${leftName} with ${rightName} by ${operator}.`, value);
    }
  }
  if (left.definition.kind === "text") return compareText(context, left.definition.within, term);
  if (scope.rejectsTypos && (operator === "=" || operator === "!=")) await rejectTypo(scope, left, term);
  return compareField(await loadField(context, left), term);
}

async function loadField({ dataset: { examples } }: HasExperiment, { name, definition }: QuerySymbol): Promise<Field> {
  if (definition.kind === "field") return definition.field();
  if (definition.kind !== "text") throw new TypeError(`${name} is a ${definition.kind}, not a field.`);
  const { within } = definition;
  const texts = await (within === "id"
    ? examples.ids()
    : examples.texts(undefined, within === "text" ? {} : { column: within.column }));
  const codeByText = new Map<string, number>();
  const codes = Int32Array.from(texts, (text) =>
    text ? getOrInsertComputed(codeByText, text, () => codeByText.size) : -1,
  );
  return { kind: "category", codes, values: [...codeByText.keys()] };
}

/** The fields whose values `entry` could also have: itself, and for a label, the gold and every model's predictions. */
function getRelatedEntries({ vocabulary }: QueryScope, entry: QuerySymbol): QuerySymbol[] {
  if (entry.taskField === undefined) return [entry];
  const taskFields = new Set([entry.taskField, "gold", "prediction"]);
  const related = vocabulary.filter(({ taskField }) => taskField !== undefined && taskFields.has(taskField));
  return [entry, ...related];
}

async function isKnownValue(scope: QueryScope, entry: QuerySymbol, value: string): Promise<boolean> {
  const { definition } = entry;
  if (definition.kind === "text") {
    return (await scope.context.dataset.examples.search({ match: "exact", value, within: definition.within })).includes(
      1,
    );
  }
  for (const related of getRelatedEntries(scope, entry)) {
    const field = await loadField(scope.context, related);
    if ("numbers" in field && related === entry) return false;
    if ("codes" in field && hasValue(field, value)) return true;
  }
  return false;
}

async function rejectTypo(scope: QueryScope, entry: QuerySymbol, { name, operator, value }: Comparison): Promise<void> {
  const field = await loadField(scope.context, entry);
  // Tags and topics come and go, and a number that no example has is seldom a typo.
  if ("numbers" in field || entry.isAdded || !Number.isNaN(parseNumber(value.text))) return;
  if (value.text === NONE || value.text.length > MAX_TYPO_LENGTH) return;
  if (await isKnownValue(scope, entry, value.text)) return;

  const suggestions = new Map<string, string>();
  const fieldNames = value.isQuoted ? [] : scope.vocabulary.filter(({ taskField }) => taskField !== undefined);
  for (const { name } of fieldNames) suggestions.set(name.toLowerCase(), formatFieldReference(name));
  for (const label of [...nonLabelNames, ...field.values]) suggestions.set(label.toLowerCase(), quoteQueryValue(label));
  const nearest = findNearest(value.text.toLowerCase(), [...suggestions.keys()]);
  const reason = `${name.text} has no value "${value.text}".`;
  if (nearest !== undefined) throw createQueryError(`${reason} Did you mean ${suggestions.get(nearest)}?`, value);
  const isLabelField = entry.taskField === "gold" || entry.taskField === "prediction";
  if (isLabelField && operator === "=" && !value.isQuoted)
    throw createQueryError(`${reason} It has ${formatList(field.values)}.`, value);
}

/** Returns the candidate within a few edits of `text` or, failing that, one that abbreviates it or that it abbreviates. */
function findNearest(text: string, candidates: string[]): string | undefined {
  const sortCharacters = (word: string): string => [...word].sort().join("");
  const isVariant = (candidate: string): boolean =>
    Math.min(candidate.length, text.length) >= 3 &&
    (candidate.startsWith(text) ||
      text.startsWith(candidate) ||
      (candidate.length === text.length && sortCharacters(candidate) === sortCharacters(text)));
  return (
    closestMatch(text, candidates, { maxDistance: Math.round(text.length / 3) }) ??
    closestMatch(text, candidates.filter(isVariant))
  );
}

async function compareText(
  { dataset: { examples } }: HasExperiment,
  within: TextSearch["within"],
  { name, operator, value }: Comparison,
): Promise<Mask> {
  if (operator !== "~" && operator !== "=" && operator !== "!=") {
    throw createQueryError(`${name.text} is text: compare it with ~, = or !=.`, name);
  }
  if (operator !== "~" && value.text === nonLabelNames[0]) {
    const hasText = await examples.search({ match: "substring", value: "", within });
    return operator === "=" ? invertMask(hasText) : hasText;
  }
  const mask = await examples.search({ match: operator === "~" ? "substring" : "exact", value: value.text, within });
  return operator === "!=" ? invertMask(mask) : mask;
}
