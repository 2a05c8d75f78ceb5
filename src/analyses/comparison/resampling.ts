import type { Rows } from "../../core/collections/rows.ts";
import { createPopulation, resampleTotals } from "../../core/statistics/bootstrap.ts";
import type { Outcomes } from "../../tasks/task.ts";
import type { HasJobs } from "../context.ts";
import { yieldToEventLoop } from "../event-loop.ts";

export const RESAMPLE_COUNT = 1000;
/** More steps than this take longer than a worker thread takes to start. */
const MAX_INLINE_STEPS = 10_000_000;
/** With thousands of labels, the totals of all resamples would not fit in memory at once. */
const MAX_BATCH_TOTALS = 8_000_000;
const YIELD_INTERVAL_MS = 15;

export interface ResamplingOptions {
  rows: Rows;
  /** A hash for each row, by which the bootstrap groups the examples. */
  exampleHashes?: Int32Array;
  resampleCount?: number;
  /** Without these, the work stays on this thread and cannot be cancelled. */
  services?: HasJobs;
}

/** By key, a count-based metric's value on each resample; NaN where it is undefined. */
export type ResampledMetrics = Record<string, Float64Array>;

/** The paired bootstrap: returns the metrics of each of `models` on the same resamples of the examples. */
export async function resampleMetrics(
  models: readonly Outcomes[],
  { rows, exampleHashes, resampleCount = RESAMPLE_COUNT, services }: ResamplingOptions,
): Promise<ResampledMetrics[]> {
  const population = createPopulation(
    models.map(({ counts }) => counts),
    rows,
    exampleHashes,
  );
  const metrics = models.map((): ResampledMetrics => ({}));
  const stepCount = population.sizes.length + population.values.length;
  const batchSize = Math.ceil(
    Math.min(MAX_BATCH_TOTALS / population.width, services ? Infinity : MAX_INLINE_STEPS / stepCount),
  );
  let nextYieldTime = 0;
  for (let index = 0; index < resampleCount;) {
    const request = { population, count: Math.min(batchSize, resampleCount - index), seed: index + 1 };
    const totals =
      services && request.count * stepCount > MAX_INLINE_STEPS
        ? await services.runJob("resampleTotals", request)
        : resampleTotals(request);

    // A task's metrics are functions, which cannot be sent to a worker, so this loop yields to other requests.
    for (let offset = 0, end = index + request.count; index < end; index++) {
      if (performance.now() > nextYieldTime) {
        await yieldToEventLoop(services);
        nextYieldTime = performance.now() + YIELD_INTERVAL_MS;
      }
      models.forEach((outcomes, model) => {
        const values = outcomes.measure(totals.subarray(offset, offset + outcomes.counts.width));
        offset += outcomes.counts.width;
        for (const [key, value] of Object.entries(values)) {
          metrics[model][key] ??= new Float64Array(resampleCount).fill(NaN);
          metrics[model][key][index] = value ?? NaN;
        }
      });
    }
  }
  return metrics;
}
