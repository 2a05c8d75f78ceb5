import type { InputError } from "../../core/errors.ts";
import { formatList } from "../message-format.ts";
import {
  createAmbiguityError,
  filterBestRanked,
  interpretAsRole,
  removeDuplicateColumns,
  selectFirstNonEmpty,
} from "./ambiguity.ts";
import {
  findMismatches,
  getAssociation,
  getCoverage,
  getExplainedVariance,
  getSupport,
  hasSameLabels,
  isDeterminedBy,
  isRelabelling,
} from "./comparison.ts";
import { areLabelColumns } from "./label-columns.ts";
import type { ModelFile } from "./model-file.ts";
import { goldRanks, predictionRanks } from "./name-hints.ts";
import { type ColumnProfile, findProfile, type TableProfile } from "./profile.ts";
import { findLabelScores, isProbabilityColumn } from "./score-candidates.ts";

/** Below this, a column of small numbers matches a model's output by its range alone. */
const MIN_ASSOCIATION = 0.1;

/**
 * The gold among `candidates`, which are columns of `examples`. Names propose it and the models' outputs confirm it.
 * Throws if several columns fit equally well and differ.
 */
export async function inferGold(
  examples: TableProfile,
  candidates: readonly ColumnProfile[],
  files: readonly ModelFile[],
  labelColumnsTask: string | undefined,
): Promise<string | undefined> {
  const outputs = findOutputs(files);
  const eligible = candidates.filter((column) => !outputs.includes(column));
  const getRank = (column: ColumnProfile): number | undefined => {
    const { goldRank, words, stem } = column.hints;
    const matchesOutputStem = outputs.some(({ hints }) => hints.stem !== "" && hints.stem === words.join(" "));
    // "Actual Price" belongs with "Predicted Price", and "Actual Volume" does not.
    const bonus = stem !== "" && outputs.some(({ hints }) => hints.stem === stem) ? 0.5 : 0;
    return matchesOutputStem ? Math.min(goldRank ?? Infinity, goldRanks.outputStem) : goldRank && goldRank - bonus;
  };
  const named = eligible.filter((column) => getRank(column) !== undefined);
  let matches = outputs.length > 0 ? matchOutputs(eligible, named, outputs, getRank) : [];
  // A weakly named output that predicts no column, such as "EstimatedSalary", is an input.
  if (matches.length === 0 && outputs.every(({ hints }) => hints.predictionRank === predictionRanks.weakWord))
    matches = matchUnnamedOutputs(eligible, filterBestRanked(named, getRank), files);

  const [gold, ...others] = await removeDuplicateColumns(examples.table, matches, (cell) => matches[0].toKey(cell));
  if (others.length === 0) return gold && selectScoredVariant(gold, named, outputs, files).name;
  throw createGoldAmbiguityError(examples, [gold, ...others], outputs, files, labelColumnsTask);
}

/** Whether one of `files` has score columns that are named after the labels of `column`. */
function hasLabelScores(column: ColumnProfile, files: readonly ModelFile[]): boolean {
  const isLabel = (text: string): boolean => column.getProportions().has(column.toKey(text));
  return (
    !column.isMostlyDistinct &&
    files.some(({ table, freeColumns }) => {
      const names = freeColumns.map(({ name }) => name);
      return findLabelScores(table, names, isLabel)?.labels.every(isLabel);
    })
  );
}

/** Where the labels are written both as numbers and as words, the words, if only they name the score columns. */
function selectScoredVariant(
  gold: ColumnProfile,
  named: readonly ColumnProfile[],
  outputs: readonly ColumnProfile[],
  files: readonly ModelFile[],
): ColumnProfile {
  if (gold.getType() !== "integer") return gold;
  const words = named.find(
    (column) =>
      column.getType() === "string" &&
      isRelabelling(gold, column) &&
      outputs.some((output) => getSupport(column, output).strength === 2) &&
      hasLabelScores(column, files),
  );
  return words && !hasLabelScores(gold, files) ? words : gold;
}

