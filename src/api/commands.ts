// What each command prints with `--json`. Users' scripts read these keys: add to them, but never rename or remove one.

/** By metric key. An undefined metric is null. */
export type MetricsJson = Record<string, number | null>;

/** By metric key, the fraction of the examples that the metric includes. A metric that omits none has no entry. */
export type CoverageJson = Partial<Record<string, number>>;

export type TestName = "McNemar" | "paired bootstrap";

export interface LocationJson {
  /** Relative to the experiment's directory. */
  file: string;
  /** In a notebook, counted from 1 over all cells. `line` then counts from the start of that cell. */
  cell?: number;
  line: number;
  /** Present if the location was inferred from a weak or tied match, and may be wrong. */
  candidate?: true;
}

interface ExampleRolesJson {
  file: string;
  columns: readonly string[];
  id?: string;
  text?: readonly string[];
  time?: string;
  gold?: string;
}

export interface ModelRolesJson {
  file: string;
  columns: readonly string[];
  id?: string;
  prediction?: string;
  scores?: readonly string[];
  scoresAre?: string;
  joinedBy?: "id" | "row";
  joinedTo?: string;
}

export interface RolesJson {
  examples: ExampleRolesJson;
  models: Record<string, ModelRolesJson>;
}

export interface LabelScoresJson {
  precision: number;
  recall: number;
  f1: number;
  support: number;
}

export interface LabelJson extends LabelScoresJson {
  roc_auc?: number | null;
  average_precision?: number | null;
  /** Only for a label that the model has no scores for. */
  rejection_accuracy?: number;
}

/** The keys of a model's entry that depend on the task. */
export interface BreakdownJson {
  labels?: Record<string, LabelJson>;
  /** By gold label, then by prediction. */
  confusion?: Record<string, Record<string, number>>;
  /** The largest error that counts as right. */
  tolerance?: number;
  /** By predicted concept that the ontology lacks, the number of examples. */
  unknown?: Record<string, number>;
}

export interface ModelJson extends BreakdownJson {
  metrics: MetricsJson;
  missing: number;
  coverage: CoverageJson;
}

export interface ComparisonJson {
  a: string;
  b: string;
  a_only: number;
  b_only: number;
  mcnemar_p: number;
  metric: string;
  p: number | null;
  test: TestName;
}

export interface EvalJson {
  task: string;
  examples: number;
  roles: RolesJson;
  models: Record<string, ModelJson>;
  comparisons: ComparisonJson[];
  warnings: string[];
}

export interface ExplainJson {
  label?: string;
  score: number | null;
  contributions: Record<string, number>;
  intercept?: number;
}

/** Also the code of the editor's diagnostic. */
type DiagnosticCode = "dead" | "constant" | "duplicate" | "leak" | "unknown";

export interface LineJson extends LocationJson {
  pattern: string;
  fires: number;
  errors: number;
  lift: number | null;
  blame: number;
  misled?: number;
  fixes?: number;
  breaks?: number;
  silence?: "trained" | "new";
  problem?: { kind: DiagnosticCode; message: string; original?: LocationJson };
}

export interface LineWithQueriesJson extends LineJson {
  address: string;
  queries: { fires: string; errors: string; misled: string; fixes: string; breaks: string };
}

export interface BlameJson {
  model: string;
  unit: string;
  units: number;
  errors: number;
  basis: "weights" | "attributions" | "none";
  reproduces: boolean;
  untraced: number;
  lines: LineWithQueriesJson[];
  /** By feature name. */
  features: Record<string, LocationJson>;
}

export interface ModelDiffJson {
  fixed: string[];
  broken: string[];
  fixed_units: number;
  broken_units: number;
  mcnemar_p: number;
  metric: string;
  coverage?: number;
  p: number | null;
  test: TestName;
}

export interface DiffJson {
  models: Record<string, ModelDiffJson>;
  test_set?: { added: number; removed: number; relabelled: number };
  warnings: string[];
}

export interface ErrorCountsJson {
  scored: number;
  errors: number;
  units?: number;
  wrong_units?: number;
  rate: number;
}

export interface SliceJson extends ErrorCountsJson {
  query: string;
  kind: "value" | "pair" | "word" | "feature";
  examples: number;
  p: number;
  adjusted_p: number;
}

export interface SlicesJson extends ErrorCountsJson {
  tried: number;
  slices: SliceJson[];
}

export interface SuspectJson {
  id: string;
  gold: string;
  suggested: string;
  confident: boolean;
  agreeing: number;
}

export interface SuspectsJson {
  likely: number;
  suspects: SuspectJson[];
}

export interface SegmentJson {
  from: string | number;
  to: string | number;
  documents: number;
  keywords: string[];
}

export interface TopicJson {
  coverage: number;
  spread: number;
  rank: number;
  documents: number;
  errors?: number;
  keywords: string[];
  segments: SegmentJson[];
}

interface KeywordQualityJson {
  completeness: number | null;
  distinctiveness: number | null;
}

export interface TopicsJson extends KeywordQualityJson {
  topics: Record<string, TopicJson>;
  baseline: KeywordQualityJson;
  unassigned: number;
}

export interface ReportJson {
  out: string;
  embedded: number;
}

export interface ExamplesJson {
  /** The number of examples after the filter, before `--limit`. */
  total: number;
  examples: { id: string; text: string; gold: string | null; prediction: string | null }[];
}

export interface RecordJson {
  /** The absolute path of the experiment file, or null if nothing was recorded. */
  experiment: string | null;
}

export type CommandJson =
  | RecordJson
  | ExamplesJson
  | EvalJson
  | ExplainJson
  | BlameJson
  | DiffJson
  | SlicesJson
  | SuspectsJson
  | TopicsJson
  | ReportJson;
