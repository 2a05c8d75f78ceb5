import type { ConceptsSettings } from "../settings.ts";
import type { Distances, Route } from "./distances.ts";

export type SimilarityKey = NonNullable<ConceptsSettings["similarity"]>;

export interface Similarity {
  key: SimilarityKey;
  /** The similarity of a term with itself. */
  maxValue: number;
  computeSimilarity(first: number, second: number): number;
  /** The route that the similarity is measured along. */
  findRoute(first: number, second: number): Route;
}

/** Wu and Palmer (1994), counting the root's depth as 1, as NLTK does. */
function computeWuPalmer(edgeCount: number, depth: number): number {
  return (2 * (depth + 1)) / (edgeCount + 2 * (depth + 1));
}

/** Leacock-Chodorow is −ln((edges + 1) ÷ 2D) and path similarity 1 ÷ (edges + 1). Both agree with NLTK. */
export function createSimilarity(key: SimilarityKey, distances: Distances): Similarity {
  const maxDistance = 2 * Math.max(1, distances.hierarchy.maxDepth);
  const similarityByDistance = Float64Array.from({ length: maxDistance + 1 }, (_, edgeCount) =>
    key === "lch" ? Math.log(maxDistance / (edgeCount + 1)) : 1 / (edgeCount + 1),
  );
  const computeScore = key === "wup" ? computeWuPalmer : (edgeCount: number): number => similarityByDistance[edgeCount];
  return {
    key,
    maxValue: computeScore(0, 0),
    computeSimilarity:
      key === "wup"
        ? (first, second) => distances.findBestCommonAncestor(first, second, computeWuPalmer).score
        : (first, second) => similarityByDistance[distances.getDistance(first, second)],
    findRoute: (first, second) =>
      distances.findRoute(first, distances.findBestCommonAncestor(first, second, computeScore).ancestor, second),
  };
}
