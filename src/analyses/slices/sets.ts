import { createLazy } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import type { CategorySets } from "../../core/query/field.ts";
import { FILTERED_OUT, type LossModel } from "./loss-model.ts";
import {
  addToCounts,
  type Candidate,
  COUNTS_WIDTH,
  compareLogP,
  getSliceCounts,
  type SliceKind,
  type SliceTester,
} from "./slice-tester.ts";

const MAX_CANDIDATES = 2000;

/** Returns the weak members of sets: words, features, or list values. `getQuery` returns undefined to skip a value. */
export function findSetCandidates(
  tester: SliceTester,
  kind: SliceKind,
  sets: CategorySets,
  getQuery: (value: string) => string | undefined,
): Candidate[] {
  const table = countMembers(tester.lossModel, sets);
  const weak = sets.values
    .flatMap((value, code) => {
      const counts = getSliceCounts(table, code);
      const logP = tester.test(kind, counts);
      const query = logP === undefined ? undefined : getQuery(value);
      return logP === undefined || query === undefined ? [] : [{ ...counts, logP, query, code }];
    })
    .sort(compareLogP)
    .slice(0, MAX_CANDIDATES);

  const getSize = (code: number): number =>
    computeSum(table.subarray(COUNTS_WIDTH * code, COUNTS_WIDTH * code + FILTERED_OUT));
  const rowsByCode = createLazy(() =>
    gatherRows(tester.lossModel.states, sets, new Map(weak.map(({ code }) => [code, getSize(code)]))),
  );
  return weak.map(({ code, ...statistics }) => ({ ...statistics, kind, rows: () => rowsByCode()(code) }));
}

/** Returns the counts of each value. A value that an example has twice counts once. */
function countMembers({ states, losses }: LossModel, { offsets, codes, values }: CategorySets): Float64Array {
  const table = new Float64Array(COUNTS_WIDTH * values.length);
  const lastRow = new Int32Array(values.length).fill(-1);
  for (let row = 0; row < states.length; row++) {
    const state = states[row];
    const loss = losses[row];
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
      const code = codes[entry];
      if (lastRow[code] !== row) addToCounts(table, code, state, loss);
      lastRow[code] = row;
    }
  }
  return table;
}

/** The rows of several values, whose numbers are known, in one pass. */
function gatherRows(
  states: Uint8Array,
  sets: CategorySets,
  sizes: ReadonlyMap<number, number>,
): (code: number) => Rows {
  const { offsets, codes, values } = sets;
  const next = new Int32Array(values.length).fill(-1);
  let total = 0;
  for (const [code, size] of sizes) {
    next[code] = total;
    total += size;
  }
  const starts = next.slice();
  const rows = new Uint32Array(total);
  for (let row = 0; row < states.length; row++) {
    if (states[row] === FILTERED_OUT) continue;
    for (let entry = offsets[row], end = offsets[row + 1]; entry < end; entry++) {
      const code = codes[entry];
      const offset = next[code];
      if (offset >= 0 && (offset === starts[code] || rows[offset - 1] !== row)) rows[next[code]++] = row;
    }
  }
  return (code) => rows.subarray(starts[code], next[code]);
}
