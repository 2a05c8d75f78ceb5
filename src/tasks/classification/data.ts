import type { Roles } from "../../core/roles.ts";
import type { Examples, ModelSource } from "../../data/types.ts";
import type { Scores } from "../task.ts";

export interface ClassificationModel {
  source: ModelSource;
  /** Label codes, `NO_LABEL` or `UNPARSED`. Where the file has only scores, the best-scoring label. */
  predicted: Int32Array;
  scores?: Scores;
  /** The raw prediction, for displaying one that is `UNPARSED`. */
  rawPrediction?(row: number): Promise<string | null>;
}

/** A classification experiment as read, before any threshold or metric. */
export interface ClassificationData {
  examples: Examples;
  roles: Roles;
  /** All that are gold, predicted or scored: in the order of the experiment's `labels`, else sorted. */
  labels: readonly string[];
  /** The code of a label as a user might write it in `thresholds`, `noise`, a weights file or a query. */
  getCode(rawLabel: string): number | undefined;
  /** Label codes, or `NO_LABEL`. */
  gold: Int32Array;
  models: ClassificationModel[];
}
