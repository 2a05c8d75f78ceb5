import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import { createComparison, createModelComparison } from "../../core/query/build.ts";
import type { CategorySets } from "../../core/query/field.ts";
import type { Operator } from "../../core/query/syntax.ts";
import type { Selection } from "../task.ts";
import type { ConceptListFields } from "./list-fields.ts";
import { missKinds } from "./misses.ts";
import type { ConceptOutcomes } from "./outcome-types.ts";

const MAX_PATTERNS = 1000;

interface Occurrence {
  name: string;
  /** An example may have several misses of one kind. */
  occurrenceCount: number;
  examples: number;
}

/** A recurring value, with the query that selects its examples. */
interface Pattern extends Occurrence {
  query: string;
  note?: string;
}

/** The gold and predicted means of a statistic, over the examples where both are defined. */
interface Contrast {
  gold: number | null;
  predicted: number | null;
  /** The examples in which the predicted value is lower, equal, and higher. */
  groups: Pattern[];
}

export interface Patterns {
  depth: Contrast;
  tightness: Contrast;
  misses: Pattern[];
  substitutions: Pattern[];
  missed: Pattern[];
  extra: Pattern[];
  unknown: Pattern[];
}

/** Counts the values in `rows` and returns the `maxCount` most frequent. Ties follow `order`, a list of codes. */
export function countOccurrences(
  { offsets, codes, values }: CategorySets,
  rows: Rows,
  maxCount = Infinity,
  order = createRowRange(values.length),
): (Occurrence & { code: number })[] {
  const occurrenceCount = new Float64Array(values.length);
  const examples = new Uint32Array(values.length);
  const lastRow = new Int32Array(values.length).fill(-1);
  for (const row of rows) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) {
      const code = codes[entry];
      occurrenceCount[code]++;
      if (lastRow[code] !== row) examples[code]++;
      lastRow[code] = row;
    }
  }
  // Most substitutions occur once, and need no sorting.
  const repeatedCodes = sortRows(
    order.filter((code) => occurrenceCount[code] > 1),
    occurrenceCount,
    true,
  );
  const topCodes = Array.from(repeatedCodes.subarray(0, maxCount));
  for (let index = 0; index < order.length && topCodes.length < maxCount; index++) {
    if (occurrenceCount[order[index]] === 1) topCodes.push(order[index]);
  }
  return topCodes.map((code) => ({
    code,
    name: values[code],
    occurrenceCount: occurrenceCount[code],
    examples: examples[code],
  }));
}

/** Precomputes the inputs of `computePatterns` (seconds for 100,000 examples) without blocking other requests. */
export async function preparePatterns(
  goldFields: ConceptListFields,
  { predictedFields, fields, misses }: ConceptOutcomes,
): Promise<void> {
  const listFields = [goldFields, predictedFields].flatMap(({ depth, tightness, unknown }) => [
    depth,
    tightness,
    unknown,
  ]);
  const { depth_gap, tightness_gap, missed, extra } = fields;
  for (const value of [...listFields, depth_gap, tightness_gap, missed, extra, misses]) await value.prepare();
}

export function computePatterns(
  goldFields: ConceptListFields,
  { outcomes, rows, model }: Selection<ConceptOutcomes>,
): Patterns {
  const { fields, predictedFields } = outcomes;
  const buildQuery = (field: string, value: string | number, operator?: Operator): string =>
    createModelComparison(model.source.name, field, value, operator);
  const listPatterns = (field: string, sets: CategorySets): Pattern[] =>
    countOccurrences(sets, rows, MAX_PATTERNS).map((each) => ({ ...each, query: buildQuery(field, each.name) }));

  function computeContrast(statistic: "depth" | "tightness", names: string[]): Contrast {
    const gaps = fields[`${statistic}_gap`]().numbers;
    const comparedRows = rows.filter((row) => !Number.isNaN(gaps[row]));
    const [gold, predicted] = [goldFields, predictedFields].map((each) => {
      const { numbers } = each[statistic]();
      return comparedRows.length > 0
        ? comparedRows.reduce((total, row) => total + numbers[row], 0) / comparedRows.length
        : null;
    });
    const groups = (["<", "=", ">"] as const).map((operator, index) => {
      const examples = comparedRows.filter((row) => Math.sign(gaps[row]) === index - 1).length;
      return {
        name: names[index],
        occurrenceCount: examples,
        examples,
        query: buildQuery(`${statistic}_gap`, 0, operator),
      };
    });
    return { gold, predicted, groups };
  }

  const { kinds, substitutions, relations, codesBySimilarity } = outcomes.misses();
  return {
    depth: computeContrast("depth", ["more general", "as specific", "more specific"]),
    tightness: computeContrast("tightness", ["more scattered", "as tight", "tighter"]),
    misses: listPatterns("miss", kinds).sort(
      (first, second) => missKinds.indexOf(first.name) - missKinds.indexOf(second.name),
    ),
    substitutions: countOccurrences(substitutions, rows, MAX_PATTERNS, codesBySimilarity).map((each) => ({
      ...each,
      note: relations[each.code],
      query: buildQuery("substitution", each.name),
    })),
    missed: listPatterns("missed", fields.missed()),
    extra: listPatterns("extra", fields.extra()),
    unknown: [
      ...countOccurrences(goldFields.unknown(), rows, MAX_PATTERNS).map((each) => ({
        ...each,
        note: "gold",
        query: createComparison("gold_unknown", each.name),
      })),
      ...listPatterns("unknown", predictedFields.unknown()),
    ],
  };
}

/** Returns the queries of all lists, interleaved by rank. */
export function getPatternQueries({ depth, tightness, ...lists }: Patterns): string[] {
  return [depth.groups, tightness.groups, ...Object.values(lists)]
    .flatMap((patterns) => patterns.map((pattern, rank) => ({ ...pattern, rank })))
    .sort((first, second) => first.rank - second.rank)
    .map(({ query: buildQuery }) => buildQuery);
}
