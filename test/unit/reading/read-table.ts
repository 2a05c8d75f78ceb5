import { DataCache } from "../../../src/data/data-cache.ts";
import { createTempDirectory, type Files } from "../support.ts";

/** The cells of the table at `path`, by column, before any column has a role. */
export async function readCells(files: Files, path = Object.keys(files)[0]) {
  const dataCache = new DataCache();
  try {
    const experiment = {
      name: "test",
      directory: createTempDirectory(files),
      settings: { examples: path },
      models: [],
    };
    const table = await dataCache.createReader(experiment).table(path);
    const columns = await Promise.all(table.columns.map(async (name) => [name, await table.texts(name)]));
    return Object.fromEntries(columns) as Record<string, (string | null)[]>;
  } finally {
    await dataCache.close();
  }
}

/** The table that most fixtures contain. */
export const results = {
  id: ["007", "7", "c", "d"],
  text: ["café", "two\nlines", "天", "=)x"],
  label: ["cat", "dog", "cat", "dog"],
  prediction: ["cat", "dog", "dog", "dog"],
};
