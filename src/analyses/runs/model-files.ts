import { createHash } from "node:crypto";
import { open } from "node:fs/promises";
import { resolve } from "node:path";
import type { ModelFilesJson } from "../../api/storage.ts";
import { tryStat } from "../../data/files/paths.ts";
import type { Experiment, ModelSource } from "../../data/types.ts";
import { parseSheetPath } from "../../paths.ts";

const TAIL_BYTES = 4096;

const FILE_ROLES = ["examples", "predictions", "scores"] as const;
export type FileRole = (typeof FILE_ROLES)[number];

/** The files that a model's result is read from. */
export type ModelFiles = ModelFilesJson;

function getPaths({ directory, settings }: Experiment, source: ModelSource): Partial<Record<FileRole, string>> {
  const [examples, predictions, scores] = [settings.examples, source.predictions, source.scores].map(
    (path) => path && resolve(directory, parseSheetPath(path).file),
  );
  if (predictions === examples || (!predictions && !scores)) return { predictions: examples, scores };
  return predictions ? { examples, predictions, scores } : { examples, predictions: scores };
}

/** When each of a model's output files was last written. */
export function getModifiedTimes(experiment: Experiment, source: ModelSource): number[] {
  const { predictions, scores } = getPaths(experiment, source);
  return [predictions, scores].flatMap((path) => {
    const stats = path ? tryStat(path) : undefined;
    return stats?.isFile() ? stats.mtimeMs : [];
  });
}

export async function readModelFiles(experiment: Experiment, source: ModelSource): Promise<ModelFiles> {
  const paths = getPaths(experiment, source);
  const files: ModelFiles = {};
  for (const role of FILE_ROLES) {
    const path = paths[role];
    const stats = path ? tryStat(path) : undefined;
    if (path && stats)
      files[role] = { size: stats.size, modifiedAt: stats.mtimeMs, tailHash: await hashTail(path, stats.size) };
  }
  return files;
}

/** Undefined for a directory, or a file that cannot be read. */
async function hashTail(path: string, end: number): Promise<string | undefined> {
  const file = await open(path).catch(() => undefined);
  const length = Math.min(end, TAIL_BYTES);
  const read = await file?.read(Buffer.alloc(length), 0, length, end - length).catch(() => undefined);
  await file?.close();
  return read && createHash("sha1").update(read.buffer).digest("hex").slice(0, 16);
}

export function listChangedRoles(before: ModelFiles = {}, after: ModelFiles = {}): FileRole[] {
  return FILE_ROLES.filter((role) => JSON.stringify(before[role]) !== JSON.stringify(after[role]));
}

export function getLatestModifiedTime(files: ModelFiles = {}): number {
  return Math.max(0, ...Object.values(files).map(({ modifiedAt }) => modifiedAt));
}

/** Whether the model's predictions file still has the bytes that it ended with in `before`, at the same offset. */
export async function isAppendedTo(experiment: Experiment, source: ModelSource, before?: ModelFiles): Promise<boolean> {
  const path = getPaths(experiment, source).predictions;
  const version = before?.predictions;
  if (!path || !version?.tailHash) return false;
  return (await hashTail(path, version.size)) === version.tailHash;
}
