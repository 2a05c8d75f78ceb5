import { scaleLinear, scaleUtc } from "d3-scale";
import { formatShortDate, type Period, type TimeKind } from "./timeline.ts";

/** The minimum distance between two labels, in pixels. */
const LABEL_GAP = 10;

export interface Tick {
  time: number;
  x: number;
  label: string;
  /** The centre of the label. It differs from `x` where the label would extend past an end of the axis. */
  labelX: number;
}

/** About `maxCount` round ticks for an axis of `width` pixels, or as many fewer as it takes for no labels to overlap. */
export function layOutTicks(
  kind: TimeKind,
  { from, to }: Period,
  width: number,
  maxCount: number,
  measureLabel: (label: string) => number,
): Tick[] {
  const scale = scaleLinear([from, to], [0, width]);
  const dateScale = scaleUtc().domain([from, to]);
  const formatTick = dateScale.tickFormat();
  const formatLabel = (time: number, index: number): string => {
    if (kind === "number") return String(time);
    // The first label is complete, since a short period may contain no start of a year.
    if (index === 0) return formatShortDate(time);
    // d3 writes a month's full name.
    return formatTick(new Date(time)).replace(/^([A-Z][a-z]{2})[a-z]+$/, "$1");
  };
  const createTick = (time: number, index: number): Tick => {
    const label = formatLabel(time, index);
    const halfWidth = measureLabel(label) / 2;
    return { time, x: scale(time), label, labelX: Math.max(halfWidth, Math.min(width - halfWidth, scale(time))) };
  };
  const overlapsPrevious = ({ label, labelX }: Tick, index: number, ticks: Tick[]): boolean =>
    index > 0 &&
    labelX - ticks[index - 1].labelX < (measureLabel(label) + measureLabel(ticks[index - 1].label)) / 2 + LABEL_GAP;

  for (let count = Math.floor(maxCount); count >= 1; count--) {
    const ticks = (kind === "date" ? dateScale.ticks(count).map(Number) : scale.ticks(count)).map(createTick);
    if (ticks.length > 0 && !ticks.some(overlapsPrevious)) return ticks;
  }
  return [createTick(from, 0)];
}
