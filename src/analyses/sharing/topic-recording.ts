// Topics are fitted on all documents, so their names and keywords can come from outside a report's selection.
import { removeQuotes, type TextSchema } from "../../core/redaction.ts";
import { type TopicProportion, topicCalls } from "../topics/calls.ts";
import type { Graph, Layer } from "../topics/graph.ts";
import type { RecordedEntry, ReplyRecorder } from "./reply-recorder.ts";

/** `name` and `query` are names only after `restrictLayer`. */
const graphText: TextSchema<Graph> = {
  layers: {
    name: "name",
    query: "name",
    originalName: "quote",
    keywords: "quote",
    countedKeywords: { texts: "quote" },
    distinctive: { texts: "quote" },
    segments: { keywords: { texts: "quote" } },
  },
  source: { column: "name" },
  unassignedQuery: "name",
};

export interface TopicRecording {
  entries: RecordedEntry[];
  /** From each layer's query in the engine to its query in the report. */
  links: Map<string, string>;
  createExampleEntry(row: number): Promise<RecordedEntry>;
}

export async function recordTopics(recorder: ReplyRecorder): Promise<TopicRecording> {
  const { context, disclosure } = recorder;
  const { createTopicQuery } = await import("../topics/layers.ts");
  const layersByQuery = new Map<string, Layer>();

  /** Keeps the keywords that the selected documents have, and the name only if it consists of them. */
  const restrictLayer = (layer: Layer): Layer => {
    const countedKeywords = [layer.countedKeywords, ...layer.segments.map(({ keywords }) => keywords)];
    const words = new Set(disclosure === "none" ? [] : countedKeywords.flatMap((keywords) => keywords?.texts ?? []));
    const name = layer.name.split("-").every((word) => words.has(word))
      ? layer.name
      : `unnamed topic ${layer.unfilteredIndex + 1}`;
    const keywords = layer.keywords.filter((word) => words.has(word));
    return { ...layer, name, originalName: undefined, query: createTopicQuery(context, name), keywords };
  };

  const graphEntry = await recorder.createEntry("topicGraph", undefined, async () => {
    const graph = await topicCalls.topicGraph(context, undefined);
    for (const layer of graph.layers)
      layersByQuery.set(layer.query, disclosure === "all" ? layer : restrictLayer(layer));
    const restricted = { ...graph, layers: [...layersByQuery.values()] };
    return disclosure === "none" ? removeQuotes(restricted, graphText) : restricted;
  });
  const names = Array.from(layersByQuery.values(), ({ name }) => name);
  const renameProportion = ({ query, proportion }: TopicProportion): TopicProportion[] => {
    const layer = layersByQuery.get(query);
    return layer ? [{ name: layer.name, query: layer.query, proportion }] : [];
  };
  return {
    entries: [await recorder.createEntry("topicNames", undefined, () => names), graphEntry],
    links: new Map(Array.from(layersByQuery, ([query, layer]) => [query, layer.query])),
    createExampleEntry: (row) =>
      recorder.createEntry("topicProportions", { row }, async () =>
        (await topicCalls.topicProportions(context, { row })).flatMap(renameProportion),
      ),
  };
}
