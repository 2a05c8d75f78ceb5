import type { Mask } from "../../core/collections/rows.ts";
import { NONE, nonLabelNames } from "../../core/labels.ts";
import { createDenseCounts, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import { type ConceptData, type ConceptListGetter, filterKnownConcepts } from "./concept-table.ts";
import { createLazyValue, type LazyValue } from "./lazy-value.ts";
import { type ConceptListFields, createListFields, createNumberField, type NumberField } from "./list-fields.ts";
import { computeMeanSimilarities, containsConcept } from "./matching.ts";
import {
  createConceptMetrics,
  EXAMPLES,
  GOLD,
  getMeasuredSimilarityKeys,
  PREDICTED,
  SIMILARITIES,
  TRUE_POSITIVES,
} from "./metrics.ts";
import { computeMisses } from "./misses.ts";
import { createSimilarity } from "./ontology/similarity.ts";
import type { ConceptOutcomes } from "./outcome-types.ts";
import { countOccurrences } from "./patterns.ts";

/** Computes each example's counts, in the layout that `metrics.ts` defines. */
function computeCounts(
  { examples: { count }, gold, similarity, ontology }: ConceptData,
  predicted: ConceptListGetter,
): { table: Float64Array; width: number; outcomeCodes: Uint8Array; missing: Mask } {
  const similarities = getMeasuredSimilarityKeys(similarity.key).map((key) =>
    createSimilarity(key, ontology.distances),
  );
  const width = SIMILARITIES + 2 * similarities.length;
  const table = new Float64Array(count * width);
  const outcomeCodes = new Uint8Array(count).fill(UNSCORED);
  const missing = new Uint8Array(count);
  for (let row = 0; row < count; row++) {
    const goldConcepts = gold(row);
    if (!goldConcepts) continue;
    const predictedConcepts = predicted(row) ?? [];
    const offset = row * width;
    table[offset + EXAMPLES] = 1;
    table[offset + GOLD] = goldConcepts.length;
    table[offset + PREDICTED] = predictedConcepts.length;
    for (const concept of goldConcepts)
      if (containsConcept(predictedConcepts, concept)) table[offset + TRUE_POSITIVES]++;
    for (const [index, measuredSimilarity] of similarities.entries()) {
      table.set(
        computeMeanSimilarities(
          measuredSimilarity,
          filterKnownConcepts(goldConcepts),
          filterKnownConcepts(predictedConcepts),
        ),
        offset + SIMILARITIES + 2 * index,
      );
    }
    missing[row] = Number(!predicted(row));
    outcomeCodes[row] =
      !missing[row] && 2 * table[offset + TRUE_POSITIVES] === goldConcepts.length + predictedConcepts.length
        ? RIGHT
        : WRONG;
  }
  return { table, width, outcomeCodes, missing };
}

export function evaluateModel(
  conceptData: ConceptData,
  goldFields: ConceptListFields,
  predicted: ConceptListGetter,
): ConceptOutcomes {
  const { examples, concepts, gold, similarity, ontology } = conceptData;
  const { count } = examples;
  const { table, width, outcomeCodes, missing } = computeCounts(conceptData, predicted);

  /** Selects the intersection if `isShared`, or else the difference. Gives undefined for a row with no gold. */
  const filterByMembership = (
    getConcepts: ConceptListGetter,
    getOtherConcepts: ConceptListGetter,
    isShared: boolean,
  ): ConceptListGetter => {
    return (row) =>
      gold(row) &&
      getConcepts(row)?.filter((concept) => containsConcept(getOtherConcepts(row) ?? [], concept) === isShared);
  };
  const [kept, missed, extra] = [
    filterByMembership(gold, predicted, true),
    filterByMembership(gold, predicted, false),
    filterByMembership(predicted, gold, false),
  ];
  const predictedFields = createListFields(conceptData, predicted);
  const misses = createLazyValue(computeMisses(conceptData, predicted));
  const getBestMatchScore = (row: number): number => (gold(row) ? table[row * width + SIMILARITIES + 1] : NaN);
  const severity = createNumberField(count, (row) => -getBestMatchScore(row));
  // Rounded, so that a different summation order still gives a difference of 0.
  const createDifferenceField = (
    getPredictedField: () => NumberField,
    getGoldField: () => NumberField,
  ): LazyValue<NumberField> =>
    createNumberField(
      count,
      (row) => Math.round(1e9 * (getPredictedField().numbers[row] - getGoldField().numbers[row])) / 1e9,
    );
  const formatConcepts = (list: readonly number[] | undefined): string =>
    list ? list.map((concept) => concepts.getLabel(concept)).join(", ") || NONE : nonLabelNames[0];
  // Mistake keys use ids, since names change between releases of an ontology.
  const getConceptId = (concept: number): string => ontology.lexicon.terms[concept]?.id ?? concepts.getLabel(concept);
  const metrics = createConceptMetrics(similarity.key);

  return {
    predicted,
    predictedFields,
    misses,
    outcomeCodes,
    missing,
    severity: () => severity().numbers,
    counts: createDenseCounts(table, width),
    measure: (totals) => evaluateMetrics(metrics, totals),
    breakdown: (rows) => ({
      unknown: Object.fromEntries(
        countOccurrences(predictedFields.unknown(), rows).map(({ name, examples }) => [name, examples]),
      ),
    }),
    fields: {
      prediction: predictedFields.all,
      kept: createLazyValue(concepts.buildSetField(count, kept)),
      missed: createLazyValue(concepts.buildSetField(count, missed)),
      extra: createLazyValue(concepts.buildSetField(count, extra)),
      unknown: predictedFields.unknown,
      miss: () => misses().kinds,
      substitution: () => misses().substitutions,
      concepts: predictedFields.count,
      similarity: createNumberField(count, getBestMatchScore),
      depth: predictedFields.depth,
      depth_gap: createDifferenceField(predictedFields.depth, goldFields.depth),
      tightness: predictedFields.tightness,
      tightness_gap: createDifferenceField(predictedFields.tightness, goldFields.tightness),
    },
    summarizeExample: (row) => ({
      gold: formatConcepts(gold(row)),
      prediction: formatConcepts(predicted(row)),
      score: gold(row) && getBestMatchScore(row),
    }),
    countCorrectUnits: (row) => table[row * width + TRUE_POSITIVES],
    mistakes(row) {
      const keys = [
        ...(missed(row) ?? []).map((concept) => `missed ${getConceptId(concept)}`),
        ...(extra(row) ?? []).map((concept) => `extra ${getConceptId(concept)}`),
      ];
      return keys.length === 0 && missing[row] ? ["no prediction"] : keys;
    },
  };
}
