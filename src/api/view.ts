// A view as the experiment file, a link and the webview's saved state store it. Never rename or remove a key.

export interface ViewJson {
  tab?: string;
  /** The first model by default. */
  model?: string;
  filter?: string;
  /** The query of the link last followed. It narrows the list of examples, but not the metrics. */
  focus?: string;
  /** The open example's id. */
  example?: string;
  /** Score against the user's corrected labels. */
  corrected?: boolean;
  /** By model, then by label. These replace the experiment file's thresholds for the models named. */
  thresholds?: Record<string, Record<string, number>>;
  /** By `ViewOptionKey`, each view's own settings. Unknown keys are preserved. */
  options?: Record<string, string | number | boolean>;
}

/** A link's query is this value as JSON, in base64url. */
export interface LinkJson {
  /** Relative to the workspace folder. */
  files: string[];
  view: ViewJson;
}

/** The Topics tab stores each of these as the option `topics KEY`. */
export interface TopicOptions {
  /** A field to take the layers from, in place of topics. */
  by: string;
  /** The expanded layer. */
  open: string;
  /** The field that splits the expanded layer. */
  split: string;
  /** The column whose keywords are shown next to those of the expanded layer. */
  beside: string;
  calendar: "" | "year" | "season" | "month";
  phrases: boolean;
  relative: boolean;
  shaded: boolean;
  /** The visible time range, as "FROM TO". */
  window: string;
  /** The names of the layers that were switched on, one per line. */
  shown: string;
  /** The names of the layers that were switched off, one per line. */
  hidden: string;
}

/** The values of the options "line order" and "feature order". */
export type FeatureOrder = "blame" | "fires" | "errors" | "misled" | "fixes" | "breaks";

export type ViewOptionKey =
  | "against rest"
  | "alignmentLayer"
  | "beside"
  | "choice"
  | "compare a"
  | "compare all differences"
  | "compare b"
  | "compare metric"
  | "concept neighbours"
  | "document scores"
  | "document search"
  | "feature line"
  | "feature order"
  | "feature search"
  | "feature values"
  | "label order"
  | "line order"
  | "log axis"
  | "mention"
  | "order"
  | "run metric"
  | "shares"
  | "sized words"
  | "table cell"
  | "table detail"
  | "table hidden"
  | "table sort"
  | "threshold chart"
  | "threshold goal"
  | "token"
  | "toward"
  | "toward label"
  | "words page"
  | `${string} folded`
  | `metadata ${string}`
  | `overlay ${string}`
  | `size of ${string}`
  | `table width ${string}`
  | `threshold ${string}`
  | `topics ${keyof TopicOptions}`;
