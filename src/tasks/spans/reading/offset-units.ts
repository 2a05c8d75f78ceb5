import type { Diagnostic } from "../../../core/errors.ts";
import { createUtf16OffsetConverter } from "../../../core/text/words.ts";
import { quoteValue } from "../../../data/message-format.ts";
import { type AnnotationColumn, ExampleError, type RawSpan } from "./annotation-column.ts";

/** Python counts code points. JavaScript and Java, and so many annotation tools, count UTF-16 units. */
export type OffsetUnit = "code points" | "UTF-16 units";

const ASTRAL = /[\u{10000}-\u{10FFFF}]/gu;
/** UTF-16 is selected only if code points misplace this many times as many boundaries. */
const MIN_ERROR_RATIO = 4;
const MIN_INCLUSIVE_SPAN_COUNT = 5;
const MIN_INCLUSIVE_FRACTION = 0.8;

/** The length of `text` in `unit`, and the conversion of an offset in `unit` to a string index. */
export function createOffsetConverter(
  text: string,
  unit: OffsetUnit,
): { length: number; toIndex(offset: number): number } {
  if (unit === "UTF-16 units") return { length: text.length, toIndex: (offset) => offset };
  return { length: text.length - (text.match(ASTRAL)?.length ?? 0), toIndex: createUtf16OffsetConverter(text) };
}

/** Whether two texts are equal, ignoring white space, case and Unicode normalization. */
export function isSameText(left: string, right: string): boolean {
  const simplify = (text: string): string => text.replace(/\s/g, "").normalize().toLowerCase();
  return left === right || simplify(left) === simplify(right);
}

function splitsWord(text: string, index: number): boolean {
  return index > 0 && /^(?:[\p{L}\p{N}\p{M}]{2}|[\u{10000}-\u{10FFFF}])$/u.test(text.slice(index - 1, index + 1));
}

/** The number of span boundaries that, in `unit`, are out of range, contradict the span's text or are no word edge. */
function countBoundaryErrors(text: string, spans: readonly RawSpan[], unit: OffsetUnit): number {
  const { length, toIndex } = createOffsetConverter(text, unit);
  let errorCount = 0;
  for (const span of spans) {
    const [start, end] = [toIndex(span.start), toIndex(span.end)];
    // Before the first astral character, both units agree.
    if (span.end <= text.search(ASTRAL)) continue;
    if (span.end > length) errorCount += 2;
    else if (span.text !== undefined) errorCount += isSameText(span.text, text.slice(start, end)) ? 0 : 2;
    else {
      errorCount += Number(splitsWord(text, start) || /\s/.test(text[start]));
      errorCount += Number(splitsWord(text, end) || /\s/.test(text[end - 1]));
    }
  }
  return errorCount;
}

/** Whether exactly one letter of the span's last word follows `end`. */
function omitsLastLetter(text: string, { end }: RawSpan): boolean {
  return /^[\p{Script=Latin}\p{Script=Cyrillic}\d]{2}(?![\p{L}\p{N}])/u.test(text.slice(end - 1, end + 2));
}

/**
 * The unit in which a column's spans fit their texts. It adds a warning to `warnings` if that is not code points, and
 * throws if the ends are inclusive.
 */
export async function inferOffsetUnit(
  column: AnnotationColumn,
  spansByRow: ReadonlyMap<number, readonly RawSpan[]>,
  getText: (row: number) => string | undefined,
  warnings: Diagnostic[],
): Promise<OffsetUnit> {
  let [codePointErrors, utf16Errors, spanCount, truncatedCount] = [0, 0, 0, 0];
  let truncated: { row: number; covered: string } | undefined;
  for (const [row, spans] of spansByRow) {
    const text = getText(row) ?? "";
    if (text.search(ASTRAL) >= 0) {
      codePointErrors += countBoundaryErrors(text, spans, "code points");
      utf16Errors += countBoundaryErrors(text, spans, "UTF-16 units");
      continue;
    }
    for (const span of spans) {
      spanCount++;
      if (span.text !== undefined || !omitsLastLetter(text, span)) continue;
      truncatedCount++;
      truncated ??= { row, covered: text.slice(span.start, span.end) };
    }
  }
  if (truncated && truncatedCount >= Math.max(MIN_INCLUSIVE_SPAN_COUNT, MIN_INCLUSIVE_FRACTION * spanCount)) {
    const message = `${truncatedCount} of ${spanCount} spans omit the last letter of a word, as ${quoteValue(truncated.covered)} does. "end" must be exclusive: add 1 to it.`;
    throw await column.createInputError(truncated.row, new ExampleError(message));
  }
  if (codePointErrors <= MIN_ERROR_RATIO * utf16Errors) return "code points";
  const message = `${column.name}: offsets were read as UTF-16 units, because as code points they do not fit the text after an emoji or another character above U+FFFF.`;
  const [firstRow] = spansByRow.keys();
  warnings.push({ message, file: (await column.getLocation(firstRow)).file });
  return "UTF-16 units";
}
