// A run as its file stores it. Each key is mapped explicitly, so that renaming a property changes no file.
import type { RunJson, RunModelJson, RunResultJson } from "../../api/storage.ts";
import type { Metrics } from "../../core/metrics/metric.ts";
import type { ModelFiles } from "./model-files.ts";

export const VERSION = 2;
export const VERSION_1_SNAPSHOT_SUFFIX = ".outcomes.json.gz";

/** The optional keys are absent from runs of format 1. */
export interface RunModel {
  name: string;
  /** Equal in all runs between which the model's predictions did not change. */
  stamp: string;
  metrics: Metrics;
  missing: number;
  /** The number of examples at the end of the test set that have no prediction. */
  missingAtEnd?: number;
  /** A hash of the examples and outcomes, in row order. */
  digest?: string;
  /** A hash of the settings that decide what is right. */
  scoring?: string;
  /** A hash of the settings that define a built-in model. */
  definition?: string;
  files?: ModelFiles;
  formerNames?: string[];
  /** True if this result turned out to be a step toward a later one. It is then never a baseline. */
  isSuperseded?: boolean;
}

/** A run's files, evaluated with one set of settings. */
export interface RunResult {
  /** The name of the snapshot's file. */
  snapshot: string;
  examples: number;
  /** A hash of all the settings. */
  settings?: string;
  models: RunModel[];
}

export interface Run extends RunResult {
  id: string;
  time: number;
  commit?: string;
  task: string;
  /** The result as first recorded, if a scoring setting has changed since. */
  original?: RunResult;
}

function encodeResult(result: RunResult): RunResultJson {
  return {
    snapshot: result.snapshot,
    examples: result.examples,
    settings: result.settings,
    models: result.models.map(
      (model): RunModelJson => ({
        name: model.name,
        stamp: model.stamp,
        metrics: model.metrics,
        missing: model.missing,
        missingAtEnd: model.missingAtEnd,
        digest: model.digest,
        scoring: model.scoring,
        definition: model.definition,
        files: model.files,
        formerNames: model.formerNames,
        isSuperseded: model.isSuperseded,
      }),
    ),
  };
}

function decodeResult(json: RunResultJson, runId: string): RunResult {
  return {
    snapshot: json.snapshot ?? runId + VERSION_1_SNAPSHOT_SUFFIX,
    examples: json.examples,
    settings: json.settings,
    models: json.models.map(
      (model): RunModel => ({
        name: model.name,
        stamp: model.stamp,
        metrics: model.metrics,
        missing: model.missing,
        missingAtEnd: model.missingAtEnd,
        digest: model.digest,
        scoring: model.scoring,
        definition: model.definition,
        files: model.files,
        formerNames: model.formerNames,
        isSuperseded: model.isSuperseded,
      }),
    ),
  };
}

export function encodeRun(run: Run): RunJson {
  return {
    version: VERSION,
    id: run.id,
    time: run.time,
    commit: run.commit,
    task: run.task,
    ...encodeResult(run),
    original: run.original && encodeResult(run.original),
  };
}

export function decodeRun(json: RunJson): Run {
  return {
    id: json.id,
    time: json.time,
    commit: json.commit,
    task: json.task,
    ...decodeResult(json, json.id),
    original: json.original && decodeResult(json.original, json.id),
  };
}
