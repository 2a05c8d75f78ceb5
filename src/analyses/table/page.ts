import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { createExcerpt, type SearchTerm } from "../../core/query/search-term.ts";
import type { TableSort } from "../../core/query/table-sort.ts";
import type { Examples, TaggedRange } from "../../data/types.ts";
import type { AnalysisContext, HasProgress, HasQueries } from "../context.ts";
import { formatReviewCell } from "../notes/review-columns.ts";
import { findReviewColumn, getColumnField, getFieldValues, listTableColumns, type TableColumn } from "./columns.ts";
import { sortTableRows } from "./sorting.ts";

/** More than the widest column shows. */
const CELL_LENGTH = 300;
const SAMPLED_ROWS = 50;
/** The review columns are sparse, so their widths are fixed, in characters. */
const NOTE_LENGTH = 30;
const TAGS_LENGTH = 14;

export interface TableRequest {
  focus?: string;
  /** The order of the data, by default. */
  sort?: TableSort;
  start: number;
  count: number;
  /** The keys of the visible columns. */
  columns: string[];
  /** Truncates each text around the first match of this search term. */
  excerptTerm?: SearchTerm;
}

interface ColumnCells {
  texts: string[];
  /** For a model. */
  outcomeCodes?: number[];
  /** For the first column of text. */
  tagged?: TaggedRange[][];
}

export interface TablePage {
  total: number;
  start: number;
  ids: string[];
  /** By column key. */
  cells: Record<string, ColumnCells>;
}

export async function getTablePage(
  context: AnalysisContext & HasQueries & HasProgress,
  request: TableRequest,
): Promise<TablePage> {
  const { focus, sort, start, count, excerptTerm } = request;
  const selected = await context.select(focus);
  const orderedRows = sort ? await sortTableRows(context, selected, sort) : selected;
  context.signal.throwIfAborted();
  const rows = orderedRows.slice(start, start + count);
  const requestedColumns = (await listTableColumns(context)).filter(
    ({ key, role }) => role !== "id" && request.columns.includes(key),
  );
  const [ids, cells] = await Promise.all([
    context.dataset.examples.ids(rows),
    Promise.all(
      requestedColumns.map(
        async (column) => [column.key, await getColumnCells(context, column, rows, excerptTerm)] as const,
      ),
    ),
  ]);
  return { total: orderedRows.length, start, ids, cells: { id: { texts: ids }, ...Object.fromEntries(cells) } };
}

/** Each column with the length of its longer cells, to choose its width by. */
export async function getTableColumns(context: AnalysisContext): Promise<(TableColumn & { length: number })[]> {
  const { count } = context.dataset.examples;
  const sampled = createRowRange(Math.min(count, SAMPLED_ROWS));
  return Promise.all(
    (await listTableColumns(context)).map(async (column) => {
      if (column.role === "review") return { ...column, length: column.name === "note" ? NOTE_LENGTH : TAGS_LENGTH };
      // Ids tend to grow toward the end.
      const rows = column.role === "id" ? sampled.map((row) => (row % 2 ? count - row : row)) : sampled;
      const { texts } = await getColumnCells(context, column, rows);
      const lengths = texts.map(({ length }) => length).sort((first, second) => second - first);
      return { ...column, length: lengths[Math.floor(lengths.length / 20)] ?? 0 };
    }),
  );
}

async function getColumnCells(
  context: AnalysisContext,
  column: TableColumn,
  rows: Rows,
  excerptTerm?: SearchTerm,
): Promise<ColumnCells> {
  const { examples, models } = context.dataset;
  const mapRows = <Value>(read: (row: number) => Value): Value[] => Array.from(rows, read);
  if (column.role === "id") return { texts: await examples.ids(rows) };
  if (column.role === "model") {
    const outcomes = context.getOutcomes(column.name);
    return {
      texts: mapRows((row) => outcomes.summarizeExample(row).prediction),
      outcomeCodes: mapRows((row) => outcomes.outcomeCodes[row]),
    };
  }
  if (column.role === "review") {
    const review = await findReviewColumn(context, column);
    return { texts: mapRows((row) => formatReviewCell(review, row).slice(0, CELL_LENGTH)) };
  }
  if (column.role === "gold") {
    if (models.length > 0) return { texts: mapRows((row) => context.outcomes.summarizeExample(row).gold) };
    const { field } = await getColumnField(context, column);
    return { texts: mapRows((row) => getFieldValues(field, row).join(", ")) };
  }
  return getTextCells(examples, column.name, rows, column.role === "text" ? excerptTerm : undefined);
}

async function getTextCells(
  examples: Examples,
  column: string,
  rows: Rows,
  excerptTerm?: SearchTerm,
): Promise<ColumnCells> {
  const fetched = await examples.texts(rows, { column, limit: excerptTerm ? undefined : CELL_LENGTH });
  const excerpts = fetched.map((text) =>
    excerptTerm ? createExcerpt(text, excerptTerm, CELL_LENGTH) : { text, shift: 0 },
  );
  const texts = excerpts.map(({ text }) => text);
  if (column !== examples.textColumns[0]) return { texts };
  const tagged = (await examples.taggedRanges(rows)).map((ranges, index) => {
    const { shift } = excerpts[index];
    return ranges.map(({ start, end, tag }) => ({ start: start - shift, end: end - shift, tag }));
  });
  return { texts, tagged };
}
