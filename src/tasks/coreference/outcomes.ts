import { createLazy } from "../../core/collections/memoization.ts";
import { nonLabelNames } from "../../core/labels.ts";
import { createDenseCounts, RIGHT, WRONG } from "../../core/metrics/counts.ts";
import { computeSum, evaluateMetrics } from "../../core/metrics/metric.ts";
import { createSetField, type Field, type Fields } from "../../core/query/field.ts";
import { formatCountWithNoun } from "../../core/text/format.ts";
import type { Outcomes } from "../task.ts";
import { alignEntities, type Comparison, compareDocuments, markWrongMentions } from "./comparison.ts";
import { type CoreferenceError, classifyErrors, errorFields } from "./errors.ts";
import { COUNTS_WIDTH, computeConllF1, computeCounts, coreferenceMetrics } from "./metrics.ts";
import { computeOverlaps, getEntitySizes } from "./overlaps.ts";
import type { Corpus, Response } from "./reading/read.ts";

/** The evaluation of one model on one document. */
export interface DocumentOutcome extends Comparison {
  counts: Float64Array;
  partners: Int32Array;
  wrong: Uint8Array;
  errors(): CoreferenceError[];
}

export interface CoreferenceOutcomes extends Outcomes {
  response: Response;
  documents: readonly DocumentOutcome[];
}

export function evaluateDocument(corpus: Corpus, row: number, response: Pick<Response, "documents">): DocumentOutcome {
  const comparison = compareDocuments(corpus.documents[row], response.documents[row], corpus.keepsSingletons);
  const partners = alignEntities(comparison);
  return {
    ...comparison,
    counts: Float64Array.from(computeCounts(computeOverlaps(comparison))),
    partners,
    wrong: markWrongMentions(comparison, partners),
    errors: createLazy(() => classifyErrors(corpus.documents[row], comparison)),
  };
}

export function createNumberField<Item>(items: readonly Item[], getNumber: (item: Item) => number): () => Field {
  return createLazy(() => ({ kind: "number", numbers: Float64Array.from(items, getNumber) }));
}

function createOutcomeFields(documents: readonly DocumentOutcome[]): Fields {
  const fields: Fields = {
    prediction: createNumberField(documents, ({ partners }) => partners.length),
    mistakes: createNumberField(documents, ({ wrong }) => computeSum(wrong)),
  };
  for (const [name, isIncluded] of Object.entries(errorFields)) {
    const getErrorKinds = (row: number): string[] =>
      documents[row].errors().flatMap((error) => (isIncluded(error) ? error.kind : []));
    fields[name] = createLazy(() => createSetField(documents.length, (row) => new Set(getErrorKinds(row))));
  }
  for (const metric of coreferenceMetrics) {
    fields[metric.key] = createNumberField(documents, ({ counts }) => metric.compute(counts) ?? Number.NaN);
  }
  return fields;
}

export function evaluateModel(corpus: Corpus, response: Response): CoreferenceOutcomes {
  const documents = corpus.documents.map((_, row) => evaluateDocument(corpus, row, response));
  const table = new Float64Array(documents.length * COUNTS_WIDTH);
  for (const [row, { counts }] of documents.entries()) table.set(counts, row * COUNTS_WIDTH);
  const missing = Uint8Array.from(response.documents, (document) => Number(!document));
  const formatEntityCount = (count: number): string => formatCountWithNoun(count, "entity", "entities");
  return {
    response,
    documents,
    missing,
    outcomeCodes: Uint8Array.from(documents, ({ wrong }, row) => (missing[row] || wrong.includes(1) ? WRONG : RIGHT)),
    severity: () => Float64Array.from(documents, ({ counts }) => 1 - computeConllF1(counts)),
    counts: createDenseCounts(table, COUNTS_WIDTH),
    measure: (totals) => evaluateMetrics(coreferenceMetrics, totals),
    fields: createOutcomeFields(documents),
    summarizeExample(row) {
      const { gold, partners, counts } = documents[row];
      const prediction = missing[row] ? nonLabelNames[0] : formatEntityCount(partners.length);
      return { gold: formatEntityCount(getEntitySizes(gold).length), prediction, score: computeConllF1(counts) };
    },
    countCorrectUnits: (row) => documents[row].wrong.length - computeSum(documents[row].wrong),
    mistakes(row) {
      const { spans, wrong } = documents[row];
      return spans.filter((_, index) => wrong[index]).map(({ key }) => key);
    },
  };
}
