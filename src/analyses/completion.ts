import { getOrInsertComputed } from "../core/collections/memoization.ts";
import { createRowRange } from "../core/collections/rows.ts";
import {
  formatFieldReference,
  ignoreInputError,
  parseQuery,
  quoteQueryValue,
  type Token,
  tokenizeQuery,
} from "../core/query/syntax.ts";
import { formatCount } from "../core/text/format.ts";
import type { HasExperiment, HasQueries } from "./context.ts";
import { findSymbols } from "./query-symbol-table.ts";
import type { QuerySymbol } from "./query-symbols.ts";
import { countFieldValues } from "./table/distribution.ts";

const MAX_SUGGESTIONS = 50;

export interface Suggestion {
  label: string;
  /** What replaces the word being typed. */
  text: string;
  kind: "model" | "flag" | "function" | "column" | "value" | "operator" | "keyword";
  detail?: string;
}

export interface Completions {
  /** Where the word being typed starts. */
  start: number;
  suggestions: Suggestion[];
}

const operators = {
  "=": "is",
  "!=": "is not",
  "~": "contains",
  "<": "less than",
  "<=": "at most",
  ">": "more than",
  ">=": "at least",
};

export const completionCalls = {
  /** What may come next in a query, given all that is before the cursor. */
  async completions(context: HasExperiment & HasQueries, { before }: { before: string }): Promise<Completions> {
    const tokens = ignoreInputError(() => tokenizeQuery(before)) ?? ignoreInputError(() => tokenizeQuery(`${before}"`));
    if (!tokens) return { start: before.length, suggestions: [] };
    tokens.pop();
    const last = tokens.at(-1);
    const isTyping = last && last.end >= before.length && (last.kind === "word" || last.kind === "keyword");
    const typed = isTyping ? tokens.pop() : undefined;
    const start = typed?.start ?? before.length;
    const prefix = typed?.text.toLowerCase() ?? "";

    const suggestions = await listSuggestions(context, tokens, before.slice(0, start), prefix);
    const gap = /[^\s(]$/.test(before.slice(0, start)) ? " " : "";
    return { start, suggestions: suggestions.map((suggestion) => ({ ...suggestion, text: gap + suggestion.text })) };
  },
};

async function listSuggestions(
  context: HasExperiment & HasQueries,
  tokens: Token[],
  source: string,
  prefix: string,
): Promise<Suggestion[]> {
  const symbols = context.getQuerySymbols();
  const [last, earlier] = [tokens.at(-1), tokens.at(-2)];
  const filterSuggestions = (suggestions: Suggestion[]): Suggestion[] =>
    filterByPrefix(suggestions, ({ label }) => label, prefix);
  const endsTerm = ignoreInputError(() => parseQuery(source + ")".repeat(countOpenParentheses(tokens)))) !== undefined;

  if (last?.kind === "operator") {
    const leftEntries = findSymbols(symbols, earlier?.text ?? "");
    const fields = last.text === "~" ? [] : suggestFields(symbols, leftEntries, prefix);
    return [...(await suggestValues(context, leftEntries, prefix)), ...fields].slice(0, MAX_SUGGESTIONS);
  }
  if (last?.kind === "(" && earlier?.kind === "word") return [];
  if (!endsTerm) return filterSuggestions([...suggestNames(context, symbols), createKeywordSuggestion("NOT")]);

  const isName = last?.kind === "word" && earlier?.kind !== "operator";
  const kinds = isName ? findSymbols(symbols, last.text).map(({ definition }) => definition.kind) : ["flag"];
  const count = kinds.includes("field") ? undefined : kinds.includes("text") ? 3 : 0;
  const comparisons = Object.entries(operators)
    .slice(0, count)
    .map(([label, detail]): Suggestion => ({ label, text: `${label} `, kind: "operator", detail }));
  return filterSuggestions([
    ...(kinds.includes("flag") ? [createKeywordSuggestion("AND"), createKeywordSuggestion("OR")] : []),
    ...comparisons,
  ]);
}

function countOpenParentheses(tokens: readonly Token[]): number {
  const count = (kind: string): number => tokens.filter((token) => token.kind === kind).length;
  return Math.max(0, count("(") - count(")"));
}

function createKeywordSuggestion(label: string): Suggestion {
  return { label, text: `${label} `, kind: "keyword" };
}

/** Models come first and their fields last, since with many models their fields would displace every column. */
function suggestNames({ dataset }: HasExperiment, symbols: readonly QuerySymbol[]): Suggestion[] {
  const models = new Set(dataset.models.map(({ source }) => source.name));
  const byText = new Map<string, Suggestion>();
  for (const { name: label, definition } of symbols) {
    const name = quoteQueryValue(label);
    const suggestion: Suggestion = {
      flag: { label, text: `${name} `, kind: "flag" as const },
      function: { label, text: `${name}(`, kind: "function" as const },
      field: { label, text: `${name} `, kind: "column" as const },
      text: {
        label,
        text: `${name} ${definition.kind === "text" && definition.within === "id" ? "=" : "~"} `,
        kind: "column" as const,
      },
    }[definition.kind];
    const isModel = definition.kind === "flag" && models.has(label);
    getOrInsertComputed(byText, suggestion.text.toLowerCase(), () =>
      isModel ? { ...suggestion, kind: "model", detail: "is right" } : suggestion,
    );
  }
  const getRank = ({ kind, label }: Suggestion): number =>
    kind === "model" ? 0 : models.has(label.slice(0, Math.max(0, label.lastIndexOf(".")))) ? 2 : 1;
  return [...byText.values()].sort((first, second) => getRank(first) - getRank(second));
}

/** Returns the other fields that the right side of a comparison may name, once `prefix` has begun one. */
function suggestFields(
  symbols: readonly QuerySymbol[],
  leftEntries: readonly QuerySymbol[],
  prefix: string,
): Suggestion[] {
  if (prefix === "" || !leftEntries.some(({ definition }) => definition.kind === "field")) return [];
  return symbols
    .filter((entry) => entry.definition.kind === "field" && !entry.isAdded && !leftEntries.includes(entry))
    .filter(({ name }) => name.toLowerCase().startsWith(prefix))
    .map(({ name }) => ({ label: name, text: `${formatFieldReference(name)} `, kind: "column" }));
}

const countsByCodes = new WeakMap<Int32Array, [value: string, count: number][]>();

async function suggestValues(
  { dataset }: HasExperiment,
  entries: readonly QuerySymbol[],
  prefix: string,
): Promise<Suggestion[]> {
  const definition = entries.map((entry) => entry.definition).find(({ kind }) => kind === "field" || kind === "text");
  const field = definition?.kind === "field" ? await definition.field() : undefined;
  if (!field || "numbers" in field) return [];
  const counts = getOrInsertComputed(countsByCodes, field.codes, () =>
    countFieldValues(field, createRowRange(dataset.examples.count)),
  );
  return filterByPrefix(counts, ([value]) => value, prefix).map(([label, count]) => ({
    label,
    text: `${quoteQueryValue(label)} `,
    kind: "value",
    detail: formatCount(count),
  }));
}

/** Returns the items whose label starts with `prefix`, followed by those that only contain it. */
function filterByPrefix<Item>(items: readonly Item[], getLabel: (item: Item) => string, prefix: string): Item[] {
  const [beginning, containing]: Item[][] = [[], []];
  for (const item of items) {
    const matchIndex = getLabel(item).toLowerCase().indexOf(prefix);
    if (matchIndex >= 0) (matchIndex === 0 ? beginning : containing).push(item);
    if (beginning.length === MAX_SUGGESTIONS) break;
  }
  return [...beginning, ...containing].slice(0, MAX_SUGGESTIONS);
}
