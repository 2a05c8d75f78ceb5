import { type CacheTable, getOrInsertComputed, LruCache } from "../../core/collections/memoization.ts";
import { findLowerBound } from "../../core/collections/sorting.ts";
import {
  type CalendarUnit,
  computeBinEdges,
  findBinIndex,
  findSegmentBreakpoints,
  getCalendarBreakpoints,
  type Period,
  smoothSeries,
  type TimeKind,
} from "../../core/layout/timeline.ts";
import type { HasCache, HasExperiment } from "../context.ts";

const MAX_STEPS = 90;
const DEFAULT_SEGMENT_COUNT = 5;
const MAX_SEGMENTS = 150;
/** Numbers are Unix times if, as seconds or as milliseconds, they all fall in these years. */
const UNIX_TIMES = { from: Date.UTC(1980, 0), to: Date.UTC(2100, 0) };

export interface Times {
  kind: TimeKind;
  /** Where the data gives dates as Unix times, the milliseconds in its unit. */
  unixUnit?: number;
  /** By row; NaN where there is none. */
  numbers: Float64Array;
  /** The distinct times, in ascending order. */
  distinct: Float64Array;
  /** The minimum gap between two distinct times. */
  resolution: number;
  stepsCache: LruCache<string, Int16Array>;
}

export interface Axis extends Pick<Times, "kind" | "unixUnit"> {
  extent: Period;
  edges: number[];
  /** How far to smooth strengths, in steps. */
  blur: number;
  /** By step, the sum of all strengths, where they are to be shown as fractions of it. */
  totals?: number[];
}

const timesCache: CacheTable<undefined, Promise<Times | undefined>> = {};

/** Undefined without a column of dates or numbers that holds at least two times. */
export function getTimes(context: HasExperiment & HasCache): Promise<Times | undefined> {
  return context.getOrCompute(timesCache, undefined, async ({ dataset: { examples } }): Promise<Times | undefined> => {
    const field = examples.timeColumn === undefined ? undefined : await examples.field(examples.timeColumn);
    if (!field || !("numbers" in field)) return undefined;
    const isUnix = (unit: number): boolean =>
      field.numbers.every((time) => !(time * unit < UNIX_TIMES.from || time * unit > UNIX_TIMES.to));
    const unixUnit = field.kind === "number" ? [1000, 1].find(isUnix) : undefined;
    const numbers = unixUnit ? field.numbers.map((time) => time * unixUnit) : field.numbers;
    const sorted = numbers.filter(Number.isFinite).sort();
    const distinct = sorted.filter((time, index) => time !== sorted[index - 1]);
    const resolution = distinct.reduce(
      (minGap, time, index) => Math.min(minGap, time - (distinct[index - 1] ?? -Infinity)),
      Infinity,
    );
    return distinct.length < 2
      ? undefined
      : { kind: unixUnit ? "date" : field.kind, unixUnit, numbers, distinct, resolution, stepsCache: new LruCache(3) };
  });
}

/** Up to the end of the last time: the whole of its day or year, if the data counts in those. */
function getExtent({ kind, distinct, resolution }: Times): Period {
  const unit = kind === "date" ? 86_400_000 : 1;
  return { from: distinct[0], to: distinct[distinct.length - 1] + Math.min(resolution, unit) };
}

/** Round edges for the steps of a graph: no more steps than the data has times to fill. */
export function computeStepEdges(times: Times, window: Period): number[] {
  const { kind, distinct, resolution } = times;
  const extent = getExtent(times);
  const overlaps = window.from < extent.to && window.to > extent.from && window.from < window.to;
  const from = overlaps ? Math.max(window.from, extent.from) : extent.from;
  const to = overlaps ? Math.min(window.to, extent.to) : extent.to;
  const inside = findLowerBound(distinct, to) - findLowerBound(distinct, from);
  const steps = Math.max(1, Math.min(MAX_STEPS, inside, Math.round((to - from) / resolution)));
  return computeBinEdges(kind, { from, to }, steps);
}

/** Steps with fewer documents are noisier, and so are smoothed more. */
export function createAxis(times: Times, window: Period | undefined, documentsPerLayer: number): Axis {
  const extent = getExtent(times);
  const edges = computeStepEdges(times, window ?? extent);
  const steps = edges.length - 1;
  const visibleDocumentCount = (documentsPerLayer * (edges[steps] - edges[0])) / (extent.to - extent.from);
  const blur = Math.max(0.6, steps / 70, Math.min(steps / 25, (12 * steps) / (visibleDocumentCount || 1)));
  return { kind: times.kind, unixUnit: times.unixUnit, extent, edges, blur };
}

/** By row, its step. */
export function getRowSteps({ numbers, stepsCache }: Times, edges: readonly number[]): Int16Array {
  return getOrInsertComputed(stepsCache, edges.join(), () => {
    const steps = new Int16Array(numbers.length);
    for (let row = 0; row < steps.length; row++) steps[row] = findBinIndex(edges, numbers[row]);
    return steps;
  });
}

export function computeActivityBreakpoints(axis: Axis, strengths: readonly number[]): number[] {
  const heights = smoothSeries(strengths, [...strengths.keys()], axis);
  return findSegmentBreakpoints(heights, DEFAULT_SEGMENT_COUNT).map((edge) => axis.edges[edge]);
}

export function computeCalendarBreakpoints({ edges }: Axis, finest: CalendarUnit): number[] | undefined {
  const units = ["month", "season", "year"] as const;
  return units
    .slice(units.indexOf(finest))
    .map((unit) => getCalendarBreakpoints({ from: edges[0], to: edges[edges.length - 1] }, unit))
    .find((breakpoints) => breakpoints.length <= MAX_SEGMENTS);
}
