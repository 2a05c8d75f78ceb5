import { createLazy } from "../../core/collections/memoization.ts";
import { readFeatureData } from "../../data/features/feature-data.ts";
import { defineRecordingPlan } from "../recording.ts";
import type { Dataset, Task } from "../task.ts";
import { getBandQueries, regressionCalls } from "./calls.ts";
import { momentMetrics, rankMetrics } from "./metrics.ts";
import { evaluateModel, type RegressionOutcomes, resolveTolerance } from "./outcomes.ts";
import { readRegressionData } from "./read.ts";
import { isRegression } from "./recognise.ts";
import type { RegressionSettings } from "./settings.ts";

/** A weights file has one column. A positive weight increases the prediction. */
const directionLabels = { names: ["lower", "higher"], getCode: () => undefined, positive: 1 };

export const regression: Task<typeof regressionCalls> = {
  // `tolerance` is not a scoring setting, because earlier runs are evaluated with its current value.
  loadSettingsShape: async () => (await import("./settings.ts")).settingsShape,
  recognisesInput: isRegression,

  async read(reader): Promise<Dataset<RegressionOutcomes>> {
    const { examples, roles, gold, models } = await readRegressionData(reader);
    const settings: RegressionSettings = reader.experiment.settings;
    const tolerance = resolveTolerance(gold, settings.tolerance);
    return {
      examples,
      roles,
      nouns: { example: "example" },
      capabilities: { hasScalarGold: true },
      metrics: [...momentMetrics, ...rankMetrics],
      fields: { gold: () => ({ kind: "number", numbers: gold }) },
      models: models.map(({ source, predicted }) => ({
        source,
        evaluate: () => evaluateModel({ gold, predicted }, tolerance),
        loadFeatureData:
          source.features || source.contributions
            ? createLazy(() => readFeatureData(reader, source, examples, directionLabels))
            : undefined,
      })),
      calls: regressionCalls,
      recorded: defineRecordingPlan(regressionCalls, {
        overview: { regressionCharts: { text: { bands: { query: "name", wrongQuery: "name" } } } },
        example: ["estimate"],
        links: getBandQueries,
      }),
    };
  },
};
