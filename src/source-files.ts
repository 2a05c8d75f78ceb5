// Which files are an experiment's code. The editor must tell before any engine has started.
import { sep } from "node:path";
import picomatch from "picomatch";
import { normalizeGlob, toPortablePath } from "./paths.ts";

/** Of the languages in which feature names are traced. */
export const codeExtensions = ["py", "js", "mjs", "cjs", "jsx", "ts", "mts", "cts", "tsx", "java"] as const;

export const CODE_FILES = `**/*.{${codeExtensions},ipynb}`;

export function isNotebookFile(file: string): boolean {
  return file.endsWith(".ipynb");
}

/** Whether an experiment's `sources` match `file` or a parent directory, and do not exclude it. It need not be code. */
export function matchesSourceGlobs(directory: string, sources: readonly string[], file: string): boolean {
  const pathVariants = [toPortablePath(directory, file), file.replaceAll(sep, "/")];
  const matches = (globs: string[]): boolean => {
    const patterns = globs
      .filter(Boolean)
      .map(normalizeGlob)
      .flatMap((glob) => [glob, `${glob.replace(/\/$/, "")}/**`]);
    return pathVariants.some((path) => picomatch.isMatch(path, patterns, { dot: true }));
  };
  const exclusions = sources.filter((glob) => glob.startsWith("!"));
  return (
    matches(sources.filter((glob) => !exclusions.includes(glob))) && !matches(exclusions.map((glob) => glob.slice(1)))
  );
}
