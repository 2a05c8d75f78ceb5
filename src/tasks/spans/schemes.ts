import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { findLowerBound } from "../../core/collections/sorting.ts";
import type { Scheme, Spans, TaggedTokens, TextRanges } from "./annotation.ts";
import type { Prefix } from "./tag-inventory.ts";
import type { TagSet } from "./tags.ts";

/** A scheme marks a chunk end if more than one chunk in this many has the marker. Rarer markers are tagging errors. */
const MARKER_RARITY_LIMIT = 20;

const isStartPrefix = (prefix: Prefix): boolean => prefix === "B" || prefix === "S";
const isEndPrefix = (prefix: Prefix): boolean => prefix === "E" || prefix === "S";

/** Visits a row's chunks as conlleval reads them: a tag that cannot go on with the last chunk starts another. */
function forEachChunk(
  { offsets, tags }: TaggedTokens,
  { prefixByTag, typeByTag }: TagSet,
  row: number,
  visit: (first: number, last: number, followsItsType: boolean, precedesItsType: boolean) => void,
): void {
  const end = offsets[row + 1];
  for (let token = offsets[row]; token < end; token++) {
    if (typeByTag[tags[token]] < 0) continue;
    const first = token;
    const type = typeByTag[tags[first]];
    while (
      token + 1 < end &&
      typeByTag[tags[token + 1]] === type &&
      !isEndPrefix(prefixByTag[tags[token]]) &&
      !isStartPrefix(prefixByTag[tags[token + 1]])
    )
      token++;
    const followsItsType = first > offsets[row] && typeByTag[tags[first - 1]] === type;
    visit(first, token, followsItsType, token + 1 < end && typeByTag[tags[token + 1]] === type);
  }
}

/** A weak model may omit every `B-`, so predictions use the gold's scheme unless they show another. */
export function inferScheme(tokens: TaggedTokens, tagSet: TagSet, gold?: Scheme): Scheme {
  let [chunks, opened, closed, startMarkers, endMarkers] = [0, 0, 0, 0, 0];
  for (let row = 0; row + 1 < tokens.offsets.length; row++) {
    forEachChunk(tokens, tagSet, row, (first, last, followsItsType, precedesItsType) => {
      const [isOpened, isClosed] = [
        isStartPrefix(tagSet.prefixByTag[tokens.tags[first]]),
        isEndPrefix(tagSet.prefixByTag[tokens.tags[last]]),
      ];
      chunks++;
      startMarkers += Number(isOpened);
      endMarkers += Number(isClosed);
      // IOB1 and IOE1 too write a marker between two chunks of one type.
      if (isOpened && (isClosed || !followsItsType)) opened++;
      if (isClosed && (isOpened || !precedesItsType)) closed++;
    });
  }
  const separatesByEnd = startMarkers === 0 && (endMarkers > 0 || gold?.separatesByEnd === true);
  const marksEnd =
    separatesByEnd && gold?.separatesByEnd
      ? gold.marksEnd || 2 * closed > chunks
      : MARKER_RARITY_LIMIT * closed > chunks;
  if (gold?.marksEnd !== marksEnd || (separatesByEnd !== gold.separatesByEnd && !marksEnd))
    return { marksStart: MARKER_RARITY_LIMIT * opened > chunks, marksEnd, separatesByEnd };
  return { marksStart: gold.marksStart || 2 * opened > chunks, marksEnd, separatesByEnd };
}

/** The spans that tags stand for. With `strict`, only those that are well formed in that scheme, as in seqeval. */
export function decodeTags(tokens: TaggedTokens, tagSet: TagSet, strict?: Scheme): Spans {
  const spans: Spans = { offsets: [0], starts: [], ends: [], types: [] };
  const { tags } = tokens;
  function addSpan(first: number, last: number, followsItsType: boolean, precedesItsType: boolean): void {
    const isOpened = isStartPrefix(tagSet.prefixByTag[tags[first]]);
    if (strict?.marksStart && !isOpened) return;
    const isClosed = isEndPrefix(tagSet.prefixByTag[tags[last]]);
    if (strict?.marksEnd && !isClosed) return;
    if (strict?.separatesByEnd && !strict.marksEnd && isClosed && !precedesItsType) return;
    // IOB1 has no use for this B, but the I after it may start a chunk.
    const start = strict && !strict.marksStart && isOpened && !followsItsType ? first + 1 : first;
    if (start > last) return;
    spans.starts.push(tokens.starts[start]);
    spans.ends.push(tokens.ends[last]);
    spans.types.push(tagSet.typeByTag[tags[first]]);
  }
  for (let row = 0; row + 1 < tokens.offsets.length; row++) {
    forEachChunk(tokens, tagSet, row, addSpan);
    spans.offsets.push(spans.starts.length);
  }
  return spans;
}

/** The tags that would stand for spans on the tokens of `reference`, in its scheme and its spelling. */
export function encodeSpans(
  spans: Spans,
  reference: { tokens: TaggedTokens; scheme: Scheme },
  tagSet: TagSet,
): Int32Array {
  const { tokens, scheme } = reference;
  const tagsByKey = new Map(
    [...new Set(tokens.tags)].map((tag) => [`${tagSet.prefixByTag[tag]} ${tagSet.typeByTag[tag]}`, tag]),
  );
  const getTag = (prefix: Prefix, type: number): number =>
    getOrInsertComputed(tagsByKey, `${prefix} ${type}`, () =>
      tagSet.getTagCode(`${prefix}-${tagSet.types[type]}`, { prefix, type: tagSet.types[type] }),
    );
  const tags = new Int32Array(tokens.tags.length);
  for (let row = 0; row + 1 < tokens.offsets.length; row++) {
    for (let span = spans.offsets[row]; span < spans.offsets[row + 1]; span++) {
      const type = spans.types[span];
      const first = findTokenIndex(tokens, row, spans.starts[span]);
      const last = findLowerBound(tokens.starts, spans.ends[span], first, tokens.offsets[row + 1]) - 1;
      const followsItsType = first > tokens.offsets[row] && tagSet.typeByTag[tags[first - 1]] === type;
      const precedesItsType =
        span + 1 < spans.offsets[row + 1] &&
        spans.types[span + 1] === type &&
        findTokenIndex(tokens, row, spans.starts[span + 1]) === last + 1;
      for (let token = first; token <= last; token++) {
        const isFirst = token === first && (scheme.marksStart || (followsItsType && !scheme.separatesByEnd));
        const isLast = token === last && (scheme.marksEnd || (precedesItsType && scheme.separatesByEnd));
        tags[token] = getTag(isFirst ? (isLast ? "S" : "B") : isLast ? "E" : "I", type);
      }
    }
  }
  return tags;
}

/** The first of a row's tokens that ends after a position. */
export function findTokenIndex({ offsets, ends }: TextRanges, row: number, position: number): number {
  return findLowerBound(ends, position + 1, offsets[row], offsets[row + 1]);
}
