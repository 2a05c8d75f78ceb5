// The inputs and results of the tools for coding agents. Add to these keys, but never rename or remove one.
import type { CoverageJson, LineJson, MetricsJson, TestName } from "./commands.ts";

/** package.json declares which of these each tool takes. */
export interface ToolInput {
  experiment?: string;
  model?: string;
  query?: string;
  id?: string;
  label?: string;
  limit?: number;
}

export interface ConfusionJson {
  gold: string;
  predicted: string;
  count: number;
}

export interface WeakLabelJson {
  label: string;
  f1: number;
  support: number;
}

interface SummaryResult {
  task: string;
  examples: number;
  columns: string[];
  warnings: string[];
  /** By model. */
  metrics: Record<string, MetricsJson>;
  /** By model, for those with a metric that omits examples. */
  coverage: Record<string, CoverageJson>;
  model: string;
  topConfusions: ConfusionJson[];
  weakestLabels: WeakLabelJson[];
}

export interface ExampleJson {
  id: string;
  gold?: string;
  prediction?: string;
  score?: number;
  text: string;
}

export interface ExamplesResult {
  total: number;
  examples: ExampleJson[];
}

export interface FeatureJson {
  name: string;
  contribution: number;
  /** As `FILE:LINE`. */
  line?: string;
}

interface ExplainResult {
  id: string;
  gold?: string;
  prediction?: string;
  text: string;
  label?: string;
  score: number | null;
  features: FeatureJson[];
}

interface BlameResult {
  unit: string;
  units: number;
  errors: number;
  lineCount: number;
  worstLines: LineJson[];
}

interface RunDifferenceResult {
  summary: string;
  /** The baseline run's time, in ISO 8601. */
  baseline: string;
  metric?: string;
  p?: number;
  test?: TestName;
  fixed: ExamplesResult;
  broken: ExamplesResult;
}

/** By tool name. */
export interface ToolResults {
  offdiag_summary: SummaryResult;
  offdiag_examples: ExamplesResult;
  offdiag_explain: ExplainResult;
  offdiag_blame: BlameResult;
  offdiag_run_difference: RunDifferenceResult;
}

export type ToolName = keyof ToolResults;
