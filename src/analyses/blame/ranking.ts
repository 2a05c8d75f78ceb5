import { type CacheTable, getOrInsertComputed } from "../../core/collections/memoization.ts";
import { maskToRows, type Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import { createFeatureQuery } from "../../core/query/build.ts";
import type { Site } from "../../sources/types.ts";
import type { AnalysisContext, HasSources } from "../context.ts";
import { getFeatureLocations } from "./feature-locations.ts";
import { getEvaluatedFeatures } from "./firings.ts";
import { type BlameOrder, type BlameStatistics, type GroupCounts, getGroupCounts } from "./group-counts.ts";
import { createIdentityGrouping, type Grouping } from "./grouping.ts";
import { type BlameQueries, createBlameQueries, resolveFeatureMask } from "./terms.ts";

export interface RankedFeature extends BlameStatistics {
  name: string;
  sites: readonly Site[];
  queries: BlameQueries;
}

export interface RankingRequest {
  count: number;
  order?: BlameOrder;
  /** Selects the names that contain this text, ignoring case. */
  search?: string;
  /** Only the features of the line with this address. */
  line?: string;
}

const orderCache = new WeakMap<GroupCounts, Map<BlameOrder, Rows>>();

const featureGroupingCache: CacheTable<{ model: string }, Grouping> = {};

/** Returns the top `count` features that fired, and their total number. */
export async function getFeatureRanking(
  context: AnalysisContext & HasSources,
  { count, order = "blame", search, line }: RankingRequest,
): Promise<{ total: number; features: RankedFeature[] }> {
  const { model, outcomes, rows } = context;
  const [evaluated, { sites }] = await Promise.all([
    getEvaluatedFeatures(model, outcomes),
    getFeatureLocations(context, model),
  ]);
  const { names } = evaluated.featureData.features;
  const grouping = context.getOrCompute(featureGroupingCache, { model: model.source.name }, () =>
    createIdentityGrouping(names.length),
  );
  const counts = getGroupCounts(evaluated, rows, grouping);
  const byOrder = getOrInsertComputed(orderCache, counts, () => new Map<BlameOrder, Rows>());
  let codes = getOrInsertComputed(byOrder, order, () => rankFeatures(counts, names.length, order));
  if (line !== undefined) {
    const members = await resolveFeatureMask(context, model, line);
    codes = codes.filter((code) => members[code]);
  }
  const searchTerm = search?.toLowerCase();
  if (searchTerm) codes = codes.filter((code) => names[code].toLowerCase().includes(searchTerm));
  const features = Array.from(codes.subarray(0, count), (code) => ({
    name: names[code],
    ...counts.getStatistics(code),
    sites: sites[code],
    queries: createBlameQueries(model, evaluated, names[code], createFeatureQuery(names[code])),
  }));
  return { total: codes.length, features };
}

function rankFeatures(counts: GroupCounts, count: number, order: BlameOrder): Rows {
  const [keys, fired] = [new Float64Array(count), new Uint8Array(count)];
  for (let code = 0; code < count; code++) {
    const statistics = counts.getStatistics(code);
    keys[code] = statistics[order] ?? 0;
    fired[code] = Number(statistics.fires > 0);
  }
  return sortRows(maskToRows(fired), keys, true);
}
