import { quoteValue } from "../../../../data/message-format.ts";
import { isJsonObject, isPrimitive, type Json } from "../../../../data/values/json.ts";
import { hasListPrefix, parseListItems, splitOnWhitespace } from "../../../../data/values/lists.ts";
import { parseLiteral } from "../../../../data/values/literals.ts";
import { parseDecimal } from "../../../../data/values/numbers.ts";
import { normalizeTags } from "../../tag-inventory.ts";
import { areMostlyOutside, areTags, IGNORED } from "../../tags.ts";
import { ExampleError, type RawAnnotation, type RawSpan } from "../annotation-column.ts";

/** As spaCy, Hugging Face pipelines, Prodigy, doccano, Label Studio, Flair and Presidio name them. */
const keys = {
  start: ["start", "start_char", "start_offset", "start_pos", "begin"],
  end: ["end", "end_char", "end_offset", "end_pos"],
  type: ["label", "entity_group", "type", "entity_type", "entity", "labels", "tag", "category"],
  list: ["ents", "entities", "spans"],
};

function getFirstValue(object: Record<string, Json>, names: readonly string[]): Json | undefined {
  for (const name of names) if (object[name] !== undefined && object[name] !== null) return object[name];
  return undefined;
}

/** From `{start, end, label}` or `[start, end, label]`. */
function parseSpan(item: Json): RawSpan | undefined {
  const [start, end, label, text] = isJsonObject(item)
    ? [getFirstValue(item, keys.start), getFirstValue(item, keys.end), getFirstValue(item, keys.type), item.text]
    : Array.isArray(item)
      ? item.slice(0, 3)
      : [];
  const type = Array.isArray(label) && label.length === 1 ? label[0] : label;
  const isType = typeof type === "string" || (typeof type === "number" && isJsonObject(item));
  // A list of three strings is more likely tags.
  const [from, to] = [start, end].map((offset) =>
    typeof offset === "string" && isJsonObject(item) ? parseDecimal(offset) : offset,
  );
  if (typeof from !== "number" || typeof to !== "number" || !isType) return undefined;
  return { start: from, end: to, type: String(type), text: typeof text === "string" ? text : undefined };
}

/** Parses a list in any serialization, or else space-separated values. */
function parseValues(cell: string): Json[] | undefined {
  // A sentence may itself be in brackets, but then its words have no quotes.
  if (!hasListPrefix(cell) || /^\s*\((?![('"\d])/.test(cell)) return splitOnWhitespace(cell);
  const primitives = parseListItems(cell);
  if (primitives) return primitives;
  const value = parseLiteral(cell);
  const list = isJsonObject(value) ? getFirstValue(value, keys.list) : value;
  return Array.isArray(list) ? list : undefined;
}

function areStrings(items: Json[]): items is string[] {
  return items.every((item) => typeof item === "string");
}

export function parseAnnotation(cell: string): RawAnnotation {
  const items = parseValues(cell);
  if (!items) throw new ExampleError(`${quoteValue(cell)} is not a list of tags or spans.`);
  if (items.length > 0 && areStrings(items)) return { tags: items };
  if (items.length > 0 && items.every(isPrimitive)) return { tags: items.map(String) };
  const spans = items.map((item) => {
    const span = parseSpan(item);
    if (span) return span;
    const invalidItem = JSON.stringify(isPrimitive(item) ? items.find((other) => !isPrimitive(other)) : item);
    throw new ExampleError(
      `${quoteValue(invalidItem)} is neither a tag nor a span such as {"start": 0, "end": 5, "label": "PER"}.`,
    );
  });
  return { spans };
}

/** Undefined for what is no list of tokens. spaCy gives each as an object. */
export function parseWords(cell: string): string[] | undefined {
  const items = parseValues(cell) ?? splitOnWhitespace(cell);
  if (areStrings(items)) return items;
  const words = items.map((item) => (isJsonObject(item) ? item.text : item));
  return words.every((word) => word !== undefined && isPrimitive(word)) ? words.map(String) : undefined;
}

/** Whether every filled cell is a list of quoted words. */
export function containsTokenLists(cells: readonly (string | null)[]): boolean {
  const filled = cells.filter((cell) => cell !== null);
  return filled.length > 0 && filled.every((cell) => /^\[\s*["'\]]/.test(cell) && parseListItems(cell));
}

/** Whether a column's first cells hold tags or spans. Tags with no prefix must be as many as the row's tokens. */
export function containsAnnotations(
  cells: readonly (string | null)[],
  tokens: readonly (string | null)[] = [],
): boolean {
  const filled = [...cells.keys()].filter((row) => cells[row]);
  const listRows = filled.filter((row) => hasListPrefix(cells[row] ?? "") || /\S +\S/.test(cells[row] ?? ""));
  if (2 * listRows.length < filled.length) return false;
  const lists = listRows.map((row) => parseValues(cells[row] ?? "") ?? []);
  const items = lists.flat();
  if (items.some((item) => !isPrimitive(item) && parseSpan(item))) return true;
  const tags = items.filter(isPrimitive).map(String);
  if (areTags(normalizeTags(tags)) || (tags.includes(IGNORED) && tags.every((tag) => /^-?\d+$/.test(tag)))) return true;
  const parallel = listRows.filter((row, index) => {
    const count = parseWords(tokens[row] ?? "")?.length;
    return count === lists[index].length || count === lists[index].filter((tag) => String(tag) !== IGNORED).length;
  });
  const areNumbered = tags.length > 0 && tags.every((tag) => tag === IGNORED || /^(LABEL_)?\d+$/.test(tag));
  // A set repeats no label, and rows of flags have one length.
  const repeating = lists.filter((list) => new Set(list).size < list.length);
  const lengthCount = new Set(lists.map(({ length }) => length)).size;
  if (areNumbered && 2 * repeating.length > lists.length && lengthCount > 2) return true;
  if (tokens.length === 0 || 2 * parallel.length <= listRows.length) return false;
  if (areNumbered || areMostlyOutside(tags)) return true;
  // Parts of speech repeat within a sentence, which the labels of a set never do. Lemmas are too many to be tags.
  const isClosedSet = 2 * new Set(tags).size <= tags.length && !tags.some((tag) => /^-?\d*\.\d/.test(tag));
  return parallel.length >= 0.9 * listRows.length && repeating.length > 0 && isClosedSet;
}
