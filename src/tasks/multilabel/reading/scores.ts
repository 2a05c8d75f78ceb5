import { toColumnKey } from "../../../data/joining/column-names.ts";
import { isWithinUnitInterval } from "../../../data/labelling/score-arrays.ts";
import type { LabelScores } from "../label-sets.ts";

export function areLogits(column: string): boolean {
  return toColumnKey(column).startsWith("logit");
}

/** Labels are scored independently, so the sigmoid is applied to logits, and rows need not sum to 1. */
export function interpretScores(
  rawColumns: LabelScores["columns"],
  hasLogits: boolean,
): { scores: LabelScores; scoresAre: string } {
  const columns = hasLogits
    ? rawColumns.map((values) => values?.map((logit) => 1 / (1 + Math.exp(-logit))))
    : rawColumns;
  const areProbabilities = columns.every((values) => !values || isWithinUnitInterval(values));
  const scoresAre = hasLogits
    ? "logits, through the sigmoid"
    : areProbabilities
      ? "probabilities"
      : "scores, not probabilities";
  return { scores: { columns, areProbabilities }, scoresAre };
}
