import type { Rows } from "../../core/collections/rows.ts";
import { RIGHT, WRONG } from "../../core/metrics/counts.ts";
import { FILTERED_OUT, type LossModel } from "./loss-model.ts";
import type { SliceCounts } from "./p-values.ts";

/** The number of entries per slice in a table of counts: a count for each state, and then the loss. */
export const COUNTS_WIDTH = 5;
const LOSS = FILTERED_OUT + 1;

/** The probability of reporting any slice when errors are random. */
export const FAMILY_WISE_ERROR_RATE = 0.05;
export const MIN_SLICE_SIZE = 5;
/** A slice with a larger fraction of the examples is too broad to be useful. */
const MAX_SLICE_FRACTION = 0.8;
/** A slice must be worse than each wider one that it is part of, at this level. */
const LOG_PART_LEVEL = Math.log(0.001);

export type SliceKind = "value" | "pair" | "word" | "feature";

export interface Candidate extends SliceCounts {
  kind: SliceKind;
  query: string;
  logP: number;
  /** Its examples, scored or not, within the filter. */
  rows(): Rows;
}

export function addToCounts(table: Float64Array, index: number, state: number, loss: number): void {
  table[COUNTS_WIDTH * index + state]++;
  table[COUNTS_WIDTH * index + LOSS] += loss;
}

export function getSliceCounts(table: Float64Array, index: number): SliceCounts {
  const offset = COUNTS_WIDTH * index;
  return { scored: table[offset + WRONG] + table[offset + RIGHT], loss: table[offset + LOSS] };
}

/** Tests slices against all the scored examples, and counts how many of each kind were tried. */
export class SliceTester {
  readonly population: SliceCounts;
  readonly tried: Record<SliceKind, number> = { value: 0, pair: 0, word: 0, feature: 0 };
  readonly lossModel: LossModel;

  constructor(lossModel: LossModel) {
    this.lossModel = lossModel;
    const { states, losses } = lossModel;
    const table = new Float64Array(COUNTS_WIDTH);
    for (let row = 0; row < states.length; row++) addToCounts(table, 0, states[row], losses[row]);
    this.population = getSliceCounts(table, 0);
  }

  /** Returns ln(p), or undefined if the slice is not significant after correction for the tests so far. */
  test(kind: SliceKind, part: SliceCounts, parentSlices: readonly SliceCounts[] = []): number | undefined {
    if (part.scored < MIN_SLICE_SIZE || part.scored > MAX_SLICE_FRACTION * this.population.scored) return undefined;
    const { computeLogP } = this.lossModel;
    const logLevel = Math.log(FAMILY_WISE_ERROR_RATE / ++this.tried[kind]);
    if (parentSlices.some((each) => computeLogP(part, each, LOG_PART_LEVEL) > LOG_PART_LEVEL)) return undefined;
    const logP = computeLogP(part, this.population, logLevel);
    return logP <= logLevel ? logP : undefined;
  }

  /**
   * Returns the logarithm of the Bonferroni factor, after all tests. The error rate is divided equally among the kinds,
   * so that a large vocabulary does not reduce the power for a few metadata values.
   */
  getLogCorrection(kind: SliceKind): number {
    return Math.log(this.tried[kind] * Object.values(this.tried).filter((count) => count > 0).length);
  }
}

export function compareLogP(first: { logP: number }, second: { logP: number }): number {
  return first.logP - second.logP;
}
