import { findLowerBound } from "../../../core/collections/sorting.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import { DOCUMENT_START } from "../annotation.ts";
import { ExampleError, type RawSpan } from "./annotation-column.ts";
import { createOffsetConverter, isSameText, type OffsetUnit } from "./offset-units.ts";

/** Where each word starts, looked for in turn. It stops at the first that is not there. */
export function findWords(text: string, words: readonly string[]): number[] {
  const starts: number[] = [];
  let from = 0;
  for (const word of words) {
    const start = text.indexOf(word, from);
    if (start < 0) break;
    starts.push(start);
    from = start + word.length;
  }
  return starts;
}

/** Maps a range in `from` to the same range in `to`. Undefined if the texts differ in more than white space. */
export function createOffsetMapper(
  from: string,
  to: string,
): ((start: number, end: number) => [number, number]) | undefined {
  if (from === to) return (start, end) => [start, end];
  const skipped = to.startsWith(DOCUMENT_START) && !from.startsWith(DOCUMENT_START) ? DOCUMENT_START.length : 0;
  if (from.replace(/\s/g, "") !== to.slice(skipped).replace(/\s/g, "")) return undefined;
  const [sourceOffsets, targetOffsets] = [from, to].map((text) =>
    Array.from(text.matchAll(/\S/g), ({ index }) => index),
  );
  return (start, end) => {
    const [first, next] = [
      findLowerBound(sourceOffsets, start) + skipped,
      findLowerBound(sourceOffsets, end) + skipped,
    ];
    return next > first ? [targetOffsets[first], targetOffsets[next - 1] + 1] : [0, 0];
  };
}

/** Gives a span's UTF-16 offsets, having checked it against the text. White space at its ends is left out. */
export function createSpanLocator(text: string, unit: OffsetUnit): (span: RawSpan) => [start: number, end: number] {
  const { length, toIndex } = createOffsetConverter(text, unit);
  return ({ start, end, type, text: declaredText }) => {
    const name = `the span from ${start} to ${end}`;
    if (!Number.isInteger(start) || !Number.isInteger(end) || start < 0 || start >= end || end > length)
      throw new ExampleError(
        `${name} is not a valid range in a text of ${formatCountWithNoun(length, "character")}. The end is exclusive.`,
      );
    if (/^(?:[BI]-|\s*$)/.test(type))
      throw new ExampleError(
        `${name} has ${quoteValue(type)} for its type. A span covers a whole entity, and has a type such as "PER".`,
      );
    const covered = text.slice(toIndex(start), toIndex(end));
    if (declaredText !== undefined && !isSameText(declaredText, covered))
      throw new ExampleError(
        `${name} covers ${quoteValue(covered)}, not ${quoteValue(declaredText)}. Offsets count ${unit}, and the end is exclusive.`,
      );
    const first = toIndex(start) + Math.max(0, covered.search(/\S/));
    return [first, first + (covered.trim() || covered).length];
  };
}
