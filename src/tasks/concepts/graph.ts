import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { type ConceptData, type ConceptListGetter, filterKnownConcepts } from "./concept-table.ts";
import { containsConcept, findBestMatch, type Relation } from "./matching.ts";
import { findMentions, type Mention } from "./mentions.ts";
import type { LookupFailure } from "./ontology/lexicon.ts";

/** A larger graph would be slow to lay out and unreadable. */
const MAX_DRAWN_CONCEPTS = 300;
const MAX_NEIGHBOURS = 15;

interface GraphConcept {
  label: string;
  /** `id` and `depth` are undefined if `lookupFailure` is set. */
  id?: string;
  depth?: number;
  lookupFailure?: LookupFailure;
  side: "gold" | "predicted" | "both";
  isDrawn: boolean;
  /** The best match on the other side. `edge` is an index into `edges`. */
  match?: { edge: number; relation: Relation };
}

interface GraphEdge {
  /** Indexes into `concepts`. */
  ends: [number, number];
  similarity: number;
  /** 1 if one end is the other's nearest neighbour, 2 if second, and so on. Undefined beyond `MAX_NEIGHBOURS`. */
  rank?: number;
  /** Indexes into `routeLabels`: from the first end up to the common ancestor, at `ancestorIndex`, and down to the second. */
  route: number[];
  ancestorIndex: number;
}

export interface ConceptGraph {
  concepts: GraphConcept[];
  edges: GraphEdge[];
  /** The labels of the terms on the routes. */
  routeLabels: string[];
  mentions: Mention[];
  /** The similarity of a concept with itself. */
  maxSimilarity: number;
}

export async function buildConceptGraph(
  conceptData: ConceptData,
  predicted: ConceptListGetter,
  row: number,
): Promise<ConceptGraph> {
  const { concepts, similarity, ontology, examples } = conceptData;
  const { lexicon, distances } = ontology;
  const [goldConcepts = [], predictedConcepts = []] = [conceptData.gold(row), predicted(row)];
  const allConcepts = [...new Set([...goldConcepts, ...predictedConcepts])];
  const indexByConcept = new Map(allConcepts.map((concept, index) => [concept, index]));
  const drawnConcepts = allConcepts.filter((concept) => concept >= 0).slice(0, MAX_DRAWN_CONCEPTS);

  const stepIndexByTerm = new Map<number, number>();
  const edges: GraphEdge[] = [];
  const edgeIndexes = new Map<number, number>();
  const getOrAddEdge = (one: number, other: number): number => {
    const [from, to] = [one, other]
      .map((concept) => indexByConcept.get(concept) ?? 0)
      .sort((first, second) => first - second);
    return getOrInsertComputed(edgeIndexes, from * allConcepts.length + to, () => {
      const { terms, ancestorIndex } = similarity.findRoute(allConcepts[from], allConcepts[to]);
      const route = terms.map((term) => getOrInsertComputed(stepIndexByTerm, term, () => stepIndexByTerm.size));
      return (
        edges.push({ ends: [from, to], similarity: similarity.computeSimilarity(one, other), route, ancestorIndex }) - 1
      );
    });
  };
  for (const concept of drawnConcepts) {
    const nearest = drawnConcepts
      .filter((other) => other !== concept)
      .map((other) => ({ other, similarity: similarity.computeSimilarity(concept, other) }))
      .sort((first, second) => second.similarity - first.similarity);
    nearest.slice(0, MAX_NEIGHBOURS).forEach(({ other }, neighbourIndex) => {
      const edge = edges[getOrAddEdge(concept, other)];
      edge.rank = Math.min(edge.rank ?? Infinity, neighbourIndex + 1);
    });
  }

  const lists = { gold: filterKnownConcepts(goldConcepts), predicted: filterKnownConcepts(predictedConcepts) };
  const graphConcepts = allConcepts.map((concept): GraphConcept => {
    const side = containsConcept(goldConcepts, concept)
      ? containsConcept(predictedConcepts, concept)
        ? "both"
        : "gold"
      : "predicted";
    const entry = { label: concepts.getLabel(concept), side, isDrawn: drawnConcepts.includes(concept) } as const;
    if (concept < 0) return { ...entry, lookupFailure: concepts.getLookupFailure(concept) };
    const closestMatch = side === "both" ? undefined : findBestMatch(conceptData, concept, side, lists);
    const match = closestMatch && {
      edge: getOrAddEdge(concept, closestMatch.concept),
      relation: closestMatch.relation,
    };
    return { ...entry, id: lexicon.terms[concept].id, depth: distances.hierarchy.depths[concept], match };
  });
  const [text] = await examples.texts([row]);
  const phrases = allConcepts.map((concept) =>
    concept < 0 ? [concepts.getLabel(concept)] : lexicon.getPhrases(concept),
  );
  return {
    concepts: graphConcepts,
    edges,
    routeLabels: Array.from(stepIndexByTerm.keys(), (term) => concepts.getLabel(term)),
    mentions: findMentions(text, phrases),
    maxSimilarity: similarity.maxValue,
  };
}
