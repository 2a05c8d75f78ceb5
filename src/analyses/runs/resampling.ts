// Runs are never in memory together, so each stores its primary metrics on resamples of groups of example hashes.
// `testMetricDifference` in core/significance.ts compares two such results.

import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { getPrimaryMetrics, type MetricInfo } from "../../core/metrics/metric.ts";
import type { Outcomes } from "../../tasks/task.ts";
import { RESAMPLE_COUNT, resampleMetrics } from "../comparison/resampling.ts";

const MIN_RESAMPLE_COUNT = 200;
/** With thousands of labels, fewer resamples keep the resample count × the width of the totals near this. */
const MAX_TOTAL_COUNT = 390_625;

/** By primary metric, its value on each resample. */
export type Resamples = Record<string, (number | null)[]>;

/** FNV-1a, with a last mix so that ids that count upward spread evenly. */
export function hashString(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

/** Two results are paired if each is resampled on `rows` that hold the same `idHashes`, in any order. */
export async function computeResamples(
  outcomes: Outcomes,
  table: readonly MetricInfo[],
  idHashes: Int32Array,
  rows: Rows = createRowRange(idHashes.length),
): Promise<Resamples> {
  const affordableCount = Math.ceil(MAX_TOTAL_COUNT / outcomes.counts.width);
  const resampleCount = Math.max(MIN_RESAMPLE_COUNT, Math.min(RESAMPLE_COUNT, affordableCount));
  const [resampled] = await resampleMetrics([outcomes], { rows, exampleHashes: idHashes, resampleCount });
  const metrics = Object.fromEntries(Object.keys(resampled).map((key) => [key, null]));
  return Object.fromEntries(
    getPrimaryMetrics(table, metrics).map(({ key }) => [
      key,
      Array.from(resampled[key], (value) => (Number.isNaN(value) ? null : value)),
    ]),
  );
}
