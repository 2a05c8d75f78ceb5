import { cpSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createTemporaryDirectory } from "../../scripts/support/paths.ts";

export type Files = Record<string, string | Uint8Array>;

/** A temporary directory with a copy of the directory `source`, or with those files. It is removed on exit. */
export function createWorkspace(source: string | Files, name = "workspace"): string {
  const directory = join(createTemporaryDirectory("workspace"), name);
  mkdirSync(directory);
  if (typeof source === "string") cpSync(source, directory, { recursive: true });
  else writeFiles(directory, source);
  return directory;
}

export function writeFiles(directory: string, files: Files): void {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
}
