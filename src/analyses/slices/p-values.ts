// P-values for a slice's loss against a random subset of the same size. They are natural logarithms, since the
// p-value of a large slice underflows a double.
import logGamma from "@stdlib/math-base-special-gammaln";

const MAX_STEPS = 40;
/** The search for a bound ends once a step can reduce its logarithm by no more than this. */
const PRECISION = 1e-3;

/** A count of scored examples, and the sum of their losses. Without units, an example's loss is 1 if it is wrong. */
export interface SliceCounts {
  scored: number;
  loss: number;
}

/** Each distinct loss as a deviation from the mean, and the fraction of the examples that have it. */
export type LossDistribution = { deviation: number; fraction: number }[];

function computeLogBinomial(count: number, subsetSize: number): number {
  return logGamma(count + 1) - logGamma(subsetSize + 1) - logGamma(count - subsetSize + 1);
}

/** Returns the loss of `part` minus its expected loss at the rate of `population`. */
export function computeExcessLoss(part: SliceCounts, population: SliceCounts): number {
  return part.loss - (part.scored * population.loss) / population.scored;
}

/** The variance of a sum of `size` losses, drawn at random from `count` that have this variance. */
export function computeSumVariance(size: number, count: number, variance: number): number {
  return count < 2 ? 0 : (size * (count - size) * variance) / (count - 1);
}

/** Fisher's exact test, one-sided, for losses of 0 and 1 and a `part` with a higher error rate than `population`. */
export function computeFisherLogP(part: SliceCounts, population: SliceCounts): number {
  const populationRight = population.scored - population.loss;
  let tail = 0;
  for (let errors = part.loss, term = 1; term > tail * Number.EPSILON; errors++) {
    tail += term;
    const right = part.scored - errors;
    term *= ((population.loss - errors) * right) / ((errors + 1) * (populationRight - right + 1));
  }
  const logFirst =
    computeLogBinomial(population.loss, part.loss) +
    computeLogBinomial(populationRight, part.scored - part.loss) -
    computeLogBinomial(population.scored, part.scored);
  return Math.min(0, logFirst + Math.log(tail));
}

/**
 * Chernoff's bound on a permutation test, for any losses. For any `base`, and `tilt` ≥ 0, the number of parts of this
 * size with at least this excess is at most ∏(1 + exp(base + tilt × deviation)) ÷ exp(base × size + tilt × excess).
 * Newton's method minimizes this bound, which is valid even if the iteration stops early.
 */
export function computeLogPermutationBound(
  part: SliceCounts,
  population: SliceCounts,
  distribution: LossDistribution,
): number {
  const excess = computeExcessLoss(part, population);
  const computeBound = (base: number, tilt: number): Bound => {
    const bound = { base, tilt, value: -base * part.scored - tilt * excess, gradient: [-part.scored, -excess] };
    const hessian = [0, 0, 0];
    for (const { deviation, fraction } of distribution) {
      const [count, logOdds] = [fraction * population.scored, base + tilt * deviation];
      const probability = 1 / (1 + Math.exp(-logOdds));
      bound.value += count * (Math.max(0, logOdds) + Math.log1p(Math.exp(-Math.abs(logOdds))));
      bound.gradient[0] += count * probability;
      bound.gradient[1] += count * probability * deviation;
      for (let power = 0; power < 3; power++)
        hessian[power] += count * probability * (1 - probability) * deviation ** power;
    }
    return { ...bound, hessian };
  };

  let best = computeBound(Math.log(part.scored / (population.scored - part.scored)), 0);
  for (let step = 0, stride = 1; step < MAX_STEPS; step++) {
    const { base, tilt, gradient, hessian } = best;
    const determinant = hessian[0] * hessian[2] - hessian[1] ** 2;
    const baseStep = (hessian[1] * gradient[1] - hessian[2] * gradient[0]) / determinant;
    const tiltStep = (hessian[1] * gradient[0] - hessian[0] * gradient[1]) / determinant;
    if (!(-baseStep * gradient[0] - tiltStep * gradient[1] > PRECISION)) break;
    const next = computeBound(base + stride * baseStep, Math.max(0, tilt + stride * tiltStep));
    [best, stride] = next.value < best.value ? [next, Math.min(1, 2 * stride)] : [best, stride / 4];
  }
  return Math.min(0, best.value - computeLogBinomial(population.scored, part.scored));
}

/** The logarithm of a bound, with its first and second derivatives by `base` and `tilt`. */
interface Bound {
  base: number;
  tilt: number;
  value: number;
  gradient: number[];
  hessian: number[];
}
