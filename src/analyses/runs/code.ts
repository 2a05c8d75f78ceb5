import { tryStat } from "../../data/files/paths.ts";
import { getPathKey } from "../../paths.ts";
import { isNotebookFile, matchesSourceGlobs } from "../../source-files.ts";
import type { HasExperiment, HasSources } from "../context.ts";
import { getModifiedTimes } from "./model-files.ts";

/** A checkout or a copy writes code and results at about the same time, in any order. */
const MTIME_TOLERANCE_MS = 1500;

/** `sources` may name files that are no code, such as prompts. */
function isNamedSource({ reader }: HasExperiment, file: string): boolean {
  const { directory, settings, file: experimentFile = "" } = reader.experiment;
  const isInput = [experimentFile, ...reader.paths].some((path) => getPathKey(path) === getPathKey(file));
  return !isInput && matchesSourceGlobs(directory, settings.sources ?? [], file);
}

/** Omits notebooks, which are saved after each run because their outputs change. */
async function listCodeFiles(context: HasSources): Promise<string[]> {
  return (await context.sources()).files.filter((file) => !isNotebookFile(file));
}

export const codeCalls = {
  /** The source that was saved last, if that was after the newest result. `saved` are files that the editor saved. */
  async newerSourceFile(
    context: HasExperiment & HasSources,
    { saved }: { saved: readonly string[] },
  ): Promise<string | undefined> {
    const modifiedTimes = context.dataset.models.flatMap(({ source }) =>
      getModifiedTimes(context.reader.experiment, source),
    );
    if (modifiedTimes.length === 0) return undefined;
    const files = [...(await listCodeFiles(context)), ...saved.filter((file) => isNamedSource(context, file))];
    const times = files.map((file) => tryStat(file)?.mtimeMs ?? 0);
    const newest = times.reduce((best, time, index) => (time > times[best] ? index : best), 0);
    return times[newest] > Math.max(...modifiedTimes) + MTIME_TOLERANCE_MS ? files[newest] : undefined;
  },

  /** Whether saving a file should run the experiment. */
  async isSource(context: HasExperiment & HasSources, { file }: { file: string }): Promise<boolean> {
    return (
      isNamedSource(context, file) ||
      (await listCodeFiles(context)).some((sourceFile) => getPathKey(sourceFile) === getPathKey(file))
    );
  },
};
