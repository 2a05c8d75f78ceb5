import { basename, dirname, join } from "node:path";
import { InputError } from "../../core/errors.ts";
import { tryStat } from "../../data/files/paths.ts";
import { toPortablePath } from "../../paths.ts";
import type { HasExperiment } from "../context.ts";

/** Larger files are described, not sent. */
const MAX_BYTES = 2_000_000;

/** The file behind an example of a directory of documents. Undefined for a row of a table. */
export async function readDocumentFile(
  { dataset, reader }: HasExperiment,
  { row }: { row: number },
): Promise<{ size: number; bytes?: Uint8Array } | undefined> {
  const [{ file }, [id]] = await Promise.all([dataset.examples.getLocation(row), dataset.examples.ids([row])]);
  if (
    !toPortablePath(reader.experiment.directory, file).endsWith(id) ||
    file === reader.locate(reader.experiment.settings.examples)
  )
    return undefined;
  const document = reader.file(file);
  const isSent = document.size <= MAX_BYTES && !document.compression;
  return { size: document.size, bytes: isSent ? Uint8Array.from(await document.bytes()) : undefined };
}

/** Paths as an experiment file would give them. */
export interface Split {
  train: string;
  examples: string;
}

const TRAINING = ["train", "training"];
const HELD_OUT = ["test", "testing", "dev", "validation", "valid", "val"];

/** Finds train and test directories inside the examples directory, or its sibling (`news-train` for `news-test`). */
export function findTrainTestSplit({ reader }: HasExperiment): Split | undefined {
  const { directory, settings } = reader.experiment;
  const examples = reader.locate(settings.examples);
  const exists = (path: string): boolean => {
    try {
      return path !== examples && tryStat(reader.locate(path)) !== undefined;
    } catch (error) {
      // Outside a workspace that is not trusted.
      if (error instanceof InputError) return false;
      throw error;
    }
  };
  const findChild = (names: readonly string[]): string | undefined =>
    names.map((name) => join(examples, name)).find(exists);
  const examplesName = basename(examples);
  const createWordPattern = (names: readonly string[]): RegExp =>
    new RegExp(`(?<![a-z])(${names.join("|")})(?![a-z])`, "i");
  const findSibling = (names: readonly string[], replacedNames: readonly string[]): string | undefined =>
    names
      .flatMap((name) => [examplesName.replace(createWordPattern(replacedNames), name), name])
      .map((name) => join(dirname(examples), name))
      .find(exists);
  const splits = [
    [findChild(TRAINING), findChild(HELD_OUT)],
    createWordPattern(TRAINING).test(examplesName)
      ? [examples, findSibling(HELD_OUT, TRAINING)]
      : [findSibling(TRAINING, HELD_OUT), examples],
  ];
  const [train, test] = splits.find((paths) => paths.every(Boolean)) ?? [];
  return train && test
    ? { train: toPortablePath(directory, train), examples: toPortablePath(directory, test) }
    : undefined;
}
