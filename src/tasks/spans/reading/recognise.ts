import { findColumn, roleNames } from "../../../data/joining/column-names.ts";
import { resolveConfiguredColumn } from "../../../data/joining/roles.ts";
import type { Reader } from "../../../data/types.ts";
import { getConllLayout } from "./conll/layout.ts";
import { isStandoff } from "./standoff/files.ts";
import { findGoldCandidates, isAnnotationColumn } from "./table/roles.ts";
import { hasTokenRows } from "./token-rows/roles.ts";

/** brat files, a token a line or a row, or a table whose gold (or, with no gold, prediction) lists tags or spans. */
export async function containsSpans(reader: Reader): Promise<boolean> {
  const { examples, columns } = reader.experiment.settings;
  if ((await isStandoff(reader, examples)) || (await getConllLayout(reader, examples))) return true;
  // The task that reads the table reports its errors, after every file has been registered for watching.
  const table = await reader.table(examples).catch(() => undefined);
  if (!table) return false;
  if (await hasTokenRows(reader, table)) return true;
  const named =
    columns?.gold === undefined
      ? undefined
      : await resolveConfiguredColumn(table, columns.gold, "gold").catch(() => undefined);
  const gold = named ?? findGoldCandidates(table)[0];
  if (gold === undefined) {
    const prediction = findColumn(table.roleColumns, roleNames.prediction);
    return prediction !== undefined && isAnnotationColumn(table, prediction);
  }
  // An example of another task may have its entities beside it.
  const prediction = findColumn(table.roleColumns, [columns?.prediction ?? [], roleNames.prediction].flat());
  const isLabel = prediction !== undefined && table.sample(prediction).every((cell) => cell && !/[\s[]/.test(cell));
  return !isLabel && isAnnotationColumn(table, gold);
}
