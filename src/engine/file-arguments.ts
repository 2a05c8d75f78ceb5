import { join } from "node:path";
import { InputError } from "../core/errors.ts";
import { isGlob, listGlob, resolvePath } from "../data/files/paths.ts";
import { getPathKey, isExperimentFile } from "../paths.ts";

/**
 * Resolves the file arguments of a command against `directory`, and expands wildcards in those after the first to a
 * path per match, as Windows shells do not. A glob in the first argument names the parts of the examples table.
 */
export function resolveFileArguments(directory: string, fileArguments: readonly string[]): string[] {
  const examples = resolvePath(directory, fileArguments[0] ?? "");
  return fileArguments.flatMap((argument, index) => {
    if (index === 0 || !isGlob(directory, argument)) return resolvePath(directory, argument);
    const { directory: baseDirectory, files } = listGlob(directory, argument, undefined);
    const matches = files
      .map((file) => join(baseDirectory, file))
      .filter((path) => getPathKey(path) !== getPathKey(examples) && !isExperimentFile(path));
    if (matches.length === 0) throw new InputError(`${argument}: there is no such file.`);
    return matches;
  });
}
