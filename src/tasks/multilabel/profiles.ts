import { PairIndex } from "../../core/collections/pair-index.ts";
import type { Counts } from "../../core/metrics/counts.ts";
import { divideOrZero } from "../../core/metrics/metric.ts";
import { EMPTY_SET, type MultilabelData } from "./label-sets.ts";
import type { LabelTotals } from "./metrics.ts";

export interface Profiles {
  /** The distinct pairs of (gold set, predicted set). */
  pairs: PairIndex;
  codeByRow: Int32Array;
}

export function createProfiles(gold: Int32Array, predicted: Int32Array): Profiles {
  const pairs = new PairIndex(gold.length);
  const codeByRow = new Int32Array(gold.length);
  for (let row = 0; row < codeByRow.length; row++) codeByRow[row] = pairs.getOrInsert(gold[row], predicted[row]);
  return { pairs, codeByRow };
}

/** The totals are three arrays indexed by label, then three sums. `toLabelTotals` decodes them. */
export function createProfileCounts(
  { labels: { length }, sets }: MultilabelData,
  { pairs, codeByRow }: Profiles,
): Required<Counts> {
  return {
    width: 3 * length + 3,
    profiles: { count: pairs.count, codeByRow },
    add(profile, weight, totals) {
      let gold = pairs.getFirst(profile);
      if (gold < 0) return;
      let predicted = Math.max(EMPTY_SET, pairs.getSecond(profile));
      let truePositiveCount = 0;
      let totalLabelCount = 0;
      // Merges both sets in descending label order without allocating, since this is the bootstrap's inner loop.
      while (gold !== EMPTY_SET || predicted !== EMPTY_SET) {
        const goldLabel = sets.getMaxLabel(gold);
        const predictedLabel = sets.getMaxLabel(predicted);
        if (goldLabel === predictedLabel) {
          totals[goldLabel] += weight;
          truePositiveCount++;
        }
        if (goldLabel >= predictedLabel) {
          totals[length + goldLabel] += weight;
          gold = sets.getTail(gold);
          totalLabelCount++;
        }
        if (predictedLabel >= goldLabel) {
          totals[2 * length + predictedLabel] += weight;
          predicted = sets.getTail(predicted);
          totalLabelCount++;
        }
      }
      totals[3 * length] += weight;
      if (pairs.getFirst(profile) === pairs.getSecond(profile)) totals[3 * length + 1] += weight;
      totals[3 * length + 2] += weight * divideOrZero(2 * truePositiveCount, totalLabelCount);
    },
  };
}

export function toLabelTotals(totals: Float64Array, labelCount: number): LabelTotals {
  const [truePositives, gold, predicted] = [0, 1, 2].map((part) =>
    totals.subarray(part * labelCount, (part + 1) * labelCount),
  );
  const [examples, exact, exampleF1] = totals.subarray(3 * labelCount);
  return { examples, exact, exampleF1, truePositives, gold, predicted };
}
