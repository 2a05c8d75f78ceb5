// An experiment's run history on disk, as docs/runs.md describes it. Each run has files of its own and there is no
// index, so a damaged run costs only itself.
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import writeAtomically from "write-file-atomic";
import type { BaselineJson, PartialResultsJson, RunJson, VersionedJson } from "../../api/storage.ts";
import type { ModelFiles } from "./model-files.ts";
import { decodeRun, encodeRun, type Run, type RunResult, VERSION, VERSION_1_SNAPSHOT_SUFFIX } from "./run-format.ts";
import type { Snapshot } from "./snapshot.ts";
import { decodeSnapshot, decodeVersion1Snapshot, encodeSnapshot } from "./snapshot-format.ts";

export type { Run, RunModel, RunResult } from "./run-format.ts";

const MAX_RUN_COUNT = 100;
const MAX_BYTES = 200e6;
const RUN_SUFFIX = ".run.json";

/** By model name, the files of results that were last seen partial. */
export type PartialFiles = Record<string, ModelFiles>;

export function isVersion1Snapshot(name: string): boolean {
  return name.endsWith(VERSION_1_SNAPSHOT_SUFFIX);
}

export function listResults(run: Run): RunResult[] {
  return run.original ? [run, run.original] : [run];
}

export class RunStore {
  private readonly directory: string;

  constructor(storage: string) {
    this.directory = join(storage, "runs");
  }

  /** Oldest first. Runs that a later release wrote are left alone. */
  async listRuns(): Promise<Run[]> {
    const names = (await readdir(this.directory).catch(() => [])).filter((name) => name.endsWith(RUN_SUFFIX));
    const runs = await Promise.all(names.map((name) => this.readJson<RunJson>(name)));
    return runs
      .flatMap((run) => (Array.isArray(run?.models) ? decodeRun(run) : []))
      .sort((first, second) => first.time - second.time);
  }

  private async writeRun(run: Run): Promise<void> {
    await this.writeJson(run.id + RUN_SUFFIX, encodeRun(run));
  }

  /** Undefined if the file is damaged, or another window has just removed it. */
  async readSnapshot(name: string): Promise<Snapshot | undefined> {
    try {
      const bytes = await promisify(gunzip)(await readFile(join(this.directory, name)));
      return isVersion1Snapshot(name) ? decodeVersion1Snapshot(bytes) : decodeSnapshot(bytes);
    } catch {
      return undefined;
    }
  }

  async writeSnapshot(name: string, snapshot: Snapshot): Promise<void> {
    await this.writeFile(name, await promisify(gzip)(encodeSnapshot(snapshot), { level: 1 }));
  }

  async readPinnedId(): Promise<string | undefined> {
    return (await this.readJson<BaselineJson>("baseline.json"))?.run;
  }

  async writePinnedId(run: string | undefined): Promise<void> {
    await this.writeJson<BaselineJson>("baseline.json", { version: VERSION, run });
  }

  async readPartialFiles(): Promise<PartialFiles> {
    return (await this.readJson<PartialResultsJson>("partial.json"))?.models ?? {};
  }

  async writePartialFiles(models: PartialFiles): Promise<void> {
    if (Object.keys(models).length === 0) await this.removeFile("partial.json");
    else await this.writeJson<PartialResultsJson>("partial.json", { version: VERSION, models });
  }

  /** Makes the files match `after`, given that they matched `before`. Every snapshot of `after` must be written. */
  async replaceRuns(before: readonly Run[], after: readonly Run[], { appliesLimits = true } = {}): Promise<void> {
    const retained = appliesLimits ? await this.selectWithinLimits(after) : after;
    const unchanged = new Set(before.map((run) => JSON.stringify(encodeRun(run))));
    for (const run of retained.toReversed())
      if (!unchanged.has(JSON.stringify(encodeRun(run)))) await this.writeRun(run);
    const listFiles = (runs: readonly Run[]): string[] =>
      runs.flatMap((run) => [run.id + RUN_SUFFIX, ...listResults(run).map(({ snapshot }) => snapshot)]);
    const used = new Set(listFiles(retained));
    for (const name of listFiles(before)) if (!used.has(name)) await this.removeFile(name);
  }

  /** The pinned run and the newest three stay whatever their size, since the newest may yet be superseded. */
  private async selectWithinLimits(runs: readonly Run[]): Promise<Run[]> {
    const pinnedId = await this.readPinnedId();
    const retained: Run[] = [];
    let bytes = 0;
    for (const [age, run] of runs.toReversed().entries()) {
      for (const { snapshot } of listResults(run))
        bytes += (await stat(join(this.directory, snapshot)).catch(() => undefined))?.size ?? 0;
      if (run.id === pinnedId || age < 3 || (age < MAX_RUN_COUNT && bytes <= MAX_BYTES)) retained.unshift(run);
    }
    return retained;
  }

  private async readJson<Value extends VersionedJson>(name: string): Promise<Value | undefined> {
    try {
      const text = await readFile(join(this.directory, name), "utf8");
      const json = JSON.parse(text) as Value;
      return json.version <= VERSION ? json : undefined;
    } catch {
      // It does not exist, another window has just removed it, or it is damaged.
      return undefined;
    }
  }

  private writeJson<Value extends VersionedJson>(name: string, json: Value): Promise<void> {
    return this.writeFile(name, JSON.stringify(json));
  }

  private async writeFile(name: string, content: string | Buffer): Promise<void> {
    await mkdir(this.directory, { recursive: true });
    await writeAtomically(join(this.directory, name), content);
  }

  private removeFile(name: string): Promise<void> {
    return rm(join(this.directory, name), { force: true });
  }
}
