import { createLazy } from "../../core/collections/memoization.ts";
import { computeTotals } from "../../core/metrics/counts.ts";
import type { Metrics } from "../../core/metrics/metric.ts";
import { readFeatureData } from "../../data/features/feature-data.ts";
import type { Reader } from "../../data/types.ts";
import { defineRecordingPlan } from "../recording.ts";
import type { Dataset, Selection } from "../task.ts";
import { buildConceptGraph, type ConceptGraph } from "./graph.ts";
import { createListFields } from "./list-fields.ts";
import { createConceptMetrics } from "./metrics.ts";
import type { SimilarityKey } from "./ontology/similarity.ts";
import type { ConceptOutcomes } from "./outcome-types.ts";
import { evaluateModel } from "./outcomes.ts";
import { computePatterns, getPatternQueries, type Patterns, preparePatterns } from "./patterns.ts";
import { readConceptData } from "./reading/read.ts";

interface Ranking {
  similarity: SimilarityKey;
  /** Sorted by descending similarity to the gold. `index` is the model's index in the experiment. */
  models: { name: string; index: number; metrics: Metrics }[];
}

export type ConceptsCalls = {
  conceptRanking(selection: Selection<ConceptOutcomes>): Ranking;
  conceptPatterns(selection: Selection<ConceptOutcomes>): Promise<Patterns>;
  conceptGraph(selection: Selection<ConceptOutcomes>, input: { row: number }): Promise<ConceptGraph>;
};

const fixedPatternText = { name: "name", note: "name", query: "name" } as const;

export async function readDataset(reader: Reader): Promise<Dataset<ConceptOutcomes>> {
  const conceptData = await readConceptData(reader);
  const { examples, roles, models, similarity } = conceptData;
  const goldFields = createListFields(conceptData, conceptData.gold);
  const metrics = createConceptMetrics(similarity.key);
  const hasModels = models.length > 0;
  const calls: ConceptsCalls = {
    conceptRanking({ getOutcomes, rows }) {
      const rankedModels = models.map(({ source: { name } }, index) => {
        const { measure, counts } = getOutcomes(name);
        return { name, index, metrics: measure(computeTotals(counts, rows)) };
      });
      const { key } = metrics[0];
      rankedModels.sort((first, second) => (second.metrics[key] ?? 0) - (first.metrics[key] ?? 0));
      return { similarity: similarity.key, models: rankedModels };
    },
    async conceptPatterns(selection) {
      await preparePatterns(goldFields, selection.outcomes);
      return computePatterns(goldFields, selection);
    },
    conceptGraph: (selection, { row }) =>
      buildConceptGraph(conceptData, hasModels ? selection.outcomes.predicted : () => undefined, row),
  };
  return {
    examples,
    roles,
    nouns: { example: "example", unit: "concept" },
    metrics,
    fields: {
      gold: goldFields.all,
      gold_unknown: goldFields.unknown,
      gold_concepts: goldFields.count,
      gold_depth: goldFields.depth,
      gold_tightness: goldFields.tightness,
    },
    models: models.map(({ source, predicted }) => ({
      source,
      evaluate: () => evaluateModel(conceptData, goldFields, predicted),
      loadFeatureData: source.features
        ? createLazy(() => {
            const { values, getCode = () => undefined } = goldFields.all();
            return readFeatureData(reader, source, examples, { names: values, getCode });
          })
        : undefined,
    })),
    calls,
    recorded: defineRecordingPlan(calls, {
      overview: {
        conceptRanking: { text: { models: { name: "name", metrics: "name" } } },
        conceptPatterns: {
          text: {
            depth: { groups: fixedPatternText },
            tightness: { groups: fixedPatternText },
            misses: fixedPatternText,
            // A concept is a phrase that was extracted from an example.
            substitutions: "quote",
            missed: "quote",
            extra: "quote",
            unknown: "quote",
          },
        },
      },
      analyses(selection) {
        if (models.length === 0) return [];
        const [first, second] = calls.conceptRanking(selection).models;
        if (!second) return [{ name: "intervals" }];
        return [{ name: "intervals" }, { name: "pairedBootstrap", input: { a: second.name, b: first.name } }];
      },
      example: ["conceptGraph"],
      links: (selection) => getPatternQueries(computePatterns(goldFields, selection)),
    }),
  };
}
