import { realpath } from "node:fs/promises";
import { basename } from "node:path";
import { InputError } from "../../core/errors.ts";
import type { HasExperiment } from "../context.ts";

/** An export never replaces one of the experiment's own files. */
export async function checkOutput({ reader }: HasExperiment, file: string): Promise<void> {
  const resolveRealPath = (path: string): Promise<string> => realpath(path).catch(() => path);
  const inputs = await Promise.all([...reader.paths, reader.experiment.file ?? []].flat().map(resolveRealPath));
  if (inputs.includes(await resolveRealPath(file)))
    throw new InputError(`${basename(file)} is one of the experiment's own files. Choose another name.`);
}
