import { nonLabelNames, REJECTED } from "../labels.ts";
import {
  computeMean,
  computePrecisionRecall,
  computeSum,
  divideOrZero,
  type Metric,
  type PrecisionRecall,
} from "./metric.ts";

/** The cells of a confusion matrix, as parallel arrays of label codes. A cell that is not listed is empty. */
export interface ConfusionCells {
  gold: Int32Array;
  predicted: Int32Array;
}

export interface Confusion extends ConfusionCells {
  counts: Uint32Array;
}

/** Signal labels are those that a model can predict; for the other kinds, rejection is correct. */
export type LabelKind = "signal" | "interference" | "noise";

export interface LabelSet {
  labels: readonly string[];
  kinds: readonly LabelKind[];
  /** Whether the model has thresholds, or the gold has labels that are not signal. */
  rejects: boolean;
}

/** A matrix's diagonal and sums by label, from which every count-based classification metric follows. */
export interface Marginals extends LabelSet {
  matched: Float64Array;
  gold: Float64Array;
  predicted: Float64Array;
  /** By gold label. */
  rejected: Float64Array;
  /** Counts of predictions that are not labels, in the order of `nonLabelNames`. */
  unlabelled: Float64Array;
  total: number;
}

/** Assigns an index to each non-empty cell, so that memory is not quadratic in `labelCount`. */
export function indexConfusionCells(
  gold: Int32Array,
  predicted: Int32Array,
  labelCount: number,
): { cells: ConfusionCells; cellOfRow: Int32Array } {
  const stride = labelCount + nonLabelNames.length;
  const cellByPair = new Map<number, number>();
  const firstRows: number[] = [];
  const cellOfRow = new Int32Array(gold.length);
  for (let row = 0; row < gold.length; row++) {
    const pair = gold[row] * stride + predicted[row];
    let cell = cellByPair.get(pair);
    if (cell === undefined) {
      cell = firstRows.push(row) - 1;
      cellByPair.set(pair, cell);
    }
    cellOfRow[row] = cell;
  }
  const selectCodes = (codes: Int32Array): Int32Array => Int32Array.from(firstRows, (row) => codes[row]);
  return { cells: { gold: selectCodes(gold), predicted: selectCodes(predicted) }, cellOfRow };
}

export function getMarginalsWidth(labelCount: number): number {
  return 4 * labelCount + nonLabelNames.length;
}

/** Adds a cell's `count` to `totals`, in the layout that `unpackMarginals` reads. */
export function addCell(
  totals: Float64Array,
  labelCount: number,
  gold: number,
  predicted: number,
  count: number,
): void {
  if (gold < 0) return;
  if (gold === predicted) totals[gold] += count;
  totals[labelCount + gold] += count;
  totals[predicted >= 0 ? 2 * labelCount + predicted : 4 * labelCount - 1 - predicted] += count;
  if (predicted === REJECTED) totals[3 * labelCount + gold] += count;
}

export function unpackMarginals(totals: Float64Array, { labels, kinds, rejects }: LabelSet): Marginals {
  const getSlice = (index: number): Float64Array => totals.subarray(index * labels.length, (index + 1) * labels.length);
  return {
    labels,
    kinds,
    rejects,
    matched: getSlice(0),
    gold: getSlice(1),
    predicted: getSlice(2),
    rejected: getSlice(3),
    unlabelled: totals.subarray(4 * labels.length),
    total: computeSum(getSlice(1)),
  };
}

export function computeMarginals(confusion: Confusion, labelSet: LabelSet): Marginals {
  const totals = new Float64Array(getMarginalsWidth(labelSet.labels.length));
  confusion.counts.forEach((count, cell) => {
    addCell(totals, labelSet.labels.length, confusion.gold[cell], confusion.predicted[cell], count);
  });
  return unpackMarginals(totals, labelSet);
}

export function getLabelScores(marginals: Marginals, label: number): PrecisionRecall {
  return computePrecisionRecall(marginals.matched[label], marginals.gold[label], marginals.predicted[label]);
}

/** The labels that occur in the gold or the predictions. */
export function getOccurringLabels({ labels, gold, predicted }: Marginals): number[] {
  return labels.map((_, label) => label).filter((label) => gold[label] > 0 || predicted[label] > 0);
}

/** Whether a cell's examples count as correct. */
export function isCorrectCell(kinds: readonly LabelKind[], gold: number, predicted: number): boolean {
  return gold === predicted || (predicted === REJECTED && kinds[gold] !== "signal");
}

/** Sums `marginal` over the signal labels, or over the other labels if `isSignal` is false. */
export function sumSignalLabels({ kinds }: Marginals, marginal: Float64Array, isSignal = true): number {
  return computeSum(marginal.filter((_, label) => (kinds[label] === "signal") === isSignal));
}

function computeMacroAverage(marginals: Marginals, score: keyof PrecisionRecall): number {
  return computeMean(getOccurringLabels(marginals).map((label) => getLabelScores(marginals, label)[score]));
}

function computeDotProduct(first: Float64Array, second: Float64Array): number {
  return first.reduce((total, value, index) => total + value * second[index], 0);
}

/** Gorodkin's multi-class form. Predictions that are not labels form one extra class with no gold examples. */
function computeMcc({ matched, gold, predicted, unlabelled, total }: Marginals): number {
  const predictedVariance = total ** 2 - computeDotProduct(predicted, predicted) - computeSum(unlabelled) ** 2;
  const goldVariance = total ** 2 - computeDotProduct(gold, gold);
  return divideOrZero(
    computeSum(matched) * total - computeDotProduct(gold, predicted),
    Math.sqrt(predictedVariance * goldVariance),
  );
}

