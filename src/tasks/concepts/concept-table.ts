import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { CategorySets, Field } from "../../core/query/field.ts";
import type { Roles } from "../../core/roles.ts";
import type { Examples, ModelSource } from "../../data/types.ts";
import type { IncrementalComputation } from "./lazy-value.ts";
import type { LookupFailure } from "./ontology/lexicon.ts";
import type { Ontology } from "./ontology/ontology.ts";
import type { Similarity } from "./ontology/similarity.ts";

/** Returns a row's concept indexes, ascending and unique, or undefined if the cell is missing. */
export type ConceptListGetter = (row: number) => readonly number[] | undefined;

export type SetField = Field & CategorySets;

/** The parsed input of a concepts experiment. */
export interface ConceptData {
  examples: Examples;
  roles: Roles;
  ontology: Ontology;
  concepts: ConceptTable;
  /** The measure that the `similarity` setting selects. */
  similarity: Similarity;
  gold: ConceptListGetter;
  models: { source: ModelSource; predicted: ConceptListGetter }[];
}

/** Returns the concepts of the sorted `list` that are in the ontology. */
export function filterKnownConcepts(list: readonly number[] = []): readonly number[] {
  return list[0] < 0 ? list.filter((concept) => concept >= 0) : list;
}

/** Assigns concept indexes: an ontology term has its term index, and an unresolved name has −1, −2, and so on. */
export class ConceptTable {
  private readonly indexByRawName = new Map<string, number>();
  private readonly labels: (string | undefined)[];
  private readonly unresolvedConcepts: { rawName: string; failure: LookupFailure }[] = [];
  private readonly ontology: Ontology;

  constructor(ontology: Ontology) {
    this.ontology = ontology;
    this.labels = Array.from(ontology.distances.hierarchy.depths, () => undefined);
  }

  getOrAssignIndex(rawName: string): number {
    return getOrInsertComputed(this.indexByRawName, rawName, () => {
      const lookupResult = this.ontology.lexicon.findTerm(rawName);
      return typeof lookupResult === "number"
        ? lookupResult
        : -this.unresolvedConcepts.push({ rawName, failure: lookupResult });
    });
  }

  getLabel(concept: number): string {
    if (concept < 0) return this.unresolvedConcepts[-1 - concept].rawName;
    this.labels[concept] ??= this.ontology.lexicon.getLabel(concept);
    return this.labels[concept];
  }

  getLookupFailure(concept: number): LookupFailure | undefined {
    return this.unresolvedConcepts[-1 - concept]?.failure;
  }

  /** Builds a query field. A query can refer to a concept by any id, name or synonym that the data can use. */
  *buildSetField(rowCount: number, getConcepts: ConceptListGetter): IncrementalComputation<SetField> {
    const { lexicon } = this.ontology;
    const unresolvedCount = this.unresolvedConcepts.length;
    const codeByConcept = new Int32Array(unresolvedCount + lexicon.terms.length).fill(-1);
    const offsets = new Uint32Array(rowCount + 1);
    const codes: number[] = [];
    const values: string[] = [];
    for (let row = 0; row < rowCount; row++) {
      for (const concept of getConcepts(row) ?? []) {
        if (codeByConcept[unresolvedCount + concept] < 0)
          codeByConcept[unresolvedCount + concept] = values.push(this.getLabel(concept)) - 1;
        codes.push(codeByConcept[unresolvedCount + concept]);
      }
      offsets[row + 1] = codes.length;
      yield;
    }
    const getCode = (rawName: string): number | undefined => {
      const lookupResult = lexicon.findTerm(rawName);
      return typeof lookupResult === "number" && codeByConcept[unresolvedCount + lookupResult] >= 0
        ? codeByConcept[unresolvedCount + lookupResult]
        : undefined;
    };
    return { kind: "set", offsets, codes: new Int32Array(codes), values, getCode };
  }
}
