import { signal } from "@preact/signals";
import type { Progress } from "../src/engine/protocol.ts";
import type { Host, Status } from "../src/extension/protocol.ts";

/** How the views reach the engine and the editor. An exported report has recorded responses, and no editor. */
export interface Connection {
  engine: Pick<Host, "sendRequest" | "cancel">;
  /** Absent in a report. Views then omit the features that need the editor. */
  editor?: Omit<Host, "sendRequest" | "cancel" | "ready" | "reportViewState">;
  /** Whether the examples of `query` are available. If absent, all are. */
  canList?(query: string): boolean;
  /** Shown instead of the filter where there is no editor. */
  caption?: string;
  /** A report's filter, corrections and unsaved thresholds, shown beside the primary metrics. */
  scopeDescription?: string;
  /** Whether this is a report without any text of the data. Views then omit their lists of words and phrases. */
  omitsText?: boolean;
}

export let connection: Connection;

export const status = signal<Status>({ revision: 0, sourcesRevision: 0, isLoading: true });

/** The pending requests, by id. */
export const activeRequests = signal<ReadonlyMap<number, { progress?: Progress; cancel(): void }>>(new Map());

export function setConnection(newConnection: Connection): void {
  connection = newConnection;
}

export function updateProgress(id: number, progress: Progress): void {
  const activity = activeRequests.value.get(id);
  if (activity) activeRequests.value = new Map(activeRequests.value).set(id, { ...activity, progress });
}
