// Loads unsaved settings, to preview their result.

import type { Summary } from "../analyses/summary.ts";
import { createRowRange } from "../core/collections/rows.ts";
import { type Diagnostic, diagnoseError, InputError, type Role } from "../core/errors.ts";
import type { ExampleRoles, ModelRoles, Roles } from "../core/roles.ts";
import type { DataCache } from "../data/data-cache.ts";
import { createExperiment } from "../data/experiment.ts";
import type { Settings } from "../data/settings.ts";
import type { Reader } from "../data/types.ts";
import { addReadingOptions } from "../tasks/registry.ts";
import { loadSettingsSchema } from "../tasks/settings-schema.ts";

const ROW_COUNT = 5;
const MAX_CELL_LENGTH = 200;

export interface PreviewInput {
  /** The absolute path of the experiment file, which is not read and need not exist. */
  file: string;
  /** The parsed content of that file. It is validated against the schema. */
  settings: unknown;
}

/** The examples file, or the predictions file of one entry of `models`. */
export interface FilePreview {
  /** The key in `models`. Undefined for the examples file. */
  modelKey?: string;
  /** The models that the entry expands to. For a glob, the first file is previewed. */
  modelNames: string[];
  /** As written in the experiment file. */
  path: string;
  /** The roles that a column of this file can have. */
  availableRoles: Role[];
  /** The columns that the load used for each role. Undefined if the load failed. */
  usedColumns?: Partial<Record<Role, string[]>>;
  /** How the rows were joined and the scores interpreted. */
  notes: string[];
  columns: readonly string[];
  /** The first rows, parallel to `columns`. Empty if the file is not read as a table with a header. */
  rows: string[][];
  /** The first lines of a text file that has no `rows`. */
  lines: string[];
}

/** Exactly one of `summary` and `diagnostic` is defined. */
export interface Preview {
  files: FilePreview[];
  summary?: Summary;
  diagnostic?: Diagnostic;
}

/** Requests that need no loaded experiment. The first parameter is unused; it gives them the shape of every call. */
export type PreviewCalls = { previewSettings(context: unknown, input: PreviewInput): Preview };

interface PreviewDependencies {
  dataCache: DataCache;
  allowedDirectories?: readonly string[];
  /** The roles of the loaded experiment, which give a file's layout if the previewed settings fail. */
  loadedRoles?: Roles;
  summarize(reader: Reader): Promise<Summary>;
}

export async function previewSettings(input: PreviewInput, dependencies: PreviewDependencies): Promise<Preview> {
  const { dataCache, allowedDirectories, loadedRoles, summarize } = dependencies;
  const settings = await validateSettings(input);
  const reader = dataCache.createReader(
    await addReadingOptions(createExperiment(input.file, settings, allowedDirectories)),
  );
  try {
    const result: Omit<Preview, "files"> = await summarize(reader).then(
      (summary) => ({ summary }),
      (error: unknown) => ({ diagnostic: diagnoseError(error) }),
    );
    const files: FilePreview[] = [];
    for (const source of listFiles(reader, input.file, allowedDirectories)) {
      const { firstPath, ...file } = source;
      const usedRoles = result.summary && findFileRoles(reader, result.summary.roles, source);
      const layout = (usedRoles ?? (loadedRoles && findFileRoles(reader, loadedRoles, source)))?.[0]?.columns;
      const content = await readFirstRows(reader, firstPath, layout);
      files.push({
        ...file,
        ...content,
        usedColumns: usedRoles && getUsedColumns(usedRoles, file.availableRoles, content.columns),
        notes: usedRoles ? describeReading(usedRoles, file.availableRoles) : [],
      });
    }
    return { files, ...result };
  } finally {
    await reader.close();
  }
}

async function validateSettings({ file, settings }: PreviewInput): Promise<Settings> {
  const { data, error } = (await loadSettingsSchema()).safeParse(settings);
  if (data) return data;
  const [{ path, message }] = error.issues;
  throw new InputError(
    `The experiment file is invalid${path.length > 0 ? ` at "${path.join(".")}"` : ""}: ${message}.`,
    {
      file,
    },
  );
}

type FileSource = Pick<FilePreview, "modelKey" | "modelNames" | "path" | "availableRoles"> & { firstPath: string };

