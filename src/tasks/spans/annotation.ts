import type { Mask } from "../../core/collections/rows.ts";
import type { Roles } from "../../core/roles.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import type { Examples, ModelSource } from "../../data/types.ts";
import type { TagSet } from "./tags.ts";

/** The token that opens each document of a CoNLL file. */
export const DOCUMENT_START = "-DOCSTART-";

/** Ranges of each example's text, in UTF-16 offsets. Those of row r lie in `offsets[r] .. offsets[r + 1]`, in order. */
export interface TextRanges<List = ArrayLike<number>> {
  offsets: number[];
  starts: List;
  ends: List;
}

export interface Spans extends TextRanges<number[]> {
  types: number[];
}

export interface TaggedTokens<List = Int32Array> extends TextRanges<List> {
  tags: List;
}

/** The gold, or one model's predictions. Every form becomes ranges of text, so that one scores against another. */
export interface Annotation {
  /** The examples that have an annotation, even an empty one. */
  isAnnotated: Mask;
  spans: Spans;
  /** Absent where the file gives character spans. */
  tagged?: { tokens: TaggedTokens; scheme: Scheme };
  /** The line of the token at a position in the text or, if tokens have no lines, of the example. */
  getLocation(row: number, position: number): Promise<SourceLocation>;
}

/** A spans experiment as read, before any matching. */
export interface SpanData {
  examples: Examples;
  roles: Roles;
  texts: readonly string[];
  tagSet: TagSet;
  gold: Annotation;
  models: { source: ModelSource; predicted: Annotation }[];
}

export function countInRow({ offsets }: Pick<TextRanges, "offsets">, row: number): number {
  return offsets[row + 1] - offsets[row];
}

export function listRowIndexes(ranges: Pick<TextRanges, "offsets">, row: number): number[] {
  const indexes = [];
  for (let index = ranges.offsets[row]; index < ranges.offsets[row + 1]; index++) indexes.push(index);
  return indexes;
}

/** IOB1 and IOE1 mark neither end of every chunk, IOB2 the start, IOE2 the end, and BIOES and BILOU both. */
export interface Scheme {
  marksStart: boolean;
  marksEnd: boolean;
  /** Whether an `E` separates adjacent chunks of one type, as in IOE1. Otherwise a `B` does. */
  separatesByEnd: boolean;
}
