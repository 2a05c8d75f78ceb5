// Where in the experiment file a change belongs. A model may be written in full, as a path, as a glob, or not at all.
import type { ColumnMapping } from "../core/column-mapping.ts";
import { InputError } from "../core/errors.ts";
import type { Settings } from "../engine/protocol.ts";
import type { SettingEdit } from "./json-edits.ts";
import type { Status } from "./status.ts";

export function getLoadedExperiment({ experiment }: Status): NonNullable<Status["experiment"]> {
  if (!experiment) throw new InputError("Cannot edit the settings, because the experiment file failed to load.");
  return experiment;
}

/** Returns an explicit `models` entry for each model in the examples file that has none. */
function listEmbeddedModels(status: Status): [name: string, entry: object][] {
  const { settings } = getLoadedExperiment(status);
  const embeddedModels = Object.entries(status.summary?.roles.models ?? {}).filter(
    ([name]) => !getModelEntry(settings, name),
  );
  return embeddedModels.map(([name, { prediction }]) => {
    const columns = {
      prediction: embeddedModels.length > 1 ? prediction : settings.columns?.prediction,
      scores: settings.columns?.scores,
    };
    const isInferred = columns.prediction === undefined && columns.scores === undefined;
    return [name, { predictions: settings.examples, columns: isInferred ? undefined : columns }];
  });
}

/** `models` is exhaustive once it is present, so the models of the examples file must be added before any other. */
export function createImpliedModelEdits(status: Status): SettingEdit[] {
  return getLoadedExperiment(status).settings.models
    ? []
    : listEmbeddedModels(status).map(([name, value]) => ({ path: ["models", name], value }));
}

/** Returns the experiment file content that is equivalent to the opened data files. */
export function createImpliedSettings(status: Status): object {
  const { settings } = getLoadedExperiment(status);
  return settings.models
    ? { ...settings, models: { ...Object.fromEntries(listEmbeddedModels(status)), ...settings.models } }
    : settings;
}

/** Prefixes the paths of `edits` with the entry of `model`, and prepends the edits that create that entry if needed. */
export function createModelEdits(status: Status, model: string, edits: readonly SettingEdit[]): SettingEdit[] {
  const { settings } = getLoadedExperiment(status);
  const entryEdits = edits.map(({ path, value }) => ({ path: ["models", model, ...path], value }));
  if (!settings.models) return [...createImpliedModelEdits(status), ...entryEdits];
  const rawEntry = getModelEntry(settings, model);
  if (typeof rawEntry === "object") return entryEdits;
  if (!rawEntry && !getLoadedExperiment(status).file) return entryEdits;
  const predictions = status.summary?.roles.models[model]?.file ?? rawEntry;
  return [{ path: ["models", model], value: { predictions } }, ...entryEdits];
}

/** The task, labels and columns that `settings` name. `models` has the keys of `settings.models`. */
export function getColumnMapping({ task, labels, columns, models }: Settings): ColumnMapping {
  const modelColumns = Object.entries(models ?? {}).map(([key, entry]) => [
    key,
    (typeof entry === "object" && entry?.columns) || {},
  ]);
  return { task, ...(labels && { labels: labels.map(String) }), columns, models: Object.fromEntries(modelColumns) };
}

/** The smallest edits that replace the mapping of `settings` with `mapping`. */
export function createMappingEdits(settings: Settings, mapping: ColumnMapping): SettingEdit[] {
  const saved = getColumnMapping(settings);
  const edits: SettingEdit[] = saved.task === mapping.task ? [] : [{ path: ["task"], value: mapping.task }];
  // `labels` also names label numbers, which no role replaces, so only an empty list removes it.
  if (mapping.labels && JSON.stringify(mapping.labels) !== JSON.stringify(saved.labels ?? []))
    edits.push({ path: ["labels"], value: mapping.labels.length > 0 ? mapping.labels : undefined });
  edits.push(...diffColumns(["columns"], saved.columns, mapping.columns));
  const modelColumns = new Map(Object.entries(mapping.models ?? {}));
  for (const [key, entry] of Object.entries(settings.models ?? {})) {
    const changes = diffColumns(["models", key, "columns"], saved.models?.[key], modelColumns.get(key));
    if (changes.length > 0 && typeof entry === "string")
      edits.push({ path: ["models", key], value: { predictions: entry } });
    edits.push(...changes);
  }
  return edits;
}

function diffColumns(path: string[], before: object = {}, after: object = {}): SettingEdit[] {
  const [previous, next] = [before, after].map(
    (columns) => new Map(Object.entries(columns ?? {}).filter(([, value]) => value !== undefined)),
  );
  if (next.size === 0) return previous.size > 0 ? [{ path }] : [];
  return [...new Set([...next.keys(), ...previous.keys()])]
    .filter((role) => JSON.stringify(previous.get(role)) !== JSON.stringify(next.get(role)))
    .map((role) => ({ path: [...path, role], value: next.get(role) }));
}

function getModelEntry({ models = {} }: Settings, model: string): (typeof models)[string] | undefined {
  return Object.hasOwn(models, model) ? models[model] : undefined;
}