/** The columns that are named as a model's output. Probabilities count only where there is no label or value. */
function findOutputs(files: readonly ModelFile[]): ColumnProfile[] {
  return files.flatMap(({ prediction, freeColumns }) => {
    if (prediction) return [prediction];
    const columns = freeColumns.filter(({ hints }) => !hints.isDerived);
    const named = columns.filter(({ hints }) => hints.predictionRank !== undefined && !hints.isProbability);
    const strong = named.filter(({ hints }) => hints.predictionRank !== predictionRanks.weakWord);
    const best = strong.length > 0 ? strong : named;
    const decisions = best.filter((column) => !column.isUnitInterval);
    return decisions.length > 0 ? decisions : best;
  });
}

function getBestAssociation(column: ColumnProfile, outputs: readonly ColumnProfile[]): number {
  return outputs.reduce((best, output) => Math.max(best, getAssociation(column, output)), 0);
}

function matchOutputs(
  eligible: readonly ColumnProfile[],
  named: readonly ColumnProfile[],
  outputs: readonly ColumnProfile[],
  getRank: (column: ColumnProfile) => number | undefined,
): ColumnProfile[] {
  const getStrength = (column: ColumnProfile): number =>
    outputs.reduce((best, output) => Math.max(best, getSupport(column, output).strength), 0);
  const isWeaklyNamed = (column: ColumnProfile): boolean => (getRank(column) ?? 0) > goldRanks.label + 1;
  const stronglyNamed = named.filter((column) => !isWeaklyNamed(column));
  const supported = stronglyNamed.filter((column) => getStrength(column) > 0);
  if (supported.length > 0) {
    // Poor predictions of a quantity are no reason to score them against another column.
    const isPlausible = (column: ColumnProfile): boolean =>
      getStrength(column) === 2 && getBestAssociation(column, outputs) > MIN_ASSOCIATION;
    const [bestNamed] = filterBestRanked(supported, getRank);
    const keepsBestNamed = getStrength(bestNamed) === 2 || !supported.some(isPlausible);
    const pool = keepsBestNamed ? supported : supported.filter(isPlausible);
    return filterBestRanked(filterBestRanked(pool, getRank), (column) => -getStrength(column));
  }

  const fallback = filterBestRanked(stronglyNamed, getRank);
  const others = eligible.filter((column) => !stronglyNamed.includes(column) && !column.hints.isDerived);
  const matches = findValueMatches(others, outputs).filter((column) =>
    fallback.every((namedGold) => canReplace(namedGold, column, outputs)),
  );
  const namedMatches = filterBestRanked(matches, getRank);
  const weaklyNamed = filterBestRanked(
    named.filter((column) => getStrength(column) > 0),
    getRank,
  );
  return selectFirstNonEmpty(namedMatches, matches, fallback, weaklyNamed);
}

/** The columns whose values alone show that they are what `outputs` predict. */
function findValueMatches(columns: readonly ColumnProfile[], outputs: readonly ColumnProfile[]): ColumnProfile[] {
  /** Whether a column may be the gold even if the outputs do not depend on it. */
  const isExempt = (column: ColumnProfile): boolean => columns.length === 1 || column.hints.goldRank !== undefined;
  const getRank = (column: ColumnProfile, output: ColumnProfile): number | undefined => {
    const { relation, strength } = getSupport(column, output);
    if (strength === 0) return undefined;
    if (relation === "scores") {
      const isScorable = column.labelCount > 1 && (output.isUnitInterval || output.getType() === "list");
      return isScorable && (isExempt(column) || getAssociation(column, output) > MIN_ASSOCIATION) ? 2 : undefined;
    }
    if (relation === "quantity") {
      if (strength < 2 || output.isBinary) return undefined;
      // Beside a probability, another fraction within 0..1 is as likely a second model's as it is the gold.
      if (getExplainedVariance(column, output) > 0 || hasSameLabels(column, output))
        return column.isUnitInterval && output.isUnitInterval && column.hints.goldRank === undefined ? 2 : 0;
      return isExempt(column) ? 1 : undefined;
    }
    if (!hasSameLabels(column, output)) return undefined;
    return getCoverage(column, output) >= 0.9 ? 0 : 1;
  };
  const matches = filterBestRanked(columns, (column) => {
    const ranks = outputs.map((output) => getRank(column, output)).filter((rank) => rank !== undefined);
    return ranks.length > 0 ? Math.min(...ranks) : undefined;
  });
  // A file with no gold at all may still have one input column of 0 and 1.
  const isCoincidence = (column: ColumnProfile): boolean =>
    column.isNumeric && !isExempt(column) && getBestAssociation(column, outputs) <= MIN_ASSOCIATION;
  return matches.length === 1 && isCoincidence(matches[0]) ? [] : matches;
}

