import { getLabelName, UNPARSED } from "../../core/labels.ts";
import type { Confusion, LabelSet } from "../../core/metrics/confusion.ts";
import { createCellQuery } from "../../core/query/build.ts";
import type { Selection } from "../task.ts";
import type { ClassificationOutcomes } from "./outcomes.ts";
import { thresholdCalls } from "./thresholds/calls.ts";

export interface LabelScores {
  /** Best first. */
  scores: { label: string; score: number }[];
  probabilities: boolean;
  /** The raw prediction, if it matched no label. */
  rawPrediction?: string;
}

export const classificationCalls = {
  ...thresholdCalls,

  confusion({ outcomes, rows }: Selection<ClassificationOutcomes>): Confusion & LabelSet {
    return { ...outcomes.confusion(rows), ...outcomes.labelSet };
  },

  async labelScores({ outcomes }: Selection<ClassificationOutcomes>, { row }: { row: number }): Promise<LabelScores> {
    const { scores, predicted, rawPrediction: getRawPrediction } = outcomes.rawModel;
    const getScore = (label: number): number | undefined =>
      scores?.confidence && label === predicted[row] ? scores.confidence[row] : scores?.columns[label]?.[row];
    return {
      scores: outcomes.labelSet.labels
        .map((label, code) => ({ label, score: getScore(code) ?? Number.NaN }))
        .filter(({ score }) => Number.isFinite(score))
        .sort((first, second) => second.score - first.score),
      probabilities: scores?.probabilities ?? false,
      rawPrediction: (predicted[row] === UNPARSED && (await getRawPrediction?.(row))) || undefined,
    };
  },
};

export type ClassificationCalls = typeof classificationCalls;

/** A query for each cell that has examples, by descending count. */
export function listCellQueries({ model, outcomes, rows }: Selection<ClassificationOutcomes>): string[] {
  const { gold, predicted, counts } = outcomes.confusion(rows);
  const { labels } = outcomes.labelSet;
  return [...counts.keys()]
    .filter((cell) => counts[cell] > 0 && gold[cell] >= 0)
    .sort((first, second) => counts[second] - counts[first])
    .map((cell) => createCellQuery(model.source.name, labels[gold[cell]], getLabelName(labels, predicted[cell])));
}
