import { PairIndex } from "../../core/collections/pair-index.ts";
import { NO_LABEL } from "../../core/labels.ts";
import type { Roles } from "../../core/roles.ts";
import type { Examples, ModelSource } from "../../data/types.ts";

export const EMPTY_SET = 0;

/**
 * Interns label sets, so that an example's labels are one integer and equal sets have equal ids. A set is stored as
 * its maximum label and the id of the remaining set (its tail). The id `NO_LABEL` means a missing value.
 */
export class LabelSets {
  private readonly index = new PairIndex();

  constructor() {
    // The empty set has id 0.
    this.index.getOrInsert(EMPTY_SET, NO_LABEL);
  }

  get count(): number {
    return this.index.count;
  }

  getTail(set: number): number {
    return this.index.getFirst(set);
  }

  /** `NO_LABEL` for the empty set. */
  getMaxLabel(set: number): number {
    return this.index.getSecond(set);
  }

  /** Accepts any order and duplicates, and ignores `NO_LABEL`. For so few labels, rescanning is faster than sorting. */
  internSet(labels: ArrayLike<number>, start = 0, end = labels.length): number {
    for (let set = EMPTY_SET, last = NO_LABEL; ;) {
      let next = NO_LABEL;
      for (let index = start; index < end; index++) {
        if (labels[index] > last && (next === NO_LABEL || labels[index] < next)) next = labels[index];
      }
      if (next === NO_LABEL) return set;
      set = this.index.getOrInsert(set, next);
      last = next;
    }
  }

  /** Returns each row's set id, given one predicate per label. Rows for which `hasSet` is false get `NO_LABEL`. */
  internRowSets(
    count: number,
    hasSet: (row: number) => boolean,
    predicates: readonly (((row: number) => boolean) | undefined)[],
  ): Int32Array {
    const sets = new Int32Array(count).map((_, row) => (hasSet(row) ? EMPTY_SET : NO_LABEL));
    predicates.forEach((hasLabel, label) => {
      if (!hasLabel) return;
      for (let row = 0; row < count; row++) {
        if (hasLabel(row) && sets[row] >= 0) sets[row] = this.index.getOrInsert(sets[row], label);
      }
    });
    return sets;
  }

  /** Returns the labels of `set` minus `other` in ascending order, or the labels of both if `isIntersection`. */
  getMembers(set: number, other = EMPTY_SET, isIntersection = false): number[] {
    const labels = [];
    for (let node = set, otherNode = Math.max(EMPTY_SET, other); node > EMPTY_SET; node = this.getTail(node)) {
      const label = this.getMaxLabel(node);
      while (this.getMaxLabel(otherNode) > label) otherNode = this.getTail(otherNode);
      if ((this.getMaxLabel(otherNode) === label) === isIntersection) labels.push(label);
    }
    return labels.reverse();
  }
}

export interface LabelScores {
  /** By label code, in the examples' order; NaN where there is none. */
  columns: readonly (Float64Array | undefined)[];
  /** Whether every score is within 0..1. */
  areProbabilities: boolean;
}

export interface MultilabelModel {
  source: ModelSource;
  /** Each example's set. */
  predicted: Int32Array;
  scores?: LabelScores;
}

/** The parsed input of a multilabel experiment, before thresholds are applied. */
export interface MultilabelData {
  examples: Examples;
  roles: Roles;
  labels: readonly string[];
  /** The labels that count even if they never occur: those with a column, a flag position or a `labels` entry. */
  declaredLabels: readonly string[];
  /** The labels that have a gold column or a position in rows of flags. Macro averages always include them. */
  columnLabels: readonly string[];
  getCode(rawLabel: string): number | undefined;
  sets: LabelSets;
  /** Each example's set. */
  gold: Int32Array;
  models: MultilabelModel[];
}
