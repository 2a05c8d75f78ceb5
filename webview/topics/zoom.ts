import type { Period } from "../../src/core/layout/timeline.ts";
import { connection } from "../connection.ts";
import { type Axis, getTimeWindow, getTopicOptions, setTopicOptions } from "./options.ts";

/** Zooms to a period, shifted or truncated to lie within `extent`. */
export function zoomToPeriod({ extent }: Axis, { from, to }: Period): void {
  // An exported report contains only the graph of the full time range.
  if (!connection.editor) return;
  const length = to - from;
  const start = Math.max(extent.from, Math.min(from, extent.to - length));
  setTopicOptions({ window: length >= extent.to - extent.from ? "" : `${start} ${start + length}` });
}

/** Zooms the time axis by `factor`, around the point at `anchorFraction` of the graph's width. */
export function zoomByFactor(axis: Axis, factor: number, anchorFraction = 0.5): void {
  if (factor > 1 && axis.edges.length <= 4) return;
  const { from, to } = getTimeWindow(getTopicOptions()) ?? axis.extent;
  const anchor = from + anchorFraction * (to - from);
  zoomToPeriod(axis, { from: anchor - (anchor - from) / factor, to: anchor + (to - anchor) / factor });
}

/** Pans by `fraction` of the graph's width. */
function panByFraction(axis: Axis, fraction: number): void {
  const { from, to } = getTimeWindow(getTopicOptions()) ?? axis.extent;
  zoomToPeriod(axis, { from: from + fraction * (to - from), to: to + fraction * (to - from) });
}

export function zoomByKey(axis: Axis, event: KeyboardEvent): void {
  const action = new Map([
    ["+", () => zoomByFactor(axis, 2)],
    ["=", () => zoomByFactor(axis, 2)],
    ["-", () => zoomByFactor(axis, 0.5)],
    ["0", () => zoomToPeriod(axis, axis.extent)],
    ["ArrowLeft", () => panByFraction(axis, -0.25)],
    ["ArrowRight", () => panByFraction(axis, 0.25)],
  ]).get(event.key);
  if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  action();
}
