import type { DataFile } from "../files/data-file.ts";
import { unquoteField } from "../formats/delimited/fields.ts";
import { isSelfDescribing } from "../formats/formats.ts";
import { getNameHints } from "../inference/name-hints.ts";
import { ColumnTable, createFileParts } from "../tables/table.ts";
import { TextColumn } from "../tables/text-column.ts";
import { TextStore } from "../tables/text-store.ts";
import type { Cell, Reader, Table } from "../types.ts";
import { normaliseLabel } from "../values/labels.ts";
import { parseAnyNumber, parseDecimal } from "../values/numbers.ts";
import { isKnownName, isScoreName, listConfiguredColumnKeys, roleNames, toColumnKey } from "./column-names.ts";

/** What the examples tell about a model's file. */
export interface ExamplesContext {
  examples: Table;
  id?: string;
  gold?: string;
}

interface Line {
  text: string;
  line: number;
}

const separators = ["\t", ",", ";", "|", " "];
const betweenNumbers = /\s*[,;\t ]\s*/g;
const SAMPLE_LINES = 200;

/** A model's file as a table. One with no header holds predictions, perhaps after ids and before scores. */
export async function readModelTable(reader: Reader, path: string, context: ExamplesContext): Promise<Table> {
  const head = await reader.readHead(path);
  if (isSelfDescribing(head)) return reader.table(path);
  const sample = head.split(/[\r\n]+/, SAMPLE_LINES).filter((text) => text.trim());
  if (sample.length === 0) return reader.table(path);
  const file = reader.file(path);
  if (hasHeader(sample, reader, context)) {
    const table = await reader.table(path);
    const mayHaveGaps =
      table.rowCount < context.examples.rowCount && table.columns.length === 1 && !isScoreName(table.columns[0]);
    // Polars writes a missing value in a lone column as a blank line.
    const below = mayHaveGaps ? (await readLines(file)).slice(1) : [];
    const hasGaps =
      below.length === context.examples.rowCount && below.filter(({ text }) => text).length <= table.rowCount;
    return hasGaps && sample[0].includes(table.columns[0]) && head.startsWith(sample[0])
      ? buildTable(file, below)
      : table;
  }

  const lines = await readLines(file);
  const ids = await findLeadingIds(sample, context);
  const separator = detectIdSeparator(sample, ids);
  if (separator) {
    const [first, second] = sample.map((text) => ids.has(splitId(text, separator)[0]));
    const hasHeaderLine =
      !first && second && lines.filter(({ text }) => text).length > 1 && !/\d/.test(splitId(sample[0], separator)[0]);
    return buildTable(file, lines.filter(({ text }) => text).slice(hasHeaderLine ? 1 : 0), separator);
  }
  return buildTable(file, await selectPredictionLines(lines, context));
}

async function readLines(file: DataFile): Promise<Line[]> {
  const lines: Line[] = [];
  await file.forEachLine((text, line) => void lines.push({ text: text.trim(), line }));
  return lines;
}

function splitFields(text: string): string[] {
  return text.split(/[,;|\t]/).map((field) => unquoteField(field.trim()));
}

function isFraction(field: string): boolean {
  return parseDecimal(field) !== undefined && /[.e]/i.test(field);
}

function hasHeader(sample: readonly string[], reader: Reader, { examples, gold }: ExamplesContext): boolean {
  const named = [...listConfiguredColumnKeys(reader.experiment), ...examples.columns.map(toColumnKey)];
  const labels = new Set(gold ? examples.sample(gold).map((cell) => normaliseLabel(cell ?? "")) : []);
  const isName = (field: string): boolean => field !== "" && !labels.has(field) && isKnownName(field, named);
  const isRoleName = (field: string): boolean =>
    isName(field) && ([...roleNames.id, ...roleNames.prediction].includes(toColumnKey(field)) || isScoreName(field));
  const splitWords = (text: string): string[] => text.trim().split(/ +/).map(unquoteField);
  if (splitFields(sample[0]).some(isName) || splitWords(sample[0]).some(isRoleName)) return true;
  // Below a title, only the surest names count, since these lines may be predictions.
  if (
    sample
      .slice(1, 30)
      .some((text) => splitFields(text).some(isRoleName) && !splitFields(text).some((field) => /^\d+$/.test(field)))
  )
    return true;
  if (isHeaderByValues(sample.map(splitFields), labels)) return true;
  const [first, second = []] = sample.slice(0, 2).map(splitFields);
  // An unnamed index, or labels above their scores.
  const areLabels =
    !first.some(isFraction) &&
    second.slice(1).every((field) => parseDecimal(field) !== undefined) &&
    second.filter(isFraction).length > 1;
  return first.length > 1 && (first[0] === "" || areLabels);
}

/** Whether the first of `rows` names the columns below it: it has a word above numbers, or proposes a role. */
function isHeaderByValues([first, ...below]: readonly string[][], labels: ReadonlySet<string>): boolean {
  if (below.length === 0 || below.some(({ length }) => length !== first.length)) return false;
  const isName = (field: string, index: number): boolean =>
    /\p{L}/u.test(field) && !labels.has(normaliseLabel(field)) && below.every((row) => row[index] !== field);
  const isAboveNumbers = (field: string, index: number): boolean =>
    parseAnyNumber(field) === undefined && below.every((row) => parseDecimal(row[index]) !== undefined);
  return first.some((field, index) => {
    const hints = getNameHints(field);
    const proposesRole =
      hints.words.length <= 4 &&
      (hints.predictionRank !== undefined || hints.isProbability || (hints.isId && !/\d/.test(field)));
    return isName(field, index) && (proposesRole || (first.length > 1 && isAboveNumbers(field, index)));
  });
}

