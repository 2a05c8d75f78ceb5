import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { countByCode, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { type EvaluatedFeatures, forEachFiring } from "./firings.ts";
import type { Grouping } from "./grouping.ts";
import { selectUnits } from "./units.ts";

/** The statistics of a line or a feature. All counts are of units: examples, or tokens. */
export interface BlameStatistics {
  fires: number;
  errors: number;
  /** Its error rate over that of all units. */
  lift: number | null;
  /** The sum of its fractions of each error or, without contributions, its errors above the base rate. */
  blame: number;
  /** The number of errors on which it contributed toward the wrong label. */
  misled?: number;
  /** What would change without it. Present only where the weights reproduce the predictions. */
  fixes?: number;
  breaks?: number;
}

/** The statistic to sort by, in descending order. */
export type BlameOrder = Exclude<keyof BlameStatistics, "lift">;

const [FIRES, SCORED, ERRORS, MISLED, ERROR_FRACTIONS, FIXES, BREAKS, WIDTH] = [0, 1, 2, 3, 4, 5, 6, 7];

/** The counts of every group on `rows`. */
export class GroupCounts {
  readonly units: number;
  readonly errors: number;
  private readonly baseRate: number;
  private readonly sums: Float64Array;
  private readonly evaluated: EvaluatedFeatures;
  readonly rows: Rows;

  constructor(evaluated: EvaluatedFeatures, rows: Rows, grouping: Grouping) {
    this.evaluated = evaluated;
    this.rows = rows;
    const outcomeCodes = countByCode(evaluated.units.outcomeCodes, 3, selectUnits(evaluated.units, rows));
    this.units = outcomeCodes[WRONG] + outcomeCodes[RIGHT] + outcomeCodes[UNSCORED];
    this.errors = outcomeCodes[WRONG];
    this.baseRate = this.errors / (this.errors + outcomeCodes[RIGHT]) || 0;
    const sums = new Float64Array(grouping.count * WIDTH);
    forEachFiring(
      evaluated,
      rows,
      grouping,
      { errorFraction: true, flips: true },
      ({ group, outcomeCode, errorFraction, flips }) => {
        const offset = group * WIDTH;
        sums[offset + FIRES]++;
        if (outcomeCode !== UNSCORED) sums[offset + SCORED]++;
        if (flips) sums[offset + (outcomeCode === WRONG ? FIXES : BREAKS)]++;
        if (outcomeCode !== WRONG) return;
        sums[offset + ERRORS]++;
        sums[offset + ERROR_FRACTIONS] += errorFraction;
        if (errorFraction > 0) sums[offset + MISLED]++;
      },
    );
    this.sums = sums;
  }

  /** An out-of-range `group` is treated as never having fired. */
  getStatistics(group: number): BlameStatistics {
    const getSum = (kind: number): number => this.sums[group * WIDTH + kind] ?? 0;
    const { basis, linear } = this.evaluated;
    const expected = getSum(SCORED) * this.baseRate;
    return {
      fires: getSum(FIRES),
      errors: getSum(ERRORS),
      lift: expected > 0 ? getSum(ERRORS) / expected : null,
      blame: basis === "none" ? getSum(ERRORS) - expected : getSum(ERROR_FRACTIONS),
      misled: basis === "none" ? undefined : getSum(MISLED),
      fixes: linear?.reproduces ? getSum(FIXES) : undefined,
      breaks: linear?.reproduces ? getSum(BREAKS) : undefined,
    };
  }
}

const countsCache = new WeakMap<Grouping, WeakMap<EvaluatedFeatures, WeakMap<Rows, GroupCounts>>>();

export function getGroupCounts(evaluated: EvaluatedFeatures, rows: Rows, grouping: Grouping): GroupCounts {
  const byOutcomes = getOrInsertComputed(countsCache, grouping, () => new WeakMap());
  const byRows = getOrInsertComputed(byOutcomes, evaluated, () => new WeakMap());
  return getOrInsertComputed(byRows, rows, () => new GroupCounts(evaluated, rows, grouping));
}
