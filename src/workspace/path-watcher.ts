import { readdir, realpath, stat } from "node:fs/promises";
import { dirname, join } from "node:path";
import { getFileFingerprint } from "../file-fingerprint.ts";
import { isInside } from "../paths.ts";
import { type Disposable, type WatchEnvironment, waitForDelay } from "./environment.ts";

/** Polling supplements events, because network drives send none and the watcher of a deleted directory resumes late. */
const POLL_INTERVAL_MS = 500;
/** How long files must be unchanged before they are read: `later` applies once a change has been seen while waiting. */
const SETTLE_DELAY_MS = { first: 50, later: 300 };
/** A file that never stops growing is read after this long, so that its progress is shown. */
const MAX_SETTLE_MS = 10_000;
const MAX_SUBDIRECTORY_COUNT = 200;

interface PathState {
  /** Differs whenever the content may. */
  fingerprint: string;
  changedAt: number;
  isDirectory: boolean;
}

type PathStates = Map<string, PathState>;

/** Watches the files and directories that a result depends on, and reports when they differ from what was read. */
export class PathWatcher implements Disposable {
  private readStates: PathStates = new Map();
  /** A directory's fingerprint misses a document rewritten in place, so events inside it count too. */
  private hasDirectoryEvent = false;
  private watchers = new Map<string, Disposable>();
  private pollTimer?: Disposable;
  private isDisposed = false;
  private readonly environment: WatchEnvironment;
  private readonly onPossibleChange: () => void;

  constructor(environment: WatchEnvironment, onPossibleChange: () => void) {
    this.environment = environment;
    this.onPossibleChange = onPossibleChange;
    this.schedulePoll();
  }

  private schedulePoll(): void {
    this.pollTimer = this.environment.clock.setTimeout(() => {
      this.schedulePoll();
      this.onPossibleChange();
    }, POLL_INTERVAL_MS);
  }

  async hasChanged(): Promise<boolean> {
    return (
      this.hasDirectoryEvent || !hasSameFingerprints(this.readStates, await readPathStates(this.readStates.keys()))
    );
  }

  /** Stores the current fingerprints, so `hasChanged()` returns false. */
  async markAsRead(): Promise<void> {
    this.readStates = await readPathStates(this.readStates.keys());
    this.hasDirectoryEvent = false;
  }

  /** Waits until nothing is being written, or for `MAX_SETTLE_MS`. */
  async waitUntilStable(): Promise<void> {
    const { clock } = this.environment;
    const deadline = clock.now() + MAX_SETTLE_MS;
    let states = await readPathStates(this.readStates.keys());
    for (
      let delayMs = SETTLE_DELAY_MS.first;
      !this.isDisposed && clock.now() < deadline;
      delayMs = SETTLE_DELAY_MS.later
    ) {
      this.hasDirectoryEvent = false;
      await waitForDelay(clock, delayMs);
      const previous = states;
      states = await readPathStates(this.readStates.keys());
      if (hasSameFingerprints(previous, states) && !this.hasDirectoryEvent) return;
    }
  }

  /** Runs a read, and from then on watches the paths that it used. A write during the read counts as a change. */
  async trackRead<Result extends { paths: readonly string[] }>(read: () => Promise<Result>): Promise<Result> {
    const startTime = this.environment.clock.now();
    this.hasDirectoryEvent = false;
    const before = await readPathStates(this.readStates.keys());
    const result = await read();
    const after = await readPathStates(result.paths);
    const now = this.environment.clock.now();
    for (const [path, state] of after) {
      const isModifiedDuringRead = state.changedAt >= startTime && state.changedAt <= now;
      after.set(path, before.get(path) ?? (isModifiedDuringRead ? { ...state, fingerprint: "" } : state));
    }
    this.readStates = after;
    await this.updateWatchers();
    return result;
  }

  /** Watches a file's parent directory non-recursively, which bypasses `files.watcherExclude` and glob characters in names. */
  private async updateWatchers(): Promise<void> {
    const targets = new Map<string, { directory: string; isRecursive: boolean }>();
    for (const [path, { isDirectory }] of this.readStates) {
      // The editor's watchers do not follow symbolic links.
      for (const target of [path, await realpath(path).catch(() => path)]) {
        const directory = isDirectory ? target : dirname(target);
        targets.set(`${isDirectory} ${directory}`, { directory, isRecursive: isDirectory });
      }
    }
    if (this.isDisposed) return;
    const previous = this.watchers;
    this.watchers = new Map(
      [...targets].map(([key, { directory, isRecursive }]) => [
        key,
        previous.get(key) ?? this.createWatcher(directory, isRecursive),
      ]),
    );
    for (const [key, watcher] of previous) if (!targets.has(key)) watcher.dispose();
  }

  private createWatcher(directory: string, isRecursive: boolean): Disposable {
    return this.environment.watchDirectory(directory, isRecursive, (path) => {
      if (isRecursive && isInside(path, directory) && !isInside(path, join(directory, ".git")))
        this.hasDirectoryEvent = true;
      this.onPossibleChange();
    });
  }

  dispose(): void {
    this.isDisposed = true;
    this.pollTimer?.dispose();
    for (const watcher of this.watchers.values()) watcher.dispose();
    this.watchers.clear();
  }
}

function hasSameFingerprints(first: PathStates, second: PathStates): boolean {
  return [...first].every(([path, { fingerprint }]) => second.get(path)?.fingerprint === fingerprint);
}

async function readPathStates(paths: Iterable<string>): Promise<PathStates> {
  return new Map(await Promise.all([...paths].map(async (path) => [path, await readPathState(path, true)] as const)));
}

async function readPathState(path: string, includesSubdirectories: boolean): Promise<PathState> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats) return { fingerprint: getFileFingerprint(undefined), changedAt: 0, isDirectory: false };
  const state = {
    fingerprint: getFileFingerprint(stats),
    changedAt: stats.ctimeMs,
    isDirectory: stats.isDirectory(),
  };
  // On most file systems `nlink` is 2 if there are no subdirectories, which avoids listing a directory of 100,000 files.
  if (!state.isDirectory || !includesSubdirectories || stats.nlink === 2) return state;
  const entries = await readdir(path, { withFileTypes: true }).catch(() => []);
  const subdirectories = entries
    .filter((entry) => entry.isDirectory() && !entry.name.startsWith("."))
    .slice(0, MAX_SUBDIRECTORY_COUNT);
  const subdirectoryStates = await Promise.all(
    subdirectories.map(({ name }) => readPathState(join(path, name), false)),
  );
  return { ...state, fingerprint: [state, ...subdirectoryStates].map(({ fingerprint }) => fingerprint).join() };
}
