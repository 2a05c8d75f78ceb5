import { findMaxWeightAssignment } from "../../core/metrics/assignment.ts";

export const NONE = -1;

/** Two partitions of one list of mentions: each mention's entity on either side, or `NONE`. */
export interface Partitions {
  gold: Int32Array;
  predicted: Int32Array;
}

/** A sparse contingency table: `gold`, `predicted` and `shared` have an entry per entity pair with shared mentions. */
export interface Overlaps {
  goldSizes: Int32Array;
  predictedSizes: Int32Array;
  gold: number[];
  predicted: number[];
  shared: number[];
}

export function getEntitySizes(entities: Int32Array): Int32Array {
  let count = 0;
  for (let index = 0; index < entities.length; index++) count = Math.max(count, entities[index] + 1);
  const sizes = new Int32Array(count);
  for (let index = 0; index < entities.length; index++) if (entities[index] !== NONE) sizes[entities[index]]++;
  return sizes;
}

export function removeSingletons(entities: Int32Array): Int32Array {
  const sizes = getEntitySizes(entities);
  return entities.map((entity) => (entity !== NONE && sizes[entity] > 1 ? entity : NONE));
}

export function computeOverlaps({ gold, predicted }: Partitions): Overlaps {
  const [goldSizes, predictedSizes] = [getEntitySizes(gold), getEntitySizes(predicted)];
  const overlaps: Overlaps = { goldSizes, predictedSizes, gold: [], predicted: [], shared: [] };
  const entryByPair = new Map<number, number>();
  for (let index = 0; index < gold.length; index++) {
    if (gold[index] === NONE || predicted[index] === NONE) continue;
    const pair = gold[index] * predictedSizes.length + predicted[index];
    const entry = entryByPair.get(pair);
    if (entry === undefined) {
      entryByPair.set(pair, overlaps.shared.length);
      overlaps.gold.push(gold[index]);
      overlaps.predicted.push(predicted[index]);
      overlaps.shared.push(1);
    } else overlaps.shared[entry]++;
  }
  return overlaps;
}

/** The entries that pair entities one to one with the greatest total weight. */
export function findOptimalPairs(
  { goldSizes, predictedSizes, gold, predicted }: Overlaps,
  weights: number[],
): Int32Array {
  const edges = { rows: gold, columns: predicted, weights };
  return findMaxWeightAssignment(goldSizes.length, predictedSizes.length, edges).filter((entry) => entry >= 0);
}
