import { NONE, nonLabelNames } from "../../core/labels.ts";
import { createSetField, type Field } from "../../core/query/field.ts";
import { type Annotation, listRowIndexes, type SpanData, type Spans } from "./annotation.ts";
import type { Pairs } from "./matching.ts";

/** The margins of the matrix, on screen and in a query. */
export const errorCellNames = { boundary: "(boundary)", missed: "(missed)", spurious: "(spurious)" } as const;

export function getSpanText(text: string, { starts, ends }: Spans, span: number): string {
  return text.slice(starts[span], ends[span]).replace(/\s+/g, " ").normalize();
}

/** A cell of the matrix, as a query spells it. */
export function formatCellName(gold: string, predicted: string): string {
  return `${gold}/${predicted}`;
}

/** The row and the column of the matrix in which a pair is counted. */
export function getPairCell(
  { gold, tagSet: { types } }: SpanData,
  predicted: Annotation,
  pairs: Pairs,
  pair: number,
): [gold: string, predicted: string] {
  const kind = pairs.kinds[pair];
  return [
    pairs.gold[pair] < 0 ? errorCellNames.spurious : types[gold.spans.types[pairs.gold[pair]]],
    kind === "missed" || kind === "boundary"
      ? errorCellNames[kind]
      : types[predicted.spans.types[pairs.predicted[pair]]],
  ];
}

function listRowTypes({ tagSet }: SpanData, { spans, isAnnotated }: Annotation, row: number): string[] {
  const types = listRowIndexes(spans, row).map((span) => tagSet.types[spans.types[span]]);
  return types.length > 0 ? types : [isAnnotated[row] ? NONE : nonLabelNames[0]];
}

export function createTypesField(spanData: SpanData, side: Annotation): Field {
  return createSetField(spanData.texts.length, (row) => new Set(listRowTypes(spanData, side, row)));
}

/** "2 LOC, PER". */
export function describeTypes(spanData: SpanData, side: Annotation, row: number): string {
  const counts = new Map<string, number>();
  for (const type of listRowTypes(spanData, side, row).sort()) counts.set(type, (counts.get(type) ?? 0) + 1);
  return Array.from(counts, ([type, count]) => (count > 1 ? `${count} ${type}` : type)).join(", ");
}
