import { quoteValue } from "../message-format.ts";
import type { Cell, Reader, Table } from "../types.ts";
import { areNumbers, parseAnyNumber } from "../values/numbers.ts";

const summaryWord = /^((Grand |Sub)?[Tt]otals?|(GRAND )?TOTALS?|Sum|SUM|Average|AVERAGE|Mean|MEAN|Overall):?$/;
const unit =
  /^([([].*[)\]]|%|-|units?|percent|probability|fraction|ratio|count|0\s?[-–]\s?1|[mcknµ]?[msg]|years?|days?|words|USD|EUR|[$€£])$/i;
const MAX_SUMMARY_ROWS = 3;

/** The table without a row of units below its header, or trailing rows of totals, as spreadsheets have. */
export async function dropNonDataRows(table: Table, reader: Reader): Promise<Table> {
  if (table.rowCount < 3 || table.columns.length < 2) return table;
  const samples = table.columns.map((column) => table.sample(column));
  const start = isUnitsRow(samples) ? 1 : 0;
  let end = table.rowCount;
  while (end > start + 2 && end > table.rowCount - MAX_SUMMARY_ROWS && (await isSummaryRow(table, end - 1))) end--;
  if (start === 0 && end === table.rowCount) return table;

  for (const [row, rowKind] of [
    start > 0 && ([0, "units or dashes"] as const),
    end < table.rowCount && ([end, "totals"] as const),
  ].filter((entry) => entry !== false)) {
    const first = (await table.cells([row], table.columns))[0].find(Boolean) ?? "";
    reader.warn(
      (
        await table.createInputError(
          row,
          `the row of ${rowKind} (${quoteValue(first)}) is not an example, and was left out.`,
        )
      ).diagnostic,
    );
  }
  return table.slice(start, end);
}

function isUnitsRow(samples: readonly (readonly Cell[])[]): boolean {
  const nonEmptyColumns = samples.filter(([first]) => first?.trim());
  // The rule under a Markdown table's header.
  if (nonEmptyColumns.length > 1 && nonEmptyColumns.every(([first]) => /^\s*:?-{3,}:?\s*$/.test(first ?? "")))
    return true;
  const isAboveNumbers = ([first, ...below]: readonly Cell[]): boolean =>
    (parseAnyNumber(first) === undefined || (first === "-" && !below.includes("-"))) && areNumbers(below);
  return nonEmptyColumns.every(([first]) => unit.test(first?.trim() ?? "")) && nonEmptyColumns.some(isAboveNumbers);
}

async function isSummaryRow(table: Table, row: number): Promise<boolean> {
  const [[firstCell]] = await table.cells([row], table.columns.slice(0, 1));
  if (firstCell && !summaryWord.test(firstCell.trim())) return false;
  const cells = (await table.cells([row], table.columns))[0];
  const labelIndex = cells.findIndex(Boolean);
  const getCellsAbove = (index: number): readonly Cell[] => table.sample(table.columns[index]).slice(0, row);
  if (!summaryWord.test(cells[labelIndex]?.trim() ?? "") || getCellsAbove(labelIndex).includes(cells[labelIndex]))
    return false;
  const others = cells
    .map((cell, index) => ({ cell, cells: getCellsAbove(index) }))
    .filter((_, index) => index !== labelIndex);
  if (others.some(({ cell }) => parseAnyNumber(cell) === undefined)) return false;
  // A text can be the word "Total", but then its other cells look like those above.
  return others.some(({ cell, cells }) => {
    if (cell === null) return !cells.includes(null);
    const [number, numbers] = [parseAnyNumber(cell) ?? NaN, cells.map((other) => parseAnyNumber(other) ?? NaN)];
    const areIntegers = numbers.every((other) => !(other % 1));
    return !areNumbers(cells) || !numbers.some((other) => other >= number) || (areIntegers && number % 1 !== 0);
  });
}
