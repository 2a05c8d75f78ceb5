export type Json = null | boolean | number | string | Json[] | JsonObject;
export type JsonObject = { [key: string]: Json };

/** A string, a number or a boolean. */
export function isPrimitive(item: Json): boolean {
  return typeof item !== "object";
}

export function isJsonObject(value: unknown): value is JsonObject {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

const STRING = String.raw`"[^"\\]*(?:\\.[^"\\]*)*"`;
const nonStandardPrefilter = /[:,[]\s*-?(?:\d{16}|NaN|Infinity)|^\s*-?(?:NaN|Infinity)/;
const tokenPattern = new RegExp(String.raw`${STRING}|-?(?:NaN|Infinity|\d[\d.eE+-]*)`, "g");

/** Rewrites what Python writes and JSON lacks. Integers too long for a double become strings, to keep their digits. */
export function toStandardJson(text: string): string {
  return text.replace(tokenPattern, (token) => {
    if (token.endsWith("NaN")) return "null";
    if (token.endsWith("Infinity")) return token.replace("Infinity", String(Number.MAX_VALUE));
    return /^-?\d{16,}$/.test(token) ? `"${token}"` : token;
  });
}

/** Returns undefined if `text` is not valid JSON. */
export function parseJson(text: string): Json | undefined {
  try {
    return JSON.parse(nonStandardPrefilter.test(text) ? toStandardJson(text) : text);
  } catch {
    return undefined;
  }
}

/** Puts `prefix` before every key, since objects otherwise list keys that are numbers by size, not as written. */
export function prefixKeys(text: string, prefix: string): string {
  const pattern = new RegExp(String.raw`${STRING}(\s*:)?`, "g");
  return text.replace(pattern, (token, colon) => (colon ? `"${prefix}${token.slice(1)}` : token));
}

/** The maximum bracket depth of `text`, ignoring strings. */
export function getNestingDepth(text: string): number {
  let depth = 0;
  let maxDepth = 0;
  let inString = false;
  for (let offset = 0; offset < text.length; offset++) {
    const character = text[offset];
    if (character === '"') inString = !inString;
    else if (inString) offset += character === "\\" ? 1 : 0;
    else if (character === "[" || character === "{") maxDepth = Math.max(maxDepth, ++depth);
    else if (character === "]" || character === "}") depth--;
  }
  return maxDepth;
}

export function exceedsDepth(value: Json, levels: number): boolean {
  if (typeof value !== "object" || value === null) return false;
  const items = Array.isArray(value) ? value : Object.values(value);
  return levels === 0 || items.some((item) => exceedsDepth(item, levels - 1));
}

/** A JSON value as a table keeps it. */
export function convertJsonToCell(value: Json | undefined): string | number | null {
  if (value === undefined || value === null) return null;
  if (typeof value === "number") return Math.abs(value) === Number.MAX_VALUE ? value * Infinity : value;
  return typeof value === "string" ? value : JSON.stringify(value);
}
