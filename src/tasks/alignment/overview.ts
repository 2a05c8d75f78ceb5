import type { Rows } from "../../core/collections/rows.ts";
import { type Breakdown, createLengthBreakdown, type LinkedCount } from "../../core/metrics/breakdowns.ts";
import { createModelComparison } from "../../core/query/build.ts";
import type { CategorySets } from "../../core/query/field.ts";
import type { Selection } from "../task.ts";
import type { Corpus } from "./corpus.ts";
import type { AlignmentOutcomes, ErrorField } from "./outcomes.ts";

const MAX_RANKED_ERRORS = 250;

/** A word pair or a word, with its error count and the query that selects the affected sentences. */
interface FrequentError extends LinkedCount {
  name: string;
}

export interface AlignmentOverview {
  /** The most frequent first. */
  errors: Record<ErrorField, FrequentError[]>;
  byLength: Breakdown;
}

function findMostFrequent({ offsets, codes, values }: CategorySets, rows: Rows): Omit<FrequentError, "query">[] {
  const counts = new Uint32Array(values.length);
  for (const row of rows) for (let offset = offsets[row]; offset < offsets[row + 1]; offset++) counts[codes[offset]]++;
  // Most pairs occur once, so a fast typed-array sort finds the minimum count before the comparator sort.
  const minCount = Math.max(1, counts.toSorted().at(-MAX_RANKED_ERRORS) ?? 1);
  return [...counts.keys()]
    .filter((code) => counts[code] >= minCount)
    .sort((first, second) => counts[second] - counts[first])
    .slice(0, MAX_RANKED_ERRORS)
    .map((code) => ({ name: values[code], count: counts[code] }));
}

export function computeAlignmentOverview(
  corpus: Corpus,
  { outcomes, model, rows }: Selection<AlignmentOutcomes>,
): AlignmentOverview {
  const { name } = model.source;
  const rankErrors = (field: ErrorField): FrequentError[] =>
    findMostFrequent(outcomes.fields[field](), rows).map((error) => ({
      ...error,
      query: createModelComparison(name, field, error.name),
    }));
  const byLength = createLengthBreakdown(
    { model: name, outcomes, rows },
    { field: "source_length", lengths: corpus.source.lengths },
    { precision: "P", recall: "R", aer: "AER" },
  );
  return {
    errors: {
      missed: rankErrors("missed"),
      extra: rankErrors("extra"),
      wrong_source: rankErrors("wrong_source"),
      wrong_target: rankErrors("wrong_target"),
    },
    byLength: { ...byLength, lowerIsBetter: true },
  };
}

/** Returns the queries of the length breakdown, then those of the error rankings, interleaved by rank. */
export function getOverviewQueries({ errors, byLength }: AlignmentOverview): string[] {
  const rankedQueries = Object.values(errors).flatMap((ranking) => ranking.map(({ query }, rank) => ({ query, rank })));
  return [
    ...byLength.rows.flatMap(({ counts }) => counts),
    ...rankedQueries.sort((first, second) => first.rank - second.rank),
  ].map(({ query }) => query);
}
