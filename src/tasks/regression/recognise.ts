import { readJoinedTables } from "../../data/join.ts";
import type { Cell, Reader, Table } from "../../data/types.ts";
import { parseAnyNumber } from "../../data/values/numbers.ts";
import { isIntegerQuantity } from "./integer-quantity.ts";
import { findPredictionColumn, readValues } from "./read.ts";
import type { RegressionSettings } from "./settings.ts";

/** Includes -1 and -100, which classification reads as a class or as "no gold". */
const binaryGold = [0, 1, -1, -100];

/**
 * Non-integer values imply regression, unless they are probabilities for a binary gold or codes such as 2.10.
 * Integers imply regression if they satisfy `isIntegerQuantity`.
 */
export async function isRegression(reader: Reader): Promise<boolean> {
  const settings: RegressionSettings = reader.experiment.settings;
  if (settings.tolerance !== undefined) return true;
  if (settings.labels) return false;
  const { table, goldColumn, models } = await readJoinedTables(reader);
  if (goldColumn === undefined || !areMostlyNumbers(table.sample(goldColumn))) return false;
  const gold = await getRepresentativeCells(table, goldColumn);
  const isBinary = async (): Promise<boolean> =>
    !gold.some(isFraction) &&
    (await table.categories(goldColumn)).values.every((cell) => {
      const number = parseNumberCell(cell) ?? NaN;
      return Number.isNaN(number) || binaryGold.includes(number);
    });

  for (const model of models) {
    const predictions = findPredictionColumn(model);
    if (!predictions || !areMostlyNumbers(predictions.table.sample(predictions.column))) continue;
    const predicted =
      model.predictionColumn === undefined ? [] : await getRepresentativeCells(predictions.table, predictions.column);
    if (!gold.some(isFraction) && !predicted.some(isFraction)) {
      if (await isIntegerQuantity(table, goldColumn, model)) return true;
      continue;
    }
    if (await areCategoryCodes(table, goldColumn, predicted)) return false;
    if (!(await isBinary())) return true;
    if ((await readValues(predictions.table, predictions.column)).some((value) => value < 0 || value > 1)) return true;
  }
  return false;
}

/** A network with one output writes each prediction as a list of one. */
function parseNumberCell(cell: Cell): number | undefined {
  return parseAnyNumber(cell?.replace(/^\[([^,]+)\]$/, "$1") ?? null);
}

function isFraction(cell: Cell): boolean {
  return Math.abs((parseNumberCell(cell) ?? 0) % 1) > 0;
}

/** Tolerates some non-numeric cells. They are rejected, with their line number, when the column is read. */
function areMostlyNumbers(cells: readonly Cell[]): boolean {
  const nonEmptyCells = cells.filter((cell) => cell !== null);
  const numbers = nonEmptyCells.filter((cell) => parseNumberCell(cell) !== undefined);
  // Where negatives are written "(1.5)", the fractions may be fewer than half.
  return 2 * numbers.length >= nonEmptyCells.length || 4 * numbers.filter(isFraction).length >= nonEmptyCells.length;
}

/** Returns the sample if it has a non-integer, or else all distinct cells, which classification also loads. */
async function getRepresentativeCells(table: Table, column: string): Promise<readonly Cell[]> {
  const sample = table.sample(column);
  return sample.some(isFraction) ? sample : (await table.categories(column)).values;
}

/** Whether the predictions are drawn from gold values that look like codes: both 2.1 and 2.10, 008.4, "other". */
async function areCategoryCodes(table: Table, goldColumn: string, predicted: readonly Cell[]): Promise<boolean> {
  const distinctCells = [...new Set(table.sample(goldColumn))].filter((cell) => cell !== null);
  const fractions = distinctCells.filter(isFraction);
  const hasNonNumericFormat =
    distinctCells.some((cell) => parseNumberCell(cell) === undefined || /^0\d/.test(cell)) ||
    new Set(fractions.map(parseNumberCell)).size < new Set(fractions.map((cell) => cell.trim())).size;
  if (!hasNonNumericFormat) return false;
  const gold = new Set<Cell>((await table.categories(goldColumn)).values);
  const predictedFractions = predicted.filter(isFraction);
  return predictedFractions.filter((cell) => gold.has(cell)).length >= 0.9 * predictedFractions.length;
}
