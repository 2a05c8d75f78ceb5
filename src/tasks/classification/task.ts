import { createLazy } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { confusionMetrics } from "../../core/metrics/confusion.ts";
import { readFeatureData } from "../../data/features/feature-data.ts";
import type { Reader } from "../../data/types.ts";
import { defineRecordingPlan, removeUnusedLabels } from "../recording.ts";
import type { Dataset, Model, Task } from "../task.ts";
import { type ClassificationCalls, classificationCalls, listCellQueries } from "./calls.ts";
import type { ClassificationData, ClassificationModel } from "./data.ts";
import { type ClassificationOutcomes, evaluateModel } from "./outcomes.ts";
import { readClassificationData } from "./reading/read.ts";
import { scoreMetrics } from "./score-metrics.ts";

export const classification: Task<ClassificationCalls> = {
  loadSettingsShape: async () => (await import("./settings.ts")).settingsShape,
  scoringSettings: ["noise"],
  recognisesInput: async () => true,

  async read(reader) {
    const clustered = reader.experiment.models.find(({ kmeans }) => kmeans);
    if (clustered) {
      const message = `${clustered.name} makes clusters, not labels. Put it in an experiment whose "task" is "clustering".`;
      throw new InputError(message, { file: reader.experiment.file });
    }
    const data = await readClassificationData(reader);
    const { labelled, featureLoaders: explained } = data.models.some(({ source }) => source.centroid)
      ? await (await import("./centroid/models.ts")).addCentroidModels(reader, data)
      : { labelled: data, featureLoaders: [] };
    const featureLoaders = labelled.models.map(
      (model, index) => explained[index] ?? createFeatureLoader(reader, labelled, model),
    );
    return createDataset(reader, labelled, featureLoaders);
  },
};

function createFeatureLoader(
  reader: Reader,
  labelled: ClassificationData,
  { source, predicted, scores }: ClassificationModel,
): Model["loadFeatureData"] {
  if (!source.features && !source.contributions) return undefined;
  const labels = {
    names: labelled.labels,
    getCode: labelled.getCode,
    positive: scores?.positive,
    predicted,
    scores: scores?.columns[1],
  };
  return createLazy(() => readFeatureData(reader, source, labelled.examples, labels));
}

function createDataset(
  reader: Reader,
  labelled: ClassificationData,
  featureLoaders: readonly Model["loadFeatureData"][],
): Dataset<ClassificationOutcomes> {
  const { examples, roles, labels, getCode, gold } = labelled;
  return {
    examples,
    roles,
    nouns: { example: "example" },
    capabilities: { hasScalarGold: true, hasWordAnalysis: true, offersBuiltInModels: true },
    metrics: [...confusionMetrics, ...scoreMetrics],
    fields: { gold: () => ({ kind: "category", codes: gold, values: labels, getCode }) },
    models: labelled.models.map((model, index) => ({
      source: model.source,
      evaluate: (thresholds) => evaluateModel(reader.experiment, labelled, model, thresholds),
      loadFeatureData: featureLoaders[index],
    })),
    calls: classificationCalls,
    recorded: defineRecordingPlan(classificationCalls, {
      overview: { confusion: { text: { labels: "name" }, restrictToSelection: removeUnusedLabels } },
      example: ["labelScores"],
      links: listCellQueries,
    }),
    applyCorrections(corrections) {
      const corrected = gold.slice();
      for (const [row, label] of corrections) corrected[row] = getCode(label) ?? gold[row];
      return createDataset(reader, { ...labelled, gold: corrected }, featureLoaders);
    },
  };
}
