import type { ComponentType } from "preact";
import type { MetricInfo } from "../../src/core/metrics/metric.ts";
import type { CallResponse, ModelSummary, Settings, Summary } from "../../src/engine/protocol.ts";

export type Example = CallResponse<"example">;
export type ExampleListItem = CallResponse<"examples">["examples"][number];

export interface Tab {
  id: string;
  title: string;
  View: ComponentType;
  /** Whether the tab is available. Defaults to true. */
  isApplicable?(summary: Summary, model: ModelSummary | undefined): boolean;
  /** The tab lists the examples itself, so only the open one is shown beside it. */
  listsExamples?: boolean;
  /** The tab has a control that edits the filter, so it stays visible when the filter selects no example. */
  handlesEmptySelection?: boolean;
  /** The tab's initial fraction of the width. Defaults to 0.5. */
  widthRatio?: number;
  /** The tab's fraction of the height in a narrow window, if it needs more than the default. */
  stackedHeightRatio?: number;
}

/** What a task adds to the shell. Every component here should come from `createLazyComponent`. */
export interface TaskViews {
  /** These come before the common tabs, and replace any that has the same id. */
  tabs: readonly Tab[];
  /** The open example, between its heading and its metadata. It is remounted for each example. */
  Document: ComponentType<{ example: Example }>;
  /** Describes the sort order of the example list. */
  orderDescription: string;
  /** Replaces `orderDescription` for a model with no scores. */
  orderDescriptionWithoutScores?: string;
  /** The ids are names, and the list shows each before its text. */
  hasTitles?: boolean;
  /** The format of an example's score in the list. Defaults to a plain number. */
  scoreDisplayFormat?: MetricInfo["displayFormat"];
  /** The list's initial fraction of the height, above the open example. */
  listHeightRatio?: number;
  /** A model that needs only texts. An experiment with no model gets a button that adds it and selects this task. */
  builtInModel?: { buttonLabel: string; name: string; settings: NonNullable<Settings["models"]>[string] };
}
