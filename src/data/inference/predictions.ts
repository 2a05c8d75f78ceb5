import { findColumn, isModelName, roleNames, toColumnKey } from "../joining/column-names.ts";
import { findScoredLabelsColumn } from "../joining/roles.ts";
import { formatList } from "../message-format.ts";
import { createAmbiguityError, filterBestRanked, interpretAsRole, removeDuplicateColumns } from "./ambiguity.ts";
import { getAssociation, getSupport, isRelabelling } from "./comparison.ts";
import type { ModelFile } from "./model-file.ts";
import { containsWords, predictionRanks } from "./name-hints.ts";
import type { ColumnProfile, TableProfile } from "./profile.ts";
import { findLabelScores, findNumberedScores, findSingleScores } from "./score-candidates.ts";
import { selectUnnamedPredictions } from "./unnamed-predictions.ts";

/** A model that a file holds. */
export interface InferredModel {
  /** Undefined for the model that is named after the file. */
  name?: string;
  predictionColumn?: string;
  /** The columns that could hold its scores. */
  unusedColumns: string[];
  /**
   * What shows that it is a model: a column's name, values that look like predictions or scores, or nothing. A column
   * `label` or `score` alone is only such values, since it may as well be a fact about the example.
   */
  basis: "name" | "values" | "none";
}

/** The models in `file`. There is always one, which may have no prediction column. */
export async function inferModels(
  file: ModelFile,
  examples: TableProfile,
  gold: ColumnProfile | undefined,
): Promise<InferredModel[]> {
  const { table, source } = file;
  const free = file.freeColumns.filter((column) => column !== gold);
  const isLabel = (text: string): boolean => gold?.getProportions().has(gold.toKey(text)) ?? false;
  const names = free.map(({ name }) => name);
  if (file.prediction || source.columns?.prediction === "")
    return [
      { predictionColumn: file.prediction?.name, unusedColumns: names, basis: file.prediction ? "name" : "none" },
    ];

  const explicitScores = [source.columns?.scores ?? []].flat().flatMap((name) => findColumn(names, [name]) ?? []);
  const isQuantity = gold?.getType() === "fraction";
  const perLabel = isQuantity ? undefined : findLabelScores(table, names, isLabel)?.columns;
  const numbered = perLabel || isQuantity ? undefined : findNumberedScores(table, names, !file.isExamples);
  const scoreColumns = new Set([...explicitScores, ...(perLabel ?? numbered ?? []), findScoredLabelsColumn(table)]);
  const candidates = free.filter(
    ({ name, hints }) =>
      !scoreColumns.has(name) &&
      !(hints.isDerived && hints.stem !== "" && hints.predictionRank !== predictionRanks.conventional),
  );

  const named = await selectNamed(file, candidates, gold);
  const scores =
    explicitScores.length > 0 ? explicitScores : (perLabel ?? numbered ?? findSingleScores(table, names, isLabel));
  const hasDecision = named.some(
    (column) => !gold || getSupport(gold, column).relation !== "scores" || isModelName(column.name),
  );
  const outputs = [...named.map(({ name }) => name), ...scores];
  const remaining = candidates.filter(({ name }) => isQuantity || !outputs.includes(name));
  const scoreProfiles = free.filter(({ name }) => outputs.includes(name));
  const unnamed = hasDecision ? [] : selectUnnamedPredictions(file, examples, remaining, gold, scoreProfiles);
  const columns = unnamed.length > 0 ? unnamed : named;

  if (columns.length === 0) {
    const areSeveralModels = !perLabel && !numbered && explicitScores.length === 0 && scores.length > 1;
    if (areSeveralModels) return scores.map((name) => ({ name, unusedColumns: [name], basis: "values" }));
    return [{ unusedColumns: names, basis: scores.length > 0 ? "values" : "none" }];
  }
  const isLabelWithScores = columns[0].hints.goldRank !== undefined && scores.length > 0;
  const basis = unnamed.length === 0 || isLabelWithScores ? "name" : "values";
  return columns.map((column) => ({
    name:
      isModelName(column.name) || (columns.length > 1 && column.hints.predictionRank !== predictionRanks.conventional)
        ? column.name
        : undefined,
    predictionColumn: column.name,
    unusedColumns: free
      .filter((other) => !columns.includes(other) && belongsTo(other, column, columns))
      .map(({ name }) => name),
    basis,
  }));
}

