// Predictions in columns whose names do not say so.
import { createLazy } from "../../core/collections/memoization.ts";
import { findColumn } from "../joining/column-names.ts";
import { selectFirstNonEmpty } from "./ambiguity.ts";
import {
  computeMoments,
  findMismatches,
  getAssociation,
  getCorrelation,
  getExplainedVariance,
  getKappa,
  getSupport,
  hasSameLabels,
  isRelabelling,
} from "./comparison.ts";
import type { ModelFile } from "./model-file.ts";
import { goldRanks } from "./name-hints.ts";
import { type ColumnProfile, findProfile, type TableProfile } from "./profile.ts";
import { MIN_SCORE_ASSOCIATION } from "./score-candidates.ts";

/** With more columns of numbers than this, those that agree with the gold only by chance are inputs. */
const MAX_UNCONFIRMED_MODELS = 8;
/** In standard errors, an agreement that none of several thousand independent columns is likely to reach. */
const MIN_Z = 4.5;

/** The columns among `candidates` that predict `gold`. `scores` are the model's columns of scores. */
export function selectUnnamedPredictions(
  file: ModelFile,
  examples: TableProfile,
  candidates: readonly ColumnProfile[],
  gold: ColumnProfile | undefined,
  scores: readonly ColumnProfile[],
): ColumnProfile[] {
  const filterByName = (name: string | undefined): ColumnProfile[] =>
    candidates.filter((column) => findColumn([column.name], [name ?? []].flat()) !== undefined);
  const isCopy = (column: ColumnProfile): boolean => {
    const original = file.isExamples ? undefined : findProfile(examples, column.name);
    return original !== undefined && findMismatches(original, column).length === 0;
  };
  const label = filterByName("label");
  const added = candidates.filter((column) => !isCopy(column) && !column.hints.isId && !column.hints.isDerived);
  const sole =
    file.isExamples || scores.length > 0 ? [] : ([added, candidates].find(({ length }) => length === 1) ?? []);
  if (!gold) return file.isExamples ? [] : selectFirstNonEmpty(label, sole);

  const repeatsGold = (column: ColumnProfile): boolean => findMismatches(gold, column).length === 0;
  const isSupported = (column: ColumnProfile): boolean => getSupport(gold, column).strength > 0;
  const matches = findValueMatches(
    file,
    added.filter((column) => column.hints.goldRank === undefined || !repeatsGold(column)),
    gold,
    scores,
  );
  const imperfect = matches.filter((column) => !repeatsGold(column));
  // `label` is the prediction beside another gold, as a pipeline writes it.
  const labelsWithGoldColumn = label.filter(
    (column) => isSupported(column) && (!repeatsGold(column) || imperfect.length === 0),
  );
  if (file.isExamples)
    return selectFirstNonEmpty(
      labelsWithGoldColumn,
      imperfect,
      label.filter((column) => !isRelabelling(gold, column)),
    );

  const sameNamed = filterByName(gold.name);
  const differingSameNamed = sameNamed.filter((column) => !repeatsGold(column));
  const hasGoldColumn =
    differingSameNamed.length === 0 && candidates.some(({ hints }) => (hints.goldRank ?? Infinity) < goldRanks.label);
  // A column that equals the gold is a perfect prediction only if nothing else in the file could be one.
  const hasThresholdableScore =
    gold.isBinary && scores.length === 1 && scores[0].getNumbers().some((score) => score < 0.5);
  const perfect =
    hasThresholdableScore || added.some((column) => isSupported(column) && !repeatsGold(column))
      ? []
      : [...sameNamed, ...label].slice(0, 1);
  return selectFirstNonEmpty(
    hasGoldColumn ? labelsWithGoldColumn : [],
    differingSameNamed,
    imperfect,
    matches,
    label.filter((column) => !repeatsGold(column)),
    perfect,
    sole,
  );
}

/** The columns that hold the labels of `gold`, or its quantity, or the probability of one of its two labels. */
function findValueMatches(
  { isExamples }: ModelFile,
  columns: readonly ColumnProfile[],
  gold: ColumnProfile,
  scores: readonly ColumnProfile[],
): ColumnProfile[] {
  const numeric = columns.filter((column) => column.isNumeric);
  // The largest of many chance agreements grows with their number.
  const chanceKappa = Math.min(0.6, MIN_Z / Math.sqrt(gold.cells.length));
  const minKappa = Math.max(0.2, numeric.length > MAX_UNCONFIRMED_MODELS ? chanceKappa : 0);
  const agreesWithGold = (column: ColumnProfile): boolean => getKappa(gold, column) > minKappa;
  const areAllModels = createLazy(
    () =>
      numeric.every((column) => hasSameLabels(gold, column)) &&
      (numeric.length <= MAX_UNCONFIRMED_MODELS || 2 * numeric.filter(agreesWithGold).length > numeric.length),
  );
  const isConfirmed = (column: ColumnProfile): boolean => {
    const { relation, strength } = getSupport(gold, column);
    if (strength < 2 || (column.hints.isProbability && gold.getType() !== "fraction")) return false;
    if (relation === "quantity" && (gold.getType() === "fraction" || !hasSameLabels(gold, column))) {
      const correlation = getCorrelation(computeMoments(gold.getNumbers(), column.getNumbers()));
      const isFraction = column.getType() === "fraction";
      return getExplainedVariance(gold, column) > 0 || (isFraction && (correlation > 0.5 || !isExamples));
    }
    if (!hasSameLabels(gold, column)) return false;
    if (!isExamples || !column.isNumeric) return true;
    // Any input may hold 0 and 1.
    if (scores.length > 0) return scores.some((score) => getAssociation(column, score) > MIN_SCORE_ASSOCIATION);
    return agreesWithGold(column) || areAllModels();
  };
  const confirmed = columns.filter(isConfirmed);
  // Beside a model that explains a quantity, a baseline that does no better than the mean is a model too.
  const isBaseline = (column: ColumnProfile): boolean =>
    column.getType() === "fraction" &&
    getSupport(gold, column).relation === "quantity" &&
    getExplainedVariance(gold, column) > -0.5;
  if (confirmed.length > 0) return columns.filter((column) => confirmed.includes(column) || isBaseline(column));

  if (scores.length > 0 || !gold.isBinary) return [];
  const probabilities = numeric.filter((column) => column.isUnitInterval);
  // Inputs that were scaled to 0..1 do not all follow the gold, as the probabilities of several models do.
  const followsGold = (column: ColumnProfile): boolean =>
    column.isUnitInterval &&
    getAssociation(gold, column) > 0.3 &&
    (!gold.isNumeric || getExplainedVariance(gold, column) > -0.5);
  if (!isExamples && probabilities.length === 1) return probabilities;
  return (isExamples ? numeric : probabilities).every(followsGold) ? probabilities : [];
}
