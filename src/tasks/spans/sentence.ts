import { getLabelName } from "../../core/labels.ts";
import { createComparison } from "../../core/query/build.ts";
import type { SourceLocation } from "../../core/source-location.ts";
import type { Selection } from "../task.ts";
import { type Annotation, listRowIndexes, type SpanData } from "./annotation.ts";
import type { Kind } from "./matching.ts";
import type { SpanOutcomes } from "./outcomes.ts";
import { createQueryBuilders } from "./overview.ts";

/** In UTF-16 offsets. */
interface DisplaySpan {
  start: number;
  end: number;
  type: string;
}

interface DisplayPair {
  kind: Kind;
  gold?: DisplaySpan;
  predicted?: DisplaySpan;
  /** The queries that this pair satisfies: its cell of the matrix and, for an error, its kind and its string. */
  queries: { cell: string; kind?: string; string?: string };
  /** An error's line in the model's file. */
  location?: SourceLocation;
}

export interface Sentence {
  text: string;
  /** In the order of the text. */
  pairs: DisplayPair[];
  /** Only for a model that has features. */
  tokens?: { start: number; end: number; gold: string; predicted: string }[];
}

function toDisplaySpan({ tagSet }: SpanData, { spans }: Annotation, span: number): DisplaySpan | undefined {
  if (span < 0) return undefined;
  return { start: spans.starts[span], end: spans.ends[span], type: tagSet.types[spans.types[span]] };
}

function getPairStart({ gold, predicted }: Pick<DisplayPair, "gold" | "predicted">): number {
  return Math.min(gold?.start ?? Infinity, predicted?.start ?? Infinity);
}

/** A sentence of an experiment that has no model. */
export function getGoldSentence(spanData: SpanData, row: number): Sentence {
  const pairs = listRowIndexes(spanData.gold.spans, row).map((span): DisplayPair => {
    const gold = toDisplaySpan(spanData, spanData.gold, span);
    return { kind: "unscored", gold, queries: { cell: createComparison("gold", gold?.type ?? "") } };
  });
  return { text: spanData.texts[row], pairs };
}

export async function getEvaluatedSentence(selection: Selection<SpanOutcomes>, row: number): Promise<Sentence> {
  const { outcomes, model } = selection;
  const { spanData, predicted, pairs } = outcomes;
  const queries = createQueryBuilders(selection);
  const displayPairs: DisplayPair[] = [];
  for (const pair of listRowIndexes(pairs, row)) {
    const kind = pairs.kinds[pair];
    const spans = {
      gold: toDisplaySpan(spanData, spanData.gold, pairs.gold[pair]),
      predicted: toDisplaySpan(spanData, predicted, pairs.predicted[pair]),
    };
    const cell = queries.cell(...outcomes.getCell(pair));
    if (kind === "right" || kind === "unscored") {
      displayPairs.push({ kind, ...spans, queries: { cell } });
      continue;
    }
    const location = await (predicted.isAnnotated[row] ? predicted : spanData.gold).getLocation(
      row,
      getPairStart(spans),
    );
    const string = queries.string(outcomes.getPairText(row, pair));
    displayPairs.push({ kind, ...spans, location, queries: { cell, kind: queries.kind(kind), string } });
  }

  const tagging = model.loadFeatureData && outcomes.tagging;
  return {
    text: spanData.texts[row],
    pairs: displayPairs.sort((first, second) => getPairStart(first) - getPairStart(second)),
    tokens:
      tagging &&
      listRowIndexes(tagging.tokens, row).map((token) => ({
        start: tagging.tokens.starts[token],
        end: tagging.tokens.ends[token],
        gold: getLabelName(tagging.labels, tagging.gold[token]),
        predicted: getLabelName(tagging.labels, tagging.predicted[token]),
      })),
  };
}
