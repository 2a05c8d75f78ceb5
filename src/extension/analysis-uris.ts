import * as vscode from "vscode";
import type { ViewState } from "../core/view-state.ts";
import { isExperimentFile } from "../paths.ts";

export const viewTypes = { experiment: "offdiag.experiment", data: "offdiag.data" } as const;

export function getViewType(files: readonly string[]): string {
  return isExperimentFile(files[0]) ? viewTypes.experiment : viewTypes.data;
}

/** A tab has one URI, so additional data files are encoded in its query, which is restored after a window reload. */
export function createAnalysisUri([first, ...models]: readonly string[]): vscode.Uri {
  return vscode.Uri.file(first).with({
    query: new URLSearchParams(models.map((file): [string, string] => ["model", file])).toString(),
  });
}

export function parseAnalysisUri(uri: vscode.Uri): string[] {
  return [uri.fsPath, ...new URLSearchParams(uri.query).getAll("model")];
}

/** Opens or reveals the analysis of an experiment file or of data files. */
export type ShowAnalysis = (files: readonly string[], view?: ViewState, column?: vscode.ViewColumn) => Promise<void>;

export function createShowCommand(files: readonly string[], view?: ViewState): vscode.Command {
  return { title: "Open", command: "offdiag.show", arguments: view ? [files, view] : [files] };
}
