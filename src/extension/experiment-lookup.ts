// Finds the experiment files that describe a data file, so that one data file has one experiment.
import { readdir, readFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { parse } from "jsonc-parser";
import { findModelName, matchesDataFile } from "../engine/experiment-paths.ts";
import type { Settings } from "../engine/protocol.ts";
import { getPathKey, getStem, isExperimentFile } from "../paths.ts";

export interface ExperimentMatch {
  /** The experiment file. */
  file: string;
  /** The model whose predictions are the first data file. Undefined if that file holds the examples. */
  model?: string;
  /** The data files that the experiment does not name. */
  unlistedFiles: string[];
}

/**
 * The experiment files, among `workspaceFiles` or in the directory of the first of `dataFiles`, whose examples are that file.
 * If there are none, the ones in which it is a model's predictions and that name all other `dataFiles`. The best is first.
 */
export async function findExperiments(
  dataFiles: readonly string[],
  workspaceFiles: readonly string[] = [],
): Promise<ExperimentMatch[]> {
  const [first] = dataFiles;
  const directory = dirname(first);
  const names = await readdir(directory).catch(() => []);
  const adjacent = names.filter(isExperimentFile).map((name) => join(directory, name));
  const candidates = new Map([...adjacent, ...workspaceFiles].map((file) => [getPathKey(file), file]));
  const matches = (await Promise.all([...candidates.values()].map((file) => matchExperiment(file, dataFiles)))).flat();
  const byExamples = matches.filter(({ model }) => model === undefined);
  const hasOtherName = ({ file }: ExperimentMatch): number => Number(getStem(file) !== getStem(first));
  return (byExamples.length > 0 ? byExamples : matches).sort(
    (left, right) => left.unlistedFiles.length - right.unlistedFiles.length || hasOtherName(left) - hasOtherName(right),
  );
}

async function matchExperiment(file: string, dataFiles: readonly string[]): Promise<ExperimentMatch[]> {
  // The parser recovers from syntax errors, so an experiment file with a typing error still matches.
  const settings: Partial<Settings> | undefined = parse(await readFile(file, "utf8").catch(() => ""));
  const isExamples = (dataFile: string): boolean => matchesDataFile(file, settings?.examples, dataFile);
  const findModel = (dataFile: string): string | undefined => findModelName(file, settings?.models, dataFile);
  const unlistedFiles = dataFiles.filter((dataFile) => !isExamples(dataFile) && findModel(dataFile) === undefined);
  if (isExamples(dataFiles[0])) return [{ file, unlistedFiles }];
  return unlistedFiles.length === 0 ? [{ file, model: findModel(dataFiles[0]), unlistedFiles }] : [];
}
