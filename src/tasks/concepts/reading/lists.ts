import { getOrInsertComputed } from "../../../core/collections/memoization.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Table } from "../../../data/types.ts";
import { normaliseLabel } from "../../../data/values/labels.ts";
import { hasListPrefix, isMissingList, parseListItems } from "../../../data/values/lists.ts";
import { type ItemLists, scanSimpleLists } from "../../../data/values/simple-lists.ts";
import type { ConceptTable } from "../concept-table.ts";
import type { Lexicon } from "../ontology/lexicon.ts";

/** The similarity computation is quadratic in the length of a list. */
const MAX_CONCEPTS_PER_LIST = 2000;

export interface ConceptLists {
  /** Each row's index into `lists`. */
  codes: Int32Array;
  /** Undefined for a missing value. */
  lists: (number[] | undefined)[];
}

/** Names can contain commas and spaces, so a cell is split only if it is not itself a name in `lexicon`. */
function splitUnbracketedCell(cell: string, lexicon: Lexicon): string[] {
  const isKnown = (text: string): boolean => lexicon.findTerm(text.trim()) !== "unknown";
  if (!/[|;,\s]/.test(cell) || isKnown(cell)) return [cell];
  const separator = ["|", ";", "\n", ","].find((mark) => cell.includes(mark));
  if (separator) return cell.split(separator);
  const words = cell.trim().split(/\s+/);
  return words.every((word) => /\d/.test(word)) && words.some(isKnown) ? words : [cell];
}

/** Sorts in ascending order, and removes duplicates and nulls. */
function toSortedSet(concepts: readonly (number | null)[]): number[] {
  return concepts
    .filter((concept) => concept !== null)
    .sort((first, second) => first - second)
    .filter((concept, index, sorted) => concept !== sorted[index - 1]);
}

function toConceptLists(
  { offsets, codes, hasList }: ItemLists,
  conceptByItem: readonly (number | null)[],
): ConceptLists["lists"] {
  return Array.from(hasList, (isPresent, row) => {
    const concepts = [];
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) concepts.push(conceptByItem[codes[entry]]);
    return isPresent ? toSortedSet(concepts) : undefined;
  });
}

export async function readConceptLists(
  table: Table,
  column: string,
  concepts: ConceptTable,
  lexicon: Lexicon,
): Promise<ConceptLists> {
  const indexByItem = new Map<string, number | null>();
  const getConceptIndex = (item: string): number | null =>
    getOrInsertComputed(indexByItem, item, () => {
      const rawName = normaliseLabel(item);
      return rawName ? concepts.getOrAssignIndex(rawName) : null;
    });

  const packed = await table.packedTexts(column);
  const scanned = packed && scanSimpleLists(packed);
  const scannedLists = scanned && toConceptLists(scanned, scanned.items.map(getConceptIndex));
  if (scannedLists?.every((list = []) => list.length <= MAX_CONCEPTS_PER_LIST))
    return { codes: Int32Array.from(scannedLists.keys()), lists: scannedLists };

  const { codes, values } = await table.categories(column);
  const areBracketed = values.some(hasListPrefix);
  const lists: ConceptLists["lists"] = [];
  const rejectCell = async (reason: string): Promise<never> => {
    const cellDescription = `column ${quoteValue(column)} contains ${quoteValue(values[lists.length])}`;
    throw await table.createInputError(codes.indexOf(lists.length), `${cellDescription}, ${reason}.`);
  };
  let areJoined = false;
  for (const cell of values) {
    let items = parseListItems(cell);
    if (!items && hasListPrefix(cell) && lexicon.findTerm(cell) === "unknown")
      await rejectCell(
        cell.includes("...") ? 'which is abbreviated with "..."' : "which is not a list of ids or names",
      );
    if (!items && areBracketed && isMissingList(cell)) {
      lists.push(undefined);
      continue;
    }
    items ??= splitUnbracketedCell(cell, lexicon);
    areJoined ||= !areBracketed && items.length > 1;
    const list = toSortedSet(items.map(getConceptIndex));
    if (list.length > MAX_CONCEPTS_PER_LIST)
      await rejectCell(`which exceeds the limit of ${formatCountWithNoun(MAX_CONCEPTS_PER_LIST, "concept")} in a list`);
    lists.push(list);
  }
  // Without brackets, an empty cell is the only way to write an empty list.
  const blankCode = lists.push(areJoined ? [] : undefined) - 1;
  return { codes: codes.map((code) => (code < 0 ? blankCode : code)), lists };
}
