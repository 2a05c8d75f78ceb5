import type { Document, Span } from "./documents.ts";
import { computeOverlaps, findOptimalPairs, NONE, type Partitions, removeSingletons } from "./overlaps.ts";

/** The union of gold and predicted mentions in text order, outer first. Entities are numbered by first mention. */
export interface Comparison extends Partitions {
  spans: readonly Span[];
}

function renumberEntities(entities: Int32Array): Int32Array {
  const newIndexes: number[] = [];
  let count = 0;
  return entities.map((entity) => {
    if (entity === NONE) return NONE;
    newIndexes[entity] ??= count++;
    return newIndexes[entity];
  });
}

export function compareDocuments(key: Document, response: Document | undefined, keepsSingletons: boolean): Comparison {
  const byKey = new Map<string, { span: Span; gold: number; predicted: number }>();
  const addMentions = (document: Document | undefined, side: keyof Partitions): void => {
    for (const mention of document?.mentions ?? []) {
      const entry = byKey.get(mention.key) ?? { span: mention, gold: NONE, predicted: NONE };
      byKey.set(mention.key, entry);
      // A duplicate mention belongs to the entity that occurs first in the file, as in the reference scorer.
      if (entry[side] === NONE || mention.entity < entry[side]) entry[side] = mention.entity;
    }
  };
  addMentions(key, "gold");
  addMentions(response, "predicted");
  const entries = [...byKey.values()].sort(({ span: a }, { span: b }) => a.first - b.first || b.last - a.last);
  const [gold, predicted] = (["gold", "predicted"] as const).map((side) => {
    const entities = new Int32Array(entries.map((entry) => entry[side]));
    return renumberEntities(keepsSingletons ? entities : removeSingletons(entities));
  });
  const isInEitherPartition = (_: unknown, index: number): boolean => gold[index] !== NONE || predicted[index] !== NONE;
  return {
    spans: entries.filter(isInEitherPartition).map(({ span }) => span),
    gold: gold.filter(isInEitherPartition),
    predicted: predicted.filter(isInEitherPartition),
  };
}

/** Maps each predicted entity to a gold entity or `NONE`, one to one, maximizing the number of shared mentions. */
export function alignEntities(partitions: Partitions): Int32Array {
  const overlaps = computeOverlaps(partitions);
  const alignedEntities = new Int32Array(overlaps.predictedSizes.length).fill(NONE);
  for (const entry of findOptimalPairs(overlaps, overlaps.shared))
    alignedEntities[overlaps.predicted[entry]] = overlaps.gold[entry];
  return alignedEntities;
}

/** Returns 1 for each mention whose predicted entity is not aligned with its gold entity. */
export function markWrongMentions({ gold, predicted }: Partitions, alignedEntities: Int32Array): Uint8Array {
  return new Uint8Array(gold.length).map((_, index) =>
    Number(gold[index] === NONE || alignedEntities[predicted[index]] !== gold[index]),
  );
}
