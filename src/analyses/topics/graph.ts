import type { Rows } from "../../core/collections/rows.ts";
import { nonLabelNames } from "../../core/labels.ts";
import { type CalendarUnit, findBinIndex, type Period } from "../../core/layout/timeline.ts";
import { countByCode, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import type { AnalysisContext, HasJobs, HasQueries, HasStorage } from "../context.ts";
import {
  type Axis,
  computeActivityBreakpoints,
  computeCalendarBreakpoints,
  computeStepEdges,
  createAxis,
  getRowSteps,
  getTimes,
} from "./axis.ts";
import { filterRowsWithCode, partitionRows } from "./groups.ts";
import {
  type CountedKeywords,
  countKeywords,
  rankSegmentKeywords,
  selectOccurringKeywords,
  sortKeywordsByCount,
} from "./keywords.ts";
import { createTopicQuery, getLayers, type KeywordSource, type LayerOptions, type Layers } from "./layers.ts";
import { TOPIC_KEYWORDS } from "./quality.ts";
import { computeTopicRanks, getUnfilteredOrder, sortLayersByRank, type TopicRank } from "./ranks.ts";
import { type DistinctiveKeywords, type SplitRequest, splitLayer } from "./split.ts";

/** The more segments a layer has, the fewer keywords each has room for. */
const KEYWORD_LIMITS = { min: 10, max: 40, perLayer: 200 };

export interface GraphRequest extends LayerOptions {
  split?: SplitRequest;
  /** All of time, by default. */
  window?: Period;
  /** Segments by the calendar, in place of each layer's active periods. If too fine, the next coarser unit is used. */
  calendar?: CalendarUnit;
  /** Strengths as fractions of their step's total. */
  relative?: boolean;
}

interface DocumentCounts {
  documents: number;
  /** Of the documents that the model was scored on. */
  errors: number;
  scored: number;
}

interface Segment extends Period, DocumentCounts {
  keywords: CountedKeywords;
}

export interface Layer extends TopicRank, DocumentCounts {
  name: string;
  /** A topic's name before any renaming. */
  originalName?: string;
  query: string;
  /** Its index among the layers when there is no filter. */
  unfilteredIndex: number;
  keywords: string[];
  /** Where layers are listed rather than drawn: the keywords that their documents contain, and how often. */
  countedKeywords?: CountedKeywords;
  /** In a split: the keywords that are significantly more frequent here than in the other groups. */
  distinctive?: DistinctiveKeywords;
  /** By step: Σ Nθ, the words that the layer accounts for. */
  strengths: number[];
  /** With each layer of the graph. */
  similarity: number[];
  segments: Segment[];
}

export interface Graph {
  /** Topics in descending order of rank; other layers, of coverage; a split's groups, of size. */
  layers: Layer[];
  source: KeywordSource;
  axis?: Axis;
  /** The period of the axis, if the request has a `window`. A split counts only the documents within it. */
  zoomedPeriod?: Period;
  /** The documents that are in no layer, and those that have no time. */
  unassigned: number;
  undated: number;
  unassignedQuery: string;
}

export async function buildTopicGraph(
  context: AnalysisContext & HasQueries & HasJobs & HasStorage,
  request: GraphRequest,
  keywordCount?: number,
): Promise<Graph> {
  const [allLayers, times] = await Promise.all([getLayers(context, request), getTimes(context)]);
  const zoomedEdges = times && request.window && computeStepEdges(times, request.window);
  const zoomedPeriod = zoomedEdges && { from: zoomedEdges[0], to: zoomedEdges[zoomedEdges.length - 1] };
  const split =
    request.split &&
    (await splitLayer(
      context,
      allLayers,
      request.split,
      times && zoomedEdges ? filterRowsWithCode(context.rows, getRowSteps(times, zoomedEdges)) : context.rows,
    ));
  const layers = split?.layers ?? allLayers;
  const { codes, names } = layers;
  const rows = split?.rows ?? filterRowsWithCode(context.rows, codes);
  const members = partitionRows(rows, names.length, (row) => codes[row]);
  const ranks = computeTopicRanks(layers, rows);
  const ranked = split ? [...names.keys()] : sortLayersByRank(layers, ranks);
  const order = ranked.filter((code) => layers.theta || members[code].length > 0);

  const axis = times && createAxis(times, request.window, (split?.layerSize ?? rows.length) / names.length);
  const strengths = times && axis ? computeStrengths(layers, rows, getRowSteps(times, axis.edges), axis) : [];
  if (axis && request.relative) {
    axis.totals = axis.edges.slice(1).map((_, step) => computeSum(strengths.map((words) => words[step])));
  }
  const calendar =
    axis?.kind === "date" && request.calendar ? computeCalendarBreakpoints(axis, request.calendar) : undefined;
  const outcomeCodes = context.dataset.models.length > 0 ? context.outcomes.outcomeCodes : undefined;

  const createSegments = (code: number): Segment[] => {
    if (!times || !axis) return [];
    const breakpoints = calendar ?? computeActivityBreakpoints(axis, strengths[code]);
    const parts = partitionRows(members[code], breakpoints.length - 1, (row) =>
      findBinIndex(breakpoints, times.numbers[row]),
    );
    const maxKeywordCount =
      keywordCount ??
      Math.max(KEYWORD_LIMITS.min, Math.min(KEYWORD_LIMITS.max, KEYWORD_LIMITS.perLayer / parts.length));
    return getSegmentKeywords(layers, code, parts, split !== undefined).map(({ texts, counts }, index) => ({
      from: breakpoints[index],
      to: breakpoints[index + 1],
      ...countDocuments(parts[index], outcomeCodes),
      keywords: { texts: texts.slice(0, maxKeywordCount), counts: counts.slice(0, maxKeywordCount) },
    }));
  };
  const describeLayer = (code: number): Layer => ({
    name: names[code],
    originalName: layers.originalNames?.[code],
    query: layers.queries[code],
    unfilteredIndex: split ? split.unfilteredIndexes[code] : getUnfilteredOrder(layers).indexOf(code),
    ...ranks[code],
    ...countDocuments(members[code], outcomeCodes),
    keywords: layers.keywords[code].slice(0, TOPIC_KEYWORDS).map(({ text }) => text),
    countedKeywords: split
      ? split.frequentKeywords[code]
      : axis
        ? undefined
        : countLayerKeywords(layers, code, members[code]),
    distinctive: split?.distinctiveKeywords[code],
    strengths: strengths[code] ?? [],
    similarity: order.map((other) => layers.similarity[code][other]),
    segments: createSegments(code),
  });
  return {
    layers: order.map(describeLayer),
    source: layers.source,
    axis,
    zoomedPeriod,
    unassigned: split ? 0 : context.rows.length - rows.length,
    unassignedQuery: layers.theta
      ? createTopicQuery(context, nonLabelNames[0])
      : `NOT (${layers.queries.join(" OR ")})`,
    undated: times ? context.rows.reduce((count, row) => count + Number(Number.isNaN(times.numbers[row])), 0) : 0,
  };
}

function getSegmentKeywords(
  { keywords, terms, codeByTerm, source }: Layers,
  layer: number,
  segments: Rows[],
  isSplit: boolean,
): CountedKeywords[] {
  const counts = countKeywords(keywords[layer], terms, codeByTerm, segments);
  if (isSplit || source.match === "value")
    return counts.map((segmentCounts) => sortKeywordsByCount(keywords[layer], segmentCounts));
  return rankSegmentKeywords(keywords[layer], counts);
}

function countLayerKeywords(
  { keywords, terms, codeByTerm, source }: Layers,
  layer: number,
  rows: Rows,
): CountedKeywords {
  const [counts] = countKeywords(keywords[layer], terms, codeByTerm, [rows]);
  return (source.match === "value" ? sortKeywordsByCount : selectOccurringKeywords)(keywords[layer], counts);
}

function computeStrengths(
  { theta, codes, lengths, names }: Layers,
  rows: Rows,
  steps: Int16Array,
  { edges }: Axis,
): number[][] {
  const visibleRows = filterRowsWithCode(rows, steps);
  const sums = names.map(() => new Float64Array(edges.length - 1));
  if (!theta) for (const row of visibleRows) sums[codes[row]][steps[row]] += lengths[row];
  theta?.forEach((proportions, layer) => {
    const words = sums[layer];
    for (let index = 0; index < visibleRows.length; index++) {
      const row = visibleRows[index];
      words[steps[row]] += lengths[row] * proportions[row];
    }
  });
  return sums.map((words) => Array.from(words, (strength) => Math.round(100 * strength) / 100));
}

function countDocuments(rows: Rows, outcomeCodes?: Uint8Array): DocumentCounts {
  const counts = outcomeCodes ? countByCode(outcomeCodes, UNSCORED + 1, rows) : [0, 0];
  return { documents: rows.length, errors: counts[WRONG], scored: counts[WRONG] + counts[RIGHT] };
}
