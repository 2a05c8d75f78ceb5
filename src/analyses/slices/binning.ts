import { findLowerBound } from "../../core/collections/sorting.ts";
import { getLabelName, NO_LABEL } from "../../core/labels.ts";
import { createComparison, joinWithAnd } from "../../core/query/build.ts";
import type { Categories } from "../../core/query/field.ts";

const MISSING = getLabelName([], NO_LABEL);
const SAMPLE_SIZE = 20_000;
const RANGE_BINS = { min: 8, max: 100 };
/** Pairs try every range of a number that has no more bins than this; otherwise only the open-ended ones. */
const MAX_FULLY_PAIRED_BINS = 6;
const MAX_PAIRED_VALUES = 100;
const DAY_MS = 86_400_000;

/** The bins from `start` up to `end`. */
export interface BinRange {
  start: number;
  end: number;
}

/** A column in bins, such that every slice of it is a span of bins. */
export interface BinnedColumn {
  bins: Int32Array;
  binCount: number;
  spans: BinRange[];
  /** The spans that are also tried with those of other columns. They lie within the first few bins. */
  paired: BinRange[];
  getQuery(span: BinRange): string;
}

/** Whether `name = value` selects exactly the examples with this value. */
export function canBeQueried(value: string): boolean {
  return value === value.normalize() && value !== MISSING;
}

/** Creates a bin for each value with at least `minSize` rows, most frequent first, and a last bin for all others. */
export function binCategories(name: string, { codes, values }: Categories, minSize: number): BinnedColumn {
  const names = [MISSING, ...values];
  const sizes = new Uint32Array(names.length);
  for (let row = 0; row < codes.length; row++) sizes[codes[row] + 1]++;
  const retainedCodes = [...names.keys()]
    .filter((code) => sizes[code] >= minSize && (code === 0 ? !values.includes(MISSING) : canBeQueried(names[code])))
    .sort((first, second) => sizes[second] - sizes[first]);
  const binByCode = new Int32Array(names.length).fill(retainedCodes.length);
  for (const [bin, code] of retainedCodes.entries()) binByCode[code] = bin;

  const bins = new Int32Array(codes.length);
  for (let row = 0; row < bins.length; row++) bins[row] = binByCode[codes[row] + 1];
  const spans = retainedCodes.map((_, start) => ({ start, end: start + 1 }));
  return {
    bins,
    binCount: retainedCodes.length + 1,
    spans,
    paired: spans.slice(0, MAX_PAIRED_VALUES),
    getQuery: ({ start }) => createComparison(name, names[retainedCodes[start]]),
  };
}

/** Bins of about equal size in ascending order, and a last one for missing values. */
export function binNumbers(name: string, kind: "number" | "date", numbers: Float64Array): BinnedColumn {
  const breakpoints = computeBreakpoints(kind, numbers);
  const missing = breakpoints.length + 1;
  const bins = new Int32Array(numbers.length);
  const lowest = new Float64Array(missing + 1).fill(Infinity);
  const highest = new Float64Array(missing + 1).fill(-Infinity);
  for (let row = 0; row < bins.length; row++) {
    const number = numbers[row];
    const below = findLowerBound(breakpoints, number);
    const bin = Number.isNaN(number)
      ? missing
      : below + Number(below < breakpoints.length && breakpoints[below] === number);
    bins[row] = bin;
    if (number < lowest[bin]) lowest[bin] = number;
    if (number > highest[bin]) highest[bin] = number;
  }

  const spans: BinRange[] = [{ start: missing, end: missing + 1 }];
  for (let width = 1; width < missing; width++) {
    for (let start = 0; start + width <= missing; start++) spans.push({ start, end: start + width });
  }
  const formatValue = (number: number): string =>
    kind === "date" ? new Date(number).toISOString().replace("T00:00:00.000Z", "") : String(number);
  const getQuery = ({ start, end }: BinRange): string => {
    if (start === missing) return createComparison(name, MISSING);
    if (kind === "number" && lowest[start] === highest[end - 1]) return createComparison(name, lowest[start]);
    return joinWithAnd(
      start > 0 ? createComparison(name, formatValue(breakpoints[start - 1]), ">=") : undefined,
      end < missing ? createComparison(name, formatValue(breakpoints[end - 1]), "<") : undefined,
    );
  };
  const paired = spans.filter(({ start, end }) => missing <= MAX_FULLY_PAIRED_BINS || start === 0 || end >= missing);
  return { bins, binCount: missing + 1, spans, paired, getQuery };
}

/** Returns round values near the quantiles. The bin count grows with the number of examples. */
function computeBreakpoints(kind: "number" | "date", numbers: Float64Array): Float64Array {
  const step = Math.max(1, numbers.length / SAMPLE_SIZE);
  const sample = new Float64Array(Math.min(numbers.length, SAMPLE_SIZE))
    .map((_, index) => numbers[Math.floor(index * step)])
    .filter(Number.isFinite)
    .sort();
  const targetBinCount = Math.round(Math.min(RANGE_BINS.max, Math.max(RANGE_BINS.min, Math.sqrt(numbers.length) / 3)));
  const distinct = [...new Set(sample)];
  const getQuantile = (bin: number): number => sample[Math.round(((sample.length - 1) * bin) / targetBinCount)];
  const round = kind === "date" ? roundDate : roundNumber;
  const breakpoints =
    distinct.length <= targetBinCount
      ? distinct
      : Array.from({ length: targetBinCount - 1 }, (_, bin) =>
          round(
            getQuantile(bin + 1),
            Math.min(getQuantile(bin + 1) - getQuantile(bin), getQuantile(bin + 2) - getQuantile(bin + 1)),
          ),
        );
  // A column that is nearly all one value, such as 0, still needs a breakpoint just above it.
  return Float64Array.from(
    new Set([...breakpoints, ...distinct.slice(1, 2).filter(() => getQuantile(1) === sample[0])]),
  )
    .filter((breakpoint) => breakpoint > sample[0])
    .sort();
}

/** The value with the fewest digits that is within half a bin. */
function roundNumber(value: number, width: number): number {
  for (let digits = 1; digits < 17; digits++) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.abs(rounded - value) <= width / 2) return rounded;
  }
  return value;
}

function roundDate(time: number, width: number): number {
  const unit = [DAY_MS, 3_600_000, 60_000].find((each) => each <= width) ?? 1;
  return Math.round(time / unit) * unit;
}
