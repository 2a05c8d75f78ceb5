import type { Metric } from "../../core/metrics/metric.ts";

/** Link counts. The counts table stores these four per sentence, in this order. */
export interface LinkTotals {
  matched: number;
  missed: number;
  allowed: number;
  extra: number;
}

export const TOTALS_WIDTH = 4;

export function getLinkTotals(totals: Float64Array, row = 0): LinkTotals {
  const offset = row * TOTALS_WIDTH;
  return {
    matched: totals[offset],
    missed: totals[offset + 1],
    allowed: totals[offset + 2],
    extra: totals[offset + 3],
  };
}

/** 1 − (|A ∩ S| + |A ∩ P|) ÷ (|A| + |S|), for predicted links A, sure links S and possible links P. */
export function computeErrorRate({ matched, missed, allowed, extra }: LinkTotals): number {
  return (missed + extra) / (2 * matched + missed + allowed + extra);
}

/** Och and Ney (2003), over the links of the whole corpus, as in NLTK. Each is undefined with no links to divide by. */
export const alignmentMetrics: readonly Metric<LinkTotals>[] = [
  {
    key: "aer",
    title: "AER",
    displayFormat: "fraction",
    lowerIsBetter: true,
    isPrimary: true,
    compute: computeErrorRate,
  },
  {
    key: "precision",
    title: "precision",
    omits: "unpredicted",
    displayFormat: "fraction",
    isPrimary: true,
    compute: ({ matched, allowed, extra }) => (matched + allowed) / (matched + allowed + extra),
  },
  {
    key: "recall",
    title: "recall",
    displayFormat: "fraction",
    isPrimary: true,
    compute: ({ matched, missed }) => matched / (matched + missed),
  },
];
