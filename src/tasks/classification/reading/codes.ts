import type { InterpretedScores, ScoreStatistics } from "./scores.ts";

export interface EncodedModel extends Partial<InterpretedScores> {
  predicted: Int32Array;
  /** Present where the model has a score per label. */
  statistics?: ScoreStatistics;
}

export interface LabelEncoding {
  labels: readonly string[];
  codeByLabel: ReadonlyMap<string, number>;
  gold: Int32Array;
  /** The codes of the labels that the gold has. */
  goldCodes: readonly number[];
}
