import { type Metric, markOmitted } from "../../core/metrics/metric.ts";

export const countNames = [
  "sentences",
  "exact",
  "matched",
  "gold",
  "predicted",
  "crossing",
  "words",
  "tagged",
] as const;
export type Totals = Record<(typeof countNames)[number], number>;

/** These agree with EVALB under COLLINS.prm, over sentences of all lengths. Failed parses add nothing to the totals. */
export const bracketMetrics: readonly Metric<Totals>[] = markOmitted("unpredicted", [
  {
    key: "f1",
    title: "F1",
    displayFormat: "fraction",
    isPrimary: true,
    compute: ({ matched, gold, predicted }) => (2 * matched) / (gold + predicted),
  },
  {
    key: "precision",
    title: "precision",
    displayFormat: "fraction",
    isPrimary: true,
    compute: ({ matched, predicted }) => matched / predicted,
  },
  {
    key: "recall",
    title: "recall",
    displayFormat: "fraction",
    isPrimary: true,
    compute: ({ matched, gold }) => matched / gold,
  },
  {
    key: "exact_match",
    title: "exact match",
    displayFormat: "fraction",
    compute: ({ exact, sentences }) => exact / sentences,
  },
  {
    key: "tagging_accuracy",
    title: "tagging accuracy",
    displayFormat: "fraction",
    compute: ({ tagged, words }) => tagged / words,
  },
  {
    key: "average_crossing",
    title: "crossings per sentence",
    displayFormat: "number",
    lowerIsBetter: true,
    compute: ({ crossing, sentences }) => crossing / sentences,
  },
]);
