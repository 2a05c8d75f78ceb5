import { createLazy } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { type Counts, computeTotals, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import { createSetField, type Field } from "../../core/query/field.ts";
import { formatCount } from "../../core/text/format.ts";
import type { Outcomes } from "../task.ts";
import { type Annotation, countInRow, listRowIndexes, type SpanData } from "./annotation.ts";
import {
  createTypesField,
  describeTypes,
  errorCellNames,
  formatCellName,
  getPairCell,
  getSpanText,
} from "./display-names.ts";
import { type Pairs, pairSpans } from "./matching.ts";
import { computeTypeScores, listOccurringTypes, type SpanTotals, spanMetrics } from "./metrics.ts";
import { haveSameTokens, type TokenTagging } from "./tagging.ts";

export interface SpanOutcomes extends Outcomes {
  spanData: SpanData;
  predicted: Annotation;
  pairs: Pairs;
  readonly tagging?: TokenTagging;
  totals(rows: Rows): SpanTotals;
  getCell(pair: number): [gold: string, predicted: string];
  /** The text of a pair's gold span or, if it has none, of the predicted one. */
  getPairText(row: number, pair: number): string;
}

/** By example, how many tags are the same on both sides, as written. */
function countCorrectTags(gold: Annotation, predicted: Annotation): Uint32Array | undefined {
  const [goldTokens, predictedTokens] = [gold.tagged?.tokens, predicted.tagged?.tokens];
  if (!goldTokens || !predictedTokens || !haveSameTokens(gold, predicted)) return undefined;
  return new Uint32Array(gold.isAnnotated.length).map((_, row) => {
    let right = 0;
    for (let token = Math.min(countInRow(goldTokens, row), countInRow(predictedTokens, row)) - 1; token >= 0; token--)
      if (
        goldTokens.tags[goldTokens.offsets[row] + token] === predictedTokens.tags[predictedTokens.offsets[row] + token]
      )
        right++;
    return right;
  });
}

/** The totals are three arrays by type, and then the examples, the right tags and the tokens. */
function createCounts({ gold, tagSet }: SpanData, predicted: Annotation, pairs: Pairs, right?: Uint32Array): Counts {
  const { length } = tagSet.types;
  return {
    width: 3 * length + 3,
    add(row, weight, totals) {
      if (!gold.isAnnotated[row]) return;
      for (let pair = pairs.offsets[row]; pair < pairs.offsets[row + 1]; pair++) {
        if (pairs.kinds[pair] === "right") totals[gold.spans.types[pairs.gold[pair]]] += weight;
        if (pairs.gold[pair] >= 0) totals[length + gold.spans.types[pairs.gold[pair]]] += weight;
        if (pairs.predicted[pair] >= 0) totals[2 * length + predicted.spans.types[pairs.predicted[pair]]] += weight;
      }
      totals[3 * length] += weight;
      if (!right || !gold.tagged) return;
      totals[3 * length + 1] += weight * right[row];
      totals[3 * length + 2] += weight * countInRow(gold.tagged.tokens, row);
    },
  };
}

export function evaluateModel(
  spanData: SpanData,
  predicted: Annotation,
  tagging: () => TokenTagging | undefined,
): SpanOutcomes {
  const { gold, texts } = spanData;
  const { types } = spanData.tagSet;
  const pairs = pairSpans(gold, predicted);
  const right = countCorrectTags(gold, predicted);
  const counts = createCounts(spanData, predicted, pairs, right);
  function unpackTotals(sums: Float64Array): SpanTotals {
    const [matched, goldCounts, predictedCounts] = [0, 1, 2].map((part) =>
      sums.subarray(part * types.length, (part + 1) * types.length),
    );
    const [examples, rightTokens, all] = sums.subarray(3 * types.length);
    return {
      matched,
      gold: goldCounts,
      predicted: predictedCounts,
      examples,
      tokens: right && { right: rightTokens, all },
    };
  }
  const totals = (rows: Rows): SpanTotals => unpackTotals(computeTotals(counts, rows));

  const listScoredPairs = (row: number): number[] => (gold.isAnnotated[row] ? listRowIndexes(pairs, row) : []);
  const listErrorPairs = (row: number): number[] =>
    listScoredPairs(row).filter((pair) => pairs.kinds[pair] !== "right");
  const errors = new Float64Array(texts.length).map((_, row) =>
    gold.isAnnotated[row] ? listErrorPairs(row).length : NaN,
  );
  const missing = gold.isAnnotated.map((present, row) => Number(present && !predicted.isAnnotated[row]));
  const outcomeCodes = gold.isAnnotated.map((present, row) =>
    !present ? UNSCORED : errors[row] || missing[row] ? WRONG : RIGHT,
  );

  const getPairSpan = (pair: number): [side: Annotation, span: number] =>
    pairs.gold[pair] < 0 ? [predicted, pairs.predicted[pair]] : [gold, pairs.gold[pair]];
  const getCell = (pair: number): [string, string] => getPairCell(spanData, predicted, pairs, pair);
  function getPairText(row: number, pair: number): string {
    const [{ spans }, span] = getPairSpan(pair);
    return getSpanText(texts[row], spans, span);
  }
  const createSpanSetField = (
    listPairs: (row: number) => number[],
    name: (pair: number, row: number) => string,
  ): (() => Field) =>
    createLazy(() => createSetField(texts.length, (row) => new Set(listPairs(row).map((pair) => name(pair, row)))));

  return {
    spanData,
    predicted,
    pairs,
    get tagging() {
      return tagging();
    },
    totals,
    getCell,
    getPairText,
    outcomeCodes,
    missing,
    counts,
    severity: () => errors,
    measure: (sums) => evaluateMetrics(spanMetrics, unpackTotals(sums)),
    breakdown(rows) {
      const sums = totals(rows);
      const byName = listOccurringTypes(sums).sort((first, second) => (types[first] < types[second] ? -1 : 1));
      return { labels: Object.fromEntries(byName.map((type) => [types[type], computeTypeScores(sums, type)])) };
    },
    fields: {
      prediction: createLazy(() => createTypesField(spanData, predicted)),
      error: createSpanSetField(listErrorPairs, (pair) => pairs.kinds[pair]),
      pair: createSpanSetField(listScoredPairs, (pair) => formatCellName(...getCell(pair))),
      mistaken: createSpanSetField(listErrorPairs, (pair, row) => getPairText(row, pair)),
      errors: () => ({ kind: "number", numbers: errors }),
    },
    summarizeExample(row) {
      const [goldTypes, predictedTypes] = [gold, predicted].map((side) => describeTypes(spanData, side, row));
      // The types alone would hide a wrong boundary.
      const isHidden = goldTypes === predictedTypes && errors[row] > 0;
      return {
        gold: goldTypes,
        prediction: isHidden ? `${predictedTypes} (${formatCount(errors[row])} wrong)` : predictedTypes,
      };
    },
    countCorrectUnits: (row) => listScoredPairs(row).length - listErrorPairs(row).length,
    // A span that is wrong in two runs, in whatever ways, is neither fixed nor broken.
    mistakes(row) {
      const keys = listErrorPairs(row).map((pair) => {
        const [side, span] = getPairSpan(pair);
        const { starts, ends, types: codes } = side.spans;
        return `${starts[span]}-${ends[span]} ${side === gold ? types[codes[span]] : errorCellNames.spurious}`;
      });
      return keys.length === 0 && missing[row] ? ["no prediction"] : keys;
    },
  };
}
