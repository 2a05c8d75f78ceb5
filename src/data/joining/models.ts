import { InputError } from "../../core/errors.ts";
import type { ModelRoles } from "../../core/roles.ts";
import { getStem } from "../../paths.ts";
import { selectFirstNonEmpty } from "../inference/ambiguity.ts";
import { isRowNumberColumn } from "../inference/input-columns.ts";
import type { ModelFile } from "../inference/model-file.ts";
import { type InferredModel, inferModels } from "../inference/predictions.ts";
import { profileTable } from "../inference/profile.ts";
import type { Settings } from "../settings.ts";
import { INDEX } from "../tables/table.ts";
import type { JoinedModel, ModelSource, Reader, Table } from "../types.ts";
import { findColumn } from "./column-names.ts";
import type { ExamplesSide } from "./examples-side.ts";
import { readModelTable } from "./headerless.ts";
import { type Pairing, pairTables } from "./keys.ts";
import type { StackedModel } from "./long-table.ts";
import { dropNonDataRows } from "./non-data-rows.ts";
import { checkRowCounts } from "./pairing.ts";
import { assertUniqueColumnName, resolveConfiguredColumn } from "./roles.ts";
import { checkSharedColumns } from "./row-order.ts";

export type PairedModel = JoinedModel & Pick<ModelRoles, "id" | "joinedBy" | "joinedTo">;

/** Task-specific overrides of the column roles, the models and the reader of a model's file. */
export interface JoinOverrides {
  columns?: Settings["columns"];
  /** Replaces the experiment's models. */
  models?: readonly ModelSource[];
  readModelTable?: typeof readModelTable;
}

/** An entry of the experiment's models, with its tables read and paired with the examples. */
export interface ModelEntry {
  source: ModelSource;
  /** The experiment does not list it: it stands for whatever models the examples file holds. */
  isImplied: boolean;
  file?: ModelFile;
  pairing?: Pairing;
  scoresTable?: Table;
}

function isInExamples(reader: Reader, source: ModelSource): boolean {
  if (!source.predictions) return !source.scores && !source.centroid && !source.kmeans;
  return reader.locate(source.predictions) === reader.locate(reader.experiment.settings.examples);
}

export async function readModelEntries(
  reader: Reader,
  examples: ExamplesSide,
  overrides: JoinOverrides,
): Promise<ModelEntry[]> {
  const { settings, file, name } = reader.experiment;
  const sources = overrides.models ?? reader.experiment.models;
  const { prediction, scores } = { ...settings.columns, ...overrides.columns };
  const entries: ModelEntry[] = [];
  const addEntries = async (source: ModelSource, isImplied: boolean): Promise<void> => {
    const stacked = isInExamples(reader, source) ? examples.stackedModels : [];
    const sameNamed = stacked.filter((model) => model.name === source.name);
    for (const model of selectFirstNonEmpty<StackedModel | undefined>(sameNamed, stacked, [undefined])) {
      const entry = await readModelEntry(
        reader,
        { ...source, name: model?.name ?? source.name },
        examples,
        overrides,
        model,
      );
      entries.push({ ...entry, isImplied });
    }
  };
  const isConfigured = Boolean(prediction || scores?.length);
  // An experiment file that lists its models lists them all.
  if ((!settings.models || !file || isConfigured) && !sources.some((source) => isInExamples(reader, source))) {
    const source = { name: file ? getStem(settings.examples) : name, columns: { prediction, scores } };
    await addEntries(source, examples.stackedModels.length === 0);
  }
  for (const source of sources) {
    const columns = isInExamples(reader, source) ? { prediction, scores, ...source.columns } : source.columns;
    await addEntries({ ...source, columns }, false);
  }
  return entries;
}

