// Which data files an experiment file names, without loading it.
import { dirname, resolve } from "node:path";
import { createExperiment } from "../data/experiment.ts";
import { isGlob, matchesGlob } from "../data/files/paths.ts";
import type { Settings } from "../data/settings.ts";
import { getPathKey } from "../paths.ts";

/** Whether `path`, a value in `experimentFile`, is `dataFile` or a glob that matches it. */
export function matchesDataFile(experimentFile: string, path: unknown, dataFile: string): boolean {
  if (typeof path !== "string") return false;
  const directory = dirname(experimentFile);
  if (getPathKey(resolve(directory, path)) === getPathKey(dataFile)) return true;
  return matchesGlob(directory, path, dataFile) && isGlob(directory, path);
}

/** The model whose predictions are `dataFile`. A glob is listed only if it matches that file. */
export function findModelName(
  experimentFile: string,
  models: Settings["models"],
  dataFile: string,
): string | undefined {
  const entries = Object.entries(models ?? {});
  const match = entries.find(([, entry]) =>
    matchesDataFile(experimentFile, typeof entry === "string" ? entry : entry?.predictions, dataFile),
  );
  if (!match) return undefined;
  // The other entries' names decide what the models of a glob are called.
  const names = Object.fromEntries(entries.map(([name]) => [name, {}]));
  const experiment = createExperiment(experimentFile, { examples: "", models: { ...names, [match[0]]: match[1] } });
  return experiment.models.find(({ predictions }) => matchesDataFile(experimentFile, predictions, dataFile))?.name;
}
