import { InputError } from "../../core/errors.ts";
import type { Categories, Field } from "../../core/query/field.ts";
import type {
  AnalysisContext,
  HasCache,
  HasExperiment,
  HasJobs,
  HasQueries,
  HasStorage,
  QueryTerms,
} from "../context.ts";
import type { Graph, GraphRequest } from "./graph.ts";
import type { ReportRequest, TopicReport } from "./report.ts";

/** Topics with a smaller proportion of a document are not listed. */
const MIN_TOPIC_PROPORTION = 0.05;

export interface TopicProportion {
  name: string;
  query: string;
  proportion: number;
}

export const topicCalls = {
  /** Fits the topics if needed and returns their names. Views call this first, so no other request cancels the fit. */
  async topicNames(context: HasExperiment & HasCache & HasJobs & HasStorage): Promise<readonly string[]> {
    return (await getTopicField(context)).values;
  },

  async topicGraph(
    context: AnalysisContext & HasQueries & HasJobs & HasStorage,
    request: GraphRequest | undefined,
  ): Promise<Graph> {
    return (await import("./graph.ts")).buildTopicGraph(context, request ?? {});
  },

  async preparePhrases(context: HasExperiment & HasCache & HasJobs): Promise<void> {
    await (await import("./corpus.ts")).preparePhrases(context);
  },

  async topics(
    context: AnalysisContext & HasQueries & HasJobs & HasStorage,
    request: ReportRequest | undefined,
  ): Promise<TopicReport> {
    return (await import("./report.ts")).createTopicReport(context, request ?? {});
  },

  /** A document's topics, the largest first; none until they have been fitted. */
  async topicProportions(
    context: HasExperiment & HasQueries & HasCache & HasJobs & HasStorage,
    { row }: { row: number },
  ): Promise<TopicProportion[]> {
    const topics = await (await import("./model.ts")).getAvailableTopics(context);
    const { createTopicQuery } = await import("./layers.ts");
    return (topics?.field.values ?? [])
      .map((name, topic) => ({ name, proportion: topics?.theta[topic][row] ?? 0 }))
      .filter(({ proportion }) => proportion >= MIN_TOPIC_PROPORTION)
      .sort((first, second) => second.proportion - first.proportion)
      .map((topic) => ({ ...topic, query: createTopicQuery(context, topic.name) }));
  },
};

async function getTopicField(context: HasExperiment & HasCache & HasJobs & HasStorage): Promise<Field & Categories> {
  return (await (await import("./model.ts")).getTopics(context)).field;
}

export const topicTerms: QueryTerms = { fields: { topic: getTopicField, main_topic: getTopicField } };

/** Each example's largest topic, if topics are already fitted or imported. It never starts a fit. */
export async function getFittedTopicField(
  context: HasExperiment & HasCache & HasJobs & HasStorage,
): Promise<(Field & Categories) | undefined> {
  try {
    return (await (await import("./model.ts")).getAvailableTopics(context))?.field;
  } catch (error) {
    // The Topics tab says why there are none.
    if (error instanceof InputError) return undefined;
    throw error;
  }
}
