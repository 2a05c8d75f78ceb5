import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { copyFile, mkdtemp, readdir, rename, rm } from "node:fs/promises";
import { dirname, join, relative, resolve } from "node:path";
import type { HistoryIndexJson } from "../api/storage.ts";
import type { LoadResult } from "../engine/protocol.ts";
import { getPathKey, isInside } from "../paths.ts";

/** Lists the files that a storage directory belongs to, since its name is only a hash of them. */
const INDEX_FILE = "experiment.json";

export function getExperimentKey(files: readonly string[]): string {
  return files.map(getPathKey).join("\0");
}

/** Where each experiment's run history is stored, and how it follows the experiment to another path. */
export class HistoryLocations {
  private readonly rootDirectory: string;

  constructor(rootDirectory: string) {
    this.rootDirectory = rootDirectory;
  }

  getDirectory(files: readonly string[]): string {
    return join(this.rootDirectory, createHash("sha256").update(getExperimentKey(files)).digest("hex").slice(0, 24));
  }

  /** Call after a successful load. A new experiment file inherits the runs of its data files, as opened directly. */
  async prepare(files: readonly string[], experiment: LoadResult["experiment"]): Promise<void> {
    this.writeIndex(files);
    const getRunsDirectory = (fileList: readonly string[]): string => join(this.getDirectory(fileList), "runs");
    if (!experiment?.file || existsSync(getRunsDirectory(files))) return;
    const source = listDataFileCombinations(experiment).map(getRunsDirectory).find(existsSync);
    if (source) await copyDirectory(source, getRunsDirectory(files));
  }

  /**
   * Moves the history of every experiment at or below `oldPath`. It is synchronous, so that it ends before the editor
   * reopens the experiment. `movedFiles` are new paths of experiments that may have no index yet.
   */
  applyRename(oldPath: string, newPath: string, movedFiles: readonly string[] = []): void {
    const unindexed = [newPath, ...movedFiles].map((file) => [join(oldPath, relative(newPath, file))]);
    for (const files of [...this.listIndexedExperiments(), ...unindexed]) {
      const renamed = files.map((file) => (isInside(file, oldPath) ? join(newPath, relative(oldPath, file)) : file));
      const [source, target] = [files, renamed].map((fileList) => this.getDirectory(fileList));
      if (source === target || !existsSync(source)) continue;
      // Merging keeps the runs of a file that was overwritten.
      for (const entry of readdirSync(source, { recursive: true, withFileTypes: true })) {
        if (!entry.isFile()) continue;
        const path = relative(source, join(entry.parentPath, entry.name));
        mkdirSync(dirname(join(target, path)), { recursive: true });
        renameSync(join(source, path), join(target, path));
      }
      rmSync(source, { recursive: true, force: true });
      this.writeIndex(renamed);
    }
  }

  private writeIndex(files: readonly string[]): void {
    mkdirSync(this.getDirectory(files), { recursive: true });
    const index: HistoryIndexJson = { version: 1, files };
    writeFileSync(join(this.getDirectory(files), INDEX_FILE), JSON.stringify(index));
  }

  private listIndexedExperiments(): string[][] {
    return (existsSync(this.rootDirectory) ? readdirSync(this.rootDirectory) : []).flatMap((name) => {
      try {
        const text = readFileSync(join(this.rootDirectory, name, INDEX_FILE), "utf8");
        return [[...(JSON.parse(text) as HistoryIndexJson).files]];
      } catch {
        // The directory has no index, or another window is writing it.
        return [];
      }
    });
  }
}

/** Copies a flat directory. `target` is created atomically, and another window may create it first. */
async function copyDirectory(source: string, target: string): Promise<void> {
  const temporaryDirectory = await mkdtemp(`${target}-`);
  try {
    for (const name of await readdir(source)) await copyFile(join(source, name), join(temporaryDirectory, name));
    await rename(temporaryDirectory, target);
  } catch (error) {
    await rm(temporaryDirectory, { recursive: true, force: true });
    if (!existsSync(target)) throw error;
  }
}

/** The lists of data files from which the experiment could have been created, longest first. */
function listDataFileCombinations({ directory, settings }: NonNullable<LoadResult["experiment"]>): string[][] {
  const examples = resolve(directory, settings.examples);
  const predictions = Object.values(settings.models ?? {}).map((model) =>
    resolve(directory, (typeof model === "string" ? model : model.predictions) ?? examples),
  );
  const files = [...new Set([examples, ...predictions])];
  const minLength = predictions.length === 0 || predictions.includes(examples) ? 1 : 2;
  return files.map((_, index) => files.slice(0, files.length - index)).filter(({ length }) => length >= minLength);
}
