// How a task declares, in the types of its own calls, the requests that an exported report records.
import type { ParseOverview } from "../core/metrics/breakdowns.ts";
import type { Confusion, LabelSet } from "../core/metrics/confusion.ts";
import type { AnyTextSchema, TextSchema } from "../core/redaction.ts";

type AnyCall = (selection: never, input: never) => unknown;
type CallInput<Call extends AnyCall> = Parameters<Call>[1];
type CallResponse<Call extends AnyCall> = Awaited<ReturnType<Call>>;

/** A call of the task's first tab. It is recorded once for each model. */
interface OverviewCall<Input, Response, Schema> {
  text: Schema;
  /** Every input that the tab sends. By default it sends none. */
  inputs?: readonly Input[];
  /** Removes the strings that come from examples outside the selection. It is needed only if there can be any. */
  restrictToSelection?(response: Response): Response;
}

/** A request of the task's first tab that an analysis responds to. The recorder classifies its text. */
type AnalysisRequest =
  { name: "intervals" | "topics"; input?: undefined } | { name: "pairedBootstrap"; input: { a: string; b: string } };

interface RecordingHooks<Selection> {
  analyses?(selection: Selection): AnalysisRequest[];
  /** The queries that the first tab links to, spelled as it spells them, the most important first. Needs a model. */
  links?(selection: Selection): string[];
}

export interface RecordingPlan<Selection> extends RecordingHooks<Selection> {
  overview: Readonly<Record<string, OverviewCall<object, unknown, AnyTextSchema>>>;
  /** Calls that take `{ row }`, and respond with the data of that row alone. */
  example: readonly string[];
}

interface TypedRecordingPlan<Calls extends Record<string, AnyCall>, Selection> extends RecordingHooks<Selection> {
  overview: {
    [Name in keyof Calls]?: OverviewCall<
      CallInput<Calls[Name]>,
      CallResponse<Calls[Name]>,
      TextSchema<CallResponse<Calls[Name]>>
    >;
  };
  example: { [Name in keyof Calls]: CallInput<Calls[Name]> extends { row: number } ? Name : never }[keyof Calls][];
}

/** Checks the names, inputs and text schemas of `plan` against the types of `_calls`. */
export function defineRecordingPlan<Calls extends Record<string, AnyCall>, Selection>(
  _calls: Calls,
  plan: TypedRecordingPlan<NoInfer<Calls>, Selection>,
): RecordingPlan<Selection> {
  return plan as RecordingPlan<Selection>;
}

/** Empties the name of each label that no counted cell has. Label codes stay the same. */
export function removeUnusedLabels(confusion: Confusion & LabelSet): Confusion & LabelSet {
  const { labels, gold, predicted, counts } = confusion;
  const usedCodes = new Set([...counts.keys()].flatMap((cell) => (counts[cell] ? [gold[cell], predicted[cell]] : [])));
  return { ...confusion, labels: labels.map((label, code) => (usedCodes.has(code) ? label : "")) };
}

export const breakdownText = {
  counts: "name",
  scores: "name",
  rows: { name: "name", counts: { query: "name" } },
} as const;

/** The overview of a dependency or constituency parser. */
export const parseOverviewCall: OverviewCall<undefined, ParseOverview, TextSchema<ParseOverview>> = {
  text: {
    errors: { name: "name", query: "name" },
    byLabel: breakdownText,
    byLength: breakdownText,
    byArcLength: breakdownText,
    labels: { labels: "name" },
    tags: { labels: "name" },
  },
  restrictToSelection: (overview) => ({
    ...overview,
    labels: removeUnusedLabels(overview.labels),
    tags: removeUnusedLabels(overview.tags),
  }),
};
