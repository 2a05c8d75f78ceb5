import { createLazy } from "../../core/collections/memoization.ts";
import { joinTokens } from "../../core/text/token-search.ts";
import { createParsedExamples, type ParsedColumn } from "../../data/parsed-examples.ts";
import type { Reader } from "../../data/types.ts";
import { convertJsonToCell } from "../../data/values/json.ts";
import { defineRecordingPlan } from "../recording.ts";
import type { Dataset } from "../task.ts";
import { createCoreferenceCalls, errorGroups, getErrorQueries } from "./calls.ts";
import { compareDocuments } from "./comparison.ts";
import type { Document } from "./documents.ts";
import { coreferenceMetrics } from "./metrics.ts";
import { type CoreferenceOutcomes, createNumberField, evaluateModel } from "./outcomes.ts";
import { getEntitySizes } from "./overlaps.ts";
import { readCorpus } from "./reading/read.ts";

function getMetadataColumns(documents: readonly Document[]): ParsedColumn[] {
  const names = new Set(documents.flatMap(({ metadata = {} }) => Object.keys(metadata)));
  return Array.from(names, (name) => ({
    name,
    values: documents.map(({ metadata = {} }) =>
      Object.hasOwn(metadata, name) ? convertJsonToCell(metadata[name]) : null,
    ),
  }));
}

export async function readDataset(reader: Reader): Promise<Dataset<CoreferenceOutcomes>> {
  const { corpus, responses, roles } = await readCorpus(reader);
  const { file, names, documents, keepsSingletons } = corpus;
  const goldPartitions = documents.map((document) =>
    createLazy(() => compareDocuments(document, undefined, keepsSingletons).gold),
  );
  const calls = createCoreferenceCalls(corpus, responses.length > 0);
  return {
    examples: await createParsedExamples(reader, {
      file,
      lines: documents.map(({ line }) => line),
      ids: names,
      getText: (row) => joinTokens(documents[row].words).text,
      metadata: getMetadataColumns(documents),
    }),
    roles,
    nouns: { example: "document", unit: "mention" },
    metrics: coreferenceMetrics,
    fields: {
      gold: createNumberField(goldPartitions, (gold) => getEntitySizes(gold()).length),
      mentions: createNumberField(goldPartitions, (gold) => gold().length),
      tokens: createNumberField(documents, ({ words }) => words.length),
    },
    models: responses.map((response) => ({ source: response.source, evaluate: () => evaluateModel(corpus, response) })),
    calls,
    getGoldKey: (row) => `${keepsSingletons} ${documents[row].mentions.map(({ key, entity }) => `${key}:${entity}`)}`,
    recorded: defineRecordingPlan(calls, {
      overview: {
        coreferenceErrors: { text: { kinds: { query: "name" } } },
        coreferenceInstances: { inputs: errorGroups.flat(), text: "quote" },
      },
      example: ["coreferenceDocument"],
      links: getErrorQueries,
    }),
  };
}
