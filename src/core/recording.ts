import type { Diagnostic } from "./errors.ts";

/** A report's multi-label overview has at most this many pairs of a missed and an extra label. */
export const MAX_RECORDED_SWAPS = 10_000;

export type RecordedResponse = { value: unknown } | { diagnostic: Diagnostic };

/** A report's data for one model, or for an experiment that has no model. */
export interface ModelRecording<ListItem> {
  model?: string;
  replies: [key: string, response: RecordedResponse][];
  /** Each embedded example is stored once, however many lists have it. */
  examples: ListItem[];
  /** The list of all examples has no `query`. `total` is the real length; `indexes` point into `examples`. */
  lists: { query?: string; total: number; indexes: number[] }[];
}

/** The recorded responses that an exported report uses instead of an engine. */
export interface Recording<Summary, ListItem> {
  summary: Summary;
  /** How the metrics differ from those of the files alone: a filter, corrections, unsaved thresholds. */
  scopeDescription?: string;
  /** Whether all text of the data was omitted. */
  omitsText: boolean;
  /** How many examples passed the filter, and how many of them are embedded. */
  examples: { total: number; embedded: number };
  models: ModelRecording<ListItem>[];
}

/** The same for equal requests, whatever the order of their input's keys. */
export function getRequestKey(name: string, input?: unknown): string {
  const keys = typeof input === "object" && input !== null ? Object.keys(input).sort() : null;
  return `${name} ${JSON.stringify(input, keys)}`;
}