function splitId(text: string, separator: string): [id: string, rest: string] {
  const offset = text.indexOf(separator);
  return offset < 0
    ? [unquoteField(text.trim()), ""]
    : [unquoteField(text.slice(0, offset).trim()), text.slice(offset + 1).trim()];
}

/** The examples' ids that a line might start with. */
async function findLeadingIds(
  sample: readonly string[],
  { examples, id }: ExamplesContext,
): Promise<Set<string | null>> {
  if (!id || !sample.some((text) => separators.some((separator) => text.trim().includes(separator)))) return new Set();
  const starts = sample.flatMap((text) => separators.map((separator) => splitId(text.trim(), separator)[0]));
  const leadingFields = new Set<string | null>(starts);
  return new Set((await examples.texts(id)).filter((cell) => leadingFields.has(cell)));
}

/** The separator after the id, if the lines start with ids. */
function detectIdSeparator(sample: readonly string[], ids: ReadonlySet<string | null>): string | undefined {
  const isMajority = (count: number): boolean => count > sample.length / 2;
  const listFirstFields = (separator: string): string[] => {
    const firsts = sample
      .filter((text) => text.trim().includes(separator))
      .map((text) => splitId(text.trim(), separator)[0]);
    return [...new Set(firsts)];
  };
  const isIdLike = (first: string): boolean => /^[\w./:#+-]+$/.test(first) && !/^-?\d+\.\d+(e[-+]\d+)?$/.test(first);
  return (
    separators.find((separator) => isMajority(listFirstFields(separator).filter((first) => ids.has(first)).length)) ??
    separators.slice(0, -1).find((separator) => isMajority(listFirstFields(separator).filter(isIdLike).length))
  );
}

/** A line per example. A blank line is a missing prediction where the count needs it, and is otherwise ignored. */
async function selectPredictionLines(lines: Line[], { examples, gold }: ExamplesContext): Promise<Line[]> {
  const count = examples.rowCount;
  const nonBlankLines = lines.filter(({ text }) => text);
  if (nonBlankLines.length < count && lines.length === count) return lines;
  if (nonBlankLines.length !== count + 1) return nonBlankLines;
  // One line too many is a header, if it is a name (pandas' is 0) that no prediction or gold has.
  const name = nonBlankLines[0].text;
  const golds = gold ? (await examples.categories(gold)).values : [];
  if (name === "0" && gold && isShiftedByHeader(nonBlankLines, examples.sample(gold))) return nonBlankLines.slice(1);
  const isValue = nonBlankLines.some(({ text }, index) => index > 0 && text === name) || golds.includes(name);
  return /^"?(0|\p{L}[\p{L}\d_ ]*)"?$/u.test(name) && !isValue ? nonBlankLines.slice(1) : nonBlankLines;
}

/** Whether the lines match the gold clearly better without the first, where that is both a label and pandas' header. */
function isShiftedByHeader(lines: readonly Line[], gold: readonly Cell[]): boolean {
  const countMatches = (offset: number): number =>
    gold.filter((cell, row) => normaliseLabel(cell ?? "") === normaliseLabel(lines[row + offset].text)).length;
  return countMatches(1) - countMatches(0) > 1.5 * Math.sqrt(gold.length);
}

/** The numbers that a line holds, if it holds several and nothing else, as numpy.savetxt writes them. */
function parseNumberRow(text: string): string[] | undefined {
  const fields = text.split(betweenNumbers);
  return fields.length > 1 && fields.some(isFraction) && fields.every((field) => parseDecimal(field) !== undefined)
    ? fields
    : undefined;
}

function buildTable(file: DataFile, lines: readonly Line[], separator?: string): Table {
  const split = ({ text }: Line): [id: string, rest: string] => (separator ? splitId(text, separator) : ["", text]);
  const rests = lines
    .slice(0, SAMPLE_LINES)
    .map((line) => split(line)[1])
    .filter(Boolean);
  const scoreAfter = new RegExp(
    `^(.*\\S)\\s*[${separator ?? "\t,; "}]\\s*(-?\\d*\\.\\d+(?:e[-+]?\\d+)?|[01]|\\de-\\d+)$`,
    "i",
  );
  const hasScore =
    rests.every((rest) => scoreAfter.test(rest) && !isFraction(rest.split(/[,;\t ]/)[0])) &&
    rests.some((rest) => isFraction(scoreAfter.exec(rest)?.[2] ?? ""));
  const areRows = !hasScore && rests.some(parseNumberRow);

  const [ids, predictions, scores] = [new TextStore(), new TextStore(), new TextStore()];
  for (const line of lines) {
    const [id, rest] = split(line);
    const [, prediction = rest, score = ""] = (hasScore && scoreAfter.exec(rest)) || [];
    if (separator) ids.add(id);
    predictions.add(rest && areRows ? `[${rest.replace(betweenNumbers, ",")}]` : unquoteField(prediction));
    if (hasScore) scores.add(score);
  }
  const columns = Object.entries({ id: ids, prediction: predictions, score: scores })
    .filter(([, store]) => store.length > 0)
    .map(([name, store]) => [name, new TextColumn(store)] as const);
  const numbers = lines.map(({ line }) => line);
  return new ColumnTable({ ...createFileParts(file, (row) => numbers[row]), rowCount: lines.length, columns });
}
