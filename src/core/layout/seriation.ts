import { getOrInsertComputed } from "../collections/memoization.ts";
import type { Confusion } from "../metrics/confusion.ts";

/**
 * Orders labels so that frequently confused labels are adjacent. In descending order of confusion count ÷ support, each
 * pair merges its two chains, which are reversed as needed to minimize the distance between the pair.
 */
export function orderByConfusion(
  labels: readonly number[],
  confusion: Confusion,
  support: ArrayLike<number>,
): number[] {
  const strengths = new Map<string, { first: number; second: number; strength: number }>();
  confusion.counts.forEach((count, cell) => {
    const [gold, predicted] = [confusion.gold[cell], confusion.predicted[cell]];
    if (count === 0 || gold === predicted) return;
    const [first, second] = gold < predicted ? [gold, predicted] : [predicted, gold];
    getOrInsertComputed(strengths, `${first} ${second}`, () => ({ first, second, strength: 0 })).strength +=
      count / support[gold];
  });

  const chainByLabel = new Map(labels.map((label) => [label, [label]]));
  for (const { first, second } of [...strengths.values()].sort((a, b) => b.strength - a.strength)) {
    const [head, tail] = [chainByLabel.get(first), chainByLabel.get(second)];
    if (!head || !tail || head === tail) continue;
    if (head.indexOf(first) < (head.length - 1) / 2) head.reverse();
    if (tail.indexOf(second) > (tail.length - 1) / 2) tail.reverse();
    for (const label of tail) {
      head.push(label);
      chainByLabel.set(label, head);
    }
  }
  return [...new Set(chainByLabel.values())].sort((a, b) => b.length - a.length).flat();
}
