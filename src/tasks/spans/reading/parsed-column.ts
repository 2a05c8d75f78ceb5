import { IntList } from "../../../core/collections/int-list.ts";
import type { Mask } from "../../../core/collections/rows.ts";
import type { TagInventory } from "../tag-inventory.ts";
import { type AnnotationColumn, type EncodedTags, ExampleError, type RawSpan } from "./annotation-column.ts";

/** A whole column of tags or spans, parsed once, so that its conventions can be inferred before any row is used. */
export interface ParsedColumn {
  /** The rows that have a value, even an empty list. */
  hasValue: Mask;
  /** The distinct tags as written, and in parallel as normalized. */
  rawTags: readonly string[];
  labels: readonly string[];
  inventory: TagInventory;
  /** Indexes into `rawTags`; undefined for a row without tags. */
  getTags(row: number): number[] | undefined;
  /** By row, for the rows that have any. */
  spans: ReadonlyMap<number, readonly RawSpan[]>;
}

async function encodeColumn(column: AnnotationColumn): Promise<EncodedTags & Pick<ParsedColumn, "hasValue" | "spans">> {
  const present = new Uint8Array(column.count);
  const spans = new Map<number, readonly RawSpan[]>();
  if (column.encodedTags) return { ...column.encodedTags, hasValue: present.fill(1), spans };
  const offsets = new Uint32Array(column.count + 1);
  const indexes = new IntList();
  const indexByTag = new Map<string, number>();
  for (let row = 0; row < column.count; row++) {
    try {
      const annotation = column.getAnnotation(row);
      present[row] = Number(annotation !== undefined);
      if (annotation && "spans" in annotation && annotation.spans.length > 0) spans.set(row, annotation.spans);
      for (const tag of annotation && "tags" in annotation ? annotation.tags : [])
        indexes.push(indexByTag.get(tag) ?? indexByTag.set(tag, indexByTag.size).size - 1);
    } catch (error) {
      throw error instanceof ExampleError ? await column.createInputError(row, error) : error;
    }
    offsets[row + 1] = indexes.length;
  }
  return { rawTags: [...indexByTag.keys()], offsets, indexes: indexes.toArray(), hasValue: present, spans };
}

function createInventory({ offsets, indexes }: EncodedTags, labels: readonly string[]): TagInventory {
  const tagCounts = new Uint32Array(labels.length);
  let repeatCount = 0;
  for (let row = 0, token = 0; row + 1 < offsets.length; row++) {
    for (let previous = -1; token < offsets[row + 1]; previous = indexes[token++]) {
      tagCounts[indexes[token]]++;
      if (indexes[token] === previous) repeatCount++;
    }
  }
  const counts = new Map<string, number>();
  for (const [index, label] of labels.entries())
    if (tagCounts[index] > 0) counts.set(label, (counts.get(label) ?? 0) + tagCounts[index]);
  return { counts, repeatCount };
}

export async function parseColumn(
  column: AnnotationColumn,
  readLabel: (rawTag: string) => string,
): Promise<ParsedColumn> {
  const encoded = await encodeColumn(column);
  const { hasValue, spans, rawTags, offsets, indexes } = encoded;
  const labels = rawTags.map(readLabel);
  function getTags(row: number): number[] | undefined {
    const tags = [];
    for (let token = offsets[row]; token < offsets[row + 1]; token++) tags.push(indexes[token]);
    return tags.length > 0 ? tags : undefined;
  }
  return { hasValue, rawTags, labels, inventory: createInventory(encoded, labels), getTags, spans };
}
