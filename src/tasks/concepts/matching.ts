import { findLowerBound } from "../../core/collections/sorting.ts";
import { computeMean } from "../../core/metrics/metric.ts";
import type { ConceptData } from "./concept-table.ts";
import type { Distances } from "./ontology/distances.ts";
import type { Similarity } from "./ontology/similarity.ts";

type ConceptList = readonly number[];

/** The relations of a predicted concept to a gold concept, from closest to most distant. */
export const relations = ["same", "too general", "too specific", "sibling", "unrelated"] as const;
export type Relation = (typeof relations)[number];

export interface Match {
  concept: number;
  similarity: number;
  relation: Relation;
}

export function containsConcept(list: ConceptList, concept: number): boolean {
  return list[findLowerBound(list, concept)] === concept;
}

/** Returns the all-pairs mean, and the best-match mean (averaged per side, then over both). 0 if a list is empty. */
export function computeMeanSimilarities(
  { computeSimilarity }: Similarity,
  gold: ConceptList,
  predicted: ConceptList,
): [mean: number, bestMatchMean: number] {
  if (gold.length === 0 || predicted.length === 0) return [0, 0];
  const maxByPredicted = predicted.map(() => -Infinity);
  let total = 0;
  let goldMaxSum = 0;
  for (const concept of gold) {
    let best = -Infinity;
    for (let index = 0; index < predicted.length; index++) {
      const similarity = computeSimilarity(concept, predicted[index]);
      total += similarity;
      if (similarity > best) best = similarity;
      if (similarity > maxByPredicted[index]) maxByPredicted[index] = similarity;
    }
    goldMaxSum += best;
  }
  return [total / (gold.length * predicted.length), (goldMaxSum / gold.length + computeMean(maxByPredicted)) / 2];
}

/** Returns the mean pairwise similarity within `list`, or NaN for fewer than two concepts. */
export function computeTightness({ computeSimilarity }: Similarity, list: ConceptList): number {
  let total = 0;
  for (let first = 0; first < list.length; first++)
    for (let second = 0; second < first; second++) total += computeSimilarity(list[first], list[second]);
  return total / ((list.length * (list.length - 1)) / 2);
}

/** Passes `gold` as the first term of every query, so that `distances` marks its ancestors only once. */
function getRelation(distances: Distances, gold: number, predicted: number): Relation {
  if (gold === predicted) return "same";
  if (distances.getAncestorDistance(gold, predicted)) return "too general";
  if (distances.isAncestorOrSelf(gold, predicted)) return "too specific";
  const isGoldParent = (parent: number): boolean => distances.getAncestorDistance(gold, parent) === 1;
  const areSiblings =
    distances.getDistance(gold, predicted) === 2 && distances.getParents(predicted).some(isGoldParent);
  return areSiblings ? "sibling" : "unrelated";
}

/** Finds the most similar concept on the other side. Ties go to the closest relation, then to an unmatched concept. */
export function findBestMatch(
  { similarity: { computeSimilarity }, ontology: { distances } }: ConceptData,
  concept: number,
  side: "gold" | "predicted",
  lists: { gold: ConceptList; predicted: ConceptList },
): Match | undefined {
  const candidates = side === "gold" ? lists.predicted : lists.gold;
  const getTieBreakRank = ({ relation, concept: other }: Match): number =>
    2 * relations.indexOf(relation) + Number(containsConcept(lists[side], other));
  let best: Match | undefined;
  for (const other of candidates) {
    const similarity = computeSimilarity(concept, other);
    if (best && similarity < best.similarity) continue;
    const relation = side === "gold" ? getRelation(distances, concept, other) : getRelation(distances, other, concept);
    const match = { concept: other, similarity, relation };
    if (!best || similarity > best.similarity || getTieBreakRank(match) < getTieBreakRank(best)) best = match;
  }
  return best;
}
