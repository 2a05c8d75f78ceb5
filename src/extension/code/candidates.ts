import { readFile, stat } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { parse } from "jsonc-parser";
import * as vscode from "vscode";
import { isInside } from "../../paths.ts";
import { matchesSourceGlobs } from "../../source-files.ts";
import type { ExperimentFiles } from "../experiment-files.ts";

/** The properties of an experiment that can be read without starting an engine. */
export interface ExperimentCandidate {
  file: string;
  sources?: string[];
  hasRun: boolean;
  /** Whether at least one of its features files exists. */
  hasFeatures: boolean;
  /** The latest modification time of the experiment file and its data files. */
  modifiedTime: number;
}

/** Lists the workspace's experiments, sorted by proximity to `file`, then those with `run` first, then newest first. */
export async function listCandidates(files: ExperimentFiles, file: string): Promise<ExperimentCandidate[]> {
  const candidates = await Promise.all((await files.listFiles()).map(readCandidate));
  return candidates.sort(
    (first, second) =>
      getProximity(second, file) - getProximity(first, file) ||
      Number(second.hasRun) - Number(first.hasRun) ||
      second.modifiedTime - first.modifiedTime,
  );
}

export function isListedInSources({ file: experiment, sources = [] }: ExperimentCandidate, file: string): boolean {
  return matchesSourceGlobs(dirname(experiment), sources, file);
}

/** Returns 0 if `file` is outside the experiment's directory and `sources`; otherwise the length of the directory's path. */
export function getProximity(candidate: ExperimentCandidate, file: string): number {
  const directory = dirname(candidate.file);
  return isInside(file, directory) || isListedInSources(candidate, file) ? directory.length : 0;
}

/** Invalid settings are treated as absent, since the engine validates the file. */
async function readCandidate(file: string): Promise<ExperimentCandidate> {
  const settings = toRecord(parse(await readFile(file, "utf8").catch(() => "")));
  const models = Object.values(toRecord(settings.models));
  const getModifiedTimes = (paths: unknown[]): Promise<number[]> =>
    Promise.all(filterStrings(paths).map((path) => getModifiedTime(resolve(dirname(file), path))));
  const [featureTimes, otherTimes] = await Promise.all([
    getModifiedTimes(models.map((model) => toRecord(model).features)),
    getModifiedTimes([file, settings.examples, ...models, ...models.map((model) => toRecord(model).predictions)]),
  ]);
  return {
    file,
    sources: Array.isArray(settings.sources) ? filterStrings(settings.sources) : undefined,
    hasRun: typeof settings.run === "string",
    hasFeatures: featureTimes.some(Boolean),
    modifiedTime: Math.max(0, ...featureTimes, ...otherTimes),
  };
}

function toRecord(value: unknown): Record<string, unknown> {
  return typeof value === "object" && value !== null ? (value as Record<string, unknown>) : {};
}

function filterStrings(values: unknown[]): string[] {
  return values.filter((value): value is string => typeof value === "string" && value !== "");
}

/** Returns 0 if `file` is missing, or outside an untrusted workspace. */
export async function getModifiedTime(file: string): Promise<number> {
  const { isTrusted, workspaceFolders = [] } = vscode.workspace;
  if (!isTrusted && !workspaceFolders.some(({ uri }) => isInside(file, uri.fsPath))) return 0;
  return (await stat(file).catch(() => undefined))?.mtimeMs ?? 0;
}
