import type { Rows } from "../../core/collections/rows.ts";
import { UNSCORED } from "../../core/metrics/counts.ts";
import { computeExcessLoss, computeSumVariance, type SliceCounts } from "./p-values.ts";
import type { SliceTester } from "./slice-tester.ts";

/** The required unexplained fraction of a slice's excess loss: `sufficient`, or `min` if it is significant. */
const UNEXPLAINED_FRACTION = { sufficient: 0.8, min: 1 / 3 };

/** The scored examples, grouped by which of the slices selected so far they are in. */
export class Strata {
  private readonly stratumByRow: Int32Array;
  private readonly counts: (SliceCounts & { squares: number })[];
  private readonly tester: SliceTester;

  constructor(tester: SliceTester) {
    this.tester = tester;
    const { losses } = tester.lossModel;
    this.stratumByRow = new Int32Array(losses.length);
    this.counts = [{ ...tester.population, squares: losses.reduce((sum, loss) => sum + loss * loss, 0) }];
  }

  /**
   * Whether a slice is weak independently of its overlap with the selected slices. Its losses are compared with those
   * of the other examples in each stratum, as in the Cochran-Mantel-Haenszel test.
   */
  isNew(rows: Rows, slice: SliceCounts, logLevel: number): boolean {
    const { states, maxLoss } = this.tester.lossModel;
    const sizes = new Uint32Array(this.counts.length);
    for (let index = 0; index < rows.length; index++) {
      if (states[rows[index]] !== UNSCORED) sizes[this.stratumByRow[rows[index]]]++;
    }
    let unexplainedLoss = slice.loss;
    let variance = 0;
    this.counts.forEach(({ scored, loss, squares }, index) => {
      if (sizes[index] === 0) return;
      unexplainedLoss -= (sizes[index] * loss) / scored;
      variance += computeSumVariance(sizes[index], scored, Math.max(0, squares / scored - (loss / scored) ** 2));
    });
    const unexplainedFraction = unexplainedLoss / computeExcessLoss(slice, this.tester.population);
    const logP = computeLogBennettBound(unexplainedLoss / maxLoss, variance / maxLoss ** 2);
    return (
      unexplainedFraction >= UNEXPLAINED_FRACTION.sufficient ||
      (unexplainedFraction >= UNEXPLAINED_FRACTION.min && logP <= logLevel)
    );
  }

  /** Splits each stratum into what is inside a selected slice and what is not. */
  split(rows: Rows): void {
    const { stratumByRow, counts } = this;
    const { states, losses } = this.tester.lossModel;
    const inside = new Int32Array(counts.length);
    const updateCounts = (row: number, times: number): void => {
      const stratum = counts[stratumByRow[row]];
      stratum.scored += times;
      stratum.loss += times * losses[row];
      stratum.squares += times * losses[row] ** 2;
    };
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index];
      if (states[row] === UNSCORED) continue;
      updateCounts(row, -1);
      inside[stratumByRow[row]] ||= counts.push({ scored: 0, loss: 0, squares: 0 }) - 1;
      stratumByRow[row] = inside[stratumByRow[row]];
      updateCounts(row, 1);
    }
  }
}

/** Bennett's bound on the tail of a sum of losses up to 1. A normal tail is too thin for a slice with few errors. */
function computeLogBennettBound(excess: number, variance: number): number {
  return excess - (variance + excess) * Math.log1p(excess / variance);
}
