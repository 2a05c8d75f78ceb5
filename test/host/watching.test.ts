import assert from "node:assert/strict";
import { appendFileSync, mkdirSync, mkdtempSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as vscode from "vscode";
import { waitUntil } from "../editor/wait-until.ts";
import { activateExtension, createPredictionsCsv, waitForAccuracy } from "./support.ts";

for (const location of ["inside", "outside"]) {
  describe(`Watching files ${location} the workspace`, () => {
    let directory: string;
    let file: string;
    let lease: any;
    const openExperiment = async (path: string) => {
      lease = (await activateExtension()).experiments.acquire([path]);
      await waitForAccuracy(lease.experiment, 10);
      return lease.experiment;
    };

    beforeEach(() => {
      const parent = location === "inside" ? (vscode.workspace.workspaceFolders?.[0].uri.fsPath as string) : tmpdir();
      directory = mkdtempSync(join(parent, "watching[1]-"));
      mkdirSync(join(directory, "out"));
      file = join(directory, "out", "model.csv");
      writeFileSync(file, createPredictionsCsv(10));
    });
    afterEach(() => {
      lease.dispose();
      rmSync(directory, { recursive: true, force: true });
    });

    it("ends on the last of 50 quick rewrites", async () => {
      const experiment = await openExperiment(file);
      for (let correctCount = 11; correctCount <= 60; correctCount++)
        await writeFile(file, createPredictionsCsv(correctCount));
      await waitForAccuracy(experiment, 60);
      assert.equal((await experiment.waitUntilCurrent()).summary.models[0].metrics.accuracy, 0.6);
    });

    it("keeps the last result while a file is half written", async () => {
      const experiment = await openExperiment(file);
      const text = createPredictionsCsv(70);
      const splitOffset = text.indexOf("e50,") + 4;
      writeFileSync(file, text.slice(0, splitOffset));
      await waitUntil(() => assert.match(experiment.status.diagnostic?.message ?? "", /model\.csv/));
      assert.equal((await experiment.sendRequest("summaryMetrics", {}, undefined)).metrics.accuracy, 0.1);
      appendFileSync(file, text.slice(splitOffset));
      await waitForAccuracy(experiment, 70);
    });

    it("detects a file replaced by a rename", async () => {
      const experiment = await openExperiment(file);
      writeFileSync(`${file}.tmp`, createPredictionsCsv(20));
      renameSync(`${file}.tmp`, file);
      await waitForAccuracy(experiment, 20);
    });

    it("detects a directory that is deleted and recreated", async () => {
      const experiment = await openExperiment(file);
      rmSync(join(directory, "out"), { recursive: true });
      await waitUntil(() => assert.ok(experiment.status.diagnostic));
      mkdirSync(join(directory, "out"));
      writeFileSync(file, createPredictionsCsv(30));
      await waitForAccuracy(experiment, 30);
    });

    it("follows a symbolic link, also when it is pointed elsewhere", async () => {
      const link = join(directory, "latest");
      symlinkSync(join(directory, "out"), link, "junction");
      const experiment = await openExperiment(join(link, "model.csv"));
      writeFileSync(file, createPredictionsCsv(40));
      await waitForAccuracy(experiment, 40);

      mkdirSync(join(directory, "next"));
      writeFileSync(join(directory, "next", "model.csv"), createPredictionsCsv(50));
      rmSync(link);
      symlinkSync(join(directory, "next"), link, "junction");
      await waitForAccuracy(experiment, 50);
    });

    it("picks up a new file that a glob of models matches", async () => {
      writeFileSync(
        join(directory, "all.offdiag.json"),
        JSON.stringify({ examples: "out/model.csv", models: { all: "out/*.csv" } }),
      );
      const experiment = await openExperiment(join(directory, "all.offdiag.json"));
      writeFileSync(join(directory, "out", "second.csv"), createPredictionsCsv(90));
      await waitUntil(() =>
        assert.deepEqual(
          experiment.status.summary.models.map(({ metrics }: any) => metrics.accuracy),
          [0.1, 0.9],
        ),
      );
    });
  });
}
