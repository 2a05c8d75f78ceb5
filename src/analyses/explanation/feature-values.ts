import type { Mask, Rows } from "../../core/collections/rows.ts";
import { type FeatureData, findColumnName } from "../../core/features.ts";
import { UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { createFeatureQuery } from "../../core/query/build.ts";
import { formatValue } from "../../core/text/format.ts";
import type { HasSelection } from "../context.ts";
import { loadFeatureData } from "./contributions.ts";

const MAX_NUMBER_BINS = 8;
/** Up to this many distinct numbers get a bin each. */
const MAX_DISTINCT_NUMBERS = 12;
const MAX_CATEGORIES = 20;

/** The counts cover the selected examples that have gold. */
interface ValueBin {
  title: string;
  query: string;
  exampleCount: number;
  errorCount: number;
}

export interface FeatureValues {
  /** The feature's name or, for a category, the name of its column. */
  name: string;
  bins: ValueBin[];
  /** The number of rarer categories that have no bin. */
  omittedCount: number;
}

/** The condition on a feature's value in `has("age is 3")`, `has("age is missing")` or `has("age in [18, 30)")`. */
const CONDITION_PATTERN = /^(.+) (?:is (\S+)|in \[([^\s,]+), ?([^\s,]+)\))$/s;

/** Returns the value of the feature `name` in each row. A value is NaN where it is known to be missing. */
function getFeatureNumbers({ features, numberColumns }: FeatureData, name: string): Float64Array {
  const column = numberColumns?.get(name);
  if (column) return column;
  const { names, offsets, codes, values } = features;
  const code = names.indexOf(name);
  const numbers = new Float64Array(offsets.length - 1);
  for (let row = 0; row < numbers.length; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++)
      if (codes[entry] === code) numbers[row] += values[entry];
  }
  return numbers;
}

/** Returns each row's feature code in a categorical column, or -1. Returns undefined if the column has no categories. */
function getCategoryCodes(
  { features, columnNames, numberColumns }: FeatureData,
  column: string,
): Int32Array | undefined {
  if (numberColumns?.has(column)) return undefined;
  const { names, offsets, codes } = features;
  const columns = new Set(columnNames);
  const isInColumn = names.map((name) => findColumnName(name, columns) === column);
  if (!names.some((name, code) => isInColumn[code] && name !== column)) return undefined;
  const categoryCodes = new Int32Array(offsets.length - 1).fill(-1);
  for (let row = 0; row < categoryCodes.length; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++)
      if (isInColumn[codes[entry]]) categoryCodes[row] = codes[entry];
  }
  return categoryCodes;
}

/** Returns the rows that satisfy `condition`, or undefined unless it is a condition on the value of a known feature. */
export function selectRowsByValue(featureData: FeatureData, condition: string): Mask | undefined {
  const [, name, exact, lower, upper] = CONDITION_PATTERN.exec(condition) ?? [];
  if (name === undefined) return undefined;
  const categoryCodes = exact === "missing" ? getCategoryCodes(featureData, name) : undefined;
  if (categoryCodes) return Uint8Array.from(categoryCodes, (code) => Number(code < 0));
  if (!featureData.features.names.includes(name)) return undefined;
  const [exactValue, min, max] = [exact, lower, upper].map(Number);
  const isMatch = (value: number): boolean => {
    if (exact === "missing") return Number.isNaN(value);
    return exact === undefined ? value >= min && (value < max || max === Infinity) : value === exactValue;
  };
  return Uint8Array.from(getFeatureNumbers(featureData, name), (value) => Number(isMatch(value)));
}

/** Returns the error counts of the selected examples, by their value of the feature `name`. */
export async function getFeatureValues(context: HasSelection, { name }: { name: string }): Promise<FeatureValues> {
  const featureData = await loadFeatureData(context.model);
  const { outcomeCodes } = context.outcomes;
  const rows = context.rows.filter((row) => outcomeCodes[row] !== UNSCORED);
  const column = findColumnName(name, new Set(featureData.columnNames)) ?? name;
  const categoryCodes = getCategoryCodes(featureData, column);
  const { bins, getBinIndex } = categoryCodes
    ? createCategoryBins(featureData.features.names, column, categoryCodes)
    : createNumberBins(featureData, name, rows);
  for (const row of rows) {
    const bin = bins[getBinIndex(row)];
    bin.exampleCount++;
    if (outcomeCodes[row] === WRONG) bin.errorCount++;
  }
  const usedBins = bins.filter(({ exampleCount }) => exampleCount > 0);
  if (!categoryCodes) return { name, bins: usedBins, omittedCount: 0 };
  const query = createFeatureQuery(name);
  const largestBins = usedBins
    .sort((first, second) => second.exampleCount - first.exampleCount)
    .filter((bin, index) => index < MAX_CATEGORIES || bin.query === query);
  return { name: column, bins: largestBins, omittedCount: usedBins.length - largestBins.length };
}

