import { nonLabelNames } from "../labels.ts";

/** "label" targets the label that the user selected, for every example. */
export type ContrastMode = "predicted" | "gold" | "difference" | "label";

export interface Contrast {
  label?: string;
  against?: string;
}

const toLabel = (name?: string): string | undefined =>
  nonLabelNames.some((other) => other === name) ? undefined : name;

/**
 * Returns the two labels whose scores the contributions compare. `rankedLabels` are the scored labels, best first.
 * A rejected example uses its best label. If the prediction is correct or the gold has no score, `against` is the runner-up.
 */
export function resolveContrast(
  mode: ContrastMode,
  example: { gold?: string; prediction?: string },
  rankedLabels: readonly string[] = [],
  selectedLabel?: string,
): Contrast {
  const isScored = (label: string | undefined): boolean =>
    rankedLabels.length < 2 || rankedLabels.includes(label ?? "");
  const gold = isScored(example.gold) ? toLabel(example.gold) : undefined;
  const predicted = toLabel(example.prediction) ?? rankedLabels[0] ?? gold;
  if (mode === "label") return { label: selectedLabel && isScored(selectedLabel) ? selectedLabel : predicted };
  if (mode === "gold") return { label: gold ?? predicted };
  if (mode === "predicted") return { label: predicted };
  return {
    label: predicted,
    against: gold && gold !== predicted ? gold : rankedLabels.find((label) => label !== predicted),
  };
}

/** A centroid's weights are meaningful for a single label; a linear model's only as a difference between labels. */
export function getDefaultContrastMode(isCentroid: boolean): ContrastMode {
  return isCentroid ? "predicted" : "difference";
}
