import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { applyCorrections, type ErrorGroup, filterErrors } from "./errors.ts";
import { CONLL_WIDTH, computeConllF1, computeCounts } from "./metrics.ts";
import type { DocumentOutcome } from "./outcomes.ts";
import { computeOverlaps, removeSingletons } from "./overlaps.ts";

export interface Gain {
  count: number;
  /** The increase in CoNLL F1 if only these errors were corrected. */
  gain: number;
}

/** Keyed by document and error group, so that a filter change needs no rescoring. */
const correctionCache = new WeakMap<DocumentOutcome, Map<string, { count: number; counts: ArrayLike<number> }>>();

export function computeGain(
  documents: readonly DocumentOutcome[],
  rows: Rows,
  group: ErrorGroup,
  keepsSingletons: boolean,
): Gain {
  const [before, after] = [new Float64Array(CONLL_WIDTH), new Float64Array(CONLL_WIDTH)];
  let count = 0;
  for (const row of rows) {
    const document = documents[row];
    const correctionsByGroup = getOrInsertComputed(correctionCache, document, () => new Map());
    const correction = getOrInsertComputed(correctionsByGroup, `${group.field} ${group.kind}`, () => {
      const errors = filterErrors(document.errors(), group);
      if (errors.length === 0) return { count: 0, counts: document.counts };
      const entities = applyCorrections(document.predicted, errors);
      const predicted = keepsSingletons ? entities : removeSingletons(entities);
      return {
        count: errors.length,
        counts: computeCounts(computeOverlaps({ gold: document.gold, predicted }), CONLL_WIDTH),
      };
    });
    count += correction.count;
    for (let index = 0; index < CONLL_WIDTH; index++) {
      before[index] += document.counts[index];
      after[index] += correction.counts[index];
    }
  }
  return { count, gain: computeConllF1(after) - computeConllF1(before) };
}
