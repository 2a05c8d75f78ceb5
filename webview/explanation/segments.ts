import { findLowerBound } from "../../src/core/collections/sorting.ts";
import { locateWords } from "../../src/core/text/words.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";

export type Mark = CallResponse<"explanation">["words"][number];

export interface Range {
  start: number;
  end: number;
}

/** A word, or a span that the model marked. */
export interface TextSegment extends Range {
  mark?: Mark;
}

/** A block ends at the first line break between `min` and `max` characters, or else at a sentence end or a space. */
const BLOCK_LENGTH = { min: 2000, max: 6000 };

/** In characters: about ten screens. */
const LONG_TEXT_LENGTH = 15_000;

export function isLongText(text: string): boolean {
  return text.length > LONG_TEXT_LENGTH;
}

/** Splits a long text, so that only the visible blocks are rendered word by word. */
export function splitIntoBlocks(text: string): Range[] {
  const blocks: Range[] = [];
  for (let start = 0; start < text.length;) {
    const rest = text.slice(start + BLOCK_LENGTH.min, start + BLOCK_LENGTH.max);
    const isLast = start + BLOCK_LENGTH.max >= text.length;
    const breakOffset = [/\n/, /(?<=[.!?]) /, /\s/, /[^\ud800-\udbff]/]
      .map((boundary) => rest.search(boundary))
      .find((offset) => offset >= 0);
    const end = isLast || breakOffset === undefined ? text.length : start + BLOCK_LENGTH.min + breakOffset + 1;
    blocks.push({ start, end });
    start = end;
  }
  return blocks;
}

/** Every occurrence of every mark, in the text's order. */
export class MarkIndex {
  private readonly starts: Int32Array;
  private readonly marksByStart = new Map<number, Mark>();

  constructor(marks: readonly Mark[]) {
    for (const mark of marks) {
      this.marksByStart.set(mark.start, mark);
      for (const start of mark.repeats ?? []) this.marksByStart.set(start, mark);
    }
    this.starts = Int32Array.from(this.marksByStart.keys()).sort();
  }

  /** Returns the marks that overlap a range, clipped to it, and the words between them. */
  getSegments(text: string, { start, end }: Range): TextSegment[] {
    const segments: TextSegment[] = [];
    let position = start;
    const addWords = (until: number): void => {
      for (const word of locateWords(text.slice(position, until))) {
        segments.push({ start: position + word.start, end: position + word.end });
      }
    };
    const first = Math.max(0, findLowerBound(this.starts, start) - 1);
    for (const offset of this.starts.subarray(first, findLowerBound(this.starts, end))) {
      const mark = this.marksByStart.get(offset) as Mark;
      const segment = { start: Math.max(offset, start), end: Math.min(offset + mark.end - mark.start, end), mark };
      if (segment.end <= segment.start) continue;
      addWords(segment.start);
      segments.push(segment);
      position = segment.end;
    }
    addWords(end);
    return segments;
  }
}

export interface TaggedPart extends Range {
  isTagged: boolean;
  /** The tags of the ranges that end here, innermost first. */
  closingTags: string[];
}

/** Splits a range wherever a tagged range starts or ends. */
export function splitByTags({ start, end }: Range, tagged: readonly (Range & { tag: string })[]): TaggedPart[] {
  const overlapping = tagged.filter((range) => range.end >= start && range.start <= end);
  const inner = overlapping
    .flatMap((range) => [range.start, range.end])
    .filter((offset) => offset > start && offset < end);
  const boundaries = [...new Set([start, ...inner, end])].sort((first, second) => first - second);
  return boundaries.slice(1).map((to, index) => ({
    start: boundaries[index],
    end: to,
    isTagged: overlapping.some((range) => range.start <= boundaries[index] && range.end >= to),
    closingTags: overlapping
      .filter((range) => range.end === to)
      .map(({ tag }) => tag)
      .reverse(),
  }));
}
