import type { Diagnostic } from "../core/errors.ts";
import type { LoadResult, Summary } from "../engine/protocol.ts";

export interface Status {
  /** Incremented whenever a response may have changed. */
  revision: number;
  /** Incremented when only source locations may have changed. */
  sourcesRevision: number;
  /** Incremented by each successful load. */
  loadCount?: number;
  isLoading: boolean;
  /** From the last load that succeeded. */
  summary?: Summary;
  /** Why the latest load failed. If `summary` is also defined, it is stale. */
  diagnostic?: Diagnostic;
  /** Describes an event that needs no action, such as a restart of the engine. */
  notice?: string;
  experiment?: LoadResult["experiment"];
  /** The revision that was last recorded as a run. `changes` describes its difference from the baseline, by model. */
  recordedRevision?: number;
  changes?: [model: string, change: string][];
  /** A source file that was saved after the results were written. */
  newerSourceFile?: string;
  /** Whether the loaded files were written by the experiment's command, and it succeeded. */
  isCommandOutput?: boolean;
  isRunning?: boolean;
  runsOnSave?: boolean;
  /** Why the last run failed. */
  runFailure?: string;
}
