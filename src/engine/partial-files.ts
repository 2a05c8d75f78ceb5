import { resolve } from "node:path";
import { tryStat } from "../data/files/paths.ts";
import type { LoadResult } from "./protocol.ts";

/**
 * Whether `load` failed on a short predictions file that was modified after `since` and after the examples. If the
 * examples are newer, rows may have been inserted anywhere in them, and pairing in order would be wrong.
 */
export function isPartialFileError({ diagnostic, experiment }: LoadResult, since: number): boolean {
  if (!diagnostic?.isPartialFile || !diagnostic.file || !experiment) return false;
  const modifiedAt = tryStat(diagnostic.file)?.mtimeMs ?? 0;
  const examplesModifiedAt = tryStat(resolve(experiment.directory, experiment.settings.examples))?.mtimeMs ?? 0;
  return modifiedAt > since && modifiedAt >= examplesModifiedAt;
}
