// The watch loop on real files and a real engine, with a clock and file events that the test controls.
import assert from "node:assert/strict";
import { renameSync, utimesSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { setImmediate as yieldToEventLoop } from "node:timers/promises";
import { Engine } from "../../../src/engine/engine.ts";
import { createReply } from "../../../src/engine/reply.ts";
import type { EngineListener } from "../../../src/workspace/engine-process.ts";
import { HistoryLocations } from "../../../src/workspace/history-locations.ts";
import { RunRecorder } from "../../../src/workspace/run-recorder.ts";
import { WatchedExperiment } from "../../../src/workspace/watched-experiment.ts";
import { createTempDirectory, type Files, writeFiles } from "../support.ts";

/** Longer than the watcher and the recorder wait together. */
const SETTLE_MS = 1500;

export class WatchHarness {
  directory = join(createTempDirectory({}), "project");
  readonly histories = new HistoryLocations(createTempDirectory({}));
  experiments: WatchedExperiment[] = [];
  /** Later than any real file time. */
  private time = Date.UTC(2100, 0);
  private readonly timers = new Set<{ dueTime: number; callback(): void }>();
  private readonly watchers = new Set<{ directory: string; listener(path: string): void }>();
  private readonly pendingCalls = new Set<Promise<unknown>>();
  private readonly logLines: string[] = [];

  get experiment() {
    return this.experiments[0];
  }

  /** The line that the status bar shows for the first model. */
  get changeLine() {
    const { changes, recordedRevision, revision, diagnostic } = this.experiment.status;
    assert.equal(diagnostic?.message, undefined);
    assert.equal(recordedRevision, revision);
    return changes?.[0]?.[1];
  }

  sendRequest(name: any, input?: any, scope: object = {}): Promise<any> {
    return this.experiment.sendRequest(name, scope, input);
  }

  async countRuns(): Promise<number> {
    return (await this.sendRequest("runHistory")).runs.length;
  }

  /** Writes files at the clock's time, and by default waits until the result is recorded. */
  async write(files: Files, durationMs = SETTLE_MS) {
    writeFiles(this.directory, files);
    for (const path of Object.keys(files).map((name) => join(this.directory, name))) {
      utimesSync(path, this.time / 1000, this.time / 1000);
      for (const { directory, listener } of [...this.watchers]) if (directory === dirname(path)) listener(path);
    }
    await this.advance(durationMs);
  }

  /** Opens the files in `windowCount` windows, after closing those that were open. */
  async open(names: string[], windowCount = 1) {
    await this.close();
    this.experiments = Array.from({ length: windowCount }, () => {
      const experiment = new WatchedExperiment(
        names.map((name) => join(this.directory, name)),
        {
          clock: {
            now: () => this.time,
            setTimeout: (callback, delayMs) => addTo(this.timers, { dueTime: this.time + delayMs, callback }),
          },
          watchDirectory: (directory, _, listener) => addTo(this.watchers, { directory, listener }),
          histories: this.histories,
          startEngine: (storage, listener) => this.startEngine(storage, listener),
          listUnsavedSources: () => [],
          log: (text) => this.logLines.push(text),
        },
      );
      experiment.subscriptions.push(new RunRecorder(experiment, async () => undefined));
      return experiment;
    });
    await this.advance(SETTLE_MS);
  }

  /** Renames a path as the editor does. The caller reopens the experiment. */
  async rename(oldName: string, newName: string) {
    await this.close();
    const [oldPath, newPath] = [oldName, newName].map((name) => resolve(this.directory, name));
    renameSync(oldPath, newPath);
    this.histories.applyRename(oldPath, newPath);
    if (oldPath === this.directory) this.directory = newPath;
    return [oldPath, newPath] as const;
  }

  async close() {
    for (const experiment of this.experiments.splice(0)) experiment.dispose();
    await this.waitUntilIdle();
    assert.deepEqual(this.logLines, []);
    assert.equal(this.watchers.size, 0, "a directory is still watched");
  }

  /** Timers fire in order, each after the work of the one before has ended. A long pause skips most of its polls. */
  async advance(durationMs: number) {
    const endTime = this.time + durationMs;
    await this.waitUntilIdle();
    if (durationMs > 2 * SETTLE_MS) this.time = endTime - 2 * SETTLE_MS;
    for (;;) {
      const [timer] = [...this.timers].sort((first, second) => first.dueTime - second.dueTime);
      if (!timer || timer.dueTime > endTime) break;
      this.time = Math.max(this.time, timer.dueTime);
      // Timers that are due together fire together, so that two windows do race.
      for (const due of [...this.timers]) if (due.dueTime <= this.time && this.timers.delete(due)) due.callback();
      await this.waitUntilIdle();
    }
    this.time = endTime;
  }

  private async waitUntilIdle() {
    for (let idleTurns = 0; idleTurns < 2;) {
      const isBusy = this.pendingCalls.size > 0 || process.getActiveResourcesInfo().some((name) => /Req/.test(name));
      idleTurns = isBusy ? 0 : idleTurns + 1;
      await Promise.allSettled(this.pendingCalls);
      await yieldToEventLoop();
    }
  }

  private startEngine(storage: string, listener: EngineListener) {
    const engine = new Engine({ assets: resolve("dist"), storage }, listener.changed);
    const track = <Value>(call: Promise<Value>) => {
      this.pendingCalls.add(call);
      return call.finally(() => this.pendingCalls.delete(call));
    };
    const service: any = {
      load: (files: string[], options: object) => track(engine.load(files, options)),
      sendRequest: (_: number, { name, scope, input }: any) =>
        track(createReply(() => engine.sendRequest(name, scope, input))),
      editSources: (edits: any) => engine.editSources(edits),
    };
    return { service, dispose: () => void track(engine.close()) };
  }
}

function addTo<Item>(items: Set<Item>, item: Item) {
  items.add(item);
  return { dispose: () => items.delete(item) };
}