/** Of several models in one file, each has the columns that contain its name, and a plain prediction has the rest. */
function belongsTo(column: ColumnProfile, model: ColumnProfile, models: readonly ColumnProfile[]): boolean {
  if (models.length === 1) return true;
  const owners = filterBestRanked(models, ({ hints }) =>
    containsWords(column.hints.words, hints.stem) ? -hints.stem.length : undefined,
  );
  return owners.length > 0 ? owners.includes(model) : model.hints.stem === "";
}

/** The columns that are named as predictions, less those that their values show to be something else. */
async function selectNamed(
  { table, source, isExamples }: ModelFile,
  candidates: readonly ColumnProfile[],
  gold: ColumnProfile | undefined,
): Promise<ColumnProfile[]> {
  const named = candidates.filter(({ hints }) => hints.predictionRank !== undefined && !hints.isProbability);
  const getRank = (column: ColumnProfile): number | undefined => {
    const isWeak = column.hints.predictionRank === predictionRanks.weakWord;
    const { relation, strength } = gold ? getSupport(gold, column) : { relation: undefined, strength: 0 };
    if (relation === "scores" && column.hints.isScore) return undefined;
    if (strength === 2) return isWeak ? 2 : 0;
    // What fits no gold is retained as a last resort, so that its values are named in the error.
    if (isWeak) return strength > 0 && relation === "scores" && column.isUnitInterval ? 4 : undefined;
    return relation === "scores" ? 3 : strength > 0 ? 1 : column.getType() === "empty" ? 6 : 5;
  };
  const best = filterBestRanked(named, getRank);
  const isConventional = ({ hints }: ColumnProfile): boolean => hints.predictionRank === predictionRanks.conventional;
  const isSeparateModel = (column: ColumnProfile): boolean =>
    isModelName(column.name) &&
    column.hints.stem !== "" &&
    getRank(column) !== undefined &&
    // "pred_idx" beside "pred_name" is the same prediction in another format.
    (best.includes(column) ||
      best.every((other) => getAssociation(other, column) < 1 - 1e-9 && !isRelabelling(other, column)));
  const conventional = best
    .filter(isConventional)
    .sort(
      (left, right) =>
        roleNames.prediction.indexOf(toColumnKey(left.name)) - roleNames.prediction.indexOf(toColumnKey(right.name)),
    );
  const toKey = (cell: string): string => named[0].toKey(cell);
  const [first, ...others] = await removeDuplicateColumns(table, conventional, toKey);
  if (others.length > 0) {
    const columns = [first, ...others].map(({ name }) => name);
    const interpretations = columns.map((name) =>
      interpretAsRole(name, "prediction", isExamples ? undefined : source.name),
    );
    throw createAmbiguityError(table, `${formatList(columns)} could each be the prediction.`, interpretations);
  }
  const separateModels = named.filter(isSeparateModel);
  if (first) return [first, ...separateModels];
  // "Predicted Price" belongs with "Actual Price", and "Predicted Volume" does not.
  const goldWords = gold?.hints.stem ?? "";
  const matchingGold = best.filter(({ hints }) => containsWords(hints.words, goldWords));
  if (matchingGold.length > 0) return removeDuplicateColumns(table, matchingGold, toKey);
  const distinct = await removeDuplicateColumns(
    table,
    best.filter((column) => !separateModels.includes(column)),
    toKey,
  );
  // Among several models, two that happen to make the same predictions are still two.
  const isNamedModel = (column: ColumnProfile): boolean =>
    distinct.length > 1 && column.hints.stem !== "" && best.includes(column);
  return named.filter((column) => separateModels.includes(column) || distinct.includes(column) || isNamedModel(column));
}
