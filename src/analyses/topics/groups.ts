import { filterRowsByMask, type Rows } from "../../core/collections/rows.ts";
import { findLowerBound } from "../../core/collections/sorting.ts";
import { InputError } from "../../core/errors.ts";
import { nonLabelNames } from "../../core/labels.ts";
import { computeBinEdges, findBinIndex, formatPeriod, type Period } from "../../core/layout/timeline.ts";
import { countByCode, RIGHT, WRONG } from "../../core/metrics/counts.ts";
import { createComparison, createErrorsQuery, joinWithAnd } from "../../core/query/build.ts";
import type { Field } from "../../core/query/field.ts";
import { quoteQueryValue } from "../../core/query/syntax.ts";
import { formatCount } from "../../core/text/format.ts";
import type { HasExperiment, HasQueries, HasSelection } from "../context.ts";
import { findSymbols } from "../query-symbol-table.ts";

const BAND_COUNT = 5;

/** The documents in groups, each with the query that selects it. A document of none has -1. */
export interface Groups {
  codes: Int32Array;
  names: readonly string[];
  queries: readonly string[];
  /** The code of the group that contains all the rare values, if there is one. */
  remainderCode?: number;
}

/**
 * Groups by any name of the query language: a column's values, bands of a number, or a model's right and wrong.
 * Every document is in exactly one group. A group may be empty.
 */
export async function groupByField(context: HasExperiment & HasSelection & HasQueries, name: string): Promise<Groups> {
  if (context.dataset.models.some(({ source }) => source.name === name)) {
    const codes = new Int32Array(context.getOutcomes(name).outcomeCodes).map((outcomeCode) =>
      outcomeCode === RIGHT ? 0 : outcomeCode === WRONG ? 1 : 2,
    );
    const queries = [
      quoteQueryValue(name),
      createErrorsQuery(name),
      `NOT ${quoteQueryValue(name)} AND NOT ${createErrorsQuery(name)}`,
    ];
    return { codes, names: ["right", "wrong", "(not scored)"], queries };
  }
  const field = await findFieldByName(context, name);
  if (field?.kind === "category") return groupByValue(name, field.codes, field.values);
  if (field?.kind === "number") return groupByBand(name, field.numbers);
  throw new InputError(`${name} does not give each ${context.dataset.nouns.example} one category or number.`);
}

export async function findFieldByName(context: HasQueries, name: string): Promise<Field | undefined> {
  const entry = findSymbols(context.getQuerySymbols(), name).find(({ definition }) => definition.kind === "field");
  return entry?.definition.kind === "field" ? entry.definition.field() : undefined;
}

function groupByValue(name: string, codes: Int32Array, values: readonly string[]): Groups {
  const names = [...values, ...nonLabelNames.filter((nonLabel) => !values.includes(nonLabel))];
  const nonLabelCodes = nonLabelNames.map((nonLabel) => names.indexOf(nonLabel));
  return {
    codes: codes.map((code) => (code >= 0 ? code : nonLabelCodes[-1 - code])),
    names,
    queries: names.map((value) => createComparison(name, value)),
  };
}

/** The codes of the groups that have a document among `rows`, in descending order of document count. */
export function sortGroupsBySize({ codes, names }: Groups, rows: Rows): number[] {
  const sizes = countByCode(codes, names.length, rows);
  return [...sizes.keys()].filter((code) => sizes[code] > 0).sort((first, second) => sizes[second] - sizes[first]);
}

/**
 * At most `maxCount` groups that partition `rows`: the largest first, and then one for all other values. Missing values
 * keep a group of their own. `sourceCodes` are the codes in `groups` of all but the remainder.
 */
