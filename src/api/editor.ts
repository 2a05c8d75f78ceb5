// Identifiers that users' key bindings, settings and links refer to. Never rename or remove one.

/** A command's id is `offdiag.` and its name. */
export type CommandName =
  | "addModel"
  | "analyze"
  | "analyzeFolder"
  | "deleteView"
  | "editExperiment"
  | "openExample"
  | "openLink"
  | "reload"
  | "renameView"
  | "run"
  | "share"
  | "show";
