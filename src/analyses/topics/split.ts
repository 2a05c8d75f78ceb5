// Splits one layer into groups that partition its selected documents, and finds each group's keywords.

import type { CacheTable } from "../../core/collections/memoization.ts";
import { convertRowsToMask, filterRowsByMask, findRowsWithCode, type Rows } from "../../core/collections/rows.ts";
import { InputError } from "../../core/errors.ts";
import { joinWithAnd } from "../../core/query/build.ts";
import type { Scope } from "../../core/view-state.ts";
import { countDocumentFrequencies, type WordCounts } from "../../data/corpus/counts.ts";
import type { AnalysisContext, HasQueries } from "../context.ts";
import { computeFisherLogP } from "../slices/p-values.ts";
import { type Groups, groupByField, partitionRows, selectLargestGroups, sortGroupsBySize } from "./groups.ts";
import { type CountedKeywords, rankKeywords } from "./keywords.ts";
import type { Layers } from "./layers.ts";

/** The number of series colours. It includes the remainder. */
const MAX_GROUPS = 10;
const MAX_DISTINCTIVE_KEYWORDS = 4;
/** A distinctive keyword's document fraction is at least this multiple of the other groups', with p below `MAX_P_VALUE`. */
const MIN_FRACTION_RATIO = 2;
const MAX_P_VALUE = 0.001;

export interface SplitRequest {
  /** The name of the layer to split. */
  layer: string;
  /** A name of the query language. */
  by: string;
}

/** `counts` are numbers of documents. */
export interface DistinctiveKeywords extends CountedKeywords {
  /** For each keyword, the fraction of the other groups' documents that contain it. */
  otherFractions: number[];
}

/** Every array is indexed by group. */
export interface Split {
  /** The groups, largest first, and then the remainder. Their codes are valid only for `rows`. */
  layers: Layers;
  rows: Rows;
  /** The layer's document count under the filter, over all time. */
  layerSize: number;
  /** The index by size without a filter or zoom, which keeps a group's colour stable. */
  unfilteredIndexes: number[];
  /** In descending order of document count, so that a word that several groups use is listed in each. */
  frequentKeywords: CountedKeywords[];
  distinctiveKeywords: DistinctiveKeywords[];
}

export async function splitLayer(
  context: AnalysisContext & HasQueries,
  layers: Layers,
  request: SplitRequest,
  selectedRows: Rows,
): Promise<Split> {
  const layerCode = layers.names.indexOf(request.layer);
  if (layerCode < 0) throw new InputError(`There is no layer "${request.layer}".`);
  const allGroups = await getCachedGroups(context, request.by);
  const layerRows = findRowsWithCode(layers.codes, layerCode);
  const layerMask = convertRowsToMask(layerRows, layers.codes.length);
  const rows = filterRowsByMask(selectedRows, layerMask);

  const { sourceCodes, ...groups } = selectLargestGroups(allGroups, rows, MAX_GROUPS);
  const usualCodes = sortGroupsBySize(allGroups, layerRows);

  const { terms } = layers;
  const members = partitionRows(rows, groups.names.length, (row) => groups.codes[row]);
  const frequencies = members.map((groupRows) => countDocumentFrequencies(terms, terms.names.length, groupRows));
  const totals = countDocumentFrequencies(terms, terms.names.length, rows);
  const keywords = frequencies.map((counts) =>
    rankKeywords([Float64Array.from(counts)], terms.names)[0].filter(({ weight }) => weight > 0),
  );
  return {
    layers: {
      ...layers,
      ...groups,
      queries: groups.queries.map((query) => joinWithAnd(layers.queries[layerCode], query)),
      originalNames: undefined,
      theta: undefined,
      keywords,
      // The groups are stacked in order of size, so their similarity is not used.
      similarity: members.map(() => members.map(() => 1)),
    },
    rows,
    layerSize: filterRowsByMask(context.rows, layerMask).length,
    unfilteredIndexes: members.map((_, group) =>
      group < sourceCodes.length ? usualCodes.indexOf(sourceCodes[group]) : usualCodes.length,
    ),
    frequentKeywords: keywords.map((list) => ({
      texts: list.map(({ text }) => text),
      counts: list.map(({ weight }) => weight),
    })),
    distinctiveKeywords: frequencies.map((counts, group) =>
      findDistinctiveKeywords(terms, { counts, size: members[group].length }, { counts: totals, size: rows.length }),
    ),
  };
}

const groupsCache: CacheTable<{ name: string } & Omit<Scope, "filter">, Promise<Groups>> = {
  maxSize: 2,
  isVolatile: true,
};

function getCachedGroups(context: AnalysisContext & HasQueries, name: string): Promise<Groups> {
  const { model, thresholds, corrected } = context.scope;
  return context.getOrCompute(groupsCache, { name, model, thresholds, corrected }, (shared) =>
    groupByField(shared, name),
  );
}

/** Of `size` documents, the number that contain each term. */
interface DocumentCounts {
  counts: Uint32Array;
  size: number;
}

/** In ascending order of the p-value of Fisher's one-sided exact test. */
function findDistinctiveKeywords(
  { names }: WordCounts,
  group: DocumentCounts,
  layer: DocumentCounts,
): DistinctiveKeywords {
  const getOtherFraction = (code: number): number =>
    (layer.counts[code] - group.counts[code]) / (layer.size - group.size);
  const getLogP = (code: number): number =>
    computeFisherLogP(
      { scored: group.size, loss: group.counts[code] },
      { scored: layer.size, loss: layer.counts[code] },
    );
  const codes = [...names.keys()]
    .filter(
      (code) =>
        group.counts[code] > 1 && group.counts[code] / group.size >= MIN_FRACTION_RATIO * getOtherFraction(code),
    )
    .map((code) => ({ code, logP: getLogP(code) }))
    .filter(({ logP }) => logP < Math.log(MAX_P_VALUE))
    .sort((first, second) => first.logP - second.logP)
    .slice(0, MAX_DISTINCTIVE_KEYWORDS)
    .map(({ code }) => code);
  return {
    texts: codes.map((code) => names[code]),
    counts: codes.map((code) => group.counts[code]),
    otherFractions: codes.map(getOtherFraction),
  };
}
