import { type Operator, quoteQueryValue, tryTokenizeQuery } from "./syntax.ts";

/** `gold = LOC`, with quotation marks if needed. */
export function createComparison(name: string, value: string | number, operator: Operator = "="): string {
  return `${quoteQueryValue(name)} ${operator} ${quoteQueryValue(String(value))}`;
}

/** `logreg.prediction = LOC`. */
export function createModelComparison(
  model: string,
  field: string,
  value: string | number,
  operator: Operator = "=",
): string {
  return `${quoteQueryValue(model)}.${createComparison(field, value, operator)}`;
}

/** Blank queries are omitted. */
export function joinWithAnd(...queries: (string | undefined)[]): string {
  const parts = queries.filter((query): query is string => Boolean(query?.trim()));
  return parts.map((query) => (parts.length > 1 && /\bor\b/i.test(query) ? `(${query})` : query)).join(" AND ");
}

export function createCellQuery(model: string, gold: string, predicted: string): string {
  return joinWithAnd(createComparison("gold", gold), createModelComparison(model, "prediction", predicted));
}

/** Unlike `NOT model`, this excludes the examples that have no gold. */
export function createErrorsQuery(model: string): string {
  return `${quoteQueryValue(model)}.wrong`;
}

export function createTextWordQuery(word: string): string {
  return createWordQuery("word", word);
}

/** `word(ear)`, or `notes.word(ear)` with a `column`. */
export function createWordQuery(functionName: "word" | "keyword", word: string, column?: string): string {
  return `${column === undefined ? "" : `${quoteQueryValue(column)}.`}${functionName}(${quoteQueryValue(word)})`;
}

export function createDimensionQuery(dimension: number): string {
  return `dimension(${dimension})`;
}

export function createFeatureQuery(feature: string): string {
  return `has(${quoteQueryValue(feature)})`;
}

/** Replaces the model `from` with `to` in `query`. A query that names any other of `models` is returned unchanged. */
export function renameModel(query: string, models: readonly string[], from: string, to: string): string {
  const longestFirst = models.toSorted((first, second) => second.length - first.length);
  const mentions = tryTokenizeQuery(query).flatMap((token, index, tokens) => {
    const [before, previous] = [tokens[index - 2]?.kind, tokens[index - 1]?.kind];
    const model = longestFirst.find((name) => token.text === name || token.text.startsWith(`${name}.`));
    const isField = !token.isQuoted && /^\.[a-z]\w*$/.test(token.text.slice(model?.length));
    const isOperand = previous === "operator" && tokens[index - 1].text !== "~" && isField;
    const isValue = (previous === "operator" && !isOperand) || (previous === "(" && before === "word");
    return token.kind === "word" && !isValue && model !== undefined ? [{ ...token, model }] : [];
  });
  if (mentions.some(({ model }) => model !== from)) return query;
  return mentions.reduceRight((renamed, { text, start, end }) => {
    const field = text.slice(from.length + 1);
    return renamed.slice(0, start) + quoteQueryValue(to) + (field && `.${quoteQueryValue(field)}`) + renamed.slice(end);
  }, query);
}
