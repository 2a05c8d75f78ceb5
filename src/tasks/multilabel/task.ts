import { createLazy } from "../../core/collections/memoization.ts";
import { MAX_RECORDED_SWAPS } from "../../core/recording.ts";
import { readFeatureData } from "../../data/features/feature-data.ts";
import { defineRecordingPlan } from "../recording.ts";
import type { Dataset, Task } from "../task.ts";
import { getOverviewQueries, multilabelCalls } from "./calls.ts";
import { createLabelSetField } from "./fields.ts";
import { setMetrics } from "./metrics.ts";
import { evaluateModel, type MultilabelOutcomes } from "./outcomes.ts";
import { readMultilabelData } from "./reading/read.ts";
import { isMultilabel } from "./reading/recognise.ts";

export const multilabel: Task<typeof multilabelCalls> = {
  readingOptions: { hasListCells: true, hasLabelColumns: true },
  recognisesInput: isMultilabel,

  async read(reader): Promise<Dataset<MultilabelOutcomes>> {
    const data = await readMultilabelData(reader);
    const { examples, roles, labels: names, getCode } = data;
    return {
      examples,
      roles,
      nouns: { example: "example", unit: "label" },
      metrics: setMetrics,
      fields: { gold: createLazy(() => createLabelSetField(data, data.gold)) },
      models: data.models.map((model) => ({
        source: model.source,
        evaluate: (thresholds) => evaluateModel(data, model, thresholds),
        loadFeatureData:
          model.source.features || model.source.contributions
            ? createLazy(() => readFeatureData(reader, model.source, examples, { names, getCode }))
            : undefined,
      })),
      calls: multilabelCalls,
      recorded: defineRecordingPlan(multilabelCalls, {
        overview: {
          labelSetCounts: {
            inputs: [{ maxSwaps: MAX_RECORDED_SWAPS }],
            text: { labels: { label: "name" }, swaps: { missed: "name", extra: "name" } },
          },
        },
        example: ["labelOutcomes"],
        links: getOverviewQueries,
      }),
    };
  },
};
