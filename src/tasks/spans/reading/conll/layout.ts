import { getOrInsertComputed } from "../../../../core/collections/memoization.ts";
import type { ConllVisitor } from "../../../../data/formats/conll.ts";
import { isSelfDescribing } from "../../../../data/formats/formats.ts";
import { findColumn, roleNames } from "../../../../data/joining/column-names.ts";
import type { Reader } from "../../../../data/types.ts";
import { getLabelNames } from "../../../../data/values/labels.ts";
import { isOutside } from "../../tag-inventory.ts";
import { areMostlyOutside, areTags, isTag } from "../../tags.ts";
import { findGoldNames, isPredictionName, isSentenceName, wordNames } from "../tag-columns.ts";
import { findTokenLabelColumns, type Line, normalizeTagColumns, sampleLines } from "./sample.ts";

/** What the start of a CoNLL file shows of its columns. */
export interface Layout extends Pick<ConllVisitor, "delimiter"> {
  /** From a header, or else "column 1" and so on. */
  names: string[];
  /** The line of the first token. What is above it is a title or a header. */
  firstLine: number;
  words?: number;
  /** The column that names each token's sentence. If present, it divides the tokens, and blank lines do not. */
  id?: number;
  /** The last column of tags. */
  last: number;
  /** Absent unless two columns hold tags of one kind, or a header names both. */
  paired?: { gold: number; prediction: number };
  /** Whether the last tag of a line that starts with `#` shows it to be a token. */
  isTag(cell: string): boolean;
}

/** The tag that a cell stands for: itself, unless the experiment names numbered tags. */
type TagReader = (cell: string) => string;

const MAX_TITLE_LINES = 5;
const PREFILTER_LINE_COUNT = 60;
const tagNames = [...roleNames.gold, ...roleNames.prediction, "tag", "tags", "ner", "guess"];

const layouts = new WeakMap<Reader, Map<string, Promise<Layout | undefined>>>();

/** Undefined unless the file has a token a line, with its tags. Detected once per load. */
export function getConllLayout(reader: Reader, path: string): Promise<Layout | undefined> {
  const byPath = layouts.get(reader) ?? new Map<string, Promise<Layout | undefined>>();
  layouts.set(reader, byPath);
  return getOrInsertComputed(byPath, path, () => detectLayout(reader, path));
}

async function detectLayout(reader: Reader, path: string): Promise<Layout | undefined> {
  const head = await reader.readHead(path);
  const { settings } = reader.experiment;
  const names = getLabelNames(settings);
  const isNumbered = areTags(names);
  const readTag: TagReader = (cell) => (isNumbered && /^\d+$/.test(cell) && names[Number(cell)]) || cell;
  const hasBlankLine = /\S[\t ]*\n[\t ,;]*\n\s*\S/.test(head.replace(/\r\n?/g, "\n"));
  const isExpected = settings.task === "spans";
  if (isSelfDescribing(head) || !(hasBlankLine || isExpected || startsWithTags(head, readTag))) return undefined;
  for (const delimiter of [undefined, ",", ";", "\t"] as const) {
    if (delimiter && !head.includes(delimiter)) continue;
    const lines = sampleLines(head, delimiter);
    // Split at white space, a row such as "B-PER,O" would be one tag.
    if (lines.every(({ cells }) => cells.length === 1 && /.[,;]./.test(cells[0]))) continue;
    const layout = findChunkLayout(normalizeTagColumns(lines), delimiter, readTag, isExpected);
    if (layout) return addSampledTags(layout, lines, readTag);
  }
  const lines = hasBlankLine ? sampleLines(head, undefined) : [];
  const layout = findTokenLabelLayout(lines, isExpected);
  return layout && addSampledTags(layout, lines, readTag);
}

function addSampledTags(layout: Omit<Layout, "isTag">, lines: readonly Line[], readTag: TagReader): Layout {
  const body = lines.filter(({ number, cells }) => number >= layout.firstLine && cells.length === layout.names.length);
  const sampled = new Set(body.map(({ cells }) => cells[layout.last]));
  return { ...layout, isTag: (cell) => sampled.has(cell) || isTag(readTag(cell)) };
}

