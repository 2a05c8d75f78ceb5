export interface TableSort {
  /** A column's key. */
  column: string;
  descending: boolean;
}

/** The id of the table's tab. */
export const TABLE_TAB = "examples";
/** The view option that stores the table's order, as `+` or `-` and a column's key. */
export const TABLE_SORT_OPTION = "table sort";

/** Undefined, which means the order of the data, if `option` is empty or names no sortable column of `columns`. */
export function parseTableSort(
  option: string,
  columns: readonly { key: string; isSortable: boolean }[],
): TableSort | undefined {
  const column = columns.find(({ key, isSortable }) => isSortable && key === option.slice(1));
  return column && { column: column.key, descending: option.startsWith("-") };
}
