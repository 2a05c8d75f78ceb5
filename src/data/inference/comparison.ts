// Statistics of two columns that were sampled on the same examples.
import type { ColumnProfile } from "./profile.ts";

/** More distinct integers than this may be a quantity rather than labels. */
export const MAX_ORDINAL_LABELS = 12;

/** What a model's column could be to a gold column. */
type Relation = "labels" | "quantity" | "scores";

/** How well the values support a relation: 2 if they confirm it, 1 if they allow it, and 0 if they contradict it. */
export interface Support {
  relation?: Relation;
  strength: 0 | 1 | 2;
}

export function getSupport(gold: ColumnProfile, output: ColumnProfile): Support {
  const [goldType, outputType] = [gold.getType(), output.getType()];
  if (goldType === "empty" || outputType === "empty") return { strength: 0 };
  const areQuantities = gold.isNumeric && output.isNumeric && (goldType === "fraction" || outputType === "fraction");
  // Reading fractions as labels is slow, and decides nothing.
  const coverage = areQuantities ? 0 : getCoverage(output, gold);
  if (goldType === "list" || outputType === "list") {
    if (coverage >= 0.5) return { relation: "labels", strength: 2 };
    const isNumberList = outputType === "list" && output.cells.some((cell) => /\d\.\d/.test(cell ?? ""));
    if (isNumberList) return { relation: "scores", strength: gold.isMostlyDistinct && goldType !== "list" ? 0 : 1 };
    return goldType === outputType || coverage > 0 ? { relation: "labels", strength: 1 } : { strength: 0 };
  }
  if (outputType === "fraction" && goldType !== "fraction") {
    if (goldType === "string" && coverage >= 0.5) return { relation: "labels", strength: 2 };
    if (gold.isBinary || goldType === "string") return { relation: "scores", strength: gold.isBinary ? 1 : 0 };
    if (output.isUnitInterval && !hasSameScale(gold, output)) return { relation: "scores", strength: 0 };
  }
  const isQuantity = areQuantities || (gold.isNumeric && output.isNumeric && gold.labelCount > MAX_ORDINAL_LABELS);
  if (isQuantity) return { relation: "quantity", strength: hasSameScale(gold, output) ? 2 : 1 };
  const isShared = Math.max(coverage, getAgreement(gold, output)) >= 0.5;
  return coverage > 0 ? { relation: "labels", strength: isShared ? 2 : 1 } : { strength: 0 };
}

/** The proportion of `column` that has a label of `other`. */
export function getCoverage(column: ColumnProfile, other: ColumnProfile): number {
  const labels = other.getProportions();
  let coverage = 0;
  for (const [label, proportion] of column.getProportions()) if (labels.has(label)) coverage += proportion;
  return coverage;
}

/** Whether each column has the other's labels. With words, `gold` may have further labels that are never predicted. */
export function hasSameLabels(gold: ColumnProfile, output: ColumnProfile): boolean {
  // A sample of many labels misses too many of them for the coverage to tell.
  if (gold.labelCount > MAX_ORDINAL_LABELS && getAgreement(gold, output) >= 0.3) return true;
  if (getCoverage(output, gold) < 0.9) return false;
  return !gold.isNumeric || getCoverage(gold, output) >= 0.9 || getKappa(gold, output) > 0.2;
}

/** Whether each label of `source` goes with one label of `column`. */
export function isDeterminedBy(column: ColumnProfile, source: ColumnProfile): boolean {
  const [keys, sourceKeys] = [column.getKeys(), source.getKeys()];
  return new Set(keys.map((key, index) => `${key}\0${sourceKeys[index]}`)).size === new Set(sourceKeys).size;
}

/** Whether two columns of labels correspond one to one. */
export function isRelabelling(left: ColumnProfile, right: ColumnProfile): boolean {
  return isDeterminedBy(left, right) && isDeterminedBy(right, left);
}

/** Whether some cut-off on `scores` gives nearly the two labels of `prediction`. */
export function isSeparable(scores: ColumnProfile, prediction: ColumnProfile): boolean {
  const [firstLabel] = prediction.getProportions().keys();
  const [numbers, keys] = [scores.getNumbers(), prediction.getKeys()];
  const flags = [...keys.keys()]
    .filter((index) => keys[index] !== undefined && !Number.isNaN(numbers[index]))
    .sort((left, right) => numbers[left] - numbers[right])
    .map((index) => keys[index] === firstLabel);
  const firstCount = flags.filter(Boolean).length;
  const minorityCount = Math.min(firstCount, flags.length - firstCount);
  // The errors if the first label is predicted below the cut-off. Predicted above it, all the other rows are errors.
  let [errorCount, minErrorCount] = [firstCount, minorityCount];
  for (const isFirst of flags) {
    errorCount += isFirst ? -1 : 1;
    minErrorCount = Math.min(minErrorCount, errorCount, flags.length - errorCount);
  }
  return minErrorCount <= 0.1 * minorityCount;
}

