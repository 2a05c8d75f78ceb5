import { existsSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { convertPathToPattern, globby } from "globby";
import picomatch from "picomatch";
import { getOrInsertComputed } from "../core/collections/memoization.ts";
import { getFileFingerprint } from "../file-fingerprint.ts";
import { isInside, normalizeGlob } from "../paths.ts";
import { CODE_FILES, isNotebookFile, matchesSourceGlobs } from "../source-files.ts";
import { getLanguage } from "./languages.ts";
import { appendToGroup } from "./syntax.ts";
import type { SourceScope } from "./types.ts";

/** Larger files are data or generated. */
export const MAX_SOURCE_BYTES = 512 * 1024;
/** The limit for a notebook file, which includes its stored outputs. */
const MAX_NOTEBOOK_BYTES = 32 * 1024 * 1024;

const skippedDirectories = `node_modules site-packages dist-packages __pycache__ bower_components
  dist build target test tests __tests__`.split(/\s+/);
const skippedFilePattern =
  /^(test_.*|.*_test|conftest)\.py$|\.(test|spec|min|bundle|d)\.\w+$|^Test[A-Z].*\.java$|Tests?\.java$/;

/** The entries that identify a virtual environment or a conda environment, whatever its directory name. */
const environmentMarkers = ["pyvenv.cfg", "conda-meta"];

/** The source files in scope, each with a fingerprint that changes when the file does. */
export async function findSources({
  directory,
  globs,
  workspace = [],
  allowedDirectories,
}: SourceScope): Promise<Map<string, string>> {
  const allowedRoots = allowedDirectories?.filter((root) => existsSync(root)).map((root) => realpathSync(root));
  if (globs) return expandGlobs(directory, globs, allowedRoots);
  const localSources = await searchDirectory(directory, [CODE_FILES], allowedRoots);
  // A notebook beside the results may only analyze them, so it does not exclude the workspace's code.
  if (localSources.some(([file]) => !isNotebookFile(file))) return new Map(localSources);
  const workspaceSources = await Promise.all(
    workspace.map((root) => searchDirectory(root, [CODE_FILES], allowedRoots)),
  );
  return new Map([
    ...localSources,
    ...workspaceSources.flat().filter(([file]) => localSources.length === 0 || !isNotebookFile(file)),
  ]);
}

/** globby applies ignore files only below its `cwd`, so a glob outside `ancestor` is searched from its own base. */
async function expandGlobs(
  directory: string,
  globs: readonly string[],
  allowedRoots?: string[],
): Promise<Map<string, string>> {
  const searches = new Map<string, string[]>();
  const exclusions: string[] = [];
  for (const glob of globs.map(normalizeGlob)) {
    const { base, glob: rest, negated } = picomatch.scan(glob, { unescape: true });
    const start = resolve(directory, base);
    if (negated) exclusions.push(glob.slice(1));
    else if (isInside(start, directory) && !isAbsolute(base) && !base.includes(".."))
      appendToGroup(searches, directory, glob);
    else if (rest) appendToGroup(searches, start, rest);
    else appendToGroup(searches, dirname(start), convertPathToPattern(basename(start)));
  }
  const results = await Promise.all(
    [...searches].map(([start, patterns]) => searchDirectory(start, patterns, allowedRoots)),
  );
  return new Map(results.flat().filter(([file]) => !matchesSourceGlobs(directory, exclusions, file)));
}

async function searchDirectory(
  directory: string,
  globs: readonly string[],
  allowedRoots?: string[],
): Promise<[string, string][]> {
  // A file or directory that a glob names explicitly is included, even if it is normally skipped.
  const explicitNames = new Set(globs.flatMap((glob) => glob.split("/")));
  const paths = await globby(globs, {
    cwd: directory,
    gitignore: true,
    ignore: skippedDirectories.filter((name) => !explicitNames.has(name)).map((name) => `**/${name}/**`),
    // Symlinks to directories can form cycles. `getSourceFingerprint` accepts only symlinks to files.
    followSymbolicLinks: false,
    onlyFiles: false,
    suppressErrors: true,
  });

  const environments = new Map<string, boolean>();
  function isInEnvironment(ancestor: string): boolean {
    if (isInside(directory, ancestor) || ancestor === dirname(ancestor)) return false;
    const hasMarker = (): boolean => environmentMarkers.some((marker) => existsSync(join(ancestor, marker)));
    return getOrInsertComputed(environments, ancestor, () => isInEnvironment(dirname(ancestor)) || hasMarker());
  }

  return paths.sort().flatMap((path): [string, string][] => {
    const file = resolve(directory, path);
    const name = basename(file);
    if (!getLanguage(file) || (skippedFilePattern.test(name) && !explicitNames.has(name))) return [];
    const fingerprint = isInEnvironment(dirname(file)) ? undefined : getSourceFingerprint(file);
    if (!fingerprint || (allowedRoots && !allowedRoots.some((root) => isInside(realpathSync(file), root)))) return [];
    return [[file, fingerprint]];
  });
}

/** Returns undefined for a file that is missing, unreadable or larger than its size limit. */
export function getSourceFingerprint(file: string): string | undefined {
  try {
    const stats = statSync(file);
    const maxBytes = isNotebookFile(file) ? MAX_NOTEBOOK_BYTES : MAX_SOURCE_BYTES;
    return stats.isFile() && stats.size <= maxBytes ? getFileFingerprint(stats) : undefined;
  } catch {
    return undefined;
  }
}
