import type { Mask } from "../core/collections/rows.ts";
import { RIGHT, WRONG } from "../core/metrics/counts.ts";
import type { Fields } from "../core/query/field.ts";
import { searchKeyword } from "../data/corpus/keyword-search.ts";
import type { TextSearch } from "../data/types.ts";
import type { Context, HasExperiment, HasQueries, QueryTerms } from "./context.ts";
import type { QuerySymbol, SymbolDefinition } from "./query-symbols.ts";

/** Returns every symbol that a query can use. An earlier symbol shadows a later one with the same name and usage. */
export function buildSymbolTable(context: Context, analyses: readonly QueryTerms[]): QuerySymbol[] {
  const { dataset } = context;
  const { examples } = dataset;
  const entries: QuerySymbol[] = [];
  const add = (name: string, definition: SymbolDefinition): number => entries.push({ name, definition });
  const addFields = (fields: Fields, prefix = ""): void => {
    for (const [name, field] of Object.entries(fields)) {
      entries.push({ name: prefix + name, definition: { kind: "field", field }, taskField: name });
    }
  };

  addFields(dataset.fields);
  add("text", { kind: "text", within: "text" });
  add("id", { kind: "text", within: "id" });
  const addWordFunctions = (column?: string): void => {
    const [prefix, within] = column === undefined ? ["", "text" as const] : [`${column}.`, { column }];
    add(`${prefix}word`, { kind: "function", mask: (value) => searchText(context, { match: "word", value, within }) });
    add(`${prefix}keyword`, { kind: "function", mask: (value) => searchKeyword(examples, value, column) });
  };
  addWordFunctions();
  for (const { source } of dataset.models) {
    const { outcomeCodes, fields } = context.getOutcomes(source.name);
    add(source.name, { kind: "flag", mask: () => selectByOutcome(outcomeCodes, RIGHT) });
    add(`${source.name}.wrong`, { kind: "flag", mask: () => selectByOutcome(outcomeCodes, WRONG) });
    addFields(fields, `${source.name}.`);
  }
  for (const { name, kind } of examples.metadata) {
    const isText = kind === "text" || kind === "tree" || kind === "features";
    add(
      name,
      isText ? { kind: "text", within: { column: name } } : { kind: "field", field: () => examples.field(name) },
    );
    if (kind === "text") addWordFunctions(name);
  }
  for (const column of examples.textColumns) {
    add(column, { kind: "text", within: examples.textColumns.length > 1 ? { column } : "text" });
    if (examples.textColumns.length > 1) addWordFunctions(column);
  }
  const { timeColumn } = examples;
  if (timeColumn) add("time", { kind: "field", field: () => examples.field(timeColumn) });
  const usedKeys = new Set(entries.map(getUsageKey));
  entries.push(
    ...analyses
      .flatMap((terms) => listAddedSymbols(context, terms))
      .filter((entry) => !usedKeys.has(getUsageKey(entry))),
  );
  // The table shows these two under the data's column names. They come last, so that they shadow nothing.
  const { id, gold } = dataset.roles.examples;
  if (id) add(id, { kind: "text", within: "id" });
  if (gold && "gold" in dataset.fields) {
    entries.push({ name: gold, definition: { kind: "field", field: dataset.fields.gold }, taskField: "gold" });
  }
  return entries;
}

function listAddedSymbols(context: Context, { flags = {}, functions = {}, fields = {} }: QueryTerms): QuerySymbol[] {
  const createSymbol = (name: string, definition: SymbolDefinition): QuerySymbol => ({
    name,
    definition,
    isAdded: true,
  });
  return [
    ...Object.entries(flags).map(([name, mask]) => createSymbol(name, { kind: "flag", mask: () => mask(context) })),
    ...Object.entries(functions).map(([name, mask]) =>
      createSymbol(name, { kind: "function", mask: (value) => mask(context, value) }),
    ),
    ...Object.entries(fields).map(([name, field]) =>
      createSymbol(name, { kind: "field", field: () => field(context) }),
    ),
  ];
}

function selectByOutcome(outcomeCodes: Uint8Array, outcomeCode: number): Mask {
  const mask = new Uint8Array(outcomeCodes.length);
  for (let row = 0; row < mask.length; row++) mask[row] = Number(outcomeCodes[row] === outcomeCode);
  return mask;
}

function searchText({ dataset }: HasExperiment, search: TextSearch): Promise<Mask> {
  return dataset.examples.search(search);
}

export const TERM_KIND_BY_SYMBOL_KIND = {
  flag: "name",
  function: "call",
  field: "comparison",
  text: "comparison",
} as const;

/** Equal for two entries that a query cannot tell apart. */
function getUsageKey({ name, definition }: QuerySymbol): string {
  return `${TERM_KIND_BY_SYMBOL_KIND[definition.kind]} ${name}`;
}

function foldCase(name: string): string {
  return name.normalize().toLowerCase();
}

/** Returns the symbols named `rawName`, ignoring case. Exact matches come first. */
export function findSymbols(symbols: readonly QuerySymbol[], rawName: string): QuerySymbol[] {
  const foldedName = foldCase(rawName);
  return symbols
    .filter(({ name }) => foldCase(name) === foldedName)
    .sort((first, second) => Number(second.name === rawName) - Number(first.name === rawName));
}

/** Whether a column of the data has taken the name of a field that an analysis adds. */
export function isShadowed(context: HasQueries, name: string): boolean {
  return !findSymbols(context.getQuerySymbols(), name).some(
    ({ isAdded, definition }) => isAdded && definition.kind === "field",
  );
}
