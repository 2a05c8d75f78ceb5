import type { Mask } from "../collections/rows.ts";
import { nonLabelNames } from "../labels.ts";
import type { Categories, Field } from "./field.ts";
import { createQueryError, type Query, type Term } from "./syntax.ts";

export type Comparison = Extract<Term, { kind: "comparison" }>;

/** Combines the masks of a query's terms, which it leaves unchanged. */
export async function evaluateQuery(query: Query, evaluateTerm: (term: Term) => Promise<Mask>): Promise<Mask> {
  if (query.kind === "NOT") return invertMask(await evaluateQuery(query.operand, evaluateTerm));
  if (!("operands" in query)) return evaluateTerm(query);
  const combined = (await evaluateQuery(query.operands[0], evaluateTerm)).slice();
  for (const operand of query.operands.slice(1)) {
    (query.kind === "AND" ? intersectMasks : unionMasks)(combined, await evaluateQuery(operand, evaluateTerm));
  }
  return combined;
}

function intersectMasks(target: Mask, other: Mask): void {
  for (let row = 0; row < target.length; row++) target[row] &= other[row];
}

function unionMasks(target: Mask, other: Mask): void {
  for (let row = 0; row < target.length; row++) target[row] |= other[row];
}

export function invertMask(mask: Mask): Mask {
  const inverse = new Uint8Array(mask.length);
  for (let row = 0; row < mask.length; row++) inverse[row] = mask[row] ^ 1;
  return inverse;
}

/** Selects the examples whose `field` satisfies `term`. For a set field, = matches if any item is equal. */
export function compareField(field: Field, term: Comparison): Mask {
  if (term.operator === "!=") return invertMask(compareField(field, { ...term, operator: "=" }));
  if ("numbers" in field) return compareNumbers(field.numbers, field.kind, term);

  const accepted = findAcceptedCodes(field, term);
  const { codes } = field;
  const shift = nonLabelNames.length;
  if (field.kind === "category") {
    const mask = new Uint8Array(codes.length);
    for (let row = 0; row < mask.length; row++) mask[row] = accepted[codes[row] + shift];
    return mask;
  }
  const { offsets } = field;
  const mask = new Uint8Array(offsets.length - 1);
  for (let row = 0; row < mask.length; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) mask[row] |= accepted[codes[entry] + shift];
  }
  return mask;
}

/** Whether `= text` names a value of the field, or one of `nonLabelNames`. */
export function hasValue(field: Categories, text: string): boolean {
  return findMatchingCodes(field, text.normalize()).includes(1);
}

/** Returns a mask of the codes that satisfy `term`, offset so that the negative codes of `nonLabelNames` have an index. */
function findAcceptedCodes(field: Categories, term: Comparison): Mask {
  const text = term.value.text.normalize();
  if (term.operator === "=") return findMatchingCodes(field, text);
  const names = [...nonLabelNames.toReversed(), ...field.values];
  if (term.operator !== "~") return compareNumbers(Float64Array.from(names, parseNumber), "number", term);
  const lowerText = text.toLowerCase();
  return Uint8Array.from(names, (name, index) =>
    Number(index >= nonLabelNames.length && name.toLowerCase().includes(lowerText)),
  );
}

/** The codes that equal `text`, offset as in `findAcceptedCodes`. */
function findMatchingCodes({ values, getCode }: Categories, text: string): Mask {
  const names = [...nonLabelNames.toReversed(), ...values];
  const selectCodes = (predicate: (name: string, index: number) => boolean): Mask =>
    Uint8Array.from(names, (name, index) => Number(predicate(name, index)));
  if (names.includes(text)) return selectCodes((name) => name === text);
  const code = getCode?.(text);
  if (code !== undefined) return selectCodes((_, index) => index === code + nonLabelNames.length);
  return selectCodes((name) => name.toLowerCase() === text.toLowerCase());
}

/** NaN if `text` is not a number. */
export function parseNumber(text: string): number {
  return text.trim() === "" ? Number.NaN : Number(text.replace("−", "-"));
}

function compareNumbers(numbers: Float64Array, kind: "number" | "date", { name, operator, value }: Comparison): Mask {
  const mask = new Uint8Array(numbers.length);
  if (operator === "=" && value.text === nonLabelNames[0])
    return mask.map((_, row) => Number(Number.isNaN(numbers[row])));
  if (operator === "~")
    throw createQueryError(`The ~ operator requires a text field, but ${name.text} contains ${kind}s.`, name);

  const [first, last] = kind === "date" ? parsePeriod(value.text) : [parseNumber(value.text), parseNumber(value.text)];
  if (Number.isNaN(first)) {
    const example = kind === "date" ? "a date such as 2024-03-31, 2024-03 or 2024" : "a number";
    throw createQueryError(`${name.text} ${operator} needs ${example}, not "${value.text}".`, value);
  }
  // A value denotes the range from `first` to `last`: one number, or every moment of a day, month or year.
  const [below, within, above] = [operator.includes("<"), operator.includes("="), operator.includes(">")].map(Number);
  for (let row = 0; row < mask.length; row++) {
    const number = numbers[row];
    mask[row] =
      (below & Number(number < first)) |
      (within & Number(number >= first) & Number(number <= last)) |
      (above & Number(number > last));
  }
  return mask;
}

function parsePeriod(text: string): [first: number, last: number] {
  const [, year, month, day, time, zone] =
    /^(\d{4})(-\d\d)?(-\d\d)?(?:[T ]([\d:.]+)(Z|[+-][\d:]+)?)?$/.exec(text) ?? [];
  const first = Date.parse(`${year}${month ?? "-01"}${day ?? "-01"}T${time ?? "00:00"}${zone ?? "Z"}`);
  // Date.parse rolls 31 February over into March.
  const isValidDay = !day || new Date(`${year}${month}${day}`).getUTCDate() === Number(day.slice(1));
  if (!year || !isValidDay) return [Number.NaN, Number.NaN];
  if (time) return [first, first];
  const next = new Date(first);
  if (day) next.setUTCDate(next.getUTCDate() + 1);
  else next.setUTCMonth(next.getUTCMonth() + (month ? 1 : 12));
  return [first, next.getTime() - 1];
}
