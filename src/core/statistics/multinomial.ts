import { getOrInsertComputed } from "../collections/memoization.ts";
import { findLowerBound } from "../collections/sorting.ts";
import { computeSum } from "../metrics/metric.ts";
import type { Random } from "./random.ts";

/**
 * Returns a function that resamples all examples with replacement and returns the count per cell. It reuses the array.
 *
 * Independent Poisson counts are multinomial given their sum, and stay so as single draws are added. So each cell is
 * looked up in a table with a mean a little too low, and the shortfall is drawn singly. That is exact, and several times
 * as fast as the usual chain of binomials, whose parameters change with every draw.
 */
export function createMultinomialSampler(sizes: Uint32Array, random: Random): () => Uint32Array {
  const total = computeSum(sizes);
  const meanFraction = Math.max(0, 1 - 1 / Math.sqrt(total));
  const bySize = new Map<number, PoissonTable>();
  const tables = Array.from(sizes, (size) =>
    getOrInsertComputed(bySize, size, () => createPoissonTable(meanFraction * size)),
  );
  const ends = Float64Array.from(sizes);
  for (let cell = 1; cell < ends.length; cell++) ends[cell] += ends[cell - 1];

  const counts = new Uint32Array(sizes.length);
  return () => {
    let drawCount: number;
    do {
      drawCount = 0;
      for (let cell = 0; cell < counts.length; cell++) {
        counts[cell] = invertCdf(tables[cell], random());
        drawCount += counts[cell];
      }
    } while (drawCount > total);
    for (; drawCount < total; drawCount++) counts[findLowerBound(ends, Math.floor(random() * total) + 1)]++;
    return counts;
  };
}

interface PoissonTable {
  min: number;
  /** The cumulative distribution function, starting at `min`. */
  cumulative: Float64Array;
  /** The search's start index for each equal interval of 0..1 (Chen and Asau, 1974). */
  guide: Uint32Array;
}

/** The table covers ±6 standard deviations, which exceeds the resolution of the random numbers. */
function createPoissonTable(mean: number): PoissonTable {
  const radius = Math.ceil(6 * Math.sqrt(mean)) + 6;
  const min = Math.max(0, Math.floor(mean) - radius);
  const cumulative = new Float64Array(Math.floor(mean) + radius - min + 1);
  let weight = 1;
  let total = 0;
  for (let step = 0; step < cumulative.length; step++) {
    total += weight;
    cumulative[step] = total;
    weight *= mean / (min + step + 1);
  }
  for (let step = 0; step < cumulative.length; step++) cumulative[step] /= total;
  const guide = new Uint32Array(2 * cumulative.length).map((_, bucket, { length }) =>
    findLowerBound(cumulative, bucket / length),
  );
  return { min, cumulative, guide };
}

function invertCdf({ min, cumulative, guide }: PoissonTable, uniform: number): number {
  let step = guide[Math.floor(uniform * guide.length)];
  while (cumulative[step] <= uniform) step++;
  return min + step;
}
