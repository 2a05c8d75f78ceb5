import { evaluateMetrics, type Metrics } from "../../core/metrics/metric.ts";
import { truncateText } from "../../data/message-format.ts";
import { assignEntityColours } from "./colours.ts";
import { type Document, getSpanText, getWordLine, isPronoun, type Span } from "./documents.ts";
import { type ErrorKind, errorKinds } from "./errors.ts";
import { coreferenceMetrics } from "./metrics.ts";
import { type CoreferenceOutcomes, evaluateDocument } from "./outcomes.ts";
import { NONE } from "./overlaps.ts";
import type { Corpus } from "./reading/read.ts";

const MAX_NAME_LENGTH = 40;

/** The gold or the predicted assignment of mentions to entities. */
interface MentionPartition {
  file: string;
  /** By mention: its entity or -1, and its line. */
  entities: Int32Array;
  lines: Int32Array;
  /** By entity. */
  names: string[];
}

/** A document with its gold and predicted mentions in text order, stored as columns since a book has many. */
export interface MarkedDocument {
  words: string[];
  sentenceStarts: number[];
  keys: string[];
  firstTokens: Int32Array;
  lastTokens: Int32Array;
  wrong: Uint8Array;
  /** A bit for each of `errorKinds` that the mention is part of. */
  errors: Uint8Array;
  errorKinds: readonly ErrorKind[];
  /** For each mention of a wrong-span pair, the index of the other mention; otherwise -1. */
  counterparts: Int32Array;
  gold: MentionPartition;
  predicted: MentionPartition;
  /** By gold entity. */
  colours: Int32Array;
  /** By predicted entity, the gold one that it is paired with, or -1. */
  partners: Int32Array;
  metrics: Metrics;
}

/** Names each entity after its first non-pronoun mention, or else its first mention. */
function getEntityNames(document: Document, spans: readonly Span[], entities: Int32Array): string[] {
  const representativeSpans: Span[] = [];
  spans.forEach((span, index) => {
    const entity = entities[index];
    if (entity === NONE) return;
    if (
      !representativeSpans[entity] ||
      (isPronoun(document, representativeSpans[entity]) && !isPronoun(document, span))
    )
      representativeSpans[entity] = span;
  });
  return representativeSpans.map((span) => truncateText(getSpanText(document, span), MAX_NAME_LENGTH));
}

/** If `outcomes` is undefined, the gold is also used as the prediction. */
export function markDocument(corpus: Corpus, row: number, outcomes?: CoreferenceOutcomes): MarkedDocument {
  const document = corpus.documents[row];
  const response = outcomes?.response ?? corpus;
  const documentOutcome = outcomes?.documents[row] ?? evaluateDocument(corpus, row, corpus);
  const { spans } = documentOutcome;
  const createPartition = (
    file: string,
    sourceDocument: Document | undefined,
    entities: Int32Array,
  ): MentionPartition => ({
    file,
    entities,
    lines: Int32Array.from(spans, ({ first }) => (sourceDocument ? getWordLine(sourceDocument, first) : 1)),
    names: getEntityNames(document, spans, entities),
  });
  const errors = new Uint8Array(spans.length);
  const counterparts = new Int32Array(spans.length).fill(NONE);
  for (const { kind, mentions, other } of documentOutcome.errors()) {
    const bit = 1 << errorKinds.indexOf(kind);
    for (const index of mentions) errors[index] |= bit;
    if (kind !== "wrong span" || other === undefined) continue;
    errors[other] |= bit;
    counterparts[other] = mentions[0];
    counterparts[mentions[0]] = other;
  }
  return {
    words: document.words,
    sentenceStarts: document.sentenceStarts,
    keys: spans.map(({ key }) => key),
    firstTokens: Int32Array.from(spans, ({ first }) => first),
    lastTokens: Int32Array.from(spans, ({ last }) => last),
    wrong: documentOutcome.wrong,
    errors,
    errorKinds,
    counterparts,
    gold: createPartition(corpus.file.path, document, documentOutcome.gold),
    predicted: createPartition(response.file.path, response.documents[row], documentOutcome.predicted),
    colours: assignEntityColours(documentOutcome.gold),
    partners: documentOutcome.partners,
    metrics: evaluateMetrics(coreferenceMetrics, documentOutcome.counts),
  };
}