function computeKappa({ matched, gold, predicted, total }: Marginals): number {
  const chanceAgreement = computeDotProduct(gold, predicted);
  return (computeSum(matched) * total - chanceAgreement) / (total ** 2 - chanceAgreement);
}

type MetricDefinition = Omit<Metric<Marginals>, "displayFormat"> & Partial<Pick<Metric<Marginals>, "displayFormat">>;

/** `displayFormat` defaults to "fraction". The metric is null if there are no examples. */
function defineMetric({ compute, ...info }: MetricDefinition): Metric<Marginals> {
  return {
    displayFormat: "fraction",
    ...info,
    compute: (marginals) => (marginals.total > 0 ? compute(marginals) : null),
  };
}

function defineRejectionMetric(definition: MetricDefinition): Metric<Marginals> {
  const baseMetric = defineMetric(definition);
  return { ...baseMetric, compute: (marginals) => (marginals.rejects ? baseMetric.compute(marginals) : undefined) };
}

/** As Eick, Mauger and Ratner (2006) define them. */
export const rejectionMetrics: readonly Metric<Marginals>[] = [
  defineRejectionMetric({
    key: "classification_accuracy",
    title: "classification accuracy",
    compute: (marginals) =>
      sumSignalLabels(marginals, marginals.matched) /
      (sumSignalLabels(marginals, marginals.gold) - sumSignalLabels(marginals, marginals.rejected)),
  }),
  defineRejectionMetric({
    key: "rejection_accuracy",
    title: "rejection accuracy",
    compute: (marginals) =>
      sumSignalLabels(marginals, marginals.rejected, false) / sumSignalLabels(marginals, marginals.gold, false),
  }),
  defineRejectionMetric({
    key: "total_accuracy",
    title: "total accuracy",
    replaces: "accuracy",
    isPrimary: true,
    compute: (marginals) =>
      (computeSum(marginals.matched) + sumSignalLabels(marginals, marginals.rejected, false)) / marginals.total,
  }),
  defineRejectionMetric({
    key: "total_precision",
    title: "total precision",
    omits: "unpredicted",
    compute: (marginals) =>
      sumSignalLabels(marginals, marginals.matched) / sumSignalLabels(marginals, marginals.predicted),
  }),
  defineRejectionMetric({
    key: "total_recall",
    title: "total recall",
    compute: (marginals) => sumSignalLabels(marginals, marginals.matched) / sumSignalLabels(marginals, marginals.gold),
  }),
  defineRejectionMetric({
    key: "total_f1",
    title: "total F1",
    replaces: "macro_f1",
    isPrimary: true,
    compute: (marginals) =>
      (2 * sumSignalLabels(marginals, marginals.matched)) /
      (sumSignalLabels(marginals, marginals.predicted) + sumSignalLabels(marginals, marginals.gold)),
  }),
];

/** These agree with scikit-learn under `zero_division=0`. */
export const confusionMetrics: readonly Metric<Marginals>[] = [
  ...rejectionMetrics,
  defineMetric({
    key: "accuracy",
    title: "accuracy",
    isPrimary: true,
    compute: ({ matched, total }) => computeSum(matched) / total,
  }),
  defineMetric({
    key: "balanced_accuracy",
    title: "balanced accuracy",
    compute: ({ matched, gold }) =>
      computeMean([...gold].flatMap((support, label) => (support ? matched[label] / support : []))),
  }),
  defineMetric({
    key: "macro_precision",
    title: "macro precision",
    omits: "unpredicted",
    compute: (marginals) => computeMacroAverage(marginals, "precision"),
  }),
  defineMetric({
    key: "macro_recall",
    title: "macro recall",
    compute: (marginals) => computeMacroAverage(marginals, "recall"),
  }),
  defineMetric({
    key: "macro_f1",
    title: "macro F1",
    isPrimary: true,
    compute: (marginals) => computeMacroAverage(marginals, "f1"),
  }),
  defineMetric({
    key: "micro_f1",
    title: "micro F1",
    compute: ({ matched, predicted, total }) => (2 * computeSum(matched)) / (total + computeSum(predicted)),
  }),
  defineMetric({
    key: "weighted_f1",
    title: "weighted F1",
    compute: (marginals) =>
      computeSum(marginals.gold.map((support, label) => support * getLabelScores(marginals, label).f1)) /
      marginals.total,
  }),
  defineMetric({ key: "mcc", title: "MCC", displayFormat: "number", compute: computeMcc }),
  defineMetric({ key: "kappa", title: "kappa", displayFormat: "number", compute: computeKappa }),
];

/** The metrics shown for a binary model's threshold. The `total_*` metrics would all equal its accuracy. */
export function createBinaryMetrics(labels: readonly string[], positive: number): Metric<Marginals>[] {
  const definePositiveClassMetric = (key: keyof PrecisionRecall, title: string): Metric<Marginals> =>
    defineMetric({
      key,
      title: `${title} of ${labels[positive]}`,
      compute: (marginals) => getLabelScores(marginals, positive)[key],
    });
  return [
    ...confusionMetrics.filter(({ key }) => ["accuracy", "balanced_accuracy", "mcc"].includes(key)),
    definePositiveClassMetric("precision", "precision"),
    definePositiveClassMetric("recall", "recall"),
    definePositiveClassMetric("f1", "F1"),
  ];
}
