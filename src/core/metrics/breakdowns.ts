import { getOrInsertComputed } from "../collections/memoization.ts";
import type { Rows } from "../collections/rows.ts";
import { getLabelName, nonLabelNames } from "../labels.ts";
import { createComparison, createErrorsQuery, createModelComparison, joinWithAnd } from "../query/build.ts";
import type { Confusion, LabelSet } from "./confusion.ts";
import { type Counts, computeTotals, WRONG } from "./counts.ts";
import { createPairLinks, labelFieldNames, tagFieldNames } from "./label-pairs.ts";
import { computePrecisionRecall, computeSum, type Metrics, type PrecisionRecall } from "./metric.ts";

/** A count, and the query that lists the counted sentences. */
export interface LinkedCount {
  count: number;
  query: string;
}

/** A table of scores: a row for each label or length, with some counts and then some fractions. */
export interface Breakdown {
  counts: readonly string[];
  scores: readonly string[];
  /** Whether the last score, which is drawn as a bar, is an error rate. */
  lowerIsBetter?: boolean;
  rows: { name: string; counts: LinkedCount[]; scores: (number | null)[] }[];
}

/** The overview tab's data for a constituency or dependency parser. */
export interface ParseOverview {
  errors: (LinkedCount & { name: string })[];
  byLabel: Breakdown;
  byLength: Breakdown;
  byArcLength?: Breakdown;
  labels: Confusion & LabelSet;
  tags: Confusion & LabelSet;
}

/** Arrays indexed by label. `errors` has one array per error kind, keyed by that kind's query field. */
export interface CountsByLabel {
  labels: readonly string[];
  matched: Uint32Array;
  gold: Uint32Array;
  predicted: Uint32Array;
  errors: Record<string, Uint32Array>;
}

export function createCountsByLabel(labels: readonly string[], kinds: readonly string[]): CountsByLabel {
  const createZeros = (): Uint32Array => new Uint32Array(labels.length);
  const errors = Object.fromEntries(kinds.map((kind) => [kind, createZeros()]));
  return { labels, matched: createZeros(), gold: createZeros(), predicted: createZeros(), errors };
}

/** Returns the labels that occur, by descending error count. */
function rankLabelsByErrors({ labels, matched, gold, predicted }: CountsByLabel): number[] {
  const countErrors = (label: number): number => gold[label] + predicted[label] - 2 * matched[label];
  return [...labels.keys()]
    .filter((label) => gold[label] + predicted[label] > 0)
    .sort((first, second) => countErrors(second) - countErrors(first) || gold[second] - gold[first]);
}

function computeLabelScores({ matched, gold, predicted }: CountsByLabel, label: number): PrecisionRecall {
  return computePrecisionRecall(matched[label], gold[label], predicted[label]);
}

/** The `labels` of `offdiag eval`. */
export function computeScoresByLabel(labelCounts: CountsByLabel): Record<string, PrecisionRecall> {
  return Object.fromEntries(
    rankLabelsByErrors(labelCounts).map((label) => [labelCounts.labels[label], computeLabelScores(labelCounts, label)]),
  );
}

function formatErrorKind(kind: string): string {
  return kind.replace("_", " ");
}

export function createLabelBreakdown(
  model: string,
  labelCounts: CountsByLabel,
): Pick<ParseOverview, "errors" | "byLabel"> {
  const kinds = Object.entries(labelCounts.errors);
  const rows = rankLabelsByErrors(labelCounts).map((label) => {
    const name = labelCounts.labels[label];
    const { precision, recall, f1, support } = computeLabelScores(labelCounts, label);
    const errors = kinds.map(([kind, counts]) => ({
      count: counts[label],
      query: createModelComparison(model, kind, name),
    }));
    return {
      name,
      counts: [{ count: support, query: createComparison("gold", name) }, ...errors],
      scores: [precision, recall, f1],
    };
  });
  return {
    errors: kinds.map(([kind, counts]) => ({
      name: formatErrorKind(kind),
      count: computeSum(counts),
      query: createModelComparison(model, "error", kind),
    })),
    byLabel: { counts: ["gold", ...kinds.map(([kind]) => formatErrorKind(kind))], scores: ["P", "R", "F1"], rows },
  };
}

const WORDS_PER_BIN = 10;
/** The last bin contains all sentences of more than 50 words. */
const LAST_BIN = 5;

/** The part of a model's outcomes that a breakdown needs. */
interface ScoredOutcomes {
  outcomeCodes: Uint8Array;
  counts: Counts;
  measure(totals: Float64Array): Metrics;
}

/** `field` is the query field for sentence length. `scores` maps the key of each displayed metric to its title. */
export function createLengthBreakdown(
  { model, outcomes, rows }: { model: string; outcomes: ScoredOutcomes; rows: Rows },
  { field, lengths }: { field: string; lengths: ArrayLike<number> },
  scores: Record<string, string>,
): Breakdown {
  const bins = new Map<number, number[]>();
  for (const row of rows) {
    const bin = Math.min(LAST_BIN, Math.ceil(lengths[row] / WORDS_PER_BIN) - 1);
    if (bin >= 0) getOrInsertComputed(bins, bin, () => []).push(row);
  }
  const createRow = ([bin, members]: [number, number[]]): Breakdown["rows"][number] => {
    const [minLength, maxLength] = [bin * WORDS_PER_BIN + 1, bin < LAST_BIN && (bin + 1) * WORDS_PER_BIN];
    const query = joinWithAnd(
      createComparison(field, minLength, ">="),
      maxLength ? createComparison(field, maxLength, "<=") : undefined,
    );
    const wrongRows = members.filter((row) => outcomes.outcomeCodes[row] === WRONG);
    const metrics = outcomes.measure(computeTotals(outcomes.counts, Uint32Array.from(members)));
    return {
      name: maxLength ? `${minLength}–${maxLength}` : `${minLength}+`,
      counts: [
        { count: members.length, query },
        { count: wrongRows.length, query: joinWithAnd(query, createErrorsQuery(model)) },
      ],
      scores: Object.keys(scores).map((key) => metrics[key]),
    };
  };
  const ordered = [...bins].sort((first, second) => first[0] - second[0]);
  return { counts: ["sentences", "with errors"], scores: Object.values(scores), rows: ordered.map(createRow) };
}

const MAX_RECORDED = { labels: 20, cells: 120 };

/** Returns the queries that `overview` links to, the most informative first. */
export function getOverviewQueries(model: string, overview: ParseOverview): string[] {
  const { errors, byLength, byArcLength, byLabel } = overview;
  const rows = [...byLength.rows, ...(byArcLength?.rows ?? []), ...byLabel.rows.slice(0, MAX_RECORDED.labels)];
  const linked = [...errors, ...rows.flatMap(({ counts }) => counts)].filter(({ count }) => count > 0);
  const matrices = [
    { ...overview.labels, links: createPairLinks(model, labelFieldNames) },
    { ...overview.tags, links: createPairLinks(model, tagFieldNames) },
  ];
  const cells = matrices.flatMap(({ labels, gold, predicted, links }) =>
    Array.from(gold.subarray(0, MAX_RECORDED.cells), (label, cell) =>
      links.cell(labels[label], getLabelName(labels, predicted[cell])),
    ),
  );
  return [createModelComparison(model, "prediction", nonLabelNames[0]), ...linked.map(({ query }) => query), ...cells];
}
