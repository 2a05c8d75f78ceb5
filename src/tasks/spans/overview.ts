import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { compareNames } from "../../core/collections/sorting.ts";
import type { LinkedCount } from "../../core/metrics/breakdowns.ts";
import type { PrecisionRecall } from "../../core/metrics/metric.ts";
import { createComparison, createModelComparison } from "../../core/query/build.ts";
import type { Selection } from "../task.ts";
import { errorCellNames, formatCellName } from "./display-names.ts";
import { type ErrorKind, errorKinds } from "./matching.ts";
import { computeFixGain, computeTypeScores, listOccurringTypes } from "./metrics.ts";
import type { SpanOutcomes } from "./outcomes.ts";

const MAX_STRING_COUNT = 250;

interface SpanCell extends LinkedCount {
  gold: string;
  predicted: string;
}

interface WrongString extends LinkedCount {
  text: string;
  /** Its most frequent cell of the matrix. */
  mostFrequentCell: { gold: string; predicted: string };
}

export interface SpanOverview {
  /** By name, each with the queries for its row and its column. */
  types: (PrecisionRecall & { type: string; goldQuery: string; predictedQuery: string })[];
  margins: typeof errorCellNames;
  cells: SpanCell[];
  kinds: (LinkedCount & { kind: ErrorKind; gain: number })[];
  /** The most frequent first. */
  strings: WrongString[];
}

/** The query for the sentences that have a cell of the matrix, a kind of error or a wrong string. */
export function createQueryBuilders({ model }: Selection<SpanOutcomes>): {
  cell(gold: string, predicted: string): string;
  kind(kind: string): string;
  string(text: string): string;
} {
  const { name } = model.source;
  return {
    cell: (gold, predicted) => createModelComparison(name, "pair", formatCellName(gold, predicted)),
    kind: (kind) => createModelComparison(name, "error", kind),
    string: (text) => createModelComparison(name, "mistaken", text),
  };
}

function increment<Key>(counts: Map<Key, number>, key: Key): void {
  counts.set(key, (counts.get(key) ?? 0) + 1);
}

export function computeSpanOverview(selection: Selection<SpanOutcomes>): SpanOverview {
  const { outcomes, rows, model } = selection;
  const { pairs, spanData } = outcomes;
  const queries = createQueryBuilders(selection);
  const cells = new Map<string, SpanCell>();
  const kinds = new Map<string, number>();
  const strings = new Map<string, SpanCell[]>();
  for (const row of rows) {
    for (let pair = pairs.offsets[row]; pair < pairs.offsets[row + 1] && spanData.gold.isAnnotated[row]; pair++) {
      const [gold, predicted] = outcomes.getCell(pair);
      const createCell = (): SpanCell => ({ gold, predicted, count: 0, query: queries.cell(gold, predicted) });
      const cell = getOrInsertComputed(cells, formatCellName(gold, predicted), createCell);
      cell.count++;
      if (pairs.kinds[pair] === "right") continue;
      increment(kinds, pairs.kinds[pair]);
      getOrInsertComputed(strings, outcomes.getPairText(row, pair), () => []).push(cell);
    }
  }

  const totals = outcomes.totals(rows);
  const types = listOccurringTypes(totals).map((code) => {
    const type = spanData.tagSet.types[code];
    const predictedQuery = createModelComparison(model.source.name, "prediction", type);
    return { type, ...computeTypeScores(totals, code), goldQuery: createComparison("gold", type), predictedQuery };
  });
  return {
    types: types.sort((first, second) => compareNames(first.type, second.type)),
    margins: errorCellNames,
    cells: [...cells.values()],
    kinds: errorKinds.map((kind) => {
      const count = kinds.get(kind) ?? 0;
      return { kind, count, gain: computeFixGain(totals, kind, count), query: queries.kind(kind) };
    }),
    strings: [...strings]
      .sort((first, second) => second[1].length - first[1].length)
      .slice(0, MAX_STRING_COUNT)
      .map(([text, stringCells]) => ({
        text,
        count: stringCells.length,
        mostFrequentCell: findMostFrequentCell(stringCells),
        query: queries.string(text),
      })),
  };
}

function findMostFrequentCell(cells: readonly SpanCell[]): WrongString["mostFrequentCell"] {
  const counts = new Map<SpanCell, number>();
  for (const cell of cells) increment(counts, cell);
  const [{ gold, predicted }] = [...counts].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  return { gold, predicted };
}

export function listOverviewQueries(selection: Selection<SpanOutcomes>): string[] {
  const { kinds, cells, types, strings } = computeSpanOverview(selection);
  const linked = [...kinds, ...cells.sort((first, second) => second.count - first.count), ...strings];
  return [
    ...linked.flatMap(({ count, query }) => (count > 0 ? query : [])),
    ...types.flatMap(({ goldQuery, predictedQuery }) => [goldQuery, predictedQuery]),
  ];
}
