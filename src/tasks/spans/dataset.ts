import { createLazy } from "../../core/collections/memoization.ts";
import { createSetField } from "../../core/query/field.ts";
import type { Reader } from "../../data/types.ts";
import { defineRecordingPlan } from "../recording.ts";
import type { Dataset, Selection } from "../task.ts";
import { listRowIndexes } from "./annotation.ts";
import { createTypesField, getSpanText } from "./display-names.ts";
import { spanMetrics } from "./metrics.ts";
import { evaluateModel, type SpanOutcomes } from "./outcomes.ts";
import { computeSpanOverview, listOverviewQueries } from "./overview.ts";
import { readSpanData } from "./reading/read.ts";
import { getEvaluatedSentence, getGoldSentence, type Sentence } from "./sentence.ts";
import { createTokenTagging, readTokenFeatureData } from "./tagging.ts";

export type SpansCalls = {
  spanOverview: typeof computeSpanOverview;
  spanSentence(selection: Selection<SpanOutcomes>, request: { row: number }): Promise<Sentence>;
};

export async function readDataset(reader: Reader): Promise<Dataset<SpanOutcomes>> {
  const spanData = await readSpanData(reader);
  const { examples, roles, texts, tagSet, gold, models } = spanData;
  const hasModel = models.length > 0;
  const calls: SpansCalls = {
    spanOverview: computeSpanOverview,
    spanSentence: async (selection, { row }) =>
      hasModel ? getEvaluatedSentence(selection, row) : getGoldSentence(spanData, row),
  };
  const getSpanTexts = (row: number): Set<string> =>
    new Set(listRowIndexes(gold.spans, row).map((span) => getSpanText(texts[row], gold.spans, span)));
  return {
    examples,
    roles,
    nouns: { example: "sentence", unit: "span" },
    metrics: spanMetrics,
    fields: {
      gold: createLazy(() => createTypesField(spanData, gold)),
      span: createLazy(() => createSetField(texts.length, getSpanTexts)),
    },
    getGoldKey: (row) =>
      listRowIndexes(gold.spans, row)
        .map((span) => `${gold.spans.starts[span]}-${gold.spans.ends[span]} ${tagSet.types[gold.spans.types[span]]}`)
        .sort()
        .join(),
    models: models.map(({ source, predicted }) => {
      const tagging = createLazy(() => createTokenTagging(spanData, predicted));
      return {
        source,
        evaluate: createLazy(() => evaluateModel(spanData, predicted, tagging)),
        loadFeatureData: source.features
          ? createLazy(() => readTokenFeatureData(reader, spanData, source, tagging()))
          : undefined,
      };
    }),
    calls,
    recorded: defineRecordingPlan(calls, {
      overview: {
        spanOverview: {
          text: {
            types: { type: "name", goldQuery: "name", predictedQuery: "name" },
            cells: { gold: "name", predicted: "name", query: "name" },
            kinds: { query: "name" },
            strings: "quote",
          },
        },
      },
      example: ["spanSentence"],
      links: listOverviewQueries,
    }),
  };
}
