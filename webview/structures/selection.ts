import { focus, getViewOption } from "../state.ts";

/**
 * The selected item of the open sentence, where `queries[i]` lists the queries that match item `i`. It defaults to the
 * first item that has the focus query, if any. The selection resets when the focus query or `contextKeys` changes.
 */
export function useItemSelection(
  contextKeys: readonly string[],
  queries: readonly (readonly string[])[],
): [index: number | undefined, select: (selectedIndex?: number) => void] {
  const [storedValue, setStoredValue] = getViewOption<string>("choice", "");
  const prefix = JSON.stringify([focus.value, ...contextKeys]);
  const selectedIndex = storedValue.startsWith(prefix)
    ? Number(storedValue.slice(prefix.length))
    : queries.findIndex((itemQueries) => itemQueries.includes(focus.value ?? ""));
  return [selectedIndex in queries ? selectedIndex : undefined, (index = -1) => setStoredValue(prefix + index)];
}

/** The item indexes of a sentence's errors, in order, with the selection and its setter. */
export interface ErrorSelection {
  errors: readonly number[];
  selectedIndex?: number;
  select(selectedIndex?: number): void;
}
