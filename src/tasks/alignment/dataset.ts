import type { Reader } from "../../data/types.ts";
import { breakdownText, defineRecordingPlan } from "../recording.ts";
import type { Dataset, Selection } from "../task.ts";
import { createWordPairField } from "./fields.ts";
import { getRowLinks, isPossible } from "./links.ts";
import { alignmentMetrics } from "./metrics.ts";
import { type AlignmentOutcomes, evaluateModel } from "./outcomes.ts";
import { type AlignmentOverview, computeAlignmentOverview, getOverviewQueries } from "./overview.ts";
import { readCorpus } from "./reading/read.ts";
import { type AlignedSentence, getAlignedSentence } from "./sentence.ts";

export type AlignmentCalls = {
  alignmentOverview(selection: Selection<AlignmentOutcomes>): AlignmentOverview;
  alignedSentence(selection: Selection<AlignmentOutcomes>, input: { row: number }): Promise<AlignedSentence>;
};

export async function readDataset(reader: Reader): Promise<Dataset<AlignmentOutcomes>> {
  const corpus = await readCorpus(reader);
  const { examples, roles, gold, models } = corpus;
  const calls: AlignmentCalls = {
    alignmentOverview: (selection) => computeAlignmentOverview(corpus, selection),
    alignedSentence: (selection, { row }) =>
      getAlignedSentence(corpus, models.length > 0 ? selection.outcomes.aligner : undefined, row),
  };
  return {
    examples,
    roles,
    nouns: { example: "sentence", unit: "link" },
    capabilities: { isStructural: true },
    metrics: alignmentMetrics,
    fields: {
      gold: createWordPairField(corpus, (row) => getRowLinks(gold, row).filter((code) => !isPossible(code))),
      source_length: () => ({ kind: "number", numbers: corpus.source.lengths }),
      target_length: () => ({ kind: "number", numbers: corpus.target.lengths }),
    },
    getGoldKey: (row) => getRowLinks(gold, row).join(),
    models: models.map((aligner) => ({ source: aligner.source, evaluate: () => evaluateModel(corpus, aligner) })),
    calls,
    recorded: defineRecordingPlan(calls, {
      overview: {
        alignmentOverview: {
          text: {
            errors: { missed: "quote", extra: "quote", wrong_source: "quote", wrong_target: "quote" },
            byLength: breakdownText,
          },
        },
      },
      example: ["alignedSentence"],
      links: (selection) => getOverviewQueries(computeAlignmentOverview(corpus, selection)),
    }),
  };
}
