import type { Rows } from "../../core/collections/rows.ts";
import { findLowerBound } from "../../core/collections/sorting.ts";
import { nonLabelNames } from "../../core/labels.ts";
import { createComparison, joinWithAnd } from "../../core/query/build.ts";
import type { Field } from "../../core/query/field.ts";
import type { AnalysisContext } from "../context.ts";
import { formatFieldValue, getColumnByKey, getColumnField } from "./columns.ts";

const MAX_VALUES = 1000;
const BIN_COUNT = 12;

interface Bin {
  name: string;
  examples: number;
  query: string;
}

export interface Distribution {
  /** Values are in descending order of count, and ranges in ascending order. */
  bins: Bin[];
  isRanked: boolean;
  /** The rarest values, which are not listed. */
  omitted: number;
  examples: number;
}

export async function getColumnDistribution(
  context: AnalysisContext,
  { column }: { column: string },
): Promise<Distribution> {
  const { rows } = context;
  const { name, field } = await getColumnField(context, await getColumnByKey(context, column));
  if ("numbers" in field)
    return { bins: await createRangeBins(name, field, rows), isRanked: false, omitted: 0, examples: rows.length };
  const counts = countFieldValues(field, rows);
  const bins = counts.slice(0, MAX_VALUES).map(([value, examples]) => createValueBin(name, value, examples));
  return { bins, isRanked: true, omitted: counts.length - bins.length, examples: rows.length };
}

function createValueBin(name: string, value: string, examples: number): Bin {
  return { name: value, examples, query: createComparison(name, value) };
}

/** The values that `rows` have, each with its number of examples, in descending order of count. */
export function countFieldValues(
  field: Extract<Field, { codes: unknown }>,
  rows: Rows,
): [value: string, count: number][] {
  const { codes } = field;
  const names = [...nonLabelNames.toReversed(), ...field.values];
  const counts = new Uint32Array(names.length);
  // A set may contain a value twice, as a sentence may two spans of one type.
  const lastRows = new Int32Array(names.length).fill(-1);
  const offsets = field.kind === "set" ? field.offsets : undefined;
  for (let index = 0; index < rows.length; index++) {
    const row = rows[index];
    for (let entry = offsets ? offsets[row] : row, end = offsets ? offsets[row + 1] : row + 1; entry < end; entry++) {
      const slot = codes[entry] + nonLabelNames.length;
      if (lastRows[slot] !== row) counts[slot]++;
      lastRows[slot] = row;
    }
  }
  return names
    .map((value, slot): [string, number] => [value, counts[slot]])
    .filter(([, count]) => count > 0)
    .sort(([, first], [, second]) => second - first);
}

async function createRangeBins(
  name: string,
  { kind, numbers }: Extract<Field, { numbers: unknown }>,
  rows: Rows,
): Promise<Bin[]> {
  const sorted = new Float64Array(rows.length)
    .map((_, index) => numbers[rows[index]])
    .filter((value) => !Number.isNaN(value))
    .sort();
  const missing =
    sorted.length < rows.length ? [createValueBin(name, nonLabelNames[0], rows.length - sorted.length)] : [];
  const distinct = sorted.filter((value, index) => value !== sorted[index - 1]);
  const countInRange = (low: number, high?: number): number =>
    (high === undefined ? sorted.length : findLowerBound(sorted, high)) - findLowerBound(sorted, low);
  const formatValue = (value: number): string => formatFieldValue(kind, value);
  if (kind === "number" && distinct.length <= 2 * BIN_COUNT) {
    const bins = Array.from(distinct, (value, index) =>
      createValueBin(name, formatValue(value), countInRange(value, distinct[index + 1])),
    );
    return [...bins, ...missing];
  }

  const finite = distinct.filter(Number.isFinite);
  if (finite.length === 0) return missing;
  const [min, max] = [finite[0], finite[finite.length - 1]];
  const { scaleLinear, scaleUtc } = await import("d3-scale");
  const ticks =
    kind === "date" ? scaleUtc([min, max], []).ticks(BIN_COUNT) : scaleLinear([min, max], []).ticks(BIN_COUNT);
  const breakpoints = ticks.map(Number).filter((breakpoint) => breakpoint > min);
  const bins = [undefined, ...breakpoints].map((low, index): Bin => {
    const high: number | undefined = breakpoints[index];
    return {
      name: `${formatValue(low ?? min)} to ${high === undefined ? formatValue(max) : `< ${formatValue(high)}`}`,
      examples: countInRange(low ?? -Infinity, high),
      query: joinWithAnd(
        low === undefined && high !== undefined ? undefined : createComparison(name, formatValue(low ?? min), ">="),
        high === undefined ? undefined : createComparison(name, formatValue(high), "<"),
      ),
    };
  });
  return [...bins, ...missing];
}