/** For tags that follow no scheme, such as parts of speech. */
function findTokenLabelLayout(allLines: readonly Line[], isExpected: boolean): Omit<Layout, "isTag"> | undefined {
  const hasHeader =
    allLines.length > 0 && findColumn(allLines[0].cells, wordNames) !== undefined && allLines[0].cells.some(isTagName);
  // A header that names no column of words belongs to a table of examples.
  if (!hasHeader && allLines[0]?.cells.slice(1).some(isTagName)) return undefined;
  const lines = allLines.slice(Number(hasHeader));
  const tagColumns = findTokenLabelColumns(lines, isExpected);
  if (!tagColumns) return undefined;
  const names = hasHeader ? allLines[0].cells : lines[0].cells.map((_, column) => `column ${column + 1}`);
  const [last, before] = tagColumns;
  return {
    names,
    firstLine: lines[0].number,
    words: findWordsColumn(names, lines, ...tagColumns),
    last,
    paired:
      before === undefined ? undefined : (findNamedPair(names, [before, last]) ?? { gold: before, prediction: last }),
  };
}

function isTagName(name: string): boolean {
  return findColumn([name], tagNames) !== undefined;
}

/** A fast prefilter that excludes ordinary tables on every load. A bare "I" or "B" is more likely a word or a label. */
function startsWithTags(head: string, readTag: TagReader): boolean {
  const lines = head.split(/[\r\n]+/, PREFILTER_LINE_COUNT).filter((line) => /^[^#]/.test(line));
  const isUnambiguousTag = (tag: string): boolean => isOutside(tag) || (tag.length > 1 && isTag(tag));
  const tagged = lines.filter((line) =>
    line
      .split(/[\s,;"]+/)
      .map(readTag)
      .some(isUnambiguousTag),
  );
  return 4 * tagged.length >= lines.length;
}

function findChunkLayout(
  allLines: Line[],
  delimiter: Layout["delimiter"],
  readTag: TagReader,
  isExpected: boolean,
): Omit<Layout, "isTag"> | undefined {
  const isTagged = (cell = ""): boolean => isTag(readTag(cell));
  const tagged = allLines.filter(({ cells }) => cells.some(isTagged));
  const width = Uint32Array.from(tagged, ({ cells }) => cells.length).sort()[tagged.length >> 1] ?? 0;
  const fullLines = allLines.filter(({ cells }) => cells.length === width);
  const getColumnCells = (column: number, lines: Line[]): string[] => lines.map(({ cells }) => readTag(cells[column]));
  const last = [...Array(width).keys()].findLast(
    (column) => 2 * getColumnCells(column, fullLines).filter(isTag).length >= fullLines.length,
  );
  if (last === undefined) return undefined;

  const firstLines = allLines.slice(0, MAX_TITLE_LINES + 1);
  const isHeader = (line: Line): boolean =>
    line.cells.length === width &&
    (isTagName(line.cells[last]) ||
      (line === fullLines[0] && !isTagged(line.cells[last]) && getColumnCells(last, fullLines.slice(1)).every(isTag)));
  const header = firstLines.find(isHeader);
  const bodyStart = header
    ? allLines.indexOf(header) + 1
    : firstLines.findIndex(({ cells }) => cells.length === width || isTagged(cells.at(-1)));
  const body = allLines.slice(bodyStart);
  const lines = body.filter(({ cells }) => cells.length === width);
  // Without blank lines, whatever stands above the rows is the header of a table of examples.
  const hasSentences = body.slice(1).some(({ opensSentence }) => opensSentence);
  if (bodyStart < 0 || (bodyStart > 0 && !hasSentences) || 2 * lines.length <= body.length) return undefined;

  const columns = Array.from({ length: width }, (_, column) => getColumnCells(column, lines));
  const names = header?.cells ?? columns.map((_, column) => `column ${column + 1}`);
  const before = columns.slice(0, last).findLastIndex(containsTags);
  const [gold, final] = [columns[before] ?? [], columns[last]];
  const otherColumns = [...columns.keys()].filter(
    (column) => !containsTags(columns[column]) && !containsScores(columns[column]),
  );
  // If every token is an entity, no O or I- tag shows the scheme, and only the blank lines tell tags from labels.
  const areAllEntities = hasSentences && !delimiter && !header && final.every((tag) => /^B-./.test(tag));
  const hasChunks = areAllEntities || areTags([...gold, ...final].filter(isTag));
  // Tags with no prefix could be the labels of any table, and so are looked for only where CoNLL has them.
  const isStandardLayout = !delimiter && otherColumns.every((column) => column < last);
  if (!containsTags(final) || !(hasChunks || (isStandardLayout && areMostlyOutside(final)))) return undefined;
  const areBothMostlyOutside = otherColumns.length > 0 && areMostlyOutside(gold) && areMostlyOutside(final);
  if (!(hasSentences || isExpected || areTags(gold) || areTags(final) || areBothMostlyOutside)) return undefined;

  const tagColumns = [...columns.keys()].filter((column) => containsTags(columns[column]));
  const standardGold = findColumn(names, roleNames.gold);
  if (standardGold && findColumn(names, roleNames.prediction) && !tagColumns.includes(names.indexOf(standardGold)))
    return undefined;
  const named = findNamedPair(names, tagColumns);

  const isPaired = before >= 0 && !areChunksBeforeEntities(gold, final);
  return {
    delimiter,
    names,
    firstLine: bodyStart > 0 ? allLines[bodyStart - 1].number + 1 : 1,
    id: findSentenceColumn(names, lines),
    words: findWordsColumn(names, lines, isPaired ? before : last, last),
    last,
    paired: named ?? (isPaired ? { gold: before, prediction: last } : undefined),
  };
}

/** A column that is named for sentences, and that divides tokens which no blank line does. */
function findSentenceColumn(names: readonly string[], lines: readonly Line[]): number | undefined {
  const column = names.findIndex(isSentenceName);
  if (column < 0) return undefined;
  const keyed = lines.filter(({ cells }) => cells[column]);
  const starts = keyed.filter(({ cells }, row) => row > 0 && cells[column] !== keyed[row - 1].cells[column]);
  return 2 * starts.length < lines.length && starts.some(({ opensSentence }) => !opensSentence) ? column : undefined;
}

function containsTags(cells: readonly string[]): boolean {
  return areTags(cells) || areMostlyOutside(cells) || (cells.every(isTag) && cells.some(({ length }) => length > 1));
}

function containsScores(cells: readonly string[]): boolean {
  return 2 * cells.filter((cell) => /^-?\d*\.\d|^\de-\d/.test(cell)).length > cells.length;
}

/** One name is enough where only two columns hold tags. */
function findNamedPair(names: readonly string[], tagColumns: readonly number[]): Layout["paired"] {
  const tagNames = tagColumns.map((column) => names[column]);
  const findOther = (name: string | undefined): string | undefined =>
    name !== undefined && tagNames.length === 2 ? tagNames.find((other) => other !== name) : undefined;
  const namedPrediction = findColumn(tagNames, roleNames.prediction) ?? tagNames.findLast(isPredictionName);
  const gold = findGoldNames(tagNames).at(-1) ?? findOther(namedPrediction);
  const prediction = namedPrediction ?? findOther(gold);
  return gold && prediction ? { gold: names.indexOf(gold), prediction: names.indexOf(prediction) } : undefined;
}

/** The first column that holds neither the tags nor scores, unless it numbers the tokens. */
function findWordsColumn(
  names: readonly string[],
  lines: readonly Line[],
  ...tagColumns: number[]
): number | undefined {
  const named = findColumn(names, wordNames);
  if (named !== undefined) return names.indexOf(named);
  const getColumnCells = (column: number): string[] => lines.map(({ cells }) => cells[column]);
  const otherColumns = [...names.keys()].filter(
    (column) => !tagColumns.includes(column) && !containsScores(getColumnCells(column)),
  );
  return otherColumns.find((column) => getColumnCells(column).some((cell) => /\D/.test(cell))) ?? otherColumns[0];
}

/** CoNLL-2003 has phrase chunks before its entities, and those are no gold for them. */
function areChunksBeforeEntities(first: readonly string[], second: readonly string[]): boolean {
  const hasNounPhrase = (tags: readonly string[]): boolean => tags.some((tag) => /^.-NP$/.test(tag));
  return hasNounPhrase(first) && !hasNounPhrase(second);
}
