import { execFile } from "node:child_process";
import { promisify } from "node:util";
import * as vscode from "vscode";
import { RunRecorder } from "../../workspace/run-recorder.ts";
import { setContext } from "../messages.ts";
import type { OpenExperiment } from "../open-experiment.ts";

export function recordRuns(experiment: OpenExperiment): vscode.Disposable {
  const recorder = new RunRecorder(experiment, getCommit);
  return vscode.Disposable.from(
    recorder,
    vscode.workspace.onDidSaveTextDocument(({ uri }) => recorder.addSavedFile(uri.fsPath)),
    experiment.onDidChange(({ changes }) => changes?.length && setContext("hasChange")),
  );
}

/** A repository's own configuration can make git run programs, so git is not run in an untrusted workspace. */
async function getCommit(directory: string): Promise<string | undefined> {
  if (!vscode.workspace.isTrusted) return undefined;
  const git = vscode.workspace.getConfiguration("git").get<unknown>("path");
  const result = promisify(execFile)(
    typeof git === "string" ? git : "git",
    ["-C", directory, "describe", "--always", "--dirty=+", "--exclude=*"],
    { timeout: 3000 },
  );
  return (await result.catch(() => undefined))?.stdout.trim();
}
