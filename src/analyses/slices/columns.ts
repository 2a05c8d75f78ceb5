import type { Rows } from "../../core/collections/rows.ts";
import { joinWithAnd } from "../../core/query/build.ts";
import type { BinnedColumn, BinRange } from "./binning.ts";
import { FILTERED_OUT, type LossModel } from "./loss-model.ts";
import type { SliceCounts } from "./p-values.ts";
import {
  addToCounts,
  type Candidate,
  COUNTS_WIDTH,
  compareLogP,
  getSliceCounts,
  type SliceTester,
} from "./slice-tester.ts";

/** Of one column or pair of columns, and of all pairs. Each costs a pass over the examples. */
const MAX_CANDIDATES = { perColumn: 20, perPair: 5, pairs: 60 };
/** Rows times pairs of columns. Past this, only the columns that are weakest alone are paired. */
const PAIRING_BUDGET = 2e8;
const MAX_PAIRED_COLUMNS = 50;

/** A binned column with the counts of each bin range. */
interface CountedColumn extends BinnedColumn {
  getCounts(span: BinRange): SliceCounts;
  /** The smallest ln(p) of its slices. */
  logP: number;
}

/** A weak span in each of one or two columns. */
interface Box extends SliceCounts {
  spans: BinRange[];
  logP: number;
}

/** The weak values and ranges of the columns, and their weak pairs. */
export function findColumnCandidates(tester: SliceTester, binned: readonly BinnedColumn[]): Candidate[] {
  const singleColumnSlices: Candidate[] = [];
  const columns = binned.map((column): CountedColumn => {
    const getCounts = countSpans(tester.lossModel, column);
    const boxes = column.spans.flatMap((span) => {
      const counts = getCounts(span);
      const logP = tester.test("value", counts);
      return logP === undefined ? [] : [{ ...counts, logP, spans: [span] }];
    });
    singleColumnSlices.push(...selectDisjointBoxes(tester, [column], boxes, MAX_CANDIDATES.perColumn));
    return { ...column, getCounts, logP: boxes[0]?.logP ?? 0 };
  });

  const maxColumnCount = Math.min(
    MAX_PAIRED_COLUMNS,
    Math.ceil(Math.sqrt((2 * PAIRING_BUDGET) / tester.lossModel.states.length)),
  );
  const weakest = new Set(columns.toSorted(compareLogP).slice(0, maxColumnCount));
  const pairs = columns.flatMap((first, index) =>
    columns.slice(index + 1).flatMap((second) => {
      if (weakest.has(first) && weakest.has(second)) return findPairCandidates(tester, first, second);
      // The skipped pairs were selected by their errors, so they count toward the multiple-testing correction.
      tester.tried.pair += first.paired.length * second.paired.length;
      return [];
    }),
  );
  return [...singleColumnSlices, ...pairs.sort(compareLogP).slice(0, MAX_CANDIDATES.pairs)];
}

function countSpans({ states, losses }: LossModel, { bins, binCount }: BinnedColumn): (span: BinRange) => SliceCounts {
  const sums = new Float64Array(COUNTS_WIDTH * (binCount + 1));
  for (let row = 0; row < bins.length; row++) addToCounts(sums, bins[row] + 1, states[row], losses[row]);
  for (let offset = COUNTS_WIDTH; offset < sums.length; offset++) sums[offset] += sums[offset - COUNTS_WIDTH];
  return ({ start, end }) => subtractCounts(getSliceCounts(sums, end), getSliceCounts(sums, start));
}

function subtractCounts(total: SliceCounts, part: SliceCounts): SliceCounts {
  return { scored: total.scored - part.scored, loss: total.loss - part.loss };
}

