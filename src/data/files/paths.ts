import { existsSync, readdirSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve } from "node:path";
import picomatch from "picomatch";
import { InputError } from "../../core/errors.ts";
import { isInside, normalizeGlob, parseSheetPath, toPortablePath } from "../../paths.ts";
import { limits } from "../limits.ts";
import { formatCountWithNoun } from "../message-format.ts";

/** If defined, only paths inside these directories may be read. */
export type AllowedDirectories = readonly string[] | undefined;

/** The files in a directory or matched by a glob, as sorted `/`-separated paths relative to `directory`. */
export interface Listing {
  directory: string;
  files: string[];
}

export function tryStat(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch (error) {
    // Whoever then opens the path reports why it is missing or inaccessible.
    if ((error as NodeJS.ErrnoException).code) return undefined;
    throw error;
  }
}

/** With links followed, as far as the path exists. */
function resolveRealPath(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(resolveRealPath(dirname(path)), basename(path));
}

export function assertPathAllowed(path: string, allowedDirectories: AllowedDirectories): void {
  if (!allowedDirectories) return;
  // Even checking whether a Windows share exists makes a network request.
  const isForeignShare = path.startsWith("\\\\") && !allowedDirectories.some((directory) => isInside(path, directory));
  if (
    !isForeignShare &&
    allowedDirectories.some((directory) => isInside(resolveRealPath(path), resolveRealPath(directory)))
  )
    return;
  throw new InputError(`${path} is outside the workspace, which is not trusted. Trust the workspace to read it.`);
}

export function resolveAllowedPath(directory: string, rawPath: string, allowedDirectories: AllowedDirectories): string {
  if (/^[a-z][a-z\d+.-]+:\/\//i.test(rawPath)) {
    throw new InputError(`Expected a local path, got the URL "${rawPath}". Download the file first.`);
  }
  const path = resolvePath(directory, rawPath);
  assertPathAllowed(parseSheetPath(path).file, allowedDirectories);
  return path;
}

/** Like `resolve`, but the prefix shared with `directory` takes its case, so that `C:\a` and `c:\a` give one string. */
export function resolvePath(directory: string, path: string): string {
  return resolve(directory, relative(directory, resolve(directory, path)));
}

/** A name such as `fold[1].csv` is a pattern only if no file has it. */
export function isGlob(directory: string, rawPath: string): boolean {
  const { file } = parseSheetPath(rawPath);
  return /[*?[{]/.test(file) && picomatch.scan(normalizeGlob(file)).isGlob && !existsSync(resolve(directory, file));
}

/** The base directory of `glob`, which contains all its matches. */
export function getGlobDirectory(directory: string, glob: string): string {
  return resolvePath(directory, picomatch.scan(normalizeGlob(glob), { unescape: true }).base);
}

/** Whether `glob` matches the absolute path `file`. It does not access the disk. */
export function matchesGlob(directory: string, glob: string, file: string): boolean {
  const pattern = picomatch.scan(normalizeGlob(glob)).glob;
  const base = getGlobDirectory(directory, glob);
  const options = { nocase: process.platform === "win32" };
  return pattern !== "" && isInside(file, base) && picomatch.isMatch(toPortablePath(base, file), pattern, options);
}

export function listGlob(directory: string, glob: string, allowedDirectories: AllowedDirectories): Listing {
  const pattern = picomatch.scan(normalizeGlob(glob)).glob;
  const matches = picomatch(pattern, { nocase: process.platform === "win32" });
  const depth = pattern.includes("**") ? Infinity : pattern.split("/").length;
  return listDirectory(getGlobDirectory(directory, glob), allowedDirectories, depth, (file) => matches(file));
}

/** Hidden files and directories are left out. */
export function listDirectory(
  directory: string,
  allowedDirectories: AllowedDirectories,
  depth = Infinity,
  isIncluded: (file: string) => boolean = () => true,
): Listing {
  const files: string[] = [];
  function walk(prefix: string, ancestors: readonly string[]): void {
    const currentDirectory = join(directory, prefix);
    assertPathAllowed(currentDirectory, allowedDirectories);
    const real = resolveRealPath(currentDirectory);
    if (ancestors.includes(real)) return;
    for (const entry of readdirSync(currentDirectory, { withFileTypes: true })) {
      if (entry.name.startsWith(".")) continue;
      const file = prefix + entry.name;
      const kind = entry.isSymbolicLink() ? tryStat(join(directory, file)) : entry;
      if (kind?.isDirectory() && ancestors.length + 1 < depth) walk(`${file}/`, [...ancestors, real]);
      if (!kind?.isFile() || !isIncluded(file)) continue;
      if (entry.isSymbolicLink()) assertPathAllowed(join(directory, file), allowedDirectories);
      if (files.push(file) > limits.files) {
        throw new InputError(
          `${directory} contains more than the limit of ${formatCountWithNoun(limits.files, "file")}.`,
        );
      }
    }
  }
  if (tryStat(directory)?.isDirectory()) walk("", []);
  return { directory, files: files.sort() };
}
