import { InputError } from "../../../core/errors.ts";
import type { ExampleRoles } from "../../../core/roles.ts";
import { readTraining } from "../../../data/corpus/training.ts";
import type { ModelSource, Reader } from "../../../data/types.ts";
import type { ClassificationSettings } from "../settings.ts";
import { createHashedDimensions, createVocabularyDimensions, readDimensions } from "./dimensions.ts";
import type { Scorer } from "./scoring.ts";
import { readVectors, trainVectors } from "./vectors.ts";

/** A model's dimensions and vectors, read or trained. They are cached until their input files change. */
export async function readScorer(reader: Reader, source: ModelSource, roles: ExampleRoles): Promise<Scorer> {
  const { file } = reader.experiment;
  const settings: ClassificationSettings = reader.experiment.settings;
  const { train = source.train, dimensions, vectors, counterBits, weightBits, hashDimensions } = source.centroid ?? {};
  const createModelError = (reason: string): InputError =>
    new InputError(`The centroid model ${source.name} ${reason}.`, { file });
  if (source.predictions || source.scores)
    throw createModelError('is scored by Offdiag, so it takes no "predictions" or "scores"');
  if (dimensions && hashDimensions) throw createModelError('has both "dimensions" and "hashDimensions": keep one');
  if (vectors && !dimensions && !hashDimensions)
    throw createModelError('needs "dimensions" to say which words its "vectors" weigh');

  const paths = [train, dimensions, vectors].filter((path) => path !== undefined);
  for (const path of paths) reader.locate(path);
  const training = train === undefined ? undefined : await readTraining(reader, train, roles);
  const words = training?.counts.names ?? [];
  const providedClasses = dimensions && (await readDimensions(reader.file(dimensions)));
  const classes =
    providedClasses ||
    (hashDimensions ? createHashedDimensions(hashDimensions, words) : createVocabularyDimensions(words));
  const maxCount = counterBits === undefined ? Infinity : 2 ** counterBits - 1;
  if (vectors) return { classes, maxCount, vectors: await readVectors(await reader.table(vectors)) };
  if (!training)
    throw createModelError(
      'needs "train", a directory or table of labelled documents, or else "dimensions" and "vectors"',
    );

  const key = JSON.stringify([
    "centroids",
    source.centroid,
    roles.text,
    roles.gold,
    settings.labels,
    settings.noise,
    settings.unlabelled,
  ]);
  const trained = await reader.getOrCompute(key, paths, async () =>
    trainVectors(training, classes, settings, weightBits),
  );
  return { classes, maxCount, vectors: trained };
}
