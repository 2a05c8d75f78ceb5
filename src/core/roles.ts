/** The role that was assigned to each column. */
export interface Roles {
  examples: ExampleRoles;
  models: Record<string, ModelRoles>;
}

export interface FileColumns {
  /** Relative to the experiment's directory. */
  file: string;
  /** All of the file's column names; empty if the format has no named columns. */
  columns: readonly string[];
}

export interface ExampleRoles extends FileColumns {
  id?: string;
  text?: readonly string[];
  time?: string;
  gold?: string;
}

export interface ModelRoles extends FileColumns {
  id?: string;
  prediction?: string;
  scores?: readonly string[];
  /** How the scores were interpreted, in words: "probabilities", "confidence in the predicted label". */
  scoresAre?: string;
  joinedBy?: "id" | "row";
  /** The column of the examples that `id` is matched with, where the join is by id. */
  joinedTo?: string;
}
