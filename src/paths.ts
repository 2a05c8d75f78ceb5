// How paths are compared and formatted, on any platform, for every layer that runs in Node.
import { basename, isAbsolute, relative, sep } from "node:path";

export const EXPERIMENT_FILES = "**/*.offdiag.json";

export function isExperimentFile(path: string): boolean {
  return /(^|\.)offdiag\.json$/i.test(basename(path));
}

/** Splits `results.xlsx#Test` into the workbook's path and the name of a sheet. A notes file is no sheet. */
export function parseSheetPath(path: string): { file: string; sheet?: string } {
  const match = /^(.*\.xls[xm])#(?!.*\.offdiag)([^/\\]+)$/is.exec(path);
  return match ? { file: match[1], sheet: match[2] } : { file: path };
}

/** What an experiment or a model is called: `svm` for `out/svm.jsonl.gz`, and `results_svm` for `results.xlsx#svm`. */
export function getStem(path: string): string {
  const { file, sheet } = parseSheetPath(path);
  const stem = basename(file).replace(/(?<=.)(\.offdiag)?\.[a-z]\w*(\.gz|\.zstd?)?$/i, "");
  return sheet === undefined ? stem : `${stem}_${sheet}`;
}

/** On Windows a backslash separates directories, where a glob would take it for an escape. */
export function normalizeGlob(glob: string): string {
  return glob.replaceAll(sep, "/");
}

/** Event paths may differ in case from the disk, except on Linux. */
export function getPathKey(path: string): string {
  return process.platform === "linux" ? path : path.toLowerCase();
}

/** Whether `path` is `directory` or is inside it. */
export function isInside(path: string, directory: string): boolean {
  const relativePath = relative(getPathKey(directory), getPathKey(path));
  return relativePath.split(sep)[0] !== ".." && !isAbsolute(relativePath);
}

/** The relative path with `/` separators, as an experiment file stores it. */
export function toPortablePath(directory: string, path: string): string {
  return relative(directory, path).replaceAll(sep, "/") || ".";
}
