import { getOrInsertComputed } from "../../../src/core/collections/memoization.ts";
import { findLowerBound } from "../../../src/core/collections/sorting.ts";
import { isAttachedToken, joinTokens, type TextRange } from "../../../src/core/text/token-search.ts";
import type { DocumentAnnotations } from "./selection.ts";

/** A longer sentence is split, so that a text without sentence breaks is still rendered incrementally. */
const MAX_PASSAGE_WORDS = 250;

const boundsCache = new WeakMap<DocumentAnnotations, number[]>();
const crossingMentionsCache = new WeakMap<DocumentAnnotations, number[]>();

/** The first word of each passage, and then the end of the text. */
export function getPassageBounds(annotations: DocumentAnnotations): number[] {
  return getOrInsertComputed(boundsCache, annotations, () => {
    const { sentenceStarts, words } = annotations;
    const starts: number[] = [];
    sentenceStarts.forEach((start, sentence) => {
      for (let word = start; word < (sentenceStarts[sentence + 1] ?? words.length); word += MAX_PASSAGE_WORDS)
        starts.push(word);
    });
    return [...starts, words.length];
  });
}

export function getPassageOfWord(annotations: DocumentAnnotations, word: number): number {
  const starts = getPassageBounds(annotations);
  return findLowerBound(starts, word + 1, 0, starts.length - 1) - 1;
}

export function getPassageOfMention(annotations: DocumentAnnotations, mention: number): number {
  return getPassageOfWord(annotations, annotations.firstTokens[mention]);
}

/** Returns the mentions that continue from an earlier passage, and those that start in `passage`. */
function getPassageMentions(annotations: DocumentAnnotations, passage: number): number[] {
  const { firstTokens, lastTokens, words } = annotations;
  const starts = getPassageBounds(annotations);
  const [start, end] = [starts[passage], starts[passage + 1]];
  const crossing = getOrInsertComputed(crossingMentionsCache, annotations, () =>
    [...firstTokens.keys()].filter(
      (mention) => lastTokens[mention] >= starts[getPassageOfMention(annotations, mention) + 1],
    ),
  );
  const mentions = crossing.filter((mention) => firstTokens[mention] < start && lastTokens[mention] >= start);
  const stop = end === words.length ? firstTokens.length : findLowerBound(firstTokens, end);
  for (let mention = findLowerBound(firstTokens, start); mention < stop; mention++) mentions.push(mention);
  return mentions;
}

/** A mention, or the part of one that nests within its parent. */
export interface MentionSegment {
  mention: number;
  opens: boolean;
  closes: boolean;
  children: (string | MatchSegment | MentionSegment)[];
}

/** The part of a search match that lies in one word, or in the space between two. */
interface MatchSegment {
  text: string;
  matchIndex: number;
}

const matchEndsCache = new WeakMap<readonly TextRange[], number[]>();

/** Splits `text`, which starts at `offset` in the displayed document, at the boundaries of `matches`. */
function splitAtMatches(text: string, offset: number, matches: readonly TextRange[]): (string | MatchSegment)[] {
  const ends = getOrInsertComputed(matchEndsCache, matches, () => matches.map(({ end }) => end));
  const segments: (string | MatchSegment)[] = [];
  let position = 0;
  for (let index = findLowerBound(ends, offset + 1); matches[index]?.start < offset + text.length; index++) {
    const [start, end] = [Math.max(0, matches[index].start - offset), matches[index].end - offset];
    segments.push(text.slice(position, start), { text: text.slice(start, end), matchIndex: index });
    position = end;
  }
  return [...segments, text.slice(position)].filter(Boolean);
}

/** Returns a passage's words, nested in its mentions. If two mentions cross, the later one is split in two. */
export function segmentPassage(
  annotations: DocumentAnnotations,
  passage: number,
  matches: readonly TextRange[],
): MentionSegment["children"] {
  const { firstTokens, lastTokens, words } = annotations;
  const [start, end] = getPassageBounds(annotations).slice(passage, passage + 2);
  const pendingMentions = getPassageMentions(annotations, passage).reverse();
  const rootChildren: MentionSegment["children"] = [];
  const openSegments: MentionSegment[] = [];
  const append = (child: MentionSegment["children"][number]): void => {
    const siblings = openSegments.at(-1)?.children ?? rootChildren;
    if (typeof child === "string" && typeof siblings.at(-1) === "string") siblings[siblings.length - 1] += child;
    else siblings.push(child);
  };
  const wordStarts = matches.length > 0 ? joinTokens(words).starts : undefined;
  const appendText = (text: string, word: number, shift = 0): void =>
    (wordStarts ? splitAtMatches(text, wordStarts[word] + shift, matches) : [text]).forEach(append);
  const openSegment = (mention: number, opens: boolean): void => {
    const segment: MentionSegment = { mention, opens, closes: false, children: [] };
    append(segment);
    openSegments.push(segment);
  };
  const appendZeroMention = (mention: number): void => append({ mention, opens: true, closes: true, children: ["∅"] });

  for (let word = start; word < end; word++) {
    if (word > start && !isAttachedToken(words[word])) appendText(" ", word, -1);
    const startingMentions: number[] = [];
    while (firstTokens[pendingMentions[pendingMentions.length - 1]] <= word)
      startingMentions.push(...pendingMentions.splice(-1));
    for (const zero of startingMentions.filter((mention) => lastTokens[mention] < word)) {
      appendZeroMention(zero);
      append(" ");
    }
    for (const mention of startingMentions)
      if (lastTokens[mention] >= word) openSegment(mention, firstTokens[mention] === word);
    appendText(words[word], word);
    const outermost = openSegments.findIndex(({ mention }) => lastTokens[mention] === word);
    for (const segment of outermost < 0 ? [] : openSegments.splice(outermost)) {
      segment.closes = lastTokens[segment.mention] === word;
      if (!segment.closes && word + 1 < end) openSegment(segment.mention, false);
    }
  }
  pendingMentions.reverse().forEach(appendZeroMention);
  return rootChildren;
}
