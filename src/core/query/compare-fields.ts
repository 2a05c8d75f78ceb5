import type { Mask } from "../collections/rows.ts";
import { getLabelName, nonLabelNames } from "../labels.ts";
import { invertMask, parseNumber } from "./evaluate.ts";
import type { Categories, CategorySets, Field } from "./field.ts";
import type { Operator } from "./syntax.ts";

/** Whether `compareFields` can apply `operator` to fields of these kinds. */
export function areComparable(left: Field["kind"], operator: Operator, right: Field["kind"]): boolean {
  const kinds = [left, right];
  if (operator === "~") return false;
  if (kinds.includes("date")) return left === right;
  return !kinds.includes("set") || (!kinds.includes("number") && (operator === "=" || operator === "!="));
}

/**
 * Selects the examples on which two fields meet `operator`. Two missing values are equal. Two sets are equal if they
 * have the same items, and a set equals a single value that is among its items.
 */
export function compareFields(left: Field, operator: Operator, right: Field): Mask {
  if (operator === "!=") return invertMask(compareFields(left, "=", right));
  if (operator === "=" && "codes" in left && "codes" in right) {
    return right.getCode && !left.getCode ? matchCategories(right, left) : matchCategories(left, right);
  }
  const [first, second] = [toNumbers(left), toNumbers(right)];
  const [below, equal, above] = ["<", "=", ">"].map((sign) => operator.includes(sign));
  const mask = new Uint8Array(first.length);
  for (let row = 0; row < mask.length; row++) {
    const [a, b] = [first[row], second[row]];
    const areMissing = operator === "=" && isMissing(left, row) && isMissing(right, row);
    mask[row] = Number((below && a < b) || (equal && a === b) || (above && a > b) || areMissing);
  }
  return mask;
}

function isMissing(field: Field, row: number): boolean {
  return "numbers" in field ? Number.isNaN(field.numbers[row]) : field.codes[row] === -1;
}

/** NaN for a value that is not a number. */
function toNumbers(field: Field): Float64Array {
  if ("numbers" in field) return field.numbers;
  const byCode = field.values.map(parseNumber);
  return new Float64Array(field.codes).map((code) => (code < 0 ? NaN : byCode[code]));
}

/** Returns the codes of both fields in one numbering, in which equal values have equal codes. */
function unifyCodes(left: Categories, right: Categories): [Int32Array, Int32Array] {
  const codeByValue = new Map(nonLabelNames.map((name, index): [string, number] => [name, -1 - index]));
  for (const [code, value] of left.values.entries()) if (!codeByValue.has(value)) codeByValue.set(value, code);
  const remapCodes = ({ codes, values }: Categories): Int32Array => {
    const unified = values.map((value, code) => {
      const leftCode = codeByValue.has(value) ? undefined : left.getCode?.(value);
      const name = leftCode === undefined ? value : getLabelName(left.values, leftCode);
      return codeByValue.get(name) ?? left.values.length + code;
    });
    return codes.map((code) => (code < 0 ? code : unified[code]));
  };
  return [remapCodes(left), remapCodes(right)];
}

function matchCategories(left: Categories & Partial<CategorySets>, right: typeof left): Mask {
  const [leftCodes, rightCodes] = unifyCodes(left, right);
  const [leftOffsets, rightOffsets] = [left.offsets, right.offsets];
  const mask = new Uint8Array(leftOffsets ? leftOffsets.length - 1 : leftCodes.length);
  if (!leftOffsets && !rightOffsets) return mask.map((_, row) => Number(leftCodes[row] === rightCodes[row]));

  const getItems = (codes: Int32Array, offsets: Uint32Array | undefined, row: number): Set<number> =>
    new Set(offsets ? codes.subarray(offsets[row], offsets[row + 1]) : [codes[row]]);
  return mask.map((_, row) => {
    const [first, second] = [getItems(leftCodes, leftOffsets, row), getItems(rightCodes, rightOffsets, row)];
    let sharedCount = 0;
    for (const code of first) sharedCount += Number(second.has(code));
    return Number(
      leftOffsets && rightOffsets ? sharedCount === first.size && sharedCount === second.size : sharedCount > 0,
    );
  });
}
