// The files that Offdiag writes and reads again. A change to a key needs a new format version and a migration.
import type { MetricsJson } from "./commands.ts";

/** The first line of a notes file. */
export interface NotesHeaderJson {
  offdiagNotes: number;
}

/** The keys of a line of a notes file that identify its example. Format 1 has only `id`. */
export interface NoteIdentityJson {
  id?: string;
  idColumn?: string;
  inputs?: string;
  row?: number;
}

/** The other keys of a line of a notes file. Keys that a later release adds are preserved. */
export interface NoteJson {
  /** The right label. If it equals `was`, the user has checked the label and kept it. */
  label?: string;
  /** The gold label that `label` replaces. */
  was?: string;
  tags?: string[];
  note?: string;
}

/** Has no path, inode or change time, so it survives renaming and moving the file. */
interface FileVersionJson {
  size: number;
  modifiedAt: number;
  /** A hash of the last bytes, to recognize a later version that only appends. */
  tailHash?: string;
}

/** A file that has both the examples and the predictions is `predictions`. */
export interface ModelFilesJson {
  examples?: FileVersionJson;
  predictions?: FileVersionJson;
  scores?: FileVersionJson;
}

/** The optional keys are absent in format 1. */
export interface RunModelJson {
  name: string;
  stamp: string;
  metrics: MetricsJson;
  missing: number;
  missingAtEnd?: number;
  digest?: string;
  scoring?: string;
  definition?: string;
  files?: ModelFilesJson;
  formerNames?: string[];
  isSuperseded?: boolean;
}

export interface RunResultJson {
  /** Absent in format 1, where the file is `ID.outcomes.json.gz`. */
  snapshot?: string;
  examples: number;
  settings?: string;
  models: RunModelJson[];
}

export interface VersionedJson {
  version: number;
}

/** `runs/ID.run.json` */
export interface RunJson extends VersionedJson, RunResultJson {
  id: string;
  time: number;
  commit?: string;
  task: string;
  original?: RunResultJson;
}

/** `runs/baseline.json` */
export interface BaselineJson extends VersionedJson {
  run?: string;
}

/** `runs/partial.json` */
export interface PartialResultsJson extends VersionedJson {
  models: Record<string, ModelFilesJson>;
}

/** Stands for a typed array in a snapshot's header. `offset` counts bytes from the end of the header line. */
export interface ArrayReferenceJson {
  $array: "Uint8Array" | "Int32Array" | "Uint32Array" | "Float64Array";
  offset: number;
  byteLength: number;
}

export interface StoredModelSnapshot {
  name: string;
  verdicts: Uint8Array;
  missing?: Uint8Array;
  mistakes?: Record<number, readonly string[]>;
  labelling?: { labels: readonly string[]; predicted: Int32Array };
  estimates?: Float64Array;
  resamples: Record<string, (number | null)[]>;
}

/** `runs/*.outcomes.gz` */
export interface StoredSnapshot extends VersionedJson {
  idColumn?: string;
  idHashes?: Uint32Array;
  idsMayBeRowNumbers?: boolean;
  inputHashes?: Uint32Array;
  gold: Int32Array;
  groupingChecksum: number;
  models: StoredModelSnapshot[];
}

/** `runs/ID.outcomes.json.gz` */
export interface StoredVersion1Snapshot {
  ids: string[];
  gold: Int32Array;
  models: StoredModelSnapshot[];
}

/** The index file of an experiment's storage directory, which names the files that the history belongs to. */
export interface HistoryIndexJson extends VersionedJson {
  files: readonly string[];
}

/** The settings whose hash, in this key order, is part of the name of a file in `topics/`. */
export interface TopicFitSettingsJson {
  method: "lda" | "kmeans";
  count: number;
  seed: number;
}

/** A file in `topics/`, in V8's serialization format. */
export interface StoredTopicFit {
  theta: Float32Array[];
  phi: Float64Array[];
}

/**
 * A key of `workspaceState` is one of these, a space, and the path of the experiment's first file. The values are the
 * `run` command that the user last agreed to, a boolean, and the filter box's recent queries.
 */
export type WorkspaceStateKey = "approved" | "runsOnSave" | "page queries";
