import assert from "node:assert/strict";
import * as vscode from "vscode";
import { waitUntil } from "../editor/wait-until.ts";

export async function activateExtension(): Promise<any> {
  return vscode.extensions.getExtension("offdiag.offdiag")?.activate();
}

/** A CSV of 100 examples, of which the first `correctCount` are predicted correctly. */
export function createPredictionsCsv(correctCount: number) {
  const rows = Array.from(
    { length: 100 },
    (_, row) => `e${row},${"ab"[row % 2]},${"ab"[(row + Number(row >= correctCount)) % 2]}\n`,
  );
  return `id,gold,prediction\n${rows.join("")}`;
}

export function waitForAccuracy(experiment: any, correctCount: number) {
  return waitUntil(() => {
    assert.equal(experiment.status.diagnostic, undefined);
    assert.equal(experiment.status.summary?.models[0].metrics.accuracy, correctCount / 100);
  });
}
