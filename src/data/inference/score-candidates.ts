// Which of a model's columns hold its scores.
import { compareNames } from "../../core/collections/sorting.ts";
import { roleNames, scorePrefixes, toColumnKey } from "../joining/column-names.ts";
import type { Table } from "../types.ts";
import { filterBestRanked } from "./ambiguity.ts";
import { computeMoments, getAssociation, getCorrelation, isSeparable } from "./comparison.ts";
import { containsWords, getNameHints } from "./name-hints.ts";
import { type ColumnProfile, profileFirstRows } from "./profile.ts";

/** Whether a text is a label of the experiment, in any accepted format. */
export type LabelTest = (text: string) => boolean;

export interface ScoreColumns {
  columns: string[];
  /** The label of each column, as its name spells it. Undefined if the columns are positions, or one unnamed score. */
  labels?: string[];
}

/** The text around the label in the names of a set of columns: `p(` and `)` in `p(billing)`. */
interface Template {
  prefix: string;
  suffix: string;
}

/** Above this, a column of numbers follows a column of predictions as its scores would. */
export const MIN_SCORE_ASSOCIATION = 0.7;
const MAX_NAME_LENGTH = 200;
const MAX_BOUNDARIES = 24;
const boundaryPattern = /^|$|(?<=[^\p{L}\p{N}])|(?=[^\p{L}\p{N}])|(?<=\p{L})(?=\p{N})|(?<=\p{Ll})(?=\p{Lu})/gu;

