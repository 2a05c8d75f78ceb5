import type { ModelSource } from "../types.ts";
import type { ColumnProfile, TableProfile } from "./profile.ts";

/** A table that holds a model's output, profiled on the same examples as the examples' table. */
export interface ModelFile extends TableProfile {
  source: ModelSource;
  /** Whether it is the examples' table. */
  isExamples: boolean;
  /** The column of the examples' table by which it is joined. */
  key?: string;
  /** The prediction column that the experiment names. */
  prediction?: ColumnProfile;
  /** The columns that have no role yet. */
  freeColumns: readonly ColumnProfile[];
}
