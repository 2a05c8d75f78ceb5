import { createModelComparison } from "../../../src/core/query/build.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { modelName } from "../../state.ts";

export type Sentence = CallResponse<"alignedSentence">;
export type Link = Sentence["links"][number];
type Outcome = Link["outcome"];
export type Side = keyof Sentence["words"];

export interface Word {
  side: Side;
  position: number;
}

export const sides = ["source", "target"] as const;

interface OutcomeProperties {
  gold?: "sure" | "possible";
  isPredicted?: boolean;
  isWrong?: boolean;
}

export const outcomeProperties: Record<Outcome, OutcomeProperties> = {
  found: { gold: "sure", isPredicted: true },
  missed: { gold: "sure", isWrong: true },
  sure: { gold: "sure" },
  allowed: { gold: "possible", isPredicted: true },
  unused: { gold: "possible" },
  extra: { isPredicted: true, isWrong: true },
  given: { isPredicted: true },
};

export function getOppositeSide(side: Side): Side {
  return side === "source" ? "target" : "source";
}

export function getWordLinks(links: readonly Link[], word: Word | undefined): Link[] {
  return word ? links.filter((link) => link[word.side] === word.position) : [];
}

/** Selects the sentences that have the same error. */
export function createErrorQuery({ outcome, pair }: Link): string {
  return createModelComparison(modelName.value, outcome, pair);
}

/** Returns a word's index in the concatenation of the source and target words. */
export function getWordIndex({ words }: Sentence, { side, position }: Word): number {
  return side === "source" ? position : words.source.length + position;
}

export function getWordAtIndex({ words: { source } }: Sentence, index: number): Word {
  return index < source.length
    ? { side: "source", position: index }
    : { side: "target", position: index - source.length };
}

/** For each word index, returns the overview's queries that match its errors; none for a correctly aligned word. */
export function getErrorQueries(sentence: Sentence): string[][] {
  const { words, links } = sentence;
  const queries = [...words.source, ...words.target].map((): string[] => []);
  for (const link of links.filter(({ outcome }) => outcomeProperties[outcome].isWrong)) {
    for (const side of sides) {
      const wordQuery = createModelComparison(modelName.value, `wrong_${side}`, words[side][link[side]]);
      queries[getWordIndex(sentence, { side, position: link[side] })].push(createErrorQuery(link), wordQuery);
    }
  }
  return queries;
}
