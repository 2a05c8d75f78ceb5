import type { PrecisionRecall } from "../../core/metrics/metric.ts";
import { createComparison, createModelComparison, joinWithAnd } from "../../core/query/build.ts";
import type { Selection } from "../task.ts";
import { computeLabelScores, getOccurringLabels } from "./metrics.ts";
import type { MultilabelOutcomes, Overlap } from "./outcomes.ts";
import { countSwaps, type SwapCounts } from "./swaps.ts";

const MAX_LINKED_SWAPS = 2000;

export interface LabelCounts extends PrecisionRecall, Record<keyof Overlap, number> {
  label: string;
}

export interface LabelOutcome {
  label: string;
  /** "given" is a predicted label of an example with no gold. "unused" is neither gold nor predicted. */
  outcome: keyof Overlap | "given" | "unused";
  score?: number;
}

function computeLabelCounts({ outcomes, rows }: Selection<MultilabelOutcomes>): LabelCounts[] {
  const totals = outcomes.getTotals(rows);
  return getOccurringLabels(totals).map((label) => ({
    label: outcomes.labels[label],
    ...computeLabelScores(totals, label),
    kept: totals.truePositives[label],
    missed: totals.gold[label] - totals.truePositives[label],
    extra: totals.predicted[label] - totals.truePositives[label],
  }));
}

export const multilabelCalls = {
  /** `swaps` has the `maxSwaps` most frequent of `swapCount` pairs. */
  labelSetCounts(
    selection: Selection<MultilabelOutcomes>,
    input?: { maxSwaps: number },
  ): { labels: LabelCounts[] } & SwapCounts {
    return { labels: computeLabelCounts(selection), ...countSwaps(selection, input?.maxSwaps) };
  },

  /** The labels that are gold, predicted or scored in `row`, by descending score. */
  labelOutcomes({ outcomes }: Selection<MultilabelOutcomes>, { row }: { row: number }): LabelOutcome[] {
    const parts = outcomes.getOverlap(outcomes.counts.profiles.codeByRow[row]) ?? {
      given: outcomes.getPredictedLabels(row),
    };
    const entries = Object.entries(parts) as [LabelOutcome["outcome"], number[]][];
    const outcomeByLabel = new Map(
      entries.flatMap(([outcome, labels]) => labels.map((label) => [label, outcome] as const)),
    );
    const labels = outcomes.labels.flatMap((label, code): LabelOutcome[] => {
      const rawScore = outcomes.scores?.columns[code]?.[row];
      const score = Number.isFinite(rawScore) ? rawScore : undefined;
      return outcomeByLabel.has(code) || score !== undefined
        ? [{ label, outcome: outcomeByLabel.get(code) ?? "unused", score }]
        : [];
    });
    return labels.sort((first, second) => (second.score ?? -Number.MAX_VALUE) - (first.score ?? -Number.MAX_VALUE));
  },
};

export function getOverviewQueries(selection: Selection<MultilabelOutcomes>): string[] {
  const { name } = selection.model.source;
  const labels = computeLabelCounts(selection).sort(
    (first, second) => second.missed + second.extra - first.missed - first.extra,
  );
  const getPartQueries = (parts: (keyof Overlap)[]): string[] =>
    labels.flatMap((counts) =>
      parts.filter((part) => counts[part] > 0).map((part) => createModelComparison(name, part, counts.label)),
    );
  const swaps = countSwaps(selection, MAX_LINKED_SWAPS).swaps;
  return [
    ...getPartQueries(["missed", "extra"]),
    ...swaps.map(({ missed, extra }) =>
      joinWithAnd(createModelComparison(name, "missed", missed), createModelComparison(name, "extra", extra)),
    ),
    ...labels.map(({ label }) => createComparison("gold", label)),
    ...getPartQueries(["kept"]),
  ];
}