interface Binning {
  bins: ValueBin[];
  getBinIndex(row: number): number;
}

function createBin(title: string, condition: string): ValueBin {
  return { title, query: createFeatureQuery(condition), exampleCount: 0, errorCount: 0 };
}

function createCategoryBins(names: readonly string[], column: string, categoryCodes: Int32Array): Binning {
  const bins = names.map((name) => createBin(name.slice(column.length + 1) || name, name));
  return {
    bins: [createBin("(missing)", `${column} is missing`), ...bins],
    getBinIndex: (row) => categoryCodes[row] + 1,
  };
}

/** Creates a bin for each number if there are few, and otherwise bins of about equal size. */
function createNumberBins(featureData: FeatureData, name: string, rows: Rows): Binning {
  const numbers = getFeatureNumbers(featureData, name);
  const sorted = Float64Array.from(rows, (row) => numbers[row])
    .filter((value) => !Number.isNaN(value))
    .sort();
  const distinct = sorted.filter((value, index) => value !== sorted[index - 1]);
  const createExactBin = (value: number): ValueBin =>
    createBin(value === 0 && !featureData.numberColumns ? "0 or absent" : formatValue(value), `${name} is ${value}`);

  let lowerEdges: number[] = [...distinct.subarray(0, MAX_DISTINCT_NUMBERS)];
  let bins = lowerEdges.map(createExactBin);
  if (distinct.length > MAX_DISTINCT_NUMBERS) {
    // The zeros of a sparse feature would otherwise fill most quantiles.
    const zeroCount = sorted[0] === 0 ? sorted.lastIndexOf(0) + 1 : 0;
    const hasZeroBin = zeroCount > sorted.length / MAX_NUMBER_BINS;
    const values = hasZeroBin ? sorted.subarray(zeroCount) : sorted;
    const edges = computeQuantileEdges(values);
    const rangeBins = edges.map((lower, index) => {
      const upper = edges[index + 1] ?? Infinity;
      const title = upper === Infinity ? `≥ ${lower}` : index === 0 ? `< ${upper}` : `${lower} to < ${upper}`;
      return createBin(title, `${name} in [${lower}, ${upper})`);
    });
    if (hasZeroBin && edges.length > 1) rangeBins[0].title = `> 0 and ${rangeBins[0].title}`;
    lowerEdges = hasZeroBin ? [0, ...edges] : edges;
    bins = hasZeroBin ? [createExactBin(0), ...rangeBins] : rangeBins;
  }
  return {
    bins: [...bins, createBin("(missing)", `${name} is missing`)],
    getBinIndex: (row) =>
      Number.isNaN(numbers[row]) ? bins.length : lowerEdges.findLastIndex((edge) => edge <= numbers[row]),
  };
}

/** Returns the minimum of `sorted`, then its quantiles, rounded to about a hundredth of its interquartile range. */
function computeQuantileEdges(sorted: Float64Array): number[] {
  const getQuantile = (fraction: number): number => sorted[Math.floor(fraction * sorted.length)];
  const spread = getQuantile(0.75) - getQuantile(0.25);
  const edges = [sorted[0]];
  for (let index = 1; index < MAX_NUMBER_BINS; index++) {
    const quantile = getQuantile(index / MAX_NUMBER_BINS);
    const extraDigits = Math.ceil(Math.log10(Math.abs(quantile) / spread)) || 0;
    const edge = Number(quantile.toPrecision(Math.min(15, 2 + Math.max(0, extraDigits))));
    if (edge > edges[edges.length - 1] && edge < Infinity) edges.push(edge);
  }
  return edges;
}
