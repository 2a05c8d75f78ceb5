import { limits } from "../limits.ts";
import { exceedsDepth, isJsonObject, type Json, type JsonObject, parseJson } from "./json.ts";
import { parseDecimal } from "./numbers.ts";

const closers = new Map([
  ["[", "]"],
  ["(", ")"],
  ["{", "}"],
]);
const keywords = new Map<string, Json>([
  ["true", true],
  ["false", false],
  ["np.true_", true],
  ["np.false_", false],
  ["none", null],
  ["null", null],
  ["nan", null],
  ["inf", Number.MAX_VALUE],
  ["-inf", -Number.MAX_VALUE],
]);
const escapes: Record<string, string> = { n: "\n", t: "\t", r: "\r" };
const tokenPattern =
  /[\s,]*([bu]?'[^'\\]*(?:\\.[^'\\]*)*'|[bu]?"[^"\\]*(?:\\.[^"\\]*)*"|[[\](){}:=]|[^\s,[\](){}:='"]+\(?)/sy;

/** Whether a cell starts like a list, a tuple, a dict or an array. */
export function isLiteral(cell: string): boolean {
  const text = cell.trim();
  const isTuple = text.startsWith("(") && text.endsWith(")") && text.includes(",");
  return isTuple || /^(?:[[{]|(?:(?:np\.)?array|tensor)\(\[|set\(\)$)/.test(text);
}

/**
 * A cell as JSON or Python prints it: lists, tuples, sets, dicts, NumPy arrays and scalars, and tensors.
 * Undefined for anything else, such as an array abbreviated with "...".
 */
export function parseLiteral(cell: string): Json | undefined {
  const json = /^\s*[[{]\s*(?:'|np\.)/.test(cell) ? undefined : parseJson(cell);
  if (json === undefined) return parsePython(cell);
  return cell.length > 2 * limits.nesting && exceedsDepth(json, limits.nesting) ? undefined : json;
}

/** A cell's items if it is a list, however printed. */
export function parseList(cell: string): Json[] | undefined {
  const value = isLiteral(cell) ? parseLiteral(cell) : undefined;
  return Array.isArray(value) ? value : undefined;
}

/** The value at the path `steps` of keys and indexes. A string on the path is parsed as JSON, such as a model's response. */
export function getAtPath(value: Json | undefined, steps: readonly string[]): Json | undefined {
  let current = value;
  for (const step of steps) {
    if (typeof current === "string") current = parseLiteral(current.replace(/^\s*```\w*|```\s*$/g, ""));
    if (Array.isArray(current)) current = /^-?\d+$/.test(step) ? current.at(Number(step)) : undefined;
    else current = isJsonObject(current) && Object.hasOwn(current, step) ? current[step] : undefined;
  }
  return current;
}

function unescapeString(token: string): string {
  return token.slice(1, -1).replace(/\\(x[\da-f]{2}|u[\da-f]{4}|U000[\da-f]{5}|.)/gs, (_, code: string) => {
    return code.length > 1 ? String.fromCodePoint(Number.parseInt(code.slice(1), 16)) : (escapes[code] ?? code);
  });
}

/** Commas count as spaces, since NumPy prints none. */
function parsePython(text: string): Json | undefined {
  const tokens: string[] = [];
  let end = 0;
  tokenPattern.lastIndex = 0;
  for (let match = tokenPattern.exec(text); match; match = tokenPattern.exec(text)) {
    tokens.push(match[1]);
    end = tokenPattern.lastIndex;
  }
  let next = 0;

  function parseValue(depth: number): Json | undefined {
    const token = tokens[next++];
    if (token === undefined || token === "..." || depth > limits.nesting) return undefined;
    if (token[0] === "'" || token[0] === '"') return unescapeString(token);
    if (/^u['"]/.test(token)) return unescapeString(token.slice(1));
    // Each escape in a byte string is one byte of UTF-8.
    if (/^b['"]/.test(token)) return Buffer.from(unescapeString(token.slice(1)), "latin1").toString();
    const closer = closers.get(token[token.length - 1]);
    if (!closer) {
      if (/^[\])}:=]$/.test(token)) return undefined;
      const number = /^-?0\d/.test(token) ? undefined : parseDecimal(token);
      return number ?? (keywords.has(token.toLowerCase()) ? keywords.get(token.toLowerCase()) : token);
    }
    const items: Json[] = [];
    const entries: [string, Json][] = [];
    while (tokens[next] !== closer) {
      const item = parseValue(depth + 1);
      if (item === undefined) return undefined;
      if (tokens[next] === "=" || (tokens[next] === ":" && token === "{")) {
        next++;
        const paired = parseValue(depth + 1);
        if (paired === undefined) return undefined;
        entries.push([String(item), paired]);
      } else items.push(item);
    }
    next++;
    // A call such as np.float32(0.5) or tensor([1, 2], device='cpu') stands for its first argument.
    if (token.length > 1) return items.length > 0 ? items[0] : [];
    if (entries.length > 0) return items.length === 0 ? (Object.fromEntries(entries) as JsonObject) : undefined;
    return items;
  }

  const result = parseValue(0);
  return next === tokens.length && !text.slice(end).trim() ? result : undefined;
}
