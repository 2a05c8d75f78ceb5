import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Mask, Rows } from "../../core/collections/rows.ts";
import { getLabelName, NO_LABEL } from "../../core/labels.ts";
import type { TestSetChange } from "../../core/metrics/baseline-change.ts";
import { RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import type { Labelling } from "../../tasks/task.ts";
import type { AnalysisContext } from "../context.ts";
import { pairExamples } from "./row-pairing.ts";
import { getModelOutcomes, getTestSet, type ModelOutcomes, type Snapshot } from "./snapshot.ts";

/** One model's result, in the row order of the loaded examples. */
export interface AlignedResult extends ModelOutcomes {
  /** Each example's row in the result, or -1. */
  sourceRows: Int32Array;
  sourceCount: number;
  gold: Int32Array;
}

/** One model in two results, example by example. */
export interface Difference {
  before: AlignedResult;
  after: AlignedResult;
  /** The examples that both results have, with the same gold. */
  isPaired: Mask;
  /** How many of each example's units were fixed, and broken. */
  fixed: Uint32Array;
  broken: Uint32Array;
  testSet?: TestSetChange;
}

export async function getCurrentResult(context: AnalysisContext, name: string): Promise<AlignedResult> {
  const { gold } = await getTestSet(context);
  return { ...getModelOutcomes(context, name), gold, sourceRows: gold.map((_, row) => row), sourceCount: gold.length };
}

/** Aligns the `stored` model of `snapshot` with the loaded examples, for comparison with the loaded model `name`. */
export async function alignResult(
  context: AnalysisContext,
  name: string,
  snapshot: Snapshot,
  stored: ModelOutcomes,
): Promise<AlignedResult> {
  const sourceRows = await pairExamples(snapshot, await getTestSet(context), context.dataset.examples);
  const { length } = sourceRows;
  const gather = <Values extends Uint8Array | Int32Array | Float64Array>(
    from: Values,
    into: Values,
    absent: number,
  ) => {
    for (let row = 0; row < length; row++) into[row] = sourceRows[row] < 0 ? absent : from[sourceRows[row]];
    return into;
  };
  const outcomeCodes = gather(stored.outcomeCodes, new Uint8Array(length), UNSCORED);
  const estimates = stored.estimates && gather(stored.estimates, new Float64Array(length), NaN);
  const isRight = context.getOutcomes(name).estimates?.isRight;
  if (estimates && isRight) {
    for (let row = 0; row < length; row++)
      if (outcomeCodes[row] !== UNSCORED) outcomeCodes[row] = isRight(row, estimates[row]) ? RIGHT : WRONG;
  }
  const mistakes: ModelOutcomes["mistakes"] = stored.mistakes && {};
  for (let row = 0; mistakes && row < length; row++)
    if (outcomeCodes[row] === WRONG) mistakes[row] = stored.mistakes?.[sourceRows[row]] ?? [];
  return {
    name: stored.name,
    sourceRows,
    sourceCount: snapshot.gold.length,
    gold: gather(snapshot.gold, new Int32Array(length), 0),
    outcomeCodes,
    estimates,
    mistakes,
    missing: stored.missing && gather(stored.missing, new Uint8Array(length), 0),
    labelling: stored.labelling && {
      labels: stored.labelling.labels,
      predicted: gather(stored.labelling.predicted, new Int32Array(length), NO_LABEL),
    },
  };
}

/** How many of `keys` are not among `others`, counting repeats. */
function countMissing(keys: readonly string[] = [], others: readonly string[] = []): number {
  const remainingCounts = new Map<string, number>();
  for (const key of others) remainingCounts.set(key, (remainingCounts.get(key) ?? 0) + 1);
  return keys.filter((key) => {
    const count = remainingCounts.get(key) ?? 0;
    remainingCounts.set(key, count - 1);
    return count <= 0;
  }).length;
}

/** `ignoresGold` is for results with different scoring settings, whose gold hashes can differ for the same files. */
export function computeDifference(before: AlignedResult, after: AlignedResult, ignoresGold = false): Difference {
  const { length } = after.outcomeCodes;
  const isPaired = new Uint8Array(length);
  const fixed = new Uint32Array(length);
  const broken = new Uint32Array(length);
  const change = { added: 0, removed: before.sourceCount, relabelled: 0 };
  for (let row = 0; row < length; row++) {
    if (after.sourceRows[row] < 0) continue;
    if (before.sourceRows[row] < 0) {
      change.added++;
      continue;
    }
    change.removed--;
    if (!ignoresGold && before.gold[row] !== after.gold[row]) {
      change.relabelled++;
      continue;
    }
    isPaired[row] = 1;
    const previous = before.outcomeCodes[row];
    const current = after.outcomeCodes[row];
    if (previous === UNSCORED || current === UNSCORED || (previous === RIGHT && current === RIGHT)) continue;
    if (before.mistakes && after.mistakes) {
      fixed[row] = countMissing(before.mistakes[row], after.mistakes[row]);
      broken[row] = countMissing(after.mistakes[row], before.mistakes[row]);
    } else if (previous !== current) (current === RIGHT ? fixed : broken)[row] = 1;
  }
  const testSet = Object.values(change).some((count) => count > 0) ? change : undefined;
  return { before, after, isPaired, fixed, broken, testSet };
}

/** Whether both results predict the same for each paired example, apart from those that `ignored` selects. */
export function hasSamePredictions({ before, after, isPaired, fixed, broken }: Difference, ignored?: Mask): boolean {
  const [earlier, later] = [before.labelling, after.labelling];
  const laterCodes = new Map(later?.labels.map((label, code) => [label, code]));
  const toLaterCode = earlier?.labels.map((label) => laterCodes.get(label)) ?? [];
  for (let row = 0; row < isPaired.length; row++) {
    if (!isPaired[row] || ignored?.[row]) continue;
    if (fixed[row] > 0 || broken[row] > 0 || before.outcomeCodes[row] !== after.outcomeCodes[row]) return false;
    if (before.estimates && after.estimates && !Object.is(before.estimates[row], after.estimates[row])) return false;
    if (!earlier || !later) continue;
    const code = earlier.predicted[row];
    if ((code < 0 ? code : toLaterCode[code]) !== later.predicted[row]) return false;
  }
  return true;
}

/** Counts whole examples, since the units of one example are not independent. */
export function countDiscordant({ before, after, isPaired }: Difference, rows: Rows): [broken: number, fixed: number] {
  const counts = new Uint32Array(9);
  for (let index = 0; index < rows.length; index++)
    counts[3 * before.outcomeCodes[rows[index]] + after.outcomeCodes[rows[index]]] += isPaired[rows[index]];
  return [counts[3 * RIGHT + WRONG], counts[3 * WRONG + RIGHT]];
}

export interface CellChange {
  gold: string;
  predicted: string;
  change: number;
}

/** How each cell of the confusion matrix has grown or shrunk, over the examples that both results have. */
export function listCellChanges({ before, isPaired }: Difference, later: Labelling, rows: Rows): CellChange[] {
  const earlier = before.labelling;
  if (!earlier) return [];
  const cells = new Map<string, CellChange>();
  const add = (gold: string, predicted: string, change: number): void => {
    getOrInsertComputed(cells, `${gold}\0${predicted}`, () => ({ gold, predicted, change: 0 })).change += change;
  };
  for (const row of rows) {
    if (!isPaired[row] || later.gold[row] < 0) continue;
    const previous = getLabelName(earlier.labels, earlier.predicted[row]);
    const current = getLabelName(later.labels, later.predicted[row]);
    if (previous === current) continue;
    add(later.labels[later.gold[row]], previous, -1);
    add(later.labels[later.gold[row]], current, 1);
  }
  return [...cells.values()].filter(({ change }) => change !== 0);
}
