import { sortRows } from "../../core/collections/sorting.ts";
import { WRONG } from "../../core/metrics/counts.ts";
import { computeSum, evaluateMetrics, type Metrics } from "../../core/metrics/metric.ts";
import { createModelComparison } from "../../core/query/build.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import { truncateText } from "../../data/message-format.ts";
import type { Selection } from "../task.ts";
import { getSpanText, getWordLine } from "./documents.ts";
import { type ErrorField, type ErrorGroup, errorFields, errorKinds, filterErrors } from "./errors.ts";
import { computeGain, type Gain } from "./gains.ts";
import { type MarkedDocument, markDocument } from "./marked-document.ts";
import { coreferenceMetrics } from "./metrics.ts";
import type { CoreferenceOutcomes } from "./outcomes.ts";
import type { Corpus } from "./reading/read.ts";
import { createDocumentSearch, type DocumentMatches } from "./search.ts";

const WORDS_BEFORE = 4;
const WORDS_AFTER = 14;
const MAX_QUOTE_LENGTH = 60;
const DEFAULT_INSTANCE_COUNT = 50;

type CoreferenceSelection = Selection<CoreferenceOutcomes>;

interface ErrorTable {
  keepsSingletons: boolean;
  /** For each error kind, three groups: all errors, pronoun errors and other errors. */
  kinds: (ErrorGroup & Gain & { query: string })[][];
}

/** An error, represented by its first mention. */
interface ErrorInstance {
  id: string;
  key: string;
  before: string;
  text: string;
  after: string;
  mentions: number;
  other?: string;
  location: SourceLocation;
}

interface DocumentListItem {
  id: string;
  mistakes: number;
  metrics: Metrics;
  /** Present if the request has a search. */
  matches?: DocumentMatches;
}

export type CoreferenceCalls = {
  coreferenceErrors(selection: CoreferenceSelection): ErrorTable;
  /** Sorted by descending mention count. */
  coreferenceInstances(selection: CoreferenceSelection, input: ErrorGroup & { count?: number }): ErrorInstance[];
  /** Sorted by descending severity. */
  coreferenceDocuments(
    selection: CoreferenceSelection,
    input: { start: number; count: number; search?: string },
  ): { total: number; start: number; items: DocumentListItem[] };
  coreferenceDocument(selection: CoreferenceSelection, input: { row: number }): MarkedDocument;
};

/** For each error kind, three groups: all errors, pronoun errors and other errors. */
export const errorGroups: ErrorGroup[][] = errorKinds.map((kind) =>
  (Object.keys(errorFields) as ErrorField[]).map((field) => ({ kind, field })),
);

function getErrorQuery({ model }: CoreferenceSelection, { kind, field }: ErrorGroup): string {
  return createModelComparison(model.source.name, field, kind);
}

export function getErrorQueries(selection: CoreferenceSelection): string[] {
  return errorGroups.flat().map((group) => getErrorQuery(selection, group));
}

export function createCoreferenceCalls(corpus: Corpus, hasModels: boolean): CoreferenceCalls {
  const { keepsSingletons } = corpus;
  return {
    coreferenceErrors(selection) {
      const { outcomes, rows } = selection;
      const kinds = errorGroups.map((groups) =>
        groups.map((group) => ({
          ...group,
          query: getErrorQuery(selection, group),
          ...computeGain(outcomes.documents, rows, group, keepsSingletons),
        })),
      );
      return { keepsSingletons, kinds };
    },

    coreferenceInstances({ outcomes: { documents, response }, rows }, { count = DEFAULT_INSTANCE_COUNT, ...group }) {
      const instances = [...rows].flatMap((row) =>
        filterErrors(documents[row].errors(), group).map((error) => ({ row, error })),
      );
      instances.sort((a, b) => b.error.mentions.length - a.error.mentions.length);
      return instances.slice(0, count).map(({ row, error: { mentions, other } }) => {
        const [document, predicted] = [corpus.documents[row], response.documents[row]];
        const { spans } = documents[row];
        const quoteMention = (index: number): string =>
          truncateText(getSpanText(document, spans[index]), MAX_QUOTE_LENGTH);
        const { first, last, key } = spans[mentions[0]];
        return {
          id: corpus.names[row],
          key,
          before: document.words.slice(Math.max(0, first - WORDS_BEFORE), first).join(" "),
          text: quoteMention(mentions[0]),
          after: document.words.slice(last + 1, last + 1 + WORDS_AFTER).join(" "),
          mentions: mentions.length,
          other: other === undefined ? undefined : quoteMention(other),
          location: {
            file: (predicted ? response : corpus).file.path,
            line: getWordLine(predicted ?? document, first),
          },
        };
      });
    },

    coreferenceDocuments({ outcomes, rows }, { start, count, search = "" }) {
      const documentSearch = createDocumentSearch(corpus, search);
      const matchingRows = documentSearch ? rows.filter(documentSearch.hasMatch) : rows;
      const sortKeys = outcomes
        .severity()
        .map((severity, row) => (outcomes.outcomeCodes[row] === WRONG ? severity : -1));
      const items = Array.from(sortRows(matchingRows, sortKeys, true).slice(start, start + count), (row) => {
        const { wrong, counts } = outcomes.documents[row];
        return {
          id: corpus.names[row],
          mistakes: computeSum(wrong),
          metrics: evaluateMetrics(coreferenceMetrics, counts),
          matches: documentSearch?.getMatches(row),
        };
      });
      return { total: matchingRows.length, start, items };
    },

    coreferenceDocument: (selection, { row }) => markDocument(corpus, row, hasModels ? selection.outcomes : undefined),
  };
}
