import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { type FeatureData, subtractAttributions, sumAttributionsByName } from "../../core/features.ts";
import { RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import type { Model, Outcomes } from "../../tasks/task.ts";
import { loadFeatureData } from "../explanation/contributions.ts";
import { EntryGroupPairs, type Grouping } from "./grouping.ts";
import { createLinearModel, findBestLabelWithout, type LinearModel, scoreUnit } from "./linear.ts";
import { createUnits, type Units } from "./units.ts";

/** A model's features together with its outcomes. */
export interface EvaluatedFeatures {
  featureData: FeatureData;
  units: Units;
  linear?: LinearModel;
  /** The source of each feature's contribution to an error. */
  basis: "weights" | "attributions" | "none";
}

/** A group of features firing on a unit. The object is reused from one firing to the next. */
export interface Firing {
  group: number;
  row: number;
  unit: number;
  outcomeCode: number;
  /** On an error: the group's net contribution toward the prediction, as a fraction of all positive contributions. */
  errorFraction: number;
  /** Whether removing the group, with the weights unchanged, would invert the unit's correctness. */
  flips: boolean;
}

const evaluatedCache = new WeakMap<Outcomes, EvaluatedFeatures>();

export async function getEvaluatedFeatures(model: Model, outcomes: Outcomes): Promise<EvaluatedFeatures> {
  const featureData = await loadFeatureData(model);
  return getOrInsertComputed(evaluatedCache, outcomes, (): EvaluatedFeatures => {
    const units = createUnits(featureData.features, outcomes);
    const linear = createLinearModel(featureData, units);
    const isAttributed = featureData.getAttributions && units.labelling && !units.isPerToken;
    return { featureData, units, linear, basis: linear ? "weights" : isAttributed ? "attributions" : "none" };
  });
}

/** Selects the expensive properties of a `Firing`, which are 0 or false unless requested. */
export type FiringOptions = Partial<Record<"errorFraction" | "flips", boolean>>;

/** Visits each group once for each unit of `rows` on which any of its features fired. */
export function forEachFiring(
  evaluated: EvaluatedFeatures,
  rows: Rows,
  grouping: Grouping,
  options: FiringOptions,
  visit: (firing: Firing) => void,
): void {
  const { units } = evaluated;
  const { gold, predicted } = units.labelling ?? {};
  const sums = new GroupSums(evaluated, grouping);
  const firing: Firing = { group: 0, row: 0, unit: 0, outcomeCode: 0, errorFraction: 0, flips: false };
  for (const row of rows) {
    firing.row = row;
    for (let unit = units.offsets[row]; unit < units.offsets[row + 1]; unit++) {
      const outcomeCode = units.outcomeCodes[unit];
      const isDecided = gold && predicted && outcomeCode !== UNSCORED && predicted[unit] >= 0;
      sums.collectGroups(unit);
      const totalContribution =
        options.errorFraction && isDecided && outcomeCode === WRONG
          ? sums.sumContributions(unit, predicted[unit], gold[unit])
          : 0;
      const best = options.flips && isDecided ? sums.computeScores(unit) : -1;
      firing.unit = unit;
      firing.outcomeCode = outcomeCode;
      for (let slot = 0; slot < sums.count; slot++) {
        const other = best < 0 ? best : sums.findBestLabelWithout(slot);
        firing.group = sums.groups[slot];
        firing.errorFraction = totalContribution > 0 ? Math.max(0, sums.contributions[slot]) / totalContribution : 0;
        firing.flips = other !== best && (other === gold?.[unit]) !== (outcomeCode === RIGHT);
        visit(firing);
      }
    }
  }
}

/** Sums for each group that fired on one unit. They are indexed by slot, so that no array has size groups × labels. */
class GroupSums {
  count = 0;
  readonly groups: Uint32Array;
  readonly contributions: Float64Array;
  private readonly links: EntryGroupPairs;
  private readonly slots: Int32Array;
  private readonly scores: Float64Array;
  private readonly zeroScores: Float64Array;
  private groupScores = new Float64Array(0);
  private readonly evaluated: EvaluatedFeatures;
  private readonly grouping: Grouping;

  constructor(evaluated: EvaluatedFeatures, grouping: Grouping) {
    this.evaluated = evaluated;
    this.grouping = grouping;
    this.links = new EntryGroupPairs(grouping);
    this.groups = new Uint32Array(grouping.count);
    this.contributions = new Float64Array(grouping.count);
    this.slots = new Int32Array(grouping.count).fill(-1);
    this.scores = new Float64Array(evaluated.linear?.width ?? 0);
    this.zeroScores = this.scores.slice();
  }

  collectGroups(unit: number): void {
    const { slots, groups: fired } = this;
    const { starts, ends } = this.evaluated.units;
    const { codes } = this.evaluated.featureData.features;
    for (let slot = 0; slot < this.count; slot++) slots[fired[slot]] = -1;
    let count = 0;
    const links = this.links.read(codes, starts[unit], ends[unit]);
    for (let link = 0; link < links; link++) {
      const group = this.links.groups[link];
      if (slots[group] >= 0) continue;
      slots[group] = count;
      fired[count++] = group;
    }
    this.count = count;
  }

  /** Fills `contributions`, and returns the sum of the positive contributions of all features, grouped or not. */
  sumContributions(unit: number, predicted: number, gold: number): number {
    const { featureData, units, linear, basis } = this.evaluated;
    if (basis === "none" || this.count === 0) return 0;
    const { names, codes, values } = featureData.features;
    const { offsets, groups } = this.grouping;
    const attributed = linear ? undefined : getAttributionsByName(this.evaluated, unit, predicted, gold);
    this.contributions.fill(0, 0, this.count);
    let total = 0;
    for (let entry = units.starts[unit]; entry < units.ends[unit]; entry++) {
      const code = codes[entry];
      const contribution = linear
        ? values[entry] * (linear.table[code * linear.width + predicted] - linear.table[code * linear.width + gold])
        : (attributed?.get(names[code]) ?? 0);
      total += Math.max(0, contribution);
      for (let offset = offsets[code]; offset < offsets[code + 1]; offset++)
        this.contributions[this.slots[groups[offset]]] += contribution;
    }
    return total;
  }

  /** Computes the label scores of `unit` and of each group. Returns the best label, or -1 unless `linear.reproduces`. */
  computeScores(unit: number): number {
    const { featureData, units, linear } = this.evaluated;
    if (!linear?.reproduces || this.count === 0) return -1;
    const { width, table } = linear;
    const { codes, values } = featureData.features;
    if (this.groupScores.length < this.count * width) this.groupScores = new Float64Array(2 * this.count * width);
    const parts = this.groupScores.fill(0, 0, this.count * width);
    scoreUnit(linear, featureData.features, units, unit, this.scores);
    const { count, entries, groups } = this.links;
    for (let link = 0; link < count; link++) {
      const value = values[entries[link]];
      const from = codes[entries[link]] * width;
      const to = this.slots[groups[link]] * width;
      for (let label = 0; label < width; label++) parts[to + label] += value * table[from + label];
    }
    return findBestLabelWithout(this.scores, this.zeroScores, 0);
  }

  findBestLabelWithout(slot: number): number {
    return findBestLabelWithout(this.scores, this.groupScores, slot * this.scores.length);
  }
}

function getAttributionsByName(
  { featureData, units }: EvaluatedFeatures,
  row: number,
  predicted: number,
  gold: number,
): Map<string, number> {
  const attributions = featureData.getAttributions?.(row);
  const labels = units.labelling?.labels ?? [];
  return sumAttributionsByName(attributions ? subtractAttributions(attributions, labels[predicted], labels[gold]) : []);
}