/**
 * Whether `column` may be the gold although `namedGold` is named as such. It may if `namedGold` is something else, such
 * as a stance's topic, or if `column` spells or groups its labels as the predictions do. Numbers against words are otherwise
 * a missing list of label names.
 */
function canReplace(namedGold: ColumnProfile, column: ColumnProfile, outputs: readonly ColumnProfile[]): boolean {
  const repeatsOutput = outputs.some((output) => findMismatches(column, output).length === 0);
  const isGrouping = column.hints.goldRank !== undefined && isDeterminedBy(column, namedGold) && !repeatsOutput;
  return (
    isRelabelling(namedGold, column) || isGrouping || (!namedGold.isNumeric && !column.isNumeric && !repeatsOutput)
  );
}

/** Where no column is named as a prediction: by the columns that a model's file shares, or by those that it adds. */
function matchUnnamedOutputs(
  eligible: readonly ColumnProfile[],
  bestNamed: readonly ColumnProfile[],
  files: readonly ModelFile[],
): ColumnProfile[] {
  const [file] = files.filter(({ isExamples }) => !isExamples).concat(files);
  const isWeaklyNamed = bestNamed.every(({ hints }) => (hints.goldRank ?? 0) >= goldRanks.labelWord);
  const isScored = (column: ColumnProfile): boolean => hasLabelScores(column, files);
  if (!file) return [...bestNamed];

  const getCounterpart = (column: ColumnProfile): ColumnProfile | undefined =>
    file.isExamples ? undefined : findProfile(file, column.name);
  const shared = eligible.filter(
    (column) => getCounterpart(column) && column.name !== file.key && !column.hints.isDerived,
  );
  const differing = shared.filter((column) => {
    const counterpart = getCounterpart(column) ?? column;
    return (
      findMismatches(column, counterpart).length > 0 &&
      (getSupport(column, counterpart).relation !== undefined || shared.length === 1)
    );
  });
  const namedDiffering = bestNamed.filter((column) => differing.includes(column));
  if (namedDiffering.length > 0) return namedDiffering;

  const added = file.freeColumns.filter((column) => !file.isExamples && !shared.map(getCounterpart).includes(column));
  const hasMatchingOutput = (column: ColumnProfile): boolean =>
    isScored(column) || added.some((output) => getSupport(column, output).strength > 0);
  if (bestNamed.length > 0 && !isWeaklyNamed && (differing.length === 0 || bestNamed.some(hasMatchingOutput)))
    return [...bestNamed];
  if (differing.length > 0) return differing;

  const probabilities = file.freeColumns.filter(
    (column) => isProbabilityColumn(column) || (column.hints.isScore && column.getType() === "list"),
  );
  const outputs = file.isExamples
    ? probabilities
    : added.filter((column) => !column.hints.isDerived && !column.hints.isId);
  const others = eligible.filter((column) => !outputs.includes(column));
  const scored = others.filter(isScored);
  const matches = scored.length > 0 ? scored : findValueMatches(others, outputs);
  const namedMatches = filterBestRanked(matches, ({ hints }) => hints.goldRank);
  // A perfect prediction under the gold's own name is the only shared column that is no input.
  const sharedLabels =
    added.length === 0 ? shared.filter((column) => !column.isMostlyDistinct || shared.length === 1) : [];
  return selectFirstNonEmpty(namedMatches, matches, bestNamed, sharedLabels);
}

function createGoldAmbiguityError(
  { table }: TableProfile,
  columns: readonly ColumnProfile[],
  outputs: readonly ColumnProfile[],
  files: readonly ModelFile[],
  labelColumnsTask: string | undefined,
): InputError {
  const names = columns
    .map((column) => ({ name: column.name, fit: getBestAssociation(column, outputs) }))
    .sort((left, right) => right.fit - left.fit)
    .map(({ name }) => name);
  const interpretations = names.map((name) => interpretAsRole(name, "gold"));
  if (labelColumnsTask !== undefined && areLabelColumns(columns, files))
    interpretations.unshift({ description: "each of them as a label", mapping: { task: labelColumnsTask } });
  return createAmbiguityError(table, `${formatList(names)} could each be the gold.`, interpretations);
}