function findPairCandidates(tester: SliceTester, first: CountedColumn, second: CountedColumn): Candidate[] {
  if (first.paired.length === 0 || second.paired.length === 0) return [];
  const getCounts = countBoxes(tester.lossModel, first, second);
  const secondCounts = second.paired.map(second.getCounts);
  const boxes: Box[] = [];
  for (const firstBin of first.paired) {
    const firstCounts = first.getCounts(firstBin);
    second.paired.forEach((secondBin, index) => {
      const counts = getCounts(firstBin, secondBin);
      const logP = tester.test("pair", counts, [firstCounts, secondCounts[index]]);
      if (logP !== undefined) boxes.push({ ...counts, logP, spans: [firstBin, secondBin] });
    });
  }
  return selectDisjointBoxes(tester, [first, second], boxes, MAX_CANDIDATES.perPair);
}

/** One pass fills a summed-area table, from which any pair of spans is four look-ups. */
function countBoxes(
  { states, losses }: LossModel,
  first: BinnedColumn,
  second: BinnedColumn,
): (firstBin: BinRange, secondBin: BinRange) => SliceCounts {
  const [height, width] = [first, second].map(({ paired }) => Math.max(...paired.map(({ end }) => end)));
  const stride = width + 1;
  const sums = new Float64Array(COUNTS_WIDTH * (height + 1) * stride);
  const [firstBins, secondBins] = [first.bins, second.bins];
  for (let row = 0; row < states.length; row++) {
    const firstBin = firstBins[row];
    const secondBin = secondBins[row];
    if (firstBin < height && secondBin < width)
      addToCounts(sums, (firstBin + 1) * stride + secondBin + 1, states[row], losses[row]);
  }
  const line = COUNTS_WIDTH * stride;
  for (let offset = line; offset < sums.length; offset++) {
    if (offset % line >= COUNTS_WIDTH)
      sums[offset] += sums[offset - COUNTS_WIDTH] + sums[offset - line] - sums[offset - line - COUNTS_WIDTH];
  }
  const getPrefixCounts = (firstBin: number, { start, end }: BinRange): SliceCounts =>
    subtractCounts(getSliceCounts(sums, firstBin * stride + end), getSliceCounts(sums, firstBin * stride + start));
  return (firstBin, secondBin) =>
    subtractCounts(getPrefixCounts(firstBin.end, secondBin), getPrefixCounts(firstBin.start, secondBin));
}

/** Returns up to `maxCount` disjoint boxes, in ascending order of p-value. Sorts `boxes` in place. */
function selectDisjointBoxes(
  { lossModel: { states } }: SliceTester,
  columns: readonly BinnedColumn[],
  boxes: Box[],
  maxCount: number,
): Candidate[] {
  const selectedBoxes: Box[] = [];
  const hasOverlap = (box: Box, other: Box): boolean =>
    box.spans.every(({ start, end }, index) => start < other.spans[index].end && other.spans[index].start < end);
  for (const box of boxes.sort(compareLogP)) {
    if (selectedBoxes.length < maxCount && !selectedBoxes.some((other) => hasOverlap(box, other)))
      selectedBoxes.push(box);
  }
  return selectedBoxes.map(({ spans, ...statistics }) => ({
    ...statistics,
    kind: columns.length === 1 ? "value" : "pair",
    query: joinWithAnd(...columns.map((column, index) => column.getQuery(spans[index]))),
    rows: () => selectBoxRows(states, columns, spans),
  }));
}

function selectBoxRows(states: Uint8Array, columns: readonly BinnedColumn[], spans: readonly BinRange[]): Rows {
  const [{ bins: firstBins }, { bins: secondBins } = columns[0]] = columns;
  const [firstBin, secondBin = firstBin] = spans;
  const rows = new Uint32Array(states.length);
  let count = 0;
  for (let row = 0; row < states.length; row++) {
    if (firstBins[row] < firstBin.start || firstBins[row] >= firstBin.end) continue;
    if (secondBins[row] >= secondBin.start && secondBins[row] < secondBin.end && states[row] !== FILTERED_OUT)
      rows[count++] = row;
  }
  return rows.subarray(0, count);
}
