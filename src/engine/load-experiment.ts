import { basename } from "node:path";
import { InputError } from "../core/errors.ts";
import { createExperiment, createImpliedExperiment } from "../data/experiment.ts";
import { DataFile } from "../data/files/data-file.ts";
import { assertPathAllowed } from "../data/files/paths.ts";
import type { Experiment } from "../data/types.ts";
import { isExperimentFile } from "../paths.ts";
import { loadSettingsSchema } from "../tasks/settings-schema.ts";

/** Opens one experiment file, or data files: the examples, then a file per model. Paths are absolute. */
export async function loadExperiment(
  files: readonly string[],
  allowedDirectories?: readonly string[],
): Promise<Experiment> {
  if (files.length === 0) throw new InputError("Expected an experiment file or an examples file, got no file.");
  for (const file of files) assertPathAllowed(file, allowedDirectories);
  const file = files.find(isExperimentFile);
  if (!file) return createImpliedExperiment(files);
  if (files.length > 1) {
    throw new InputError(
      `${basename(file)} cannot be opened together with other files. Add the other files to its "models".`,
      { file },
    );
  }
  // Building the schema takes longer than reading a small table, so it is skipped for data files.
  const { readSettings } = await import("../data/settings-file.ts");
  const settings = await readSettings(new DataFile(file, basename(file)), await loadSettingsSchema());
  return createExperiment(file, settings, allowedDirectories);
}
