import { isJsonObject, isPrimitive } from "./json.ts";
import { normaliseLabel } from "./labels.ts";
import { parseLiteral } from "./literals.ts";
import { parseDecimal } from "./numbers.ts";

/** Whether a cell opens like a list, tuple, set, dict, array or R vector. */
export function hasListPrefix(cell: string): boolean {
  return /^\s*(?:[[{]|\((?:\s*\)|.*,.*\))\s*$|(?:(?:np\.)?array|tensor|list)\(\[|(?:(?:frozen)?set|c|character)\()/s.test(
    cell,
  );
}

/** Among lists, what pandas, R and Python write where there is no list at all. */
export function isMissingList(cell: string): boolean {
  return /^\s*(|nan|none|null|<?na>?)\s*$/i.test(cell);
}

/** Parses any format of 0, 1, true or false as 0 or 1. Returns undefined for any other `cell`. */
export function parseFlag(cell: string): number | undefined {
  const label = normaliseLabel(cell);
  return label === "1" ? 1 : label === "0" ? 0 : undefined;
}

/** The labels that a cell lists, as written; undefined unless it is a list of plain values or a dict of flags. */
export function parseListItems(cell: string): string[] | undefined {
  // By far the most frequent form, from JSON or Python, needs no parser.
  if (/^\["[^"\\]*"(?:, ?"[^"\\]*")*\]$/.test(cell)) return extractQuotedItems(cell, '"');
  if (/^\['[^'\\]*'(?:,? ?'[^'\\]*')*\]$/.test(cell)) return extractQuotedItems(cell, "'");
  if (!hasListPrefix(cell)) return undefined;
  // Spark and PostgreSQL print names with no quotes, so only the commas separate them.
  const unquotedText = /^\s*[[{]([^'"()[\]{}]*)[\]}]\s*$/.exec(cell)?.[1];
  if (unquotedText !== undefined) return unquotedText.includes("...") ? undefined : splitUnquotedItems(unquotedText);
  const value = parseLiteral(cell.replace(/^\s*character\(0\)\s*$/, "[]").replace(/^\s*c\((.*)\)\s*$/s, "[$1]"));
  if (isJsonObject(value)) {
    const flags = Object.values(value).map((flag) => parseFlag(String(flag)));
    return flags.includes(undefined) ? undefined : Object.keys(value).filter((_, index) => flags[index]);
  }
  return Array.isArray(value) && value.every(isPrimitive) ? value.map(String) : undefined;
}

function extractQuotedItems(cell: string, quote: string): string[] {
  const items = [];
  for (let start = cell.indexOf(quote); start >= 0;) {
    const end = cell.indexOf(quote, start + 1);
    items.push(cell.slice(start + 1, end));
    start = cell.indexOf(quote, end + 1);
  }
  return items;
}

/** NumPy separates numbers and flags with spaces alone. */
function splitUnquotedItems(text: string): string[] {
  const words = text.split(/[\s,]+/).filter(Boolean);
  const areValues = words.every((word) => parseDecimal(word) !== undefined || parseFlag(word) !== undefined);
  return areValues ? words : text.split(",").flatMap((item) => item.trim() || []);
}

export function splitOnWhitespace(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

export const labelSeparators = ["|", ";", ",", "#"];

/** The non-empty labels of a cell that joins them with `separator`. */
export function splitLabels(cell: string, separator: string): string[] {
  // The first of two number signs, and one before a space, end a label such as "C#".
  return cell.split(separator === "#" ? /#(?=[^#\s])/ : separator).flatMap((label) => label.trim() || []);
}

/** Detects the label separator of unbracketed `cells`. A space counts only if the words also occur alone. */
export function detectLabelSeparator(cells: readonly string[]): string | undefined {
  // A label may contain another separator, as "C#" and "arts, culture" do. The right one leaves the fewest labels.
  const countLabels = (separator: string): number =>
    new Set(cells.flatMap((cell) => splitLabels(cell, separator))).size;
  const candidates = labelSeparators.filter((separator) =>
    cells.some((cell) => splitLabels(cell, separator).length > 1),
  );
  const [best] =
    candidates.length > 1 ? candidates.toSorted((left, right) => countLabels(left) - countLabels(right)) : candidates;
  const punctuation = best ?? ["|", ";", ","].find((separator) => cells.some((cell) => cell.includes(separator)));
  if (punctuation) return punctuation;
  const distinctCells = new Set(cells.map((cell) => cell.trim()));
  const words = [...distinctCells].filter((cell) => cell.includes(" ")).flatMap((cell) => cell.split(/ +/));
  const labelWords = words.filter((word) => distinctCells.has(word) || /^(\d+$|__label__)/.test(word));
  return labelWords.length > words.length / 2 ? " " : undefined;
}
