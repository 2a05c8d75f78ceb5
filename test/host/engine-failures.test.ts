import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import { listDescendantProcesses } from "../editor/processes.ts";
import { waitUntil } from "../editor/wait-until.ts";
import { activateExtension, createPredictionsCsv, waitForAccuracy } from "./support.ts";

function listEnginePids(): number[] {
  return listDescendantProcesses(process.pid)
    .filter(({ command }) => command.includes("engine.cjs"))
    .map(({ pid }) => pid);
}

describe("Engine failures", () => {
  let directory: string;
  let experiments: any;
  let earlierPids: number[];
  /** The engine processes that the current test started. */
  const listNewPids = () => listEnginePids().filter((pid) => !earlierPids.includes(pid));
  const writePredictions = (name: string, correctCount: number) => {
    writeFileSync(join(directory, name), createPredictionsCsv(correctCount));
    return join(directory, name);
  };

  before(async () => {
    directory = mkdtempSync(join(tmpdir(), "faults-"));
    ({ experiments } = await activateExtension());
  });
  beforeEach(() => {
    earlierPids = listEnginePids();
  });
  after(() => rmSync(directory, { recursive: true, force: true }));

  it("reports an engine killed in the middle of a load, and recovers", async () => {
    const { experiment, dispose } = experiments.acquire([writePredictions("killed.csv", 10)]);
    await waitForAccuracy(experiment, 10);
    const [pid] = listNewPids();
    const listener = experiment.onDidChange(({ isLoading }: any) => {
      if (!isLoading) return;
      listener.dispose();
      process.kill(pid, "SIGKILL");
    });
    writePredictions("killed.csv", 80);
    await waitForAccuracy(experiment, 80);
    assert.match(experiment.status.notice, /stopped \(SIGKILL\) and was restarted/);
    assert.equal((await experiment.sendRequest("summaryMetrics", {}, undefined)).errors, 20);
    dispose();
  });

  it("gives up on an engine that keeps stopping, until the user reloads", async () => {
    const { experiment, dispose } = experiments.acquire([writePredictions("hopeless.csv", 10)]);
    await waitUntil(() => {
      for (const pid of listNewPids()) process.kill(pid, "SIGKILL");
      assert.match(experiment.status.diagnostic?.message ?? "", /keeps stopping/);
    });
    await experiment.reload();
    await waitForAccuracy(experiment, 10);
    dispose();
  });

  it("leaves no process behind 20 tabs", async () => {
    for (let tab = 0; tab < 20; tab++) {
      const file = writePredictions(`tab-${tab % 5}.csv`, 10);
      await vscode.commands.executeCommand("offdiag.analyze", vscode.Uri.file(file));
      const experiment = experiments.all.find(({ files }: any) => files[0] === file);
      await waitForAccuracy(experiment, 10);
      assert.notDeepEqual(listNewPids(), []);
      await vscode.commands.executeCommand("workbench.action.closeAllEditors");
    }
    await waitUntil(() => {
      assert.deepEqual(
        experiments.all.filter(({ files }: any) => files[0].startsWith(directory)),
        [],
      );
      assert.deepEqual(listNewPids(), []);
    });
  }).timeout(180_000);
});
