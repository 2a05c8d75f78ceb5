import { InputError } from "../errors.ts";

export type Operator = "=" | "!=" | "<" | "<=" | ">" | ">=" | "~";

export interface Token {
  kind: "word" | "keyword" | "operator" | "(" | ")" | "end";
  /** Without quotes; a keyword is in upper case. */
  text: string;
  /** The whole word is in one pair of quotes, so as a value it is a literal. */
  isQuoted?: boolean;
  start: number;
  end: number;
}

export type Term =
  | { kind: "name"; name: Token }
  | { kind: "call"; name: Token; value: Token }
  | { kind: "comparison"; name: Token; operator: Operator; value: Token };

export type Query = Term | { kind: "NOT"; operand: Query } | { kind: "AND" | "OR"; operands: Query[] };

const queryLimits = { length: 100_000, depth: 100 };

const QUOTED = /"(?:[^"\\]|\\.)*"|“[^”]*”/gs;
const BARE = /[^\s()"“=!<>~]+/;
const TOKEN = new RegExp(
  `\\s*(?:(?<bracket>[()])|(?<operator>[<>!=]=|<>|[=<>~])|(?<single>'[^']*'(?![^\\s)]))|(?<word>(?:${QUOTED.source}|${BARE.source})+)|(?<unexpected>\\S))`,
  "ys",
);
const KEYWORD = /^(?:and|or|not)$/i;
const SYNONYMS: Record<string, Operator> = { "==": "=", "<>": "!=" };

export function createQueryError(message: string, { start, end }: Pick<Token, "start" | "end">): InputError {
  return new InputError(message, { range: [start, end] });
}

export function tokenizeQuery(source: string): Token[] {
  const tokens: Token[] = [];
  TOKEN.lastIndex = 0;
  for (let match = TOKEN.exec(source); match?.groups; match = TOKEN.exec(source)) {
    const { bracket, operator, single, word, unexpected } = match.groups;
    const end = TOKEN.lastIndex;
    const range = { start: end - match[0].trimStart().length, end };
    if (unexpected === "!") throw createQueryError("Write NOT to negate, or != to compare.", range);
    if (unexpected) throw createQueryError("This quotation mark is never closed.", { ...range, end: source.length });
    if (bracket) tokens.push({ kind: bracket as "(" | ")", text: bracket, ...range });
    else if (operator) tokens.push({ kind: "operator", text: SYNONYMS[operator] ?? operator, ...range });
    else if (single) tokens.push({ kind: "word", text: single.slice(1, -1), isQuoted: true, ...range });
    else if (KEYWORD.test(word)) tokens.push({ kind: "keyword", text: word.toUpperCase(), ...range });
    else
      tokens.push({
        kind: "word",
        text: word.replace(QUOTED, removeQuotationMarks),
        isQuoted: word.match(QUOTED)?.[0] === word,
        ...range,
      });
  }
  return [...tokens, { kind: "end", text: "", start: source.length, end: source.length }];
}

/** Returns no tokens if `source` is invalid. The error is reported when the query is evaluated. */
export function tryTokenizeQuery(source: string): Token[] {
  return ignoreInputError(() => tokenizeQuery(source)) ?? [];
}

/** Returns undefined if `compute` throws an `InputError`, as it often does for a partly typed query. */
export function ignoreInputError<Value>(compute: () => Value): Value | undefined {
  try {
    return compute();
  } catch (error) {
    if (error instanceof InputError) return undefined;
    throw error;
  }
}

function removeQuotationMarks(quoted: string): string {
  return quoted.slice(1, -1).replace(/\\(["\\])/g, "$1");
}

/** Quotes and escapes a name or value if the query syntax requires it. */
export function quoteQueryValue(text: string): string {
  const isBare = BARE.exec(text)?.[0] === text && !text.startsWith("'") && !KEYWORD.test(text);
  return isBare ? text : `"${text.replace(/["\\]/g, "\\$&")}"`;
}

/** Formats a field's name for the right side of a comparison. */
export function formatFieldReference(name: string): string {
  return quoteQueryValue(name) === name ? name : `column(${quoteQueryValue(name)})`;
}

/** Returns NAME if the text of a value is `column(NAME)`. */
export function parseFieldReference(text: string): string | undefined {
  const tokens = /^column\(/i.test(text) ? tryTokenizeQuery(text) : [];
  return tokens.length === 5 ? tokens[2].text : undefined;
}

/**
 * Returns the number of tokens in the value at `position`. Where unambiguous, a keyword and brackets need no quotes:
 * `word(not)`, `gold = (missing)`, `gold = Cause-Effect(e1,e2)`.
 */
function countValueTokens(tokens: readonly Token[], position: number): number {
  const [first, next] = tokens.slice(position, position + 2);
  if (first.kind === "keyword") return Number(next.kind !== "word" && next.kind !== "(" && next.text !== "NOT");
  const wordCount = Number(first.kind === "word");
  const group = tokens.slice(position, position + wordCount + 3);
  const isContiguous = group.every((token, index) => index === 0 || token.start === group[index - 1].end);
  const kinds = group.slice(wordCount).map(({ kind }) => kind);
  return isContiguous && kinds.join("") === "(word)" ? group.length : wordCount;
}

/** Undefined for a blank query, which selects everything. */
export function parseQuery(source: string): Query | undefined {
  if (source.length > queryLimits.length)
    throw new InputError(`A query may have ${queryLimits.length} characters at most.`);
  const tokens = tokenizeQuery(source);
  if (tokens.length === 1) return undefined;
  let position = 0;

  const acceptToken = (kind: Token["kind"], text?: string): Token | undefined => {
    const token = tokens[position];
    return token.kind === kind && (text === undefined || token.text === text) ? tokens[position++] : undefined;
  };
  const throwExpected = (expected: string): never => {
    const token = tokens[position];
    if (token.kind !== "end") throw createQueryError(`Expected ${expected}, but found ${token.text}.`, token);
    throw createQueryError(`Expected ${expected} after ${tokens[position - 1].text}.`, tokens[position - 1]);
  };
  const parseValue = (): Token => {
    const length = countValueTokens(tokens, position);
    if (length === 0) throwExpected("a value");
    const [first, last] = [tokens[position], tokens[position + length - 1]];
    position += length;
    if (length === 1 && first.kind === "word") return first;
    return { kind: "word", text: source.slice(first.start, last.end), start: first.start, end: last.end };
  };

  const parseChain = (kind: "AND" | "OR", parseOperand: () => Query): Query => {
    const operands = [parseOperand()];
    while (acceptToken("keyword", kind)) operands.push(parseOperand());
    return operands.length === 1 ? operands[0] : { kind, operands };
  };
  const parseDisjunction = (depth: number): Query =>
    parseChain("OR", () => parseChain("AND", () => parseFactor(depth)));
  const expectClosingBracket = <Inner>(inner: Inner): Inner =>
    acceptToken(")") ? inner : throwExpected("a closing bracket");

  const parseFactor = (depth: number): Query => {
    if (depth > queryLimits.depth)
      throw createQueryError(`A query may nest ${queryLimits.depth} deep at most.`, tokens[position]);
    if (acceptToken("keyword", "NOT")) return { kind: "NOT", operand: parseFactor(depth + 1) };
    if (acceptToken("(")) return expectClosingBracket(parseDisjunction(depth + 1));
    const name = acceptToken("word") ?? throwExpected("a model, a column or a bracket");
    if (acceptToken("(")) return expectClosingBracket<Term>({ kind: "call", name, value: parseValue() });
    const operator = acceptToken("operator");
    if (!operator) return { kind: "name", name };
    return { kind: "comparison", name, operator: operator.text as Operator, value: parseValue() };
  };

  const query = parseDisjunction(0);
  return acceptToken("end") ? query : throwExpected("AND or OR");
}
