import type { Mask } from "../core/collections/rows.ts";
import { createQueryError, quoteQueryValue, type Term, type Token } from "../core/query/syntax.ts";
import type { HasExperiment } from "./context.ts";
import { evaluateComparison, type QueryScope } from "./query-comparison.ts";
import { findSymbols, TERM_KIND_BY_SYMBOL_KIND } from "./query-symbol-table.ts";
import type { QuerySymbol } from "./query-symbols.ts";

export async function evaluateTerm(scope: QueryScope, term: Term): Promise<Mask> {
  const matches = findSymbols(scope.vocabulary, term.name.text);
  const entry = matches.find(({ definition }) => TERM_KIND_BY_SYMBOL_KIND[definition.kind] === term.kind);
  const definition = entry?.definition;

  if (definition?.kind === "flag") return definition.mask();
  if (definition?.kind === "function" && term.kind === "call") return definition.mask(term.value.text);
  if (entry && term.kind === "comparison") return evaluateComparison(scope, entry, term);
  throw createQueryError(
    matches.length > 0 ? formatMisuseMessage(matches[0]) : formatUnknownNameMessage(scope.context, term.name),
    term.name,
  );
}

function formatMisuseMessage({ name, definition }: QuerySymbol): string {
  const quotedName = quoteQueryValue(name);
  return {
    flag: `${name} is true or false by itself, and takes no value.`,
    function: `${name} needs a value in brackets: ${quotedName}(…).`,
    field: `${name} needs a comparison: ${quotedName} = ….`,
    text: `${name} needs a comparison: ${quotedName} ~ "…".`,
  }[definition.kind];
}

function formatUnknownNameMessage({ dataset }: HasExperiment, { text }: Token): string {
  const formatNames = (title: string, names: string[]): string =>
    names.length > 0 ? ` ${title}: ${names.slice(0, 12).join(", ")}${names.length > 12 ? ", …" : "."}` : "";
  const models = dataset.models.map(({ source }) => source.name);
  const columns = [...Object.keys(dataset.fields), "text", "id", ...dataset.examples.metadata.map(({ name }) => name)];
  return `Unknown model or column "${text}".${formatNames("Models", models)}${formatNames("Columns", columns)}`;
}
