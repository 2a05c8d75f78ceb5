// Which file holds an experiment's notes. The engine reads and writes it, and the extension moves it after a rename.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { parse } from "jsonc-parser";
import { getPathKey, getStem, isExperimentFile } from "./paths.ts";

/** It does not end in .jsonl, so that a glob of data files does not match it. */
const SUFFIX = ".offdiag-notes";

export interface NotesLocation {
  /** The file that a save writes. It need not exist. */
  path: string;
  /** A version 1 file that is read for as long as `path` does not exist. */
  legacy?: {
    path: string;
    /** Other data files have the same stem, so it may hold their notes too and must not be changed or removed. */
    isShared: boolean;
  };
}

/** `a.offdiag-notes` for `a.offdiag.json`. In version 1, this was also the name for `a.csv`. */
function getStemPath(file: string): string {
  return join(dirname(file), getStem(file) + SUFFIX);
}

/** Where the first note goes: `a.offdiag-notes` for `a.offdiag.json`, and `a.csv.offdiag-notes` for `a.csv`. */
export function getDefaultNotesPath(file: string): string {
  return isExperimentFile(file) ? getStemPath(file) : file + SUFFIX;
}

/** Every path whose creation, change or removal can change the notes. */
export function listNotesCandidates(examplesFile: string, experimentFile?: string): string[] {
  return [...new Set([examplesFile + SUFFIX, getStemPath(experimentFile ?? examplesFile)])];
}

/**
 * An experiment without a notes file of its own uses that of its examples file, and a data file without one uses that of
 * the experiment of the same stem that names it. So creating an experiment file needs no move. Paths are absolute.
 */
export function locateNotes(examplesFile: string, experimentFile?: string): NotesLocation {
  const [dataPath, stemPath] = [examplesFile + SUFFIX, getStemPath(examplesFile)];
  const experimentPath = experimentFile && getStemPath(experimentFile);
  if (experimentPath && getPathKey(experimentPath) !== getPathKey(stemPath)) {
    if (existsSync(experimentPath)) return { path: experimentPath };
    const dataLocation = locateNotes(examplesFile);
    return existsSync(dataPath) || dataLocation.legacy?.isShared === false ? dataLocation : { path: experimentPath };
  }

  const isLegacy = dataPath !== stemPath && isVersion1(stemPath);
  const isExperimentCurrent = experimentPath !== undefined && existsSync(stemPath) && !isLegacy;
  if (existsSync(dataPath) && !isExperimentCurrent) return { path: dataPath };

  const sibling = experimentFile ?? join(dirname(examplesFile), `${getStem(examplesFile)}.offdiag.json`);
  const hasExperiment = experimentFile !== undefined || isSamePath(readExamplesPath(sibling), examplesFile);
  if (!isLegacy) return { path: hasExperiment ? stemPath : dataPath };
  const isShared = hasSameStemSibling(hasExperiment ? [examplesFile, sibling] : [examplesFile]);
  return hasExperiment && !isShared ? { path: stemPath } : { path: dataPath, legacy: { path: stemPath, isShared } };
}

/** The examples file that `experimentFile` names, resolved against `directory`; undefined if it names none. */
export function readExamplesPath(experimentFile: string, directory = dirname(experimentFile)): string | undefined {
  const examples: unknown = parse(readIfPresent(experimentFile))?.examples;
  return typeof examples === "string" ? resolve(directory, examples) : undefined;
}

function isVersion1(notesFile: string): boolean {
  return /^.*"offdiagNotes"\s*:\s*1\b/.test(readIfPresent(notesFile).trimStart());
}

function readIfPresent(path: string): string {
  return existsSync(path) ? readFileSync(path, "utf8") : "";
}

function isSamePath(first: string | undefined, second: string): boolean {
  return first !== undefined && getPathKey(first) === getPathKey(second);
}

/** Whether the directory of `files[0]` has an entry with its stem, other than `files` and notes files. */
function hasSameStemSibling(files: readonly string[]): boolean {
  const names = files.map((file) => getPathKey(basename(file)));
  const stem = getPathKey(getStem(files[0]));
  return readdirSync(dirname(files[0]))
    .map(getPathKey)
    .some((name) => getStem(name) === stem && !names.includes(name) && !name.includes(SUFFIX));
}
