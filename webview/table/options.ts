// The table's settings. They are view options, so they are stored and shared with the view state.
import { parseTableSort, TABLE_SORT_OPTION, type TableSort } from "../../src/core/query/table-sort.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { getViewOption, navigateView, updateView, view } from "../state.ts";

export type Column = CallResponse<"tableColumns">[number];

/** Returns undefined if the table is unsorted, or if the sort column no longer exists. */
export function getTableSort(columns: readonly Column[]): TableSort | undefined {
  return parseTableSort(getViewOption<string>(TABLE_SORT_OPTION, "")[0], columns);
}

/** Ascending, then descending, then unsorted. */
export function cycleSort({ key, isSortable }: Column): void {
  const [stored, store] = getViewOption<string>(TABLE_SORT_OPTION, "");
  if (isSortable) store(stored === `+${key}` ? `-${key}` : stored === `-${key}` ? "" : `+${key}`);
}

export function getHiddenKeys(): Set<string> {
  return new Set(getViewOption<string>("table hidden", "")[0].split("\n"));
}

export function setColumnsHidden(columns: readonly Column[], isHidden: boolean): void {
  const hidden = getHiddenKeys();
  for (const { key } of columns) hidden[isHidden ? "add" : "delete"](key);
  getViewOption<string>("table hidden", "")[1]([...hidden].filter(Boolean).join("\n"));
}

/** The width is 0 until the user resizes the column. */
export function getWidthOption({ key }: Column): [width: number, set: (width: number) => void] {
  return getViewOption(`table width ${key}`, 0);
}

/** What is open below the table: a column's statistics or, with an example's id, one of its cells. */
export interface Detail {
  column: string;
  id?: string;
}

export function getOpenDetail(): Detail {
  return {
    column: getViewOption<string>("table detail", "")[0],
    id: getViewOption<string>("table cell", "")[0] || undefined,
  };
}

/** Closes the detail pane if `detail` is undefined. Set `skipsHistory` when moving between cells. */
export function showDetail(detail?: Detail, skipsHistory = false): void {
  const options = { ...view.value.options, "table detail": detail?.column ?? "", "table cell": detail?.id ?? "" };
  (skipsHistory ? updateView : navigateView)({ options });
}