async function readModelEntry(
  reader: Reader,
  source: ModelSource,
  examples: ExamplesSide,
  overrides: JoinOverrides,
  stacked?: StackedModel,
): Promise<Omit<ModelEntry, "isImplied">> {
  const { profile, sampleRows, readLabel, id } = examples;
  const examplesContext = { examples: profile.table, id, gold: examples.likelyGold };
  const readTable = async (path: string): Promise<Table> =>
    dropNonDataRows(await (overrides.readModelTable ?? readModelTable)(reader, path, examplesContext), reader);
  const scoresTable = source.scores ? await readTable(source.scores) : undefined;
  if (scoresTable) checkRowCounts(profile.table, scoresTable);
  const isExamples = !stacked && isInExamples(reader, source);
  const table =
    stacked?.table ?? (isExamples ? profile.table : source.predictions && (await readTable(source.predictions)));
  if (!table) return { source, scoresTable };
  if (table.rowCount === 0) throw new InputError(`${table.name}: it has no rows.`, { file: table.file });

  const configured = source.columns?.prediction;
  const prediction = configured
    ? await resolveConfiguredColumn(table, configured, "prediction", source.name)
    : undefined;
  const pairing = isExamples
    ? undefined
    : (stacked?.pairing ??
      (await pairTables({ examples: profile, sampleRows, readLabel, id, model: table, source }, reader)));
  const rows = sampleRows.map((row) => pairing?.rowInTable?.[row] ?? row);
  const isProfiled = isExamples && (prediction === undefined || profile.columns.has(prediction));
  const { columns } = isProfiled
    ? profile
    : await profileTable(table, rows, readLabel, [...table.roleColumns, prediction]);
  const excluded = [INDEX, prediction, ...(isExamples ? examples.reserved : [pairing?.key?.model])];
  const file: ModelFile = {
    table,
    columns,
    source,
    isExamples,
    key: pairing?.key?.examples,
    prediction: prediction === undefined ? undefined : columns.get(prediction),
    freeColumns: [...columns.values()].filter(
      (column) => !excluded.includes(column.name) && !isRowNumberColumn(table, column),
    ),
  };
  return { source, file, pairing, scoresTable };
}

/** The models that the entries hold, now that the gold is known. */
export async function resolveModels(
  reader: Reader,
  examples: ExamplesSide,
  entries: readonly ModelEntry[],
  gold: string | undefined,
): Promise<PairedModel[]> {
  const models: PairedModel[] = [];
  for (const entry of entries) {
    const { source, file, pairing, scoresTable } = entry;
    if (!file) {
      models.push({ source, scoresTable, unusedColumns: [], joinedBy: scoresTable && "row" });
      continue;
    }
    const goldProfile = gold === undefined ? undefined : examples.profile.columns.get(gold);
    const freeColumns = file.freeColumns.filter(({ name }) => !file.isExamples || name !== gold);
    // Beside listed models, only a column's name makes a model of it.
    const needsName = entry.isImplied && entries.length > 1 && !source.columns?.scores?.length;
    const all = await inferModels({ ...file, freeColumns }, examples.profile, goldProfile);
    const inferred = selectListed(reader, entry, all).filter(
      ({ basis }) => !entry.isImplied || basis === "name" || (basis === "values" && !needsName),
    );
    const predictions = inferred.map(({ predictionColumn }) => predictionColumn);
    for (const column of predictions)
      assertUniqueColumnName(file.table, column, "prediction", !!source.columns?.prediction, source.name);
    if (pairing?.needsOrderCheck) {
      const outputs = [...predictions, ...[source.columns?.scores ?? []].flat(), ...getLabelColumns(reader, file)];
      await checkSharedColumns(examples.profile, file, source, gold, outputs);
    }

    const isListed = reader.experiment.file !== undefined || (!file.isExamples && isInExamples(reader, source));
    const keepsListedName = isListed && !entry.isImplied && inferred.length === 1;
    for (const { name: inferredName, predictionColumn, unusedColumns } of inferred) {
      const proposed = keepsListedName ? source.name : (inferredName ?? source.name);
      const isTaken = models.some((other) => other.source.name === proposed);
      const name = isTaken ? `${source.name}_${predictionColumn ?? 2}` : proposed;
      const join = pairing
        ? {
            id: pairing.key?.model,
            joinedTo: pairing.key?.examples,
            joinedBy: pairing.key ? ("id" as const) : ("row" as const),
            rowInTable: pairing.rowInTable,
          }
        : { id: examples.id };
      models.push({
        source: { ...source, name },
        table: file.table,
        predictionColumn,
        unusedColumns,
        scoresTable,
        ...join,
      });
    }
  }
  return models;
}

/** A model that an experiment file lists takes the column of its own name, where the file has several models. */
function selectListed(reader: Reader, { source, isImplied }: ModelEntry, models: InferredModel[]): InferredModel[] {
  const sameNamed = models.filter(({ predictionColumn = "" }) =>
    findColumn([predictionColumn], [source.name, `pred_${source.name}`]),
  );
  return reader.experiment.file && !isImplied && sameNamed.length > 0 ? sameNamed : models;
}

/** If the task reads a column per label, each shared column of numbers may be a label's prediction. */
function getLabelColumns(reader: Reader, file: ModelFile): string[] {
  if (!reader.experiment.readingOptions?.hasLabelColumns) return [];
  return file.freeColumns.filter((column) => column.isNumeric).map(({ name }) => name);
}
