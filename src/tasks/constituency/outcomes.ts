import { createLazy } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { NO_LABEL, nonLabelNames } from "../../core/labels.ts";
import { type CountsByLabel, computeScoresByLabel, createCountsByLabel } from "../../core/metrics/breakdowns.ts";
import { createDenseCounts, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { createPairField, type LabelPairs } from "../../core/metrics/label-pairs.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import { createSetField, type Field, type Fields } from "../../core/query/field.ts";
import { formatCountWithNoun } from "../../core/text/format.ts";
import type { Outcomes } from "../task.ts";
import {
  CROSSING,
  EXTRA,
  MATCHED,
  type Matching,
  type MatchStatus,
  MISSING,
  matchBrackets,
  matchStatuses,
  RELABELLED,
} from "./matching.ts";
import { bracketMetrics, countNames, type Totals } from "./metrics.ts";
import type { ParserOutput } from "./read.ts";
import type { Brackets, LabelTables, Trees } from "./trees.ts";

const errorStatuses = [MISSING, EXTRA, CROSSING, RELABELLED];

interface BracketComparison {
  gold: Trees;
  parser: ParserOutput;
  labels: LabelTables;
  matching: Matching;
}

export interface ConstituencyOutcomes extends Outcomes, BracketComparison {
  tags: LabelPairs;
  relabellings(): LabelPairs;
  countLabels(rows: Rows): CountsByLabel;
}

type BracketVisitor = (status: number, brackets: Brackets, bracket: number) => void;

/** Visits a sentence's gold brackets, then its extra and crossing predicted brackets. */
function forEachBracket({ gold, parser, matching }: BracketComparison, row: number, visit: BracketVisitor): void {
  if (parser.failed[row]) return;
  const [goldBrackets, predictedBrackets, tree] = [gold.brackets, parser.treebank.brackets, parser.treeIndexes[row]];
  for (let bracket = goldBrackets.offsets[row]; bracket < goldBrackets.offsets[row + 1]; bracket++)
    visit(matching.gold[bracket], goldBrackets, bracket);
  for (let bracket = predictedBrackets.offsets[tree]; bracket < predictedBrackets.offsets[tree + 1]; bracket++) {
    const status = matching.predicted[bracket];
    if (status === EXTRA || status === CROSSING) visit(status, predictedBrackets, bracket);
  }
}

function createTagPairs({ gold, parser: { treebank, treeIndexes, failed }, labels }: BracketComparison): LabelPairs {
  const { offsets, codes } = gold.tags;
  const [goldTags, predicted] = [0, 1].map(() => new Int32Array(codes.length).fill(NO_LABEL));
  for (let row = 0; row < treeIndexes.length; row++) {
    if (failed[row]) continue;
    const shift = treebank.tags.offsets[treeIndexes[row]] - offsets[row];
    for (let word = offsets[row]; word < offsets[row + 1]; word++) {
      goldTags[word] = codes[word];
      predicted[word] = treebank.tags.codes[word + shift];
    }
  }
  return { labels: labels.tags.names, offsets, gold: goldTags, predicted };
}

function computeLabelCounts(comparison: BracketComparison, rows: Rows): CountsByLabel {
  const labelCounts = createCountsByLabel(
    comparison.labels.phrases.names,
    errorStatuses.map((status) => matchStatuses[status]),
  );
  const { matched, gold, predicted, errors } = labelCounts;
  const visit: BracketVisitor = (status, { labels }, bracket) => {
    const label = labels[bracket];
    (status === MATCHED ? matched : errors[matchStatuses[status]])[label]++;
    if (status !== EXTRA && status !== CROSSING) gold[label]++;
    if (status !== MISSING) predicted[status === RELABELLED ? comparison.matching.predictedLabels[bracket] : label]++;
  };
  for (const row of rows) forEachBracket(comparison, row, visit);
  return labelCounts;
}

function createLabelFields(comparison: BracketComparison): Fields {
  const { parser, labels } = comparison;
  const { treebank, treeIndexes, failed } = parser;
  const createBracketField = (getValue: (status: MatchStatus, label: string) => string | false): (() => Field) =>
    createLazy(() =>
      createSetField(treeIndexes.length, (row) => {
        const values = new Set<string>();
        forEachBracket(comparison, row, (status, brackets, bracket) => {
          const value = getValue(matchStatuses[status], labels.phrases.names[brackets.labels[bracket]]);
          if (value) values.add(value);
        });
        return values;
      }),
    );
  const createPredictedField = (offsets: number[], codes: number[], names: string[]): (() => Field) =>
    createLazy(() =>
      createSetField(treeIndexes.length, (row) => {
        if (failed[row]) return [nonLabelNames[0]];
        const rowCodes =
          treeIndexes[row] < 0 ? [] : codes.slice(offsets[treeIndexes[row]], offsets[treeIndexes[row] + 1]);
        return new Set(rowCodes.map((code) => names[code]));
      }),
    );
  const statusFields = errorStatuses.map((targetStatus) => [
    matchStatuses[targetStatus],
    createBracketField((status, label) => status === matchStatuses[targetStatus] && label),
  ]);
  return {
    prediction: createPredictedField(treebank.brackets.offsets, treebank.brackets.labels, labels.phrases.names),
    error: createBracketField((status) => status !== "matched" && status),
    ...Object.fromEntries(statusFields),
    pos: createPredictedField(treebank.tags.offsets, treebank.tags.codes, labels.tags.names),
  };
}

export function evaluateModel(gold: Trees, parser: ParserOutput, labels: LabelTables): ConstituencyOutcomes {
  const matching = matchBrackets(gold, parser, labels.phrases.names.length);
  const comparison = { gold, parser, labels, matching };
  const tags = createTagPairs(comparison);
  const { failed } = parser;
  const outcomeCodes = new Uint8Array(failed.length);
  const [errors, f1] = [0, 1].map(() => new Float64Array(failed.length).fill(Number.NaN));
  const table = new Float64Array(failed.length * countNames.length);
  const countsByStatus = new Uint32Array(matchStatuses.length);
  const countBracket: BracketVisitor = (status) => void countsByStatus[status]++;
  for (let row = 0; row < failed.length; row++) {
    outcomeCodes[row] = failed[row] ? WRONG : UNSCORED;
    if (failed[row] || gold.words[row] === "") continue;
    countsByStatus.fill(0);
    forEachBracket(comparison, row, countBracket);
    let tagged = 0;
    for (let word = tags.offsets[row]; word < tags.offsets[row + 1]; word++)
      tagged += Number(tags.gold[word] === tags.predicted[word]);
    const [wrong, sameSpanCount] = [
      countsByStatus[EXTRA] + countsByStatus[CROSSING],
      countsByStatus[MATCHED] + countsByStatus[RELABELLED],
    ];
    errors[row] = wrong + countsByStatus[MISSING] + countsByStatus[RELABELLED];
    const rowTotals: Totals = {
      sentences: 1,
      exact: Number(errors[row] === 0),
      matched: countsByStatus[MATCHED],
      gold: sameSpanCount + countsByStatus[MISSING],
      predicted: sameSpanCount + wrong,
      crossing: countsByStatus[CROSSING],
      words: tags.offsets[row + 1] - tags.offsets[row],
      tagged,
    };
    for (const [index, name] of countNames.entries()) table[row * countNames.length + index] = rowTotals[name];
    f1[row] = rowTotals.exact || (2 * rowTotals.matched) / (rowTotals.gold + rowTotals.predicted);
    outcomeCodes[row] = rowTotals.exact ? RIGHT : WRONG;
  }

  const { offsets } = gold.brackets;
  const relabellings = createLazy(() => ({
    labels: labels.phrases.names,
    offsets,
    gold: gold.brackets.labels.map((label, bracket) => (matching.gold[bracket] === RELABELLED ? label : NO_LABEL)),
    predicted: matching.predictedLabels,
  }));
  const getBracketKey = ({ labels: codes, starts, ends }: Brackets, bracket: number): string =>
    `${labels.phrases.names[codes[bracket]]} ${starts[bracket]}-${ends[bracket]}`;

  return {
    ...comparison,
    tags,
    relabellings,
    countLabels: (rows) => computeLabelCounts(comparison, rows),
    outcomeCodes,
    missing: failed,
    // The severity of a failed parse is its number of gold brackets.
    severity: () => errors.map((wrong, row) => (failed[row] ? offsets[row + 1] - offsets[row] : wrong)),
    counts: createDenseCounts(table, countNames.length),
    measure: (totals) =>
      evaluateMetrics(
        bracketMetrics,
        Object.fromEntries(countNames.map((name, index) => [name, totals[index]])) as Totals,
      ),
    breakdown: (rows) => ({ labels: computeScoresByLabel(computeLabelCounts(comparison, rows)) }),
    fields: {
      ...createLabelFields(comparison),
      labelled: createLazy(() => createPairField(relabellings())()),
      tagged: createPairField(tags),
      errors: () => ({ kind: "number", numbers: errors }),
      f1: () => ({ kind: "number", numbers: f1 }),
    },
    summarizeExample(row) {
      const goldSummary = formatCountWithNoun(offsets[row + 1] - offsets[row], "bracket");
      const predictedSummary = errors[row] > 0 ? formatCountWithNoun(errors[row], "error") : goldSummary;
      return { gold: goldSummary, prediction: failed[row] ? "failed parse" : predictedSummary };
    },
    countCorrectUnits: (row) => table[row * countNames.length + countNames.indexOf("matched")],
    // A gold bracket has the same key for every error status, so it counts as fixed only when it is matched.
    mistakes(row) {
      const keys: string[] = [];
      if (failed[row])
        for (let bracket = offsets[row]; bracket < offsets[row + 1]; bracket++)
          keys.push(getBracketKey(gold.brackets, bracket));
      forEachBracket(comparison, row, (status, side, bracket) => {
        if (status !== MATCHED) keys.push(`${side === gold.brackets ? "" : "extra "}${getBracketKey(side, bracket)}`);
      });
      return keys;
    },
  };
}
