// Slices and concatenates columns in their storage format. Converting to strings would take ten times as long.
import { computePrefixSums } from "../../core/metrics/counts.ts";
import { allocateSharedNumbers, type Column } from "./column.ts";
import { MemoryColumn, type Value } from "./memory-column.ts";
import { TextColumn } from "./text-column.ts";
import { TextStore } from "./text-store.ts";

/** Some rows of a table, of which one column may be absent. */
export interface ColumnChunk {
  column?: Column;
  rowCount: number;
}

async function getValues(column: Column | undefined): Promise<Float64Array | Value[]> {
  return column instanceof MemoryColumn ? column.values() : (column?.texts() ?? []);
}

export async function sliceColumn(column: Column, start: number, end: number): Promise<Column> {
  if (column instanceof TextColumn) return new TextColumn(column.store.slice(start, end));
  const values = await getValues(column);
  return new MemoryColumn(values instanceof Float64Array ? values.subarray(start, end) : values.slice(start, end));
}

export async function concatenateColumns(allChunks: readonly ColumnChunk[]): Promise<Column> {
  const chunks = allChunks.filter(({ rowCount }) => rowCount > 0);
  const columns = chunks.map(({ column }) => column);
  if (columns.every((column) => column instanceof TextColumn))
    return new TextColumn(new TextStore(columns.flatMap(({ store }) => store.blocks)));

  const starts = computePrefixSums(chunks.map(({ rowCount }) => rowCount));
  const length = starts[chunks.length];
  const parts = await Promise.all(columns.map(getValues));
  if (parts.every((part) => part instanceof Float64Array)) {
    const numbers = allocateSharedNumbers(length);
    for (const [index, part] of parts.entries()) numbers.set(part, starts[index]);
    return new MemoryColumn(numbers);
  }
  const values = new Array<Value>(length).fill(null);
  for (const [index, part] of parts.entries())
    for (let row = 0; row < part.length; row++) values[starts[index] + row] = part[row];
  return new MemoryColumn(values);
}
