import { createAmbiguityError } from "../../data/inference/ambiguity.ts";
import { computeMoments, getCorrelation, MAX_ORDINAL_LABELS } from "../../data/inference/comparison.ts";
import { getNameHints } from "../../data/inference/name-hints.ts";
import { alignToExamples } from "../../data/join.ts";
import { formatCountWithNoun, quoteValue } from "../../data/message-format.ts";
import type { JoinedModel, Table } from "../../data/types.ts";
import { parseAnyNumber } from "../../data/values/numbers.ts";

const MAX_ROWS = 20_000;
const MIN_ERRORS = 10;

/**
 * Whether an integer gold is a quantity: it has many distinct values, and wrong predictions correlate with it, unlike
 * class ids. Throws if both interpretations are plausible.
 */
export async function isIntegerQuantity(table: Table, goldColumn: string, model: JoinedModel): Promise<boolean> {
  const { predictionColumn, unusedColumns, source } = model;
  if (!model.table || predictionColumn === undefined) return false;
  const hasScores =
    source.scores ||
    source.columns?.scores?.length ||
    unusedColumns.some((column) => getNameHints(column).isProbability);
  const gold = await table.categories(goldColumn);
  if (hasScores || gold.values.length <= MAX_ORDINAL_LABELS || gold.values.some((cell) => /^0\d/.test(cell)))
    return false;
  const predicted = await model.table.categories(predictionColumn);
  const predictedCodes = alignToExamples(model, predicted.codes, -1);
  const [goldNumbers, predictedNumbers] = [gold, predicted].map(({ values }) =>
    values.map((cell) => parseAnyNumber(cell) ?? NaN),
  );

  const errors: [gold: number[], predicted: number[]] = [[], []];
  let pairCount = 0;
  for (let row = 0; row < table.rowCount; row += Math.ceil(table.rowCount / MAX_ROWS)) {
    const [expected, actual] = [goldNumbers[gold.codes[row]], predictedNumbers[predictedCodes[row]]];
    if (Number.isNaN(expected + actual)) continue;
    pairCount++;
    if (expected === actual) continue;
    errors[0].push(expected);
    errors[1].push(actual);
  }
  const moments = computeMoments(...errors);
  const correlation = getCorrelation(moments);
  const isMostlyWrong = moments.count > pairCount / 2;
  const isNearDiagonal = moments.count >= MIN_ERRORS && correlation > 0.5 && correlation * Math.sqrt(moments.count) > 3;
  // Classes are numbered without gaps, and a classifier predicts only those that it has seen.
  const range =
    goldNumbers.reduce((max, number) => Math.max(max, number), 0) -
    goldNumbers.reduce((min, number) => Math.min(min, number), Infinity);
  const isSparse = range > 2 * gold.values.length && moments.count > 0.9 * pairCount;
  if (isMostlyWrong && isNearDiagonal) return true;
  if (!isSparse && !(isNearDiagonal && correlation > 0.9)) return false;
  const reason = `column ${quoteValue(goldColumn)} has ${formatCountWithNoun(gold.values.length, "distinct whole number")}, which could be a quantity or classes.`;
  throw createAmbiguityError(table, reason, [
    { description: "regression", mapping: { task: "regression" } },
    { description: "classification", mapping: { task: "classification" } },
  ]);
}
