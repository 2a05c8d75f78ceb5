import { constants, existsSync } from "node:fs";
import { copyFile, rm } from "node:fs/promises";
import { basename, dirname, extname } from "node:path";
import { getDefaultNotesPath, locateNotes, readExamplesPath } from "../notes-files.ts";
import { getPathKey, isExperimentFile } from "../paths.ts";
import { codeExtensions } from "../source-files.ts";

/** Moves the notes of an experiment file, data file or data directory that has been renamed from `oldPath` to `newPath`. */
export async function moveNotes(oldPath: string, newPath: string): Promise<void> {
  const source = findMovableNotes(oldPath, newPath);
  const destination = getDefaultNotesPath(newPath);
  if (!source || !existsSync(source.path) || getPathKey(source.path) === getPathKey(destination)) return;
  if (existsSync(destination)) {
    throw new Error(`${basename(source.path)} was not moved, because ${basename(destination)} already exists.`);
  }
  await copyFile(source.path, destination, constants.COPYFILE_EXCL);
  if (!source.isShared) await rm(source.path);
}

function findMovableNotes(oldPath: string, newPath: string): { path: string; isShared: boolean } | undefined {
  const defaultPath = getDefaultNotesPath(oldPath);
  if (!isExperimentFile(oldPath)) {
    const isCode = codeExtensions.some((extension) => extname(oldPath) === `.${extension}`);
    // The notes of the directory `a` and those of `a.offdiag.json` have one name, and stay with the experiment.
    const isExperimentName = existsSync(`${oldPath}.offdiag.json`);
    if (isCode || isExperimentName) return undefined;
    const { path, legacy } = locateNotes(oldPath);
    return legacy ?? (path === defaultPath ? { path, isShared: false } : undefined);
  }
  const examplesFile = readExamplesPath(newPath, dirname(oldPath));
  if (examplesFile === undefined) return { path: defaultPath, isShared: false };
  // An experiment that uses the notes of its examples file finds them under any name.
  const { path, legacy } = locateNotes(examplesFile, oldPath);
  return legacy ?? (path === defaultPath ? { path, isShared: false } : undefined);
}
