import type { SourceLocation } from "../../core/source-location.ts";
import { type AlignerOutput, type Corpus, formatWordPair, getSentenceWords, type Words } from "./corpus.ts";
import { compareLinks, createAbsentLinks, getWordIndex, type LinkOutcome, type Side } from "./links.ts";

interface EvaluatedLink extends Record<Side, number> {
  /** With no model, a gold link is just `sure` or `unused`; with no gold, a predicted link is `given`. */
  outcome: LinkOutcome | "sure" | "given";
  /** Its name in a query. */
  pair: string;
}

export interface AlignedSentence {
  words: Words;
  links: EvaluatedLink[];
  /** The source location of the predicted links, if there are any. */
  location?: SourceLocation;
}

export async function getAlignedSentence(
  corpus: Corpus,
  aligner: AlignerOutput | undefined,
  row: number,
): Promise<AlignedSentence> {
  const words = getSentenceWords(corpus, row);
  const predicted = aligner?.predicted ?? createAbsentLinks(corpus.examples.count);
  const links: EvaluatedLink[] = [];
  compareLinks(corpus.gold, predicted, row, (code, outcome) =>
    links.push({
      source: getWordIndex(code, "source"),
      target: getWordIndex(code, "target"),
      outcome: corpus.gold.absent[row] ? "given" : !aligner && outcome === "missed" ? "sure" : outcome,
      pair: formatWordPair(words, code),
    }),
  );
  return { words, links, location: predicted.absent[row] ? undefined : await aligner?.getLocation(row) };
}