export function selectLargestGroups(groups: Groups, rows: Rows, maxCount: number): Groups & { sourceCodes: number[] } {
  const sortedCodes = sortGroupsBySize(groups, rows);
  const hasRemainder = sortedCodes.length > maxCount;
  const sourceCodes = hasRemainder ? sortedCodes.slice(0, maxCount - 1) : sortedCodes;
  const missingCode = groups.names.indexOf(nonLabelNames[0]);
  if (sortedCodes.includes(missingCode, sourceCodes.length)) sourceCodes.splice(-1, 1, missingCode);

  const newCodes = new Int32Array(groups.names.length).fill(sourceCodes.length);
  for (const [index, code] of sourceCodes.entries()) newCodes[code] = index;
  const names = sourceCodes.map((code) => groups.names[code]);
  const queries = sourceCodes.map((code) => groups.queries[code]);
  if (hasRemainder) {
    names.push(`(${formatCount(sortedCodes.length - sourceCodes.length)} other values)`);
    queries.push(`NOT (${queries.join(" OR ")})`);
  }
  return {
    codes: groups.codes.map((code) => newCodes[code]),
    names,
    queries,
    sourceCodes,
    remainderCode: hasRemainder ? sourceCodes.length : undefined,
  };
}

/** A few round bands over the usual values, with the outliers in the first and the last. */
function groupByBand(name: string, numbers: Float64Array): Groups {
  const sorted = numbers.filter((number) => !Number.isNaN(number)).sort();
  const distinct = sorted.filter((number, index) => number !== sorted[index - 1]);
  if (distinct.length <= 2 * BAND_COUNT) {
    const codes = Int32Array.from(numbers, (number) => distinct.indexOf(number));
    return groupByValue(name, codes, Array.from(distinct, String));
  }
  const finite = sorted.subarray(sorted.lastIndexOf(-Infinity) + 1, findLowerBound(sorted, Infinity));
  const [from, to] = [0.02, 0.98].map((quantile) => finite[Math.floor(quantile * finite.length)]);
  const inner = computeBinEdges("number", { from, to }, BAND_COUNT).slice(1, -1);
  const breakpoints = inner.length > 0 ? inner : [distinct[distinct.indexOf(from) + 1] ?? from];
  const edges = [-Infinity, ...breakpoints, Infinity];
  const bands = edges.slice(1).map((to, band) => ({ from: edges[band], to }));
  const formatBound = (value: number, operator: ">=" | "<"): string =>
    Number.isFinite(value) ? createComparison(name, value, operator) : "";
  return {
    codes: Int32Array.from(numbers, (number) =>
      Number.isNaN(number) ? bands.length : findBinIndex(edges, Math.min(number, Number.MAX_VALUE)),
    ),
    names: [...bands.map(formatBandName), nonLabelNames[0]],
    queries: [
      ...bands.map(({ from, to }) => joinWithAnd(formatBound(from, ">="), formatBound(to, "<"))),
      createComparison(name, nonLabelNames[0]),
    ],
  };
}

function formatBandName(band: Period): string {
  if (band.from === -Infinity) return `under ${band.to}`;
  return band.to === Infinity ? `${band.from} and over` : formatPeriod("number", band);
}

export function filterRowsWithCode(rows: Rows, codes: ArrayLike<number>): Rows {
  const mask = new Uint8Array(codes.length);
  for (let row = 0; row < mask.length; row++) mask[row] = Number(codes[row] >= 0);
  return filterRowsByMask(rows, mask);
}

/** The rows of each group. Those of a negative group are left out. */
export function partitionRows(rows: Rows, count: number, getGroup: (row: number) => number): Rows[] {
  const groups = new Int32Array(rows.length);
  const sizes = new Uint32Array(count);
  for (let index = 0; index < rows.length; index++) {
    groups[index] = getGroup(rows[index]);
    if (groups[index] >= 0) sizes[groups[index]]++;
  }
  const members = Array.from(sizes, (size) => new Uint32Array(size));
  for (let index = rows.length - 1; index >= 0; index--) {
    if (groups[index] >= 0) members[groups[index]][--sizes[groups[index]]] = rows[index];
  }
  return members;
}
