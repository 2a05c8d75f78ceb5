import type { ZodRawShape } from "zod";
import type { BreakdownJson } from "../api/commands.ts";
import type { Mask, Rows } from "../core/collections/rows.ts";
import type { FeatureData } from "../core/features.ts";
import type { AucRequest, LabelAucScores } from "../core/metrics/auc.ts";
import type { Counts } from "../core/metrics/counts.ts";
import type { MetricInfo, Metrics } from "../core/metrics/metric.ts";
import type { Fields } from "../core/query/field.ts";
import type { Roles } from "../core/roles.ts";
import type { Settings } from "../data/settings.ts";
import type { Examples, ModelSource, Reader, ReadingOptions } from "../data/types.ts";
import type { RecordingPlan } from "./recording.ts";

/** `TaskCalls` is the type of the `calls` of its datasets, which the views request by name. */
export interface Task<TaskCalls = Record<never, never>> {
  /** Whether the data is this task's, where the experiment names none. It runs on every load, so it must be fast. */
  recognisesInput(reader: Reader): Promise<boolean>;
  read(reader: Reader): Promise<Dataset>;
  /** The top-level keys that the task adds to the experiment file. Import them dynamically: zod is slow to load. */
  loadSettingsShape?(): Promise<ZodRawShape>;
  /** Those of its keys that change how predictions are scored. The run history records when their values change. */
  scoringSettings?: readonly string[];
  /** Whether `settings` select this task without naming it, so that `readingOptions` apply. */
  isImpliedBy?(settings: Settings): boolean;
  /** How tables are read when the settings name or imply this task. */
  readingOptions?: ReadingOptions;
  /** Never set. It only carries `TaskCalls` to the registry. */
  readonly callTypes?: TaskCalls;
}

/** What the shared views offer for a task. Each is false by default. */
export interface Capabilities {
  /** Each example's gold is one label or number, so examples can be grouped by it. */
  hasScalarGold?: boolean;
  /** The task has results without a gold column, so the views do not prompt for one. */
  isGoldOptional?: boolean;
  /** Errors depend on a sentence's structure, not its subject, so the Topics tab needs the `topics` setting. */
  isStructural?: boolean;
  /** The Words tab can relate the words of the texts to the labels. */
  hasWordAnalysis?: boolean;
  /** If the experiment has no model, the Words tab offers the built-in ones. */
  offersBuiltInModels?: boolean;
}

/** An experiment as its task read it. */
export interface Dataset<TOutcomes extends Outcomes = Outcomes> {
  examples: Examples;
  roles: Roles;
  /**
   * In the singular: what an example is called ("sentence"), what can be right or wrong in it ("span"), and what the
   * header should call an example that a model did not predict ("failed parse"), if it is to count them.
   */
  nouns: { example: string; unit?: string; missing?: string };
  capabilities?: Capabilities;
  metrics: readonly MetricInfo[];
  /** Query terms that belong to no model, `gold` first. */
  fields: Fields;
  models: readonly Model<TOutcomes>[];
  /** The calls that the task's views request. A call's name is unique among all tasks and analyses. */
  calls: Calls<Selection<TOutcomes>>;
  /** What an exported report records, so that the task's first tab and its documents work with no engine. */
  recorded: RecordingPlan<Selection<TOutcomes>>;
  /** An example's whole gold as text, where the `gold` field only sums it up. Runs store a hash of it, so it must not change. */
  getGoldKey?(row: number): string;
  /** The same experiment with some gold labels replaced, by row. */
  applyCorrections?(labels: ReadonlyMap<number, string>): Dataset<TOutcomes>;
}

export interface Model<TOutcomes extends Outcomes = Outcomes> {
  source: ModelSource;
  /** The engine caches the result until `thresholds` change. */
  evaluate(thresholds?: Readonly<Record<string, number>>): TOutcomes;
  /** Read when first needed. */
  loadFeatureData?(): Promise<FeatureData>;
}

/** How a model did on each example. Every analysis is written over this. */
export interface Outcomes {
  /** `WRONG`, `RIGHT` or `UNSCORED`, on the whole example. */
  outcomeCodes: Uint8Array;
  /** The examples that the model did not predict. */
  missing?: Mask;
  /** Lists show the wrong examples first, and within each outcome code the most severe. */
  severity(): Float64Array;
  counts: Counts;
  /** The metrics computed from totals of `counts`. The bootstrap calls this 1,000 times; other callers also pass `rows`. */
  measure(totals: Float64Array, rows?: Rows): Metrics;
  /** The metrics that need their own pass, such as areas and rank correlations. */
  measureRows?(rows: Rows): Metrics;
  /** Does the work of `measureRows` beforehand, on two cores. */
  prepareRows?(rows: Rows, runInWorker: AreaWorker): Promise<void>;
  /** Further keys of the model's entry in `offdiag eval`, such as `labels`. */
  breakdown?(rows: Rows): BreakdownJson;
  /** Query terms, reached as `model.name`; `prediction` first. */
  fields: Fields;
  summarizeExample(row: number): OutcomeSummary;
  /** Keys, stable between runs, of the units that are wrong in an example. Without this, the example is the unit. */
  mistakes?(row: number): readonly string[];
  /** How many of an example's units are right. With `mistakes`, it lets slices be rated by units. */
  countCorrectUnits?(row: number): number;
  labelling?: Labelling;
  /** Present where each prediction is a number. `isRight` lets an earlier run be evaluated with the current tolerance. */
  estimates?: { predicted: Float64Array; isRight(row: number, predicted: number): boolean };
  /** Where features are given per token, each firing is evaluated on its token. */
  tagging?: Tagging;
}

/** Computes the areas of the requested labels in a worker thread. */
export type AreaWorker = (request: AucRequest) => Promise<LabelAucScores>;

/** An example's outcome in a few words, for lists and tables. */
export interface OutcomeSummary {
  gold: string;
  prediction: string;
  score?: number;
}

export interface Scores {
  /** By label code, in the examples' order; NaN for an example that the model missed. Absent for a label with no score. */
  columns: readonly (Float64Array | undefined)[];
  /** Within 0..1, with rows that sum to 1. */
  probabilities: boolean;
  /**
   * Present for a binary model with one score: the label that it scores. The other label's column holds
   * 1 − score for a probability, and −score otherwise.
   */
  positive?: number;
  /** Present, in place of `columns`, where a model of three or more labels gave only its predicted label's score. */
  confidence?: Float64Array;
}

/** Present where each example gets one label of a fixed set. Codes are those of `core/labels.ts`. */
export interface Labelling {
  labels: readonly string[];
  getCode(rawLabel: string): number | undefined;
  gold: Int32Array;
  predicted: Int32Array;
  scores?: Scores;
}

/** A tag for every token: those of row r lie in `offsets[r] .. offsets[r + 1]`, in the order of the features file. */
export interface Tagging extends Pick<Labelling, "labels" | "gold" | "predicted"> {
  offsets: Uint32Array;
}

/** The context of a call: the rows that pass the filter, and the selected model. */
export interface Selection<TOutcomes extends Outcomes = Outcomes> {
  rows: Rows;
  /** Reading this, or `outcomes`, throws an `InputError` if the experiment has no model. */
  readonly model: Model<TOutcomes>;
  readonly outcomes: TOutcomes;
  getOutcomes(model: string): TOutcomes;
}

/** Inputs and responses are plain data: JSON values and typed arrays that own their buffers, with no NaN outside them. */
export type Calls<TContext> = Record<string, { call(context: TContext, input: never): unknown }["call"]>;
