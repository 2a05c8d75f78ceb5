// What the engine offers to a request. A function declares the parts that it uses, as in `HasExperiment & HasCache`.

import type { CacheTable } from "../core/collections/memoization.ts";
import type { Mask, Rows } from "../core/collections/rows.ts";
import type { Field } from "../core/query/field.ts";
import type { Scope } from "../core/view-state.ts";
import type { Reader } from "../data/types.ts";
import type { SourceIndex } from "../sources/types.ts";
import type { TaskName } from "../tasks/registry.ts";
import type { Dataset, Selection } from "../tasks/task.ts";
import type { Jobs } from "./jobs.ts";
import type { Progress } from "./progress.ts";
import type { QuerySymbol } from "./query-symbols.ts";

export interface RequestScope extends Scope {
  /** The model for which `filter` is evaluated, by default `model`. As part of the scope, it is part of cache keys. */
  filterModel?: string;
}

export interface HasExperiment {
  task: TaskName;
  dataset: Dataset;
  reader: Reader;
}

export interface HasSelection extends Selection {
  scope: RequestScope;
  /** The same experiment within another scope. */
  within(scope: RequestScope): Promise<this>;
}

export interface HasQueries {
  /** The selected rows that also match `query`. */
  select(query: string | undefined): Promise<Rows>;
  /** Every name that a query can use. */
  getQuerySymbols(): QuerySymbol[];
}

export interface HasCache {
  /**
   * Shares a value between requests until the next load. `compute` must use `shared` and not the caller's context:
   * `shared` reports progress to every waiting request, and is aborted only once all of them are.
   */
  getOrCompute<Key, Value>(
    table: CacheTable<Key, Value>,
    key: NoInfer<Key>,
    compute: (shared: this) => NoInfer<Value>,
  ): Value;
}

export interface HasProgress {
  /** Aborted when the request is cancelled. */
  signal: AbortSignal;
  progress(progress: Progress): void;
}

export interface HasJobs extends HasProgress {
  /** Runs a long job in a worker thread, so that other requests are still served. Cancelling the request ends it. */
  runJob<Name extends keyof Jobs>(
    name: Name,
    input: Parameters<Jobs[Name]>[0],
  ): Promise<Awaited<ReturnType<Jobs[Name]>>>;
}

export interface HasStorage {
  /** This experiment's directory in the editor's storage. The command line has none. */
  storage?: string;
  /** Tells the views and lenses that results have changed without a load, as when a note is saved. */
  changed(): void;
}

export interface HasSources {
  /** The user's code, indexed. */
  sources(): Promise<SourceIndex>;
}

export interface HasAssets {
  /** The directory of the product's bundles. */
  assets: string;
}

/** The parts that most analyses use together. */
export interface AnalysisContext extends HasExperiment, HasSelection, HasCache {}

/** The parts that come from the engine and the caller rather than from the data. */
export interface Services extends HasJobs, HasStorage, HasSources, HasAssets {}

/** Every part. It is only for the code that dispatches calls and query terms. */
export interface Context extends AnalysisContext, HasQueries, Services {}

/** The terms that an analysis adds to the query language. Columns and models of the same name shadow them. */
export interface QueryTerms {
  /** Stand alone, like `fixed`. */
  flags?: Record<string, (context: Context) => Promise<Mask>>;
  /** Take a value, like `word(battery)`. */
  functions?: Record<string, (context: Context, value: string) => Promise<Mask>>;
  /** Are compared, like `tag = sarcasm`. */
  fields?: Record<string, (context: Context) => Promise<Field>>;
}
