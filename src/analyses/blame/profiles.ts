import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { createRowRange } from "../../core/collections/rows.ts";
import { countByCode } from "../../core/metrics/counts.ts";
import type { EvaluatedFeatures } from "./firings.ts";
import { EntryGroupPairs, type Grouping } from "./grouping.ts";

/** A line can be said to predict the gold only if each of its outputs is seen this often, on average. */
const UNITS_PER_OUTPUT = 10;

/** A line's statistics on all units, ignoring the filter. Its output on a unit is the names and values that it wrote. */
export interface LineProfile {
  fires: number;
  /** The number of its names that fired, the number of those that have weights, and their total entry count. */
  names: number;
  weightedNameCount: number;
  entries: number;
  /** One of the names that fired. */
  sample: number;
  /** Whether it gave the same output wherever it fired. */
  isUniform: boolean;
  /** Whether its output, or the absence of output, determines the gold label of every unit. */
  predictsGold: boolean;
  /** Equal for lines whose features have the same values on the same units, regardless of their names. */
  fingerprint: number;
}

/** Accumulates one line's statistics over the units. */
class LineAccumulator {
  fires = 0;
  entries = 0;
  isUniform = true;
  /** The unit being read, and a hash of the output on it so far. */
  unit = -1;
  output = 0;
  value = 0;
  private first = 0;
  /** Dropped at the first output that is seen with two labels, or once there are too many. */
  private goldOfOutput? = new Map<number, number>();
  /** By gold label: the firings, and the range of their values. */
  private readonly labels = new Map<number, { fires: number; min: number; max: number }>();
  private readonly maxOutputs: number;

  constructor(maxOutputs: number) {
    this.maxOutputs = maxOutputs;
  }

  finishUnit(gold: number): void {
    if (this.fires++ === 0) this.first = this.output;
    else if (this.output !== this.first) this.isUniform = false;
    // Ranges are needed only while the line has had exactly one value per unit.
    if (gold < 0 || (!this.goldOfOutput && this.entries > this.fires)) return;
    const { value, goldOfOutput } = this;
    const label =
      this.labels.get(gold) ?? getOrInsertComputed(this.labels, gold, () => ({ fires: 0, min: value, max: value }));
    label.fires++;
    label.min = Math.min(label.min, value);
    label.max = Math.max(label.max, value);
    if (!goldOfOutput) return;
    if (getOrInsertComputed(goldOfOutput, this.output, () => gold) !== gold || goldOfOutput.size > this.maxOutputs)
      this.goldOfOutput = undefined;
  }

  predictsGold(support: Uint32Array, names: number): boolean {
    const silent = [...support.keys()].filter((label) => support[label] > (this.labels.get(label)?.fires ?? 0));
    if (silent.length > 1) return false;
    if (this.goldOfOutput) return true;
    // One number, such as an encoded target, whose ranges for the labels do not overlap.
    const ranges = [...this.labels.values()].sort((first, second) => first.min - second.min);
    const isNumber = names === 1 && this.entries === this.fires;
    return isNumber && ranges.every(({ min }, index) => index === 0 || min > ranges[index - 1].max);
  }
}

const profileCache = new WeakMap<Grouping, WeakMap<EvaluatedFeatures, LineProfile[]>>();

export function getLineProfiles(evaluated: EvaluatedFeatures, grouping: Grouping): LineProfile[] {
  const byOutcomes = getOrInsertComputed(profileCache, grouping, () => new WeakMap());
  return getOrInsertComputed(byOutcomes, evaluated, () => computeProfiles(evaluated, grouping));
}

/** How many units have each gold label. */
export function countSupport({ units: { labelling, outcomeCodes } }: EvaluatedFeatures): Uint32Array {
  return labelling
    ? countByCode(labelling.gold, labelling.labels.length, createRowRange(outcomeCodes.length))
    : new Uint32Array(0);
}

function computeProfiles(evaluated: EvaluatedFeatures, grouping: Grouping): LineProfile[] {
  const { count, offsets, groups } = grouping;
  const { starts, ends, outcomeCodes, labelling } = evaluated.units;
  const { features, weights } = evaluated.featureData;
  const { codes, values } = features;
  const accumulators = Array.from({ length: count }, () => new LineAccumulator(outcomeCodes.length / UNITS_PER_OUTPUT));
  /** A hash of where each feature fired, and with what values; 0 if it never did. */
  const columns = new Int32Array(features.names.length);
  const bits = new Int32Array(values.buffer, values.byteOffset, 2 * values.length);
  const getValueBits = (entry: number): number => Math.imul(bits[2 * entry], 31) ^ bits[2 * entry + 1];
  const links = new EntryGroupPairs(grouping);
  const open: LineAccumulator[] = [];
  for (let unit = 0; unit < outcomeCodes.length; unit++) {
    let opened = 0;
    const end = ends[unit];
    for (let entry = starts[unit]; entry < end; entry++) columns[codes[entry]] += hashPair(unit, getValueBits(entry));
    for (let link = 0, last = links.read(codes, starts[unit], end); link < last; link++) {
      const entry = links.entries[link];
      const accumulator = accumulators[links.groups[link]];
      if (accumulator.unit !== unit) {
        accumulator.unit = unit;
        accumulator.output = 0;
        open[opened++] = accumulator;
      }
      accumulator.entries++;
      accumulator.value = values[entry];
      accumulator.output = (accumulator.output + hashPair(codes[entry], getValueBits(entry))) | 0;
    }
    while (opened > 0) open[--opened].finishUnit(labelling ? labelling.gold[unit] : -1);
  }

  const profiles = accumulators.map(({ fires, entries, isUniform }): LineProfile => {
    return {
      fires,
      entries,
      isUniform,
      names: 0,
      weightedNameCount: 0,
      sample: 0,
      predictsGold: false,
      fingerprint: 0,
    };
  });
  columns.forEach((column, code) => {
    for (let offset = offsets[code]; column !== 0 && offset < offsets[code + 1]; offset++) {
      const lineProfile = profiles[groups[offset]];
      if (lineProfile.names++ === 0) lineProfile.sample = code;
      if (weights && weights.indexOfFeature[code] >= 0) lineProfile.weightedNameCount++;
      lineProfile.fingerprint = (lineProfile.fingerprint + hashPair(column, 0)) | 0;
    }
  });
  const support = countSupport(evaluated);
  profiles.forEach((lineProfile, line) => {
    lineProfile.predictsGold = labelling !== undefined && accumulators[line].predictsGold(support, lineProfile.names);
  });
  return profiles;
}

/** A 32-bit hash of two integers. */
function hashPair(first: number, second: number): number {
  let hash = Math.imul(first + 1, 0x9e3779b1) ^ second;
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return hash ^ (hash >>> 16);
}
