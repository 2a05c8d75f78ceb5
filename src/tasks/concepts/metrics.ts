import { divideOrZero, type Metric } from "../../core/metrics/metric.ts";
import type { SimilarityKey } from "./ontology/similarity.ts";

/** Offsets in an example's counts. From `SIMILARITIES` on, each measure has two: all-pairs mean and best-match mean. */
export const [EXAMPLES, TRUE_POSITIVES, GOLD, PREDICTED, SIMILARITIES] = [0, 1, 2, 3, 4];

const titles: Record<SimilarityKey, string> = { lch: "LCh", wup: "Wu-Palmer", path: "path" };

/** Returns `selectedKey` first. Leacock-Chodorow is always included. */
export function getMeasuredSimilarityKeys(selectedKey: SimilarityKey): SimilarityKey[] {
  return selectedKey === "lch" ? [selectedKey] : [selectedKey, "lch"];
}

function createExactMatchMetric(
  key: string,
  title: string,
  compute: (totals: Float64Array) => number,
): Metric<Float64Array> {
  const computeIfScored = (totals: Float64Array): number | null => (totals[EXAMPLES] > 0 ? compute(totals) : null);
  return { key, title, displayFormat: "fraction", isPrimary: key === "f1", compute: computeIfScored };
}

export function createConceptMetrics(selectedKey: SimilarityKey): Metric<Float64Array>[] {
  const [first, ...others] = getMeasuredSimilarityKeys(selectedKey).map((similarity, index) => {
    const createMeanMetric = (key: string, title: string, offset: number): Metric<Float64Array> => ({
      key: `${similarity}_${key}`,
      title: `${titles[similarity]} ${title}`,
      displayFormat: "number",
      isPrimary: similarity === selectedKey,
      compute: (totals) => totals[SIMILARITIES + 2 * index + offset] / totals[EXAMPLES],
    });
    return [createMeanMetric("best_match", "best match", 1), createMeanMetric("mean", "mean", 0)];
  });
  return [
    ...first,
    {
      ...createExactMatchMetric("precision", "precision", (totals) =>
        divideOrZero(totals[TRUE_POSITIVES], totals[PREDICTED]),
      ),
      omits: "unpredicted",
    },
    createExactMatchMetric("recall", "recall", (totals) => divideOrZero(totals[TRUE_POSITIVES], totals[GOLD])),
    createExactMatchMetric("f1", "F1", (totals) =>
      divideOrZero(2 * totals[TRUE_POSITIVES], totals[GOLD] + totals[PREDICTED]),
    ),
    ...others.flat(),
  ];
}
