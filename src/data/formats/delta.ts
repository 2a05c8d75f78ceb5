// Replays the transaction log of a Delta table, to find the data files of its latest version.
import { join } from "node:path";
import { unescape as percentDecode } from "node:querystring";
import { InputError } from "../../core/errors.ts";
import type { DataFile } from "../files/data-file.ts";
import type { Listing } from "../files/paths.ts";
import { quoteValue } from "../message-format.ts";
import { isJsonObject, type Json, type JsonObject, parseJson } from "../values/json.ts";
import { readFile } from "./formats.ts";
import { readJsonObjects } from "./json.ts";
import type { Part } from "./part.ts";
import type { TableContext } from "./table-context.ts";

const COMMIT = /^_delta_log\/(\d{20})\.json$/;
const CHECKPOINT = /^_delta_log\/(\d{20})\.checkpoint(?:\.\d{10}\.(\d{10}))?\.parquet$/;

export function isDeltaTable({ files }: Listing): boolean {
  return files.some((file) => file.startsWith("_delta_log/"));
}

export async function listDeltaParts(listing: Listing, name: string, context: TableContext): Promise<Part[]> {
  const createError = (reason: string): InputError =>
    new InputError(`${name}: _delta_log ${reason}`, { file: listing.directory });
  const createUnsupportedError = (feature: string): InputError =>
    createError(`uses ${feature}, which Offdiag does not read. Export the table as Parquet.`);
  const logFiles = selectLogFiles(listing.files);
  if (!logFiles)
    throw createError("is incomplete: it has no checkpoint or first commit that every later commit follows.");

  const activeFiles = new Map<string, JsonObject>();
  let configuration: Json | undefined;
  for (const logFile of logFiles) {
    const file = context.openFile(join(listing.directory, logFile));
    const actions = COMMIT.test(logFile) ? await readCommit(file) : await readCheckpoint(file, context);
    // A commit may remove and add the same path, in either order.
    for (const { remove } of actions) if (isJsonObject(remove)) activeFiles.delete(String(remove.path));
    for (const { add, metaData, sidecar } of actions) {
      if (sidecar) throw createUnsupportedError("checkpoint sidecar files");
      if (isJsonObject(add)) activeFiles.set(String(add.path), add);
      if (isJsonObject(metaData)) configuration = metaData.configuration;
    }
  }
  if (isJsonObject(configuration) && (configuration["delta.columnMapping.mode"] ?? "none") !== "none")
    throw createUnsupportedError("column mapping");
  if (activeFiles.size === 0) throw createError("lists no data file, so the table is empty.");

  const existingFiles = new Set(listing.files);
  // A checkpoint lists files in any order, and the rows must not move when one is written.
  const additions = [...activeFiles.values()].sort(
    (a, b) => Number(a.modificationTime) - Number(b.modificationTime) || (String(a.path) < String(b.path) ? -1 : 1),
  );
  return additions.map((add) => {
    const path = percentDecode(String(add.path));
    if (add.deletionVector) throw createUnsupportedError("deletion vectors");
    if (!existingFiles.has(path)) throw createError(`lists ${quoteValue(path)}, which is not in the directory.`);
    const partitionValues = Object.entries(isJsonObject(add.partitionValues) ? add.partitionValues : {});
    return { path, partition: partitionValues.map(([key, value]) => [key, value ? String(value) : null]) };
  });
}

/** The latest complete checkpoint and every later commit, or undefined if a commit is missing. */
function selectLogFiles(files: readonly string[]): string[] | undefined {
  const getVersion = (file: string): number => Number(/\d{20}/.exec(file));
  const checkpoints = Map.groupBy(
    files.filter((file) => CHECKPOINT.test(file)),
    (file) => file.replace(CHECKPOINT, "$1.$2"),
  );
  const checkpoint = [...checkpoints.values()].findLast(
    (parts) => parts.length === Number(CHECKPOINT.exec(parts[0])?.[2] ?? 1),
  );
  const firstVersion = checkpoint ? getVersion(checkpoint[0]) + 1 : 0;
  const commits = files.filter((file) => COMMIT.test(file) && getVersion(file) >= firstVersion);
  const isContiguous = commits.every((file, index) => getVersion(file) === firstVersion + index);
  return isContiguous ? [...(checkpoint ?? []), ...commits] : undefined;
}

async function readCommit(file: DataFile): Promise<JsonObject[]> {
  return (await readJsonObjects(file)).map(({ record }) => record);
}

/** A checkpoint's `remove` actions are tombstones of files that it does not add, so they are not needed. */
async function readCheckpoint(file: DataFile, context: TableContext): Promise<JsonObject[]> {
  const table = await readFile(file, context);
  try {
    const actions: JsonObject[] = [];
    for (const kind of ["add", "metaData", "sidecar"].filter((column) => table.columns.includes(column)))
      for (const cell of await table.texts(kind)) if (cell) actions.push({ [kind]: parseJson(cell) ?? null });
    return actions;
  } finally {
    await table.free();
  }
}
