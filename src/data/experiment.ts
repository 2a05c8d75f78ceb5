import { basename, dirname, join } from "node:path";
import type { ColumnMapping } from "../core/column-mapping.ts";
import { getStem, isExperimentFile, toPortablePath } from "../paths.ts";
import * as paths from "./files/paths.ts";
import type { Settings } from "./settings.ts";
import type { Experiment, ModelSource } from "./types.ts";

/** The experiment that `file` describes if it contains `settings`. The file is not read, and need not exist. */
export function createExperiment(file: string, settings: Settings, allowedDirectories?: readonly string[]): Experiment {
  const directory = dirname(file);
  return { name: getStem(file), file, directory, settings, ...expandModels(settings, directory, allowedDirectories) };
}

/**
 * Overrides an experiment's settings. `prediction` and `scores` go to the models that have a file of their own, or only
 * to `modelName`; where there is none, to the model in the examples file.
 */
export function applyMapping(
  experiment: Experiment,
  { task, labels, columns = {} }: ColumnMapping,
  modelName?: string,
): Experiment {
  const { prediction, scores, ...exampleColumns } = columns;
  const modelColumns = { ...(prediction !== undefined && { prediction }), ...(scores !== undefined && { scores }) };
  const isTarget = ({ name, centroid, kmeans }: ModelSource): boolean =>
    !centroid && !kmeans && (modelName === undefined || name.toLowerCase() === modelName.toLowerCase());
  const settings: Settings = {
    ...experiment.settings,
    ...(task !== undefined && { task }),
    ...(labels !== undefined && { labels }),
    columns: {
      ...experiment.settings.columns,
      ...exampleColumns,
      ...(!experiment.models.some(isTarget) && modelColumns),
    },
  };
  const models = experiment.models.map((model) =>
    isTarget(model) ? { ...model, columns: { ...model.columns, ...modelColumns } } : model,
  );
  return { ...experiment, settings, models };
}

/** The experiment of data files: the examples, then a file per model. Paths are absolute. */
export function createImpliedExperiment(files: readonly string[]): Experiment {
  const directory = dirname(files[0]);
  const [name, ...names] = deriveModelNames(files);
  const [examples, ...others] = files.map((file) => toPortablePath(directory, file));
  const models = others.map((predictions, index) => ({ name: names[index], predictions }));
  const settings: Settings = { examples };
  if (models.length > 0) settings.models = Object.fromEntries(models.map((model) => [model.name, model.predictions]));
  return { name, directory, settings, models };
}

/** Each file's stem or, where stems collide, the first alternative name that is unique. */
function deriveModelNames(files: readonly string[]): string[] {
  const nameStrategies: ((file: string, index: number) => string)[] = [
    getStem,
    (file) => basename(dirname(file)),
    (file) => basename(file),
    (file) => basename(dirname(dirname(file))),
    (file, index) => `${getStem(file)}_${index + 1}`,
  ];
  const names = files.map(getStem);
  for (const getName of nameStrategies) {
    const isDuplicate = names.map((name) => names.indexOf(name) !== names.lastIndexOf(name));
    const proposed = files.map((file, index) => (isDuplicate[index] ? getName(file, index) : names[index]));
    proposed.forEach((name, index) => {
      if (name && proposed.indexOf(name) === proposed.lastIndexOf(name)) names[index] = name;
    });
  }
  return names;
}

function expandModels(
  settings: Settings,
  directory: string,
  allowedDirectories: paths.AllowedDirectories,
): Pick<Experiment, "models" | "watchedDirectories"> {
  const entries = Object.entries(settings.models ?? {});
  const watched: string[] = [];
  const usedNames = new Set(entries.map(([name]) => name));
  const models = entries.flatMap(([name, value]): ModelSource[] => {
    const source = { name, ...(typeof value === "string" ? { predictions: value } : value) };
    if (!source.predictions) return [source];
    paths.resolveAllowedPath(directory, source.predictions, allowedDirectories);
    if (!paths.isGlob(directory, source.predictions)) return [source];
    const listing = paths.listGlob(directory, source.predictions, allowedDirectories);
    watched.push(listing.directory);
    const files = listing.files.map((file) => join(listing.directory, file)).filter((file) => !isExperimentFile(file));
    return deriveModelNames(files).map((stem, index) => {
      const unique = stem !== name && usedNames.has(stem) ? `${name}_${stem}` : stem;
      usedNames.add(unique);
      return { ...source, name: unique, predictions: toPortablePath(directory, files[index]) };
    });
  });
  return { models, watchedDirectories: watched };
}
