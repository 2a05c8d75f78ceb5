import { PairIndex } from "../../core/collections/pair-index.ts";
import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import { type ConceptData, type ConceptListGetter, filterKnownConcepts, type SetField } from "./concept-table.ts";
import type { IncrementalComputation } from "./lazy-value.ts";
import { containsConcept, findBestMatch, type Relation, relations } from "./matching.ts";

/** A miss is "unmatched" if the gold concept, or every predicted concept, is not in the ontology. */
export const missKinds = [...relations.slice(1), "unmatched"];

export interface Misses {
  /** A kind for each gold concept that was missed. */
  kinds: SetField;
  /** "gold → predicted", for each miss whose best match is not in the gold itself. */
  substitutions: SetField;
  /** The relation of each substitution, by substitution code. */
  relations: Relation[];
  /** The substitution codes, by descending similarity. */
  codesBySimilarity: Rows;
}

export function* computeMisses(conceptData: ConceptData, predicted: ConceptListGetter): IncrementalComputation<Misses> {
  const { examples, concepts, gold } = conceptData;
  const kinds = { offsets: new Uint32Array(examples.count + 1), codes: [] as number[] };
  const substitutions = { offsets: new Uint32Array(examples.count + 1), codes: [] as number[] };
  const pairs = new PairIndex();
  const names: string[] = [];
  const similarities: number[] = [];
  const substitutionRelations: Relation[] = [];
  for (let row = 0; row < examples.count; row++) {
    const [goldConcepts = [], predictedConcepts = []] = [gold(row), predicted(row)];
    const lists = { gold: filterKnownConcepts(goldConcepts), predicted: filterKnownConcepts(predictedConcepts) };
    for (const concept of goldConcepts) {
      if (containsConcept(predictedConcepts, concept)) continue;
      const match = concept < 0 ? undefined : findBestMatch(conceptData, concept, "gold", lists);
      kinds.codes.push(missKinds.indexOf(match?.relation ?? "unmatched"));
      if (!match || containsConcept(goldConcepts, match.concept)) continue;
      const code = pairs.getOrInsert(concept, match.concept);
      substitutions.codes.push(code);
      if (code < names.length) continue;
      names.push(`${concepts.getLabel(concept)} → ${concepts.getLabel(match.concept)}`);
      similarities.push(match.similarity);
      substitutionRelations.push(match.relation);
    }
    kinds.offsets[row + 1] = kinds.codes.length;
    substitutions.offsets[row + 1] = substitutions.codes.length;
    yield;
  }
  return {
    kinds: { kind: "set", offsets: kinds.offsets, codes: new Int32Array(kinds.codes), values: missKinds },
    substitutions: {
      kind: "set",
      offsets: substitutions.offsets,
      codes: new Int32Array(substitutions.codes),
      values: names,
    },
    codesBySimilarity: sortRows(createRowRange(names.length), new Float64Array(similarities), true),
    relations: substitutionRelations,
  };
}