/** The indexes in the sample at which both columns have a value and the values differ. */
export function findMismatches(left: ColumnProfile, right: ColumnProfile): number[] {
  const [leftKeys, rightKeys] = [left.getKeys(), right.getKeys()];
  const areFractions = left.getType() === "fraction" && right.getType() === "fraction";
  const isRoundingError = (index: number): boolean => {
    const [first, second] = [left.getNumbers()[index], right.getNumbers()[index]];
    return Math.abs(first - second) <= 1e-6 * Math.abs(first);
  };
  return [...leftKeys.keys()].filter(
    (index) =>
      leftKeys[index] !== undefined &&
      rightKeys[index] !== undefined &&
      leftKeys[index] !== rightKeys[index] &&
      !(areFractions && isRoundingError(index)),
  );
}

function getAgreement(left: ColumnProfile, right: ColumnProfile): number {
  const rightKeys = right.getKeys();
  const pairCount = left.getKeys().filter((key, index) => key !== undefined && rightKeys[index] !== undefined).length;
  return pairCount === 0 ? 0 : 1 - findMismatches(left, right).length / pairCount;
}

/** Cohen's kappa. */
export function getKappa(left: ColumnProfile, right: ColumnProfile): number {
  let chance = 0;
  for (const [label, proportion] of left.getProportions())
    chance += proportion * (right.getProportions().get(label) ?? 0);
  return chance > 1 - 1e-9 ? 0 : (getAgreement(left, right) - chance) / (1 - chance);
}

interface Moments {
  count: number;
  meanDifference: number;
  leftVariance: number;
  rightVariance: number;
  covariance: number;
}

/** Over the indexes at which both values are finite. */
export function computeMoments(left: ArrayLike<number>, right: ArrayLike<number>): Moments {
  let [count, leftMean, rightMean, leftSquares, rightSquares, products] = [0, 0, 0, 0, 0, 0];
  for (let index = 0; index < left.length; index++) {
    if (!Number.isFinite(left[index] + right[index])) continue;
    const [leftDelta, rightDelta] = [left[index] - leftMean, right[index] - rightMean];
    leftMean += leftDelta / ++count;
    rightMean += rightDelta / count;
    leftSquares += leftDelta * (left[index] - leftMean);
    rightSquares += rightDelta * (right[index] - rightMean);
    products += leftDelta * (right[index] - rightMean);
  }
  return {
    count,
    meanDifference: leftMean - rightMean,
    leftVariance: leftSquares / count,
    rightVariance: rightSquares / count,
    covariance: products / count,
  };
}

/** Pearson's r; 0 where it is undefined. */
export function getCorrelation({ covariance, leftVariance, rightVariance }: Moments): number {
  return covariance / Math.sqrt(leftVariance * rightVariance) || 0;
}

/** R² of `output` as a prediction of `gold`. */
export function getExplainedVariance(gold: ColumnProfile, output: ColumnProfile): number {
  const { meanDifference, leftVariance, rightVariance, covariance } = computeMoments(
    gold.getNumbers(),
    output.getNumbers(),
  );
  const meanSquaredError = leftVariance + rightVariance - 2 * covariance + meanDifference ** 2;
  return leftVariance > 0 ? 1 - meanSquaredError / leftVariance : -Infinity;
}

/** Whether the errors are within twice the spread of the gold, as even those of a random prediction are. */
function hasSameScale(gold: ColumnProfile, output: ColumnProfile): boolean {
  return getExplainedVariance(gold, output) > -3;
}

/** How strongly two columns of any type depend on each other, from 0 to 1. */
export function getAssociation(left: ColumnProfile, right: ColumnProfile): number {
  const kappa = left.getType() === "fraction" || right.getType() === "fraction" ? 0 : getKappa(left, right);
  return Math.max(kappa, Math.abs(getCorrelation(computeMoments(toNumbers(left), toNumbers(right)))));
}

/** A column of labels becomes the indicator of its most frequent one. */
function toNumbers(column: ColumnProfile): number[] {
  if (column.isNumeric) return column.getNumbers();
  const [[mostFrequent] = []] = [...column.getProportions()].sort(([, left], [, right]) => right - left);
  return column.getKeys().map((key) => (key === undefined ? NaN : Number(key === mostFrequent)));
}