function listFiles(reader: Reader, file: string, allowedDirectories?: readonly string[]): FileSource[] {
  const { settings } = reader.experiment;
  const { examples } = settings;
  const modelFiles = Object.entries(settings.models ?? {}).flatMap(([modelKey, entry]): FileSource[] => {
    const { models } = createExperiment(file, { examples, models: { [modelKey]: entry } }, allowedDirectories);
    const [firstModel] = models;
    if (!firstModel || (!firstModel.predictions && (firstModel.scores || firstModel.centroid || firstModel.kmeans)))
      return [];
    const firstPath = firstModel.predictions ?? examples;
    const isInExamples = reader.locate(firstPath) === reader.locate(examples);
    return [
      {
        modelKey,
        modelNames: models.map(({ name }) => name),
        path: (typeof entry === "string" ? entry : entry.predictions) ?? examples,
        firstPath,
        availableRoles: isInExamples ? ["prediction", "scores"] : ["id", "prediction", "scores"],
      },
    ];
  });
  const availableRoles: Role[] = ["id", "text", "time", "gold"];
  // A model in the examples file that has an entry takes its columns from that entry.
  if (modelFiles.every((model) => model.availableRoles.includes("id"))) availableRoles.push("prediction", "scores");
  return [{ modelNames: [], path: examples, firstPath: examples, availableRoles }, ...modelFiles];
}

type FileRoles = ExampleRoles & ModelRoles;

/** The roles of the examples or models that were read from `source`. */
function findFileRoles(reader: Reader, { examples, models }: Roles, source: FileSource): FileRoles[] {
  const namedModels = Object.entries(models).filter(([name]) => source.modelNames[0] === name);
  if (namedModels.length > 0) return namedModels.map(([, roles]) => roles);
  const path = reader.locate(source.firstPath);
  const rolesInFile = Object.values(models).filter(({ file }) => file !== "" && reader.locate(file) === path);
  return source.modelKey === undefined
    ? [examples, ...rolesInFile.map((roles) => ({ ...roles, id: undefined }))]
    : rolesInFile;
}

/** Omits names outside `columns`, such as that of a separate scores file. */
function getUsedColumns(
  usedRoles: readonly FileRoles[],
  roles: readonly Role[],
  columns: readonly string[],
): FilePreview["usedColumns"] {
  const header = new Set(columns);
  const listColumns = (role: Role): string[] =>
    usedRoles.flatMap((fileRoles) => fileRoles[role] ?? []).filter((name) => header.has(name));
  return Object.fromEntries(roles.map((role) => [role, [...new Set(listColumns(role))]]));
}

function describeReading(usedRoles: readonly FileRoles[], roles: readonly Role[]): string[] {
  const isJoined = roles.includes("id") && !roles.includes("gold");
  const notes = usedRoles.flatMap(({ joinedBy, scoresAre }) => [
    isJoined && joinedBy ? `joined by ${joinedBy}` : [],
    roles.includes("scores") && scoresAre ? `read as ${scoresAre}` : [],
  ]);
  return [...new Set(notes.flat())];
}

/** `layout` is the list of columns that a task reported for the file, if any did. */
async function readFirstRows(
  reader: Reader,
  path: string,
  layout: readonly string[] | undefined,
): Promise<Pick<FilePreview, "columns" | "rows" | "lines">> {
  // A file that is not a table (CoNLL, trees) is shown as text. If it is unreadable, the load has reported why.
  const table = await reader.table(path).catch(ignoreInputError);
  if (table && (layout?.some((column) => table.columns.includes(column)) ?? true)) {
    const cells = await table.cells(createRowRange(Math.min(ROW_COUNT, table.rowCount)), table.columns);
    const rows = cells.map((row) => row.map((cell) => cell?.slice(0, MAX_CELL_LENGTH) ?? ""));
    return { columns: table.columns, rows, lines: [] };
  }
  const head = await reader.readHead(path).catch(ignoreInputError);
  const lines = head ? head.split(/\r?\n/, ROW_COUNT).map((line) => line.slice(0, MAX_CELL_LENGTH)) : [];
  return { columns: layout ?? [], rows: [], lines };
}

function ignoreInputError(error: unknown): undefined {
  if (!(error instanceof InputError)) throw error;
}
