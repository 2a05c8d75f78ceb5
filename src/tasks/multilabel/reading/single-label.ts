import { computeSum } from "../../../core/metrics/metric.ts";
import type { JoinedTables, Table } from "../../../data/types.ts";
import { hasListPrefix, isMissingList, parseFlag, parseListItems } from "../../../data/values/lists.ts";
import { parseDecimal } from "../../../data/values/numbers.ts";

const SUM_TOLERANCE = 0.01;

/** Tests the sample first, so that only a column that is likely to pass is read in full. Missing cells pass. */
async function testEveryCell(table: Table, column: string, test: (cell: string) => boolean): Promise<boolean> {
  const isAccepted = (cell: string | null): boolean => cell === null || isMissingList(cell) || test(cell);
  return table.sample(column).every(isAccepted) && (await table.categories(column)).values.every(isAccepted);
}

/** Whether every cell of the gold and of the predictions has one label, as an array of shape (n, 1) has. */
export async function hasOneItemLists({ table, models }: JoinedTables, goldColumn: string): Promise<boolean> {
  const hasOneItem = (cell: string): boolean => !hasListPrefix(cell) || parseListItems(cell)?.length === 1;
  if (!(await testEveryCell(table, goldColumn, hasOneItem))) return false;
  for (const { table: modelTable, predictionColumn } of models) {
    if (
      modelTable &&
      predictionColumn !== undefined &&
      !(await testEveryCell(modelTable, predictionColumn, hasOneItem))
    )
      return false;
  }
  return true;
}

function hasUnitSum(cell: string | null): boolean {
  if (cell === null) return true;
  const values = parseListItems(cell)?.map((item) => parseDecimal(item) ?? parseFlag(item) ?? NaN) ?? [];
  return values.length > 1 && Math.abs(computeSum(values) - 1) <= SUM_TOLERANCE;
}

/** Whether every gold row has exactly one flag set, and every model has rows that sum to 1. */
export async function isOneHot({ table, models }: JoinedTables, goldColumn: string): Promise<boolean> {
  const isOneHotRow = (cell: string): boolean =>
    hasUnitSum(cell) && (parseListItems(cell) ?? []).every((item) => parseFlag(item) !== undefined);
  const areDistributions = models.every(({ table: modelTable, predictionColumn, unusedColumns }) =>
    (predictionColumn === undefined ? unusedColumns : [predictionColumn]).some(
      (column) => modelTable?.sample(column).some(Boolean) && modelTable.sample(column).every(hasUnitSum),
    ),
  );
  return models.length > 0 && areDistributions && testEveryCell(table, goldColumn, isOneHotRow);
}
