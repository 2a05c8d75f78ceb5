import type { Cell } from "../types.ts";
import { unwrapValue } from "./labels.ts";

const missingValuePattern = /^(|na|n\/a|#n\/a|<na>|nan|null|none|-|\.)$/i;
const infinity = /^[-+]?inf(inity)?$/i;

/** How a column groups thousands and marks decimals. */
const numberFormats = [
  { pattern: /^[-+]?([1-9]\d{0,2}([,' \u00a0\u202f]\d{3})+|\d*)(\.\d*)?(e[-+]?\d+)?$/i, thousands: /[,'\s]/g },
  { pattern: /^[-+]?([1-9]\d{0,2}([.' \u00a0\u202f]\d{3})+|\d*)(,\d*)?(e[-+]?\d+)?$/i, thousands: /[.'\s]/g },
] as const;

/** A decimal number as a program writes it. */
export function parseDecimal(text: string): number | undefined {
  const number = Number(text);
  if (Number.isNaN(number)) return undefined;
  // Number() also takes blanks, and 0x1f, 0b1 and 0o7.
  return Number.isInteger(number) && !/^\s*[-+]?[\d.]+(e[-+]?\d+)?\s*$/i.test(text) ? undefined : number;
}

/** Parses a decimal, or a word that programs write for a missing value or for infinity. */
export function parseSerializedNumber(text: string): number | undefined {
  return (
    parseDecimal(text) ?? (missingValuePattern.test(text) || infinity.test(text) ? parseAnyNumber(text) : undefined)
  );
}

function parseFormattedNumber(cell: Cell, format: (typeof numberFormats)[number]): number | undefined {
  const text = unwrapValue((cell ?? "").trim()).replace("\u2212", "-");
  if (missingValuePattern.test(text)) return NaN;
  if (infinity.test(text)) return text.startsWith("-") ? -Infinity : Infinity;
  const digits = text.replace(/\s?%$/, "");
  if (!format.pattern.test(digits)) return undefined;
  const number = parseDecimal(digits.replace(format.thousands, "").replace(",", "."));
  return number !== undefined && digits !== text ? number / 100 : number;
}

/** One cell's number under either decimal mark, to recognise a column; NaN for a word that means "none". */
export function parseAnyNumber(cell: Cell): number | undefined {
  return (
    parseDecimal(cell ?? "") ??
    parseFormattedNumber(cell, numberFormats[0]) ??
    parseFormattedNumber(cell, numberFormats[1])
  );
}

/** Whether `cells` contain at least one number, and only numbers and missing values. */
export function areNumbers(cells: readonly Cell[]): boolean {
  return (
    cells.every((cell) => parseAnyNumber(cell) !== undefined) &&
    cells.some((cell) => !Number.isNaN(parseAnyNumber(cell)))
  );
}

/** Parses `cells` into `numbers` with one decimal separator. On failure, returns the cell's index and the reason. */
export function readNumbers(
  cells: readonly Cell[],
  numbers: Float64Array,
): { index: number; reason: string } | undefined {
  const [point, comma] = numberFormats;
  function fill(format: (typeof numberFormats)[number]): number {
    for (let index = 0; index < cells.length; index++) {
      const number = parseFormattedNumber(cells[index], format);
      if (number === undefined) return index;
      numbers[index] = number;
    }
    return -1;
  }

  const pointFailureIndex = fill(point);
  if (pointFailureIndex < 0) {
    const index = cells.findIndex((cell) => cell?.includes(","));
    const isAmbiguous = index >= 0 && cells.every((cell) => parseFormattedNumber(cell, comma) !== undefined);
    return isAmbiguous ? { index, reason: "could have a decimal comma or a thousands separator" } : undefined;
  }
  const commaFailureIndex = fill(comma);
  if (commaFailureIndex < 0) return undefined;
  const index = Math.max(pointFailureIndex, commaFailureIndex);
  const isNumber = parseAnyNumber(cells[index]) !== undefined;
  return { index, reason: isNumber ? "has a different decimal mark from the rows above" : "is not a number" };
}
