import type { ExampleColumnsJson, ModelColumnsJson } from "../api/columns.ts";

export type ModelColumns = ModelColumnsJson;
export type ExampleColumns = ExampleColumnsJson;

/** The task and the role of each column. Whatever is absent is inferred. The keys are those of the experiment file. */
export interface ColumnMapping {
  task?: string;
  /** In order. A single score column belongs to the last label. */
  labels?: string[];
  columns?: ExampleColumns;
  /** By model name, for models that have a predictions file of their own. */
  models?: Record<string, ModelColumns>;
}

/** One of several ways to read an ambiguous file. */
export interface Interpretation {
  /** A noun phrase, such as `"Human Verdict" as the gold`. */
  description: string;
  /** Only the entries that select this interpretation. */
  mapping: ColumnMapping;
}
