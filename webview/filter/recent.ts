import { signal } from "@preact/signals";
import { connection } from "../connection.ts";

const STORAGE_KEY = "queries";
const MAX_RECENT_QUERIES = 10;

/** The last queries applied, the latest first. */
export const recentQueries = signal<string[]>([]);

export async function loadRecentQueries(): Promise<void> {
  recentQueries.value = (await connection.editor?.loadList(STORAGE_KEY)) ?? [];
}

export async function saveRecentQuery(query: string): Promise<void> {
  // Another tab on the same experiment may have added to them.
  await loadRecentQueries();
  recentQueries.value = [...new Set([query, ...recentQueries.value])].slice(0, MAX_RECENT_QUERIES);
  await connection.editor?.storeList(STORAGE_KEY, recentQueries.value);
}