/** The template around the longest part of `name` that is a label, the last on a tie. */
function findTemplate(name: string, isLabel: LabelTest): Template | undefined {
  if (isLabel(name)) return { prefix: "", suffix: "" };
  const prefix = scorePrefixes.findLast((start) => toColumnKey(name).startsWith(start));
  if (prefix && isLabel(name.slice(prefix.length))) return { prefix: name.slice(0, prefix.length), suffix: "" };
  const offsets = name.length > MAX_NAME_LENGTH ? [] : Array.from(name.matchAll(boundaryPattern), ({ index }) => index);
  if (offsets.length > MAX_BOUNDARIES) return undefined;
  let [start, end] = [0, 0];
  for (const from of offsets) {
    for (const to of offsets) {
      const part = name.slice(from, to);
      if (to > from && to - from >= end - start && !/^[\s_.'"]|[\s_.'"]$/.test(part) && isLabel(part))
        [start, end] = [from, to];
    }
  }
  return end > 0 ? { prefix: name.slice(0, start), suffix: name.slice(end) } : undefined;
}

function extractLabel(name: string, { prefix, suffix }: Template): string | undefined {
  const lowerCase = name.toLowerCase();
  const fits = lowerCase.startsWith(prefix.toLowerCase()) && lowerCase.endsWith(suffix.toLowerCase());
  return (fits && name.slice(prefix.length, name.length - suffix.length)) || undefined;
}

/** Whether a template says no more than "the score of": `prob_`, `p(`, `_score`, but not `top` or `feature_`. */
function isScoreTemplate({ prefix, suffix }: Template): boolean {
  const { stem, isScore, predictionRank } = getNameHints(`${prefix} ${suffix}`);
  return stem === "p" || (stem === "" && (isScore || predictionRank !== undefined));
}

function sumToOne(columns: readonly ColumnProfile[]): boolean {
  const totals = columns[0].cells
    .map((_, row) => columns.reduce((total, column) => total + column.getNumbers()[row], 0))
    .filter((total) => !Number.isNaN(total));
  const isNear = (target: number): boolean => totals.every((total) => Math.abs(total / target - 1) <= 0.02);
  return totals.length > 0 && (isNear(1) || isNear(100));
}

/** The templates that fit two or more of `columns`, or one that is named as a score, each with its columns. */
function groupByTemplate(columns: readonly ColumnProfile[], isLabel: LabelTest): [Template, ColumnProfile[]][] {
  const groups = new Map<string, [Template, ColumnProfile[]]>();
  for (const column of columns) {
    const template = findTemplate(column.name, isLabel);
    if (!template) continue;
    const key = `${template.prefix}\0${template.suffix}`.toLowerCase();
    if (!groups.has(key)) groups.set(key, [template, []]);
    groups.get(key)?.[1].push(column);
  }
  const getRank = ([{ prefix }]: [Template, unknown]): number =>
    (scorePrefixes.indexOf(toColumnKey(prefix)) + 1 || (/logit/i.test(prefix) ? 20 : 10)) + (prefix ? 0 : 1);
  return [...groups]
    .sort(([left], [right]) => compareNames(left, right))
    .map(([, group]) => group)
    .sort((left, right) => getRank(left) - getRank(right));
}

/** Whether the values confirm that `columns`, whose names fit `template`, are scores of labels. */
function areLabelScores(template: Template, columns: readonly ColumnProfile[]): boolean {
  const { isScore, predictionRank, words } = getNameHints(`${template.prefix} ${template.suffix}`);
  if (words.some((word) => /^(top|rank|fold|seed|run|epoch)$/.test(word))) return false;
  if (isScore && isScoreTemplate(template)) return true;
  // Columns of 0 and 1 restate a label.
  if (columns.every((column) => column.getNumbers().every((number) => !(number > 1 || number < 0 || number % 1))))
    return false;
  if (sumToOne(columns)) return true;
  const areWords = columns.some(({ name }) => !/^-?\d+$/.test(extractLabel(name, template) ?? ""));
  // The predictions of several models rise and fall together, and the scores of several labels do not.
  const areCorrelated = getCorrelation(computeMoments(columns[0].getNumbers(), columns[1].getNumbers())) > 0.5;
  if (words.length === 0) return true;
  return (isScore || predictionRank !== undefined || isScoreTemplate(template)) && (areWords || !areCorrelated);
}

/** Columns with a score per label, including those of labels that never occur. */
export function findLabelScores(
  table: Table,
  candidates: readonly string[],
  isLabel: LabelTest,
): Required<ScoreColumns> | undefined {
  const numeric = getNumericColumns(table, candidates);
  for (const [template, knownLabelColumns] of groupByTemplate(numeric, isLabel)) {
    const fitting = numeric.filter(({ name }) => extractLabel(name, template) !== undefined);
    const isExplicit = isScoreTemplate(template) && getNameHints(template.prefix + template.suffix).isScore;
    // A column such as score_total is told from an unseen label's by the rows summing to 1 without it.
    const includesUnseen =
      fitting.length > 1 &&
      (sumToOne(fitting) ||
        (isExplicit && (knownLabelColumns.length > 1 || fitting.length > 2) && !sumToOne(knownLabelColumns)));
    const columns = includesUnseen ? fitting : knownLabelColumns;
    if (columns.length > 1 && areLabelScores(template, columns)) return toScoreColumns(columns, template);
  }
  return undefined;
}

/** The label that each of some columns' names contains, if their names fit one template. */
export function extractLabels(columns: readonly string[], isLabel: LabelTest): string[] | undefined {
  // pandas heads a lone unnamed column with 0, which is no label.
  if (columns.join() === "0") return undefined;
  for (const template of columns.map((column) => findTemplate(column, isLabel))) {
    const labels = template && columns.map((column) => extractLabel(column, template));
    if (labels?.every((label) => label !== undefined)) return labels;
  }
  const labels = columns.map(
    (column) => extractLabel(column, findTemplate(column, isLabel) ?? { prefix: "", suffix: "" }) ?? column,
  );
  return labels.some(isLabel) ? labels : undefined;
}

/** Columns numbered from 0 or 1 that hold scores by position, such as `prob_0, prob_1` against labels that are words. */
export function findNumberedScores(
  table: Table,
  candidates: readonly string[],
  isSeparateFile: boolean,
): string[] | undefined {
  const numeric = getNumericColumns(table, candidates).filter(({ name }) => /\d/.test(name));
  for (const [template, group] of groupByTemplate(numeric, (text) => /^\d+$/.test(text))) {
    const getPosition = ({ name }: ColumnProfile): number => Number(extractLabel(name, template));
    const columns = group.toSorted((left, right) => getPosition(left) - getPosition(right));
    const first = getPosition(columns[0]);
    if (columns.length < 2 || first > 1 || columns.some((column, index) => getPosition(column) !== first + index))
      continue;
    const isPlausible = isScoreTemplate(template) || sumToOne(columns) || (isSeparateFile && template.prefix === "");
    if (isPlausible && areLabelScores(template, columns)) return columns.map(({ name }) => name);
  }
  return undefined;
}

/** Whether a column lies within 0..1 and is named as a score, as `svm_score`, `p` and `p_svm` are, and `p_value` is not. */
export function isProbabilityColumn(column: ColumnProfile): boolean {
  const { isScore, words } = column.hints;
  return (isScore || (words[0] === "p" && !/^(val|adj)/.test(words[1] ?? ""))) && column.isUnitInterval;
}

/** The columns that could each hold all of a model's scores: one number a row, or a list. Returns the best-named. */
export function findSingleScores(table: Table, candidates: readonly string[], isLabel: LabelTest): string[] {
  const columns = candidates.map((column) => profileFirstRows(table, column));
  const getRank = (column: ColumnProfile): number | undefined => {
    const { hints, name } = column;
    const conventionalIndex = roleNames.scores.indexOf(toColumnKey(name));
    if (
      conventionalIndex < 0 &&
      (hints.isDerived || !(hints.isScore || hints.predictionRank !== undefined || hints.words.includes("p")))
    )
      return undefined;
    const type = column.getType();
    if (type === "list") return conventionalIndex >= 0 ? conventionalIndex - 200 : hints.isScore ? -100 : undefined;
    if (!column.isNumeric) return undefined;
    const template = findTemplate(name, isLabel);
    if (template && isScoreTemplate(template) && (hints.isScore || column.isUnitInterval)) return -1;
    if (conventionalIndex >= 0) return conventionalIndex;
    if (type !== "fraction") return undefined;
    if (hints.isProbability) return hints.stem === "" ? 100 : 101;
    // "credit_score" is an input, and "model_score" within 0..1 is not.
    if (hints.predictionRank !== undefined || (hints.isScore && hints.stem === "")) return 102;
    return isProbabilityColumn(column) || (column.isUnitInterval && template) ? 103 : undefined;
  };
  return filterBestRanked(columns, getRank)
    .map(({ name }) => name)
    .sort(compareNames);
}

/**
 * Of equally well-named single scores, the one that goes with the model's predictions. None is selected if nothing tells
 * them apart, and integers that do not follow the predictions are a rating or a count.
 */
export function selectConsistentScores(
  table: Table,
  candidates: readonly string[],
  predictionColumn?: string,
): string[] {
  const columns = candidates.map((name) => profileFirstRows(table, name));
  if (predictionColumn === undefined || columns[0].getType() === "list") return candidates.slice(0, 1);
  const prediction = profileFirstRows(table, predictionColumn);
  const followsPrediction = (column: ColumnProfile): boolean =>
    getAssociation(prediction, column) > MIN_SCORE_ASSOCIATION;
  const isCount = (column: ColumnProfile): boolean =>
    column.getType() === "integer" && !column.hints.isProbability && !column.isBinary && !followsPrediction(column);
  // "risk_score" may be an input, unless it decides between two labels or is the confidence in one of them.
  const isInput = (column: ColumnProfile): boolean =>
    !column.hints.isProbability &&
    column.hints.predictionRank === undefined &&
    !["", "p", prediction.hints.stem].includes(column.hints.stem) &&
    prediction.isBinary &&
    column.getNumbers().some((number) => number < 0.5) &&
    !isSeparable(column, prediction);
  const plausible = columns.filter((column) => !isCount(column) && !isInput(column));
  const consistent = plausible.length > 1 ? plausible.filter(followsPrediction) : plausible;
  const areEquivalent = consistent.slice(1).every((column) => getAssociation(consistent[0], column) > 1 - 1e-6);
  return areEquivalent ? consistent.slice(0, 1).map(({ name }) => name) : [];
}

/** The scores of any range that are named after the model of `predictionColumn`, and that follow its predictions. */
export function findModelNamedScores(table: Table, candidates: readonly string[], predictionColumn: string): string[] {
  const prediction = profileFirstRows(table, predictionColumn);
  const modelNamedColumns = candidates.filter((name) => {
    const { isScore, isDerived, words } = getNameHints(name);
    return isScore && !isDerived && containsWords(words, prediction.hints.stem);
  });
  return getNumericColumns(table, modelNamedColumns)
    .filter((column) => getAssociation(prediction, column) > MIN_SCORE_ASSOCIATION)
    .map(({ name }) => name);
}

function getNumericColumns(table: Table, names: readonly string[]): ColumnProfile[] {
  return names.map((name) => profileFirstRows(table, name)).filter((column) => column.isNumeric);
}

function toScoreColumns(columns: readonly ColumnProfile[], template: Template): Required<ScoreColumns> {
  return {
    columns: columns.map(({ name }) => name),
    labels: columns.map(({ name }) => extractLabel(name, template) ?? name),
  };
}
