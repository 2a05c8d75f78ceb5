import type { EngineOptions } from "../engine/protocol.ts";
import { EngineProcess } from "../workspace/engine-process.ts";
import type { HistoryLocations } from "../workspace/history-locations.ts";
import { WatchedExperiment } from "../workspace/watched-experiment.ts";
import { watchEnvironment } from "./file-watcher.ts";
import { listUnsavedSources } from "./unsaved-sources.ts";

export type { RequestOptions } from "../workspace/watched-experiment.ts";

/** A watched experiment with the editor's file events and unsaved documents, and an engine in its own process. */
export class OpenExperiment extends WatchedExperiment {
  constructor(
    files: readonly string[],
    histories: HistoryLocations,
    getOptions: () => EngineOptions,
    log: (text: string) => void,
  ) {
    super(files, {
      ...watchEnvironment,
      histories,
      log,
      startEngine: (storage, listener) => new EngineProcess({ ...getOptions(), storage }, listener),
      listUnsavedSources,
    });
  }
}
