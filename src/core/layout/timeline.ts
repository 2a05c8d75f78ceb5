import { scaleLinear, scaleUtc } from "d3-scale";
import { findLowerBound } from "../collections/sorting.ts";

/** A date is milliseconds since 1970, in UTC. A number is in the data's time unit, such as years. */
export type TimeKind = "date" | "number";
export type CalendarUnit = "month" | "season" | "year";

/** From `from`, up to but not including `to`. */
export interface Period {
  from: number;
  to: number;
}

/** Returns round times that divide a period into about `count` bins. The first and the last enclose the period. */
export function computeBinEdges(kind: TimeKind, { from, to }: Period, count: number): number[] {
  const scale = (kind === "date" ? scaleUtc() : scaleLinear()).domain([from, to]) as ReturnType<typeof scaleLinear>;
  // Widening the domain may select a coarser step. Without a second `nice`, the end bins would be partial and look like drops.
  const edges = scale.nice(count).nice(count).ticks(count).map(Number);
  const [first, last] = scale.domain().map(Number);
  return [first, ...edges.filter((edge) => edge > first && edge < last), last];
}

/** Returns the index of the bin between `edges` that contains `time`; -1 if it is out of range or NaN. */
export function findBinIndex(edges: readonly number[], time: number): number {
  if (!(time >= edges[0] && time < edges[edges.length - 1])) return -1;
  const next = findLowerBound(edges, time);
  return edges[next] === time ? next : next - 1;
}

/** The Gaussian-weighted mean of `values` at a fractional `position`. `blur` is the standard deviation, in bins. */
function computeGaussianMean(values: ArrayLike<number>, position: number, blur: number): number {
  let [total, weights] = [0, 0];
  const last = Math.min(values.length - 1, position + 4 * blur);
  for (let step = Math.max(0, Math.ceil(position - 4 * blur)); step <= last; step++) {
    const weight = Math.exp(-0.5 * ((step - position) / blur) ** 2);
    total += weight * values[step];
    weights += weight;
  }
  return weights > 0 ? total / weights : 0;
}

/** Returns smoothed `amounts` at `positions`. With `totals`, returns fractions, which stay continuous across empty bins. */
export function smoothSeries(
  amounts: readonly number[],
  positions: readonly number[],
  { blur, totals }: { blur: number; totals?: readonly number[] },
): number[] {
  return positions.map(
    (position) =>
      computeGaussianMean(amounts, position, blur) / ((totals && computeGaussianMean(totals, position, blur)) || 1),
  );
}

/**
 * Returns the bin-edge indexes that split a curve into about `count` segments, including both ends. The deepest valleys
 * are used first, then the lowest points of segments that are still too long. No breakpoint is adjacent to a peak.
 */
export function findSegmentBreakpoints(heights: readonly number[], count: number): number[] {
  const { length } = heights;
  const getHeight = (step: number): number => heights[Math.max(0, Math.min(length - 1, step))];
  const isPeak = (step: number): boolean =>
    getHeight(step) >= Math.max(getHeight(step - 1), getHeight(step + 1)) &&
    getHeight(step) > Math.min(getHeight(step - 1), getHeight(step + 1));
  const getEdgeHeight = (edge: number): number => (getHeight(edge - 1) + getHeight(edge)) / 2;
  const findPeakHeight = (edge: number, direction: number): number => {
    let highest = getEdgeHeight(edge);
    for (
      let other = edge;
      other >= 0 && other <= length && getEdgeHeight(other) >= getEdgeHeight(edge);
      other += direction
    ) {
      highest = Math.max(highest, getEdgeHeight(other));
    }
    return highest;
  };
  const candidates = Array.from({ length: length - 1 }, (_, index) => index + 1)
    .filter((edge) => !isPeak(edge - 1) && !isPeak(edge))
    .map((edge) => ({ edge, depth: Math.min(findPeakHeight(edge, -1), findPeakHeight(edge, 1)) - getEdgeHeight(edge) }))
    .sort((first, second) => second.depth - first.depth || getEdgeHeight(first.edge) - getEdgeHeight(second.edge));

  const targetLength = length / count;
  const breakpoints = [0, length];
  for (const { edge, depth } of candidates) {
    const next = findLowerBound(breakpoints, edge);
    const [before, after] = [edge - breakpoints[next - 1], breakpoints[next] - edge];
    if (Math.min(before, after) >= 0.65 * targetLength && (depth > 0 || before + after > 2 * targetLength))
      breakpoints.splice(next, 0, edge);
  }
  return breakpoints;
}

const MONTHS_PER_UNIT = { month: 1, season: 3, year: 12 };

/** The period's ends, and each start of a unit between them. Seasons start in March, June, September and December. */
export function getCalendarBreakpoints({ from, to }: Period, unit: CalendarUnit): number[] {
  const breakpoints = [from];
  const year = new Date(from).getUTCFullYear();
  for (let month = unit === "season" ? -1 : 0; Date.UTC(year, month) < to; month += MONTHS_PER_UNIT[unit]) {
    if (Date.UTC(year, month) > from) breakpoints.push(Date.UTC(year, month));
  }
  return [...breakpoints, to];
}

/** Returns `time` in the format of queries and JSON output. */
export function serializeTime(kind: TimeKind, time: number): string | number {
  return kind === "date" ? new Date(time).toISOString().replace("T00:00:00.000Z", "") : time;
}

const dateFormats = [
  { year: "numeric" },
  { month: "short" },
  { day: "numeric" },
  { hour: "numeric", minute: "2-digit" },
];
const formatters: Intl.DateTimeFormat[] = [];

/** Returns how many of year, month, day and time of day are needed to represent `time`. */
function getPrecision(time: number): number {
  const date = new Date(time);
  return time % 86_400_000 ? 4 : date.getUTCDate() > 1 ? 3 : date.getUTCMonth() > 0 ? 2 : 1;
}

function getFormatter(precision: number): Intl.DateTimeFormat {
  formatters[precision] ??= new Intl.DateTimeFormat(
    "en",
    Object.assign({ timeZone: "UTC" }, ...dateFormats.slice(0, precision)),
  );
  return formatters[precision];
}

/** "2019", "Jun 2019": as short as the time allows. */
export function formatShortDate(time: number): string {
  return getFormatter(getPrecision(time)).format(time);
}

/** "1914–1918", "Jun – Aug 2019": as short as the period's ends allow. */
export function formatPeriod(kind: TimeKind, { from, to }: Period): string {
  if (kind === "number") {
    const last = Number.isInteger(from) && Number.isInteger(to) ? to - 1 : to;
    return last === from ? String(from) : `${from}–${last}`;
  }
  const precision = Math.max(getPrecision(from), getPrecision(to));
  return getFormatter(precision).formatRange(from, precision < 4 ? to - 1 : to);
}
