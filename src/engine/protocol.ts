// The engine's interface for the editor, the views and the command line. This file contains only types.

import type { analysisCalls } from "../analyses/analyses.ts";
import type { Progress } from "../analyses/progress.ts";
import type { ReportRecording } from "../analyses/sharing/report.ts";
import type { ModelSummary, Summary } from "../analyses/summary.ts";
import type { ColumnMapping } from "../core/column-mapping.ts";
import type { Diagnostic } from "../core/errors.ts";
import type { Scope } from "../core/view-state.ts";
import type { Settings } from "../data/settings.ts";
import type { TaskCalls, TaskName } from "../tasks/registry.ts";
import type { FilePreview, Preview, PreviewCalls } from "./preview.ts";

export type { FilePreview, ModelSummary, Preview, Progress, ReportRecording, Settings, Summary, TaskName };

type AllCalls = typeof analysisCalls & TaskCalls & PreviewCalls;
export type CallName = keyof AllCalls;
export type CallInput<Name extends CallName> = Parameters<AllCalls[Name]>[1];
export type CallResponse<Name extends CallName> = Awaited<ReturnType<AllCalls[Name]>>;

/** A call's outcome as plain data, which can cross a process boundary. */
export type Reply<Value = unknown> = { value: Value; diagnostic?: undefined } | { diagnostic: Diagnostic };

export interface CallRequest<Name extends CallName = CallName> {
  name: Name;
  scope: Scope;
  input: CallInput<Name>;
}

export interface LoadOptions {
  /**
   * On a reload, a predictions file with no ids and too few rows is read as partial if it was modified after this time,
   * in milliseconds since the epoch. Otherwise it is rejected.
   */
  partialSince?: number;
}

export interface LoadResult {
  /** The files and directories to watch, also when the load failed. */
  paths: string[];
  /** Undefined if the settings could not be read. For data files, the implied settings. */
  experiment?: { file?: string; directory: string; settings: Settings };
  /** Exactly one of `summary` and `diagnostic` is defined. After a failure, requests use the last successful load. */
  summary?: Summary;
  diagnostic?: Diagnostic;
}

export interface EngineOptions {
  /** The directory of the product's bundles. */
  assets: string;
  /** The directory for this experiment's run history. */
  storage?: string;
  /** The workspace directories, which are searched for feature code if the experiment's directory has none. */
  workspace?: readonly string[];
  /** In an untrusted workspace, nothing outside these directories is read. */
  allowedDirectories?: readonly string[];
  /** Overrides the settings of every load. `model` limits `prediction` and `scores` to that model. */
  override?: { mapping: ColumnMapping; model?: string };
}

/** The RPC interface of the engine process. The caller assigns each request an `id`, which `cancel` takes. */
export interface EngineService {
  start(options: EngineOptions): void;
  load(files: readonly string[], options?: LoadOptions): Promise<LoadResult>;
  sendRequest(id: number, request: CallRequest): Promise<Reply>;
  cancel(id: number): void;
  editSources(edits: readonly SourceEdit[]): Promise<void>;
}

/** The unsaved text of a source file. If `text` is undefined, the engine re-reads `file` from disk. */
export interface SourceEdit {
  file: string;
  text?: string;
}

export interface EngineEvents {
  progress(id: number, progress: Progress): void;
  /** Responses have changed without a load: all of them ("results"), or only those with source locations ("sources"). */
  changed(kind: "results" | "sources"): void;
}
