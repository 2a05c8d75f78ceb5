import type { InputError } from "../../../core/errors.ts";
import { formatCountWithNoun, quoteValue } from "../../../data/message-format.ts";
import type { Cell, Table } from "../../../data/types.ts";
import type { Sentences } from "../corpus.ts";
import { encodeLink, type Links, type Side } from "../links.ts";
import { scanLinks } from "./notation.ts";

/** A column of unparsed links, and the options for parsing it. */
export interface LinkColumn {
  table: Table;
  name: string;
  /** In the examples' order, as is `possible`. */
  cells: readonly Cell[];
  /** Additional links, which are all treated as possible regardless of their notation. */
  possible?: readonly Cell[];
  rowInTable?: Int32Array;
  isGold: boolean;
  /** The index of a sentence's first word: 0 or 1. */
  base: number;
}

type Bitext = Record<Side, Sentences>;

function isInRange(position: number, { lengths }: Sentences, row: number): boolean {
  return position >= 0 && position < lengths[row];
}

/** Sorts `codes[start .. end]` and deduplicates word pairs, preferring the sure link. Returns the new end. */
function sortAndDeduplicate(codes: Int32Array, start: number, end: number): number {
  codes.subarray(start, end).sort();
  let uniqueEnd = start;
  for (let index = start; index < end; index++)
    if (uniqueEnd === start || codes[index] >> 1 !== codes[uniqueEnd - 1] >> 1) codes[uniqueEnd++] = codes[index];
  return uniqueEnd;
}

export async function readLinks(column: LinkColumn, bitext: Bitext): Promise<Links> {
  const { cells, possible, base } = column;
  const offsets = new Uint32Array(cells.length + 1);
  const absent = new Uint8Array(cells.length);
  // A link and its separator take at least four characters.
  const capacity = [cells, possible ?? []].flat().reduce((sum, cell) => sum + (((cell?.length ?? 0) + 1) >> 2), 0);
  const codes = new Int32Array(capacity);
  let [row, end] = [0, 0];
  let outOfRangeLink: [source: number, target: number, possible: boolean] | undefined;
  const addLink = (source: number, target: number, isPossible: boolean): void => {
    if (isInRange(source - base, bitext.source, row) && isInRange(target - base, bitext.target, row))
      codes[end++] = encodeLink(source - base, target - base, isPossible);
    else outOfRangeLink ??= [source, target, isPossible];
  };
  const addPossibleLink = (source: number, target: number): void => addLink(source, target, true);

  for (; row < cells.length; row++) {
    absent[row] = Number(cells[row] === null && !possible?.[row]);
    const invalidToken =
      scanLinks(cells[row] ?? "", addLink) ?? (possible && scanLinks(possible[row] ?? "", addPossibleLink));
    if (invalidToken !== undefined)
      throw await createLinkError(
        column,
        row,
        `${quoteValue(invalidToken)} is not a link. Write 1-2, or 1?2 or 1p2 for a possible link.`,
      );
    if (outOfRangeLink)
      throw await createLinkError(column, row, describeOutOfRangeLink(column, bitext, row, outOfRangeLink));
    end = sortAndDeduplicate(codes, offsets[row], end);
    offsets[row + 1] = end;
  }
  return { offsets, codes: codes.slice(0, end), absent };
}

function createLinkError({ table, name, rowInTable }: LinkColumn, row: number, reason: string): Promise<InputError> {
  const columnPrefix = table.columns.length > 1 ? `in column ${quoteValue(name)}, ` : "";
  return table.createInputError(rowInTable?.[row] ?? row, columnPrefix + reason);
}

function describeOutOfRangeLink(
  column: LinkColumn,
  bitext: Bitext,
  row: number,
  link: [number, number, boolean],
): string {
  const [source, target, isPossible] = link;
  const mark = isPossible
    ? (new RegExp(`\\b${source}([pP])${target}\\b`).exec(column.cells[row] ?? "")?.[1] ?? "?")
    : "-";
  const side = isInRange(source - column.base, bitext.source, row) ? "target" : "source";
  const size = `the ${side} has ${formatCountWithNoun(bitext[side].lengths[row], "word")}, counted from ${column.base}`;
  return `the link ${source}${mark}${target} is out of range: ${size}.${getRangeHint(column, bitext)}`;
}

/** Suggests the other index base or the reverse direction, if every link would then be in range. */
function getRangeHint({ cells, base, isGold }: LinkColumn, { source, target }: Bitext): string {
  const areAllInRange = (firstIndex: number, left: Sentences, right: Sentences): boolean =>
    cells.every((cell, row) => {
      let areLinksInRange = true;
      scanLinks(cell ?? "", (from, to) => {
        areLinksInRange &&= isInRange(from - firstIndex, left, row) && isInRange(to - firstIndex, right, row);
      });
      return areLinksInRange;
    });
  if (areAllInRange(1 - base, source, target)) {
    const suggestion = !isGold
      ? 'predictions must count from 0: "linkBase" is for the gold alone'
      : base === 0
        ? 'if so, set "linkBase": 1 in an experiment file'
        : 'if so, remove "linkBase" from the experiment file';
    return ` These links seem to count from ${1 - base}${isGold ? ":" : ", but"} ${suggestion}.`;
  }
  return areAllInRange(base, target, source)
    ? " These links seem to be reversed: the source word must come first."
    : "";
}
