import type { Rows } from "../collections/rows.ts";
import type { Counts } from "../metrics/counts.ts";
import { computeJointPartition } from "./joint-partition.ts";
import { createMultinomialSampler } from "./multinomial.ts";
import { createSeededRandom, shuffleInPlace } from "./random.ts";

/** Above this number of distinct units, random blocks of examples are resampled instead. */
const MAX_UNITS = 20_000;
const BLOCK_COUNT = 5000;

/** The resampling population, serializable: `sizes[unit]` copies of each unit, and a sparse row of one copy's counts. */
export interface Population {
  sizes: Uint32Array;
  /** True if the units are groups of example hashes, which every population of that kind draws identically. */
  isHashed: boolean;
  /** The length of the totals, which are the concatenated totals of all models. */
  width: number;
  offsets: Uint32Array;
  columns: Uint32Array;
  values: Float64Array;
}

/** The number of groups, and their draws, are part of the stored format of runs. */
const HASH_GROUP_COUNT = 256;
const HASH_GROUP_SEED = 1;

export type Interval = [low: number, high: number];

interface Units {
  sizes: Uint32Array;
  getRows(unit: number): Iterable<number>;
}

/**
 * Pairs the models: a unit is a set of examples that have equal counts under every model. With `exampleHashes` (by
 * row), a unit is a group of hashes instead, which also pairs results that are resampled at different times.
 */
export function createPopulation(models: readonly Counts[], rows: Rows, exampleHashes?: Int32Array): Population {
  const { sizes, getRows } = exampleHashes ? groupByHash(exampleHashes, rows) : groupIntoUnits(models, rows);
  const scratch = models.map(({ width }) => new Float64Array(width));
  const offsets = new Uint32Array(sizes.length + 1);
  const columns: number[] = [];
  const values: number[] = [];
  for (let unit = 0; unit < sizes.length; unit++) {
    const members = getRows(unit);
    let start = 0;
    models.forEach((counts, model) => {
      const totals = scratch[model].fill(0);
      for (const row of members) {
        const profile = counts.profiles ? counts.profiles.codeByRow[row] : row;
        if (profile >= 0) counts.add(profile, 1, totals);
      }
      for (let column = 0; column < totals.length; column++) {
        if (totals[column] === 0) continue;
        columns.push(start + column);
        values.push(totals[column]);
      }
      start += totals.length;
    });
    offsets[unit + 1] = columns.length;
  }
  const width = models.reduce((total, counts) => total + counts.width, 0);
  const isHashed = exampleHashes !== undefined;
  return { sizes, isHashed, width, offsets, columns: Uint32Array.from(columns), values: Float64Array.from(values) };
}

function groupByHash(exampleHashes: Int32Array, rows: Rows): Units {
  const groups = Array.from({ length: HASH_GROUP_COUNT }, (): number[] => []);
  for (const row of rows) groups[(exampleHashes[row] >>> 0) % HASH_GROUP_COUNT].push(row);
  return { sizes: new Uint32Array(HASH_GROUP_COUNT).fill(1), getRows: (group) => groups[group] };
}

/** Returns a function that draws the hash groups of each resample, from resample `startIndex` on. */
function createHashGroupSampler(startIndex: number): () => Uint32Array {
  const random = createSeededRandom(HASH_GROUP_SEED);
  const draw = (): Uint32Array => {
    const drawCounts = new Uint32Array(HASH_GROUP_COUNT);
    for (let drawIndex = 0; drawIndex < HASH_GROUP_COUNT; drawIndex++)
      drawCounts[Math.floor(random() * HASH_GROUP_COUNT)]++;
    return drawCounts;
  };
  for (let index = 0; index < startIndex; index++) draw();
  return draw;
}

function groupIntoUnits(models: readonly Counts[], rows: Rows): Units {
  const codings = models.flatMap(({ profiles }) => profiles ?? []);
  const { sizes, firstRows } =
    codings.length === models.length
      ? computeJointPartition(codings, rows)
      : { sizes: new Uint32Array(rows.length).fill(1), firstRows: rows };
  if (sizes.length <= MAX_UNITS) return { sizes, getRows: (unit) => firstRows.subarray(unit, unit + 1) };

  // The sums of random blocks are as independent as the examples, so the variance is the same (Chamandy et al., 2012).
  const shuffled = shuffleInPlace(rows.slice(), createSeededRandom(0));
  const getBlockStart = (block: number): number => Math.floor((block * rows.length) / BLOCK_COUNT);
  return {
    sizes: new Uint32Array(BLOCK_COUNT).fill(1),
    getRows: (block) => shuffled.subarray(getBlockStart(block), getBlockStart(block + 1)),
  };
}

/** Returns the concatenated totals of `count` resamples. `seed` is the 1-based index of the first resample. */
export function resampleTotals(request: { population: Population; count: number; seed: number }): Float64Array {
  const { sizes, isHashed, width, offsets, columns, values } = request.population;
  const draw = isHashed
    ? createHashGroupSampler(request.seed - 1)
    : createMultinomialSampler(sizes, createSeededRandom(request.seed));
  const totals = new Float64Array(request.count * width);
  for (let start = 0; start < totals.length; start += width) {
    const drawCounts = draw();
    for (let unit = 0; unit < drawCounts.length; unit++) {
      const copies = drawCounts[unit];
      if (copies === 0) continue;
      for (let entry = offsets[unit], end = offsets[unit + 1]; entry < end; entry++) {
        totals[start + columns[entry]] += copies * values[entry];
      }
    }
  }
  return totals;
}

/** The middle 95% of the resamples in which a metric is defined, interpolated as NumPy's `percentile` does. */
export function computePercentileInterval(resampled: Float64Array): Interval | undefined {
  const sorted = resampled.filter(Number.isFinite).sort();
  const getQuantile = (fraction: number): number => {
    const position = fraction * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(position)], sorted[Math.ceil(position)]];
    return below + (above - below) * (position % 1);
  };
  return sorted.length > 0 ? [getQuantile(0.025), getQuantile(0.975)] : undefined;
}

/** A metric's value on each resample; null or NaN where it is undefined. */
export type ResampledValues = ArrayLike<number | null>;

/** Returns `second` − `first` by resample. A difference within rounding error is 0, so that it counts as a tie. */
export function subtractResamples(first: ResampledValues, second: ResampledValues): Float64Array {
  return Float64Array.from(second, (value, index) => {
    const difference = (value ?? NaN) - (first[index] ?? NaN);
    return Math.abs(difference) <= 1e-12 * Math.abs(value ?? 0) ? 0 : difference;
  });
}

/** Two-sided: twice the fraction of `differences` in the smaller tail around zero, and never 0 (Davison and Hinkley). */
export function computeBootstrapPValue(differences: Float64Array): number {
  const countMatching = (predicate: (difference: number) => boolean): number => differences.filter(predicate).length;
  const tailCount = Math.min(
    countMatching((difference) => difference <= 0),
    countMatching((difference) => difference >= 0),
  );
  return Math.min(1, (2 * (tailCount + 1)) / (countMatching(Number.isFinite) + 1));
}
