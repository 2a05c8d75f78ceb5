import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { convertRowsToMask, createRowRange, filterRowsByMask, type Rows } from "../../core/collections/rows.ts";
import { compareNames, sortRows } from "../../core/collections/sorting.ts";
import type { Field } from "../../core/query/field.ts";
import type { TableSort } from "../../core/query/table-sort.ts";
import type { AnalysisContext, HasQueries } from "../context.ts";
import { getListRows } from "../examples.ts";
import { formatReviewCell, type ReviewColumn } from "../notes/review-columns.ts";
import { findReviewColumn, getColumnByKey, getColumnField } from "./columns.ts";

/** The ascending and descending orders of all rows, keyed weakly by the data that they were sorted on. */
const orderCache = new WeakMap<object, Promise<Rows>[]>();
/** Scrolling repeatedly requests the same selection in the same order. */
const latestSortCache = new WeakMap<Rows, { order: Rows; sorted: Rows }>();

export async function sortTableRows(context: AnalysisContext & HasQueries, rows: Rows, sort: TableSort): Promise<Rows> {
  const order = await getColumnOrder(context, sort);
  const cached = latestSortCache.get(rows);
  if (cached?.order === order) return cached.sorted;
  const sorted = filterRowsByMask(order, convertRowsToMask(rows, order.length));
  latestSortCache.set(rows, { order, sorted });
  return sorted;
}

async function getColumnOrder(
  context: AnalysisContext & HasQueries,
  { column: key, descending }: TableSort,
): Promise<Rows> {
  const { examples } = context.dataset;
  const column = await getColumnByKey(context, key);
  const getCachedOrder = (data: object, sort: () => Promise<Rows>): Promise<Rows> => {
    const ordersByDirection = getOrInsertComputed(orderCache, data, () => []);
    ordersByDirection[Number(descending)] ??= sort();
    return ordersByDirection[Number(descending)];
  };
  const applyDirection = (ascending: Rows): Rows => (descending ? ascending.toReversed() : ascending);

  if (column.role === "model") {
    const unfiltered = await context.within({ ...context.scope, model: column.name, filter: undefined });
    return getCachedOrder(unfiltered.outcomes, async () => applyDirection(await getListRows(unfiltered, undefined)));
  }
  if (column.role === "review") {
    const review = await findReviewColumn(context, column);
    return getCachedOrder(review, async () =>
      sortRows(createRowRange(examples.count), rankReviewCells(review, examples.count), descending),
    );
  }
  if (column.role === "id" || column.role === "text" || column.kind === "text") {
    const ascending = await examples.order(column.role === "id" ? "id" : { column: column.name });
    return getCachedOrder(ascending, async () => applyDirection(ascending));
  }
  const { field } = await getColumnField(context, column);
  const data = "numbers" in field ? field.numbers : field.codes;
  return getCachedOrder(data, async () => sortRows(createRowRange(examples.count), getSortKeys(field), descending));
}

/** A sort key per row. It is NaN, which sorts last, for an empty cell. */
function rankReviewCells(review: ReviewColumn, rowCount: number): Float64Array {
  const cells = [...review.values.keys()].map((row) => ({ row, text: formatReviewCell(review, row) }));
  const texts = [...new Set(cells.map(({ text }) => text))].sort(compareNames);
  const rankByText = new Map(texts.map((text, rank) => [text, rank]));
  const ranks = new Float64Array(rowCount).fill(NaN);
  for (const { row, text } of cells) ranks[row] = rankByText.get(text) ?? NaN;
  return ranks;
}

/** Numbers that sort as the values do. A set goes by its first value, and NaN, which is no value, last. */
function getSortKeys(field: Field): Float64Array {
  if ("numbers" in field) return field.numbers;
  const { codes, values } = field;
  const areNumbers = values.every((value) => Number.isFinite(Number(value)));
  const ranks = Float64Array.from(values, Number);
  if (!areNumbers) {
    const ascending = [...values.keys()].sort((first, second) => compareNames(values[first], values[second]));
    for (const [rank, code] of ascending.entries()) ranks[code] = rank;
  }
  const getRank = (entry: number): number => (codes[entry] < 0 ? NaN : ranks[codes[entry]]);
  if (field.kind === "category") return new Float64Array(codes.length).map((_, row) => getRank(row));
  const { offsets } = field;
  return new Float64Array(offsets.length - 1).map((_, row) =>
    offsets[row] < offsets[row + 1] ? getRank(offsets[row]) : NaN,
  );
}
