import { computeMean } from "../../core/metrics/metric.ts";
import type { Field } from "../../core/query/field.ts";
import { type ConceptData, type ConceptListGetter, filterKnownConcepts, type SetField } from "./concept-table.ts";
import { createLazyValue, type IncrementalComputation, type LazyValue } from "./lazy-value.ts";
import { computeTightness } from "./matching.ts";

export type NumberField = Extract<Field, { numbers: Float64Array }>;

/** The query fields that depend on one source of concept lists only: the gold, or one model. */
export interface ConceptListFields {
  all: LazyValue<SetField>;
  unknown: LazyValue<SetField>;
  count: LazyValue<NumberField>;
  /** The mean depth of an example's concepts. */
  depth: LazyValue<NumberField>;
  tightness: LazyValue<NumberField>;
}

export function createNumberField(count: number, getNumber: (row: number) => number): LazyValue<NumberField> {
  function* computeField(): IncrementalComputation<NumberField> {
    const numbers = new Float64Array(count);
    for (let row = 0; row < count; row++) {
      numbers[row] = getNumber(row);
      yield;
    }
    return { kind: "number", numbers };
  }
  return createLazyValue(computeField());
}

export function createListFields(
  { examples: { count }, concepts, ontology, similarity }: ConceptData,
  getConcepts: ConceptListGetter,
): ConceptListFields {
  const { depths } = ontology.distances.hierarchy;
  return {
    all: createLazyValue(concepts.buildSetField(count, getConcepts)),
    unknown: createLazyValue(
      concepts.buildSetField(count, (row) => getConcepts(row)?.filter((concept) => concept < 0)),
    ),
    count: createNumberField(count, (row) => getConcepts(row)?.length ?? NaN),
    depth: createNumberField(count, (row) =>
      computeMean(filterKnownConcepts(getConcepts(row)).map((concept) => depths[concept])),
    ),
    tightness: createNumberField(count, (row) => computeTightness(similarity, filterKnownConcepts(getConcepts(row)))),
  };
}
