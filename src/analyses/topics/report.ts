import { type CalendarUnit, findBinIndex, serializeTime } from "../../core/layout/timeline.ts";
import type { AnalysisContext, HasJobs, HasQueries, HasStorage } from "../context.ts";
import { getTimes } from "./axis.ts";
import { buildTopicGraph, type Layer } from "./graph.ts";
import { partitionRows } from "./groups.ts";
import { getTopics } from "./model.ts";
import { computeQuality, getMostFrequentTerms, type Quality, SEGMENT_KEYWORDS, type TopicKeywords } from "./quality.ts";
import type { TopicRank } from "./ranks.ts";

export interface ReportRequest {
  calendar?: CalendarUnit;
}

interface ReportedTopic extends TopicRank {
  /** Those of which it is the largest topic. */
  documents: number;
  /** With a model. */
  errors?: number;
  keywords: string[];
  /** Each runs from `from` up to, but not including, `to`. */
  segments: { from: string | number; to: string | number; documents: number; keywords: string[] }[];
}

/** The output of `offdiag topics`. */
export interface TopicReport extends Quality {
  topics: Record<string, ReportedTopic>;
  baseline: Quality;
  /** The documents that have no topic. */
  unassigned: number;
}

export async function createTopicReport(
  context: AnalysisContext & HasQueries & HasJobs & HasStorage,
  { calendar }: ReportRequest,
): Promise<TopicReport> {
  const { layers, axis, unassigned } = await buildTopicGraph(context, { calendar }, SEGMENT_KEYWORDS);
  const kind = axis?.kind ?? "number";
  const toReportedTopic = ({
    coverage,
    spread,
    rank,
    documents,
    errors,
    keywords,
    segments,
  }: Layer): ReportedTopic => ({
    coverage,
    spread,
    rank,
    documents,
    errors: context.dataset.models.length > 0 ? errors : undefined,
    keywords,
    segments: segments.map((segment) => ({
      from: serializeTime(kind, segment.from),
      to: serializeTime(kind, segment.to),
      documents: segment.documents,
      keywords: segment.keywords.texts,
    })),
  });
  return {
    topics: Object.fromEntries(layers.map((layer) => [layer.name, toReportedTopic(layer)])),
    ...computeQuality(
      layers.map(({ keywords, segments }) => ({ keywords, segments: segments.map((each) => each.keywords) })),
    ),
    baseline: computeQuality(await computeBaseline(context, layers)),
    unassigned,
  };
}

/** The same segments, each summed up by its most frequent terms. */
async function computeBaseline(
  context: AnalysisContext & HasJobs & HasStorage,
  layers: readonly Layer[],
): Promise<TopicKeywords[]> {
  const [{ field, terms }, times] = await Promise.all([getTopics(context), getTimes(context)]);
  if (!times) return [];
  const members = partitionRows(context.rows, field.values.length, (row) => field.codes[row]);
  return layers.map(({ name, keywords, segments }) => {
    const breakpoints = [segments[0].from, ...segments.map(({ to }) => to)];
    const parts = partitionRows(members[field.values.indexOf(name)], segments.length, (row) =>
      findBinIndex(breakpoints, times.numbers[row]),
    );
    return { keywords, segments: parts.map((rows) => getMostFrequentTerms(terms, rows)) };
  });
}
