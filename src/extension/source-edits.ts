import * as vscode from "vscode";
import { CODE_FILES, codeExtensions, isNotebookFile } from "../source-files.ts";
import type { ExperimentRegistry } from "./experiments.ts";
import { listUnsavedSources } from "./unsaved-sources.ts";

const EDIT_DEBOUNCE_MS = 120;

/** Sends every saved or unsaved source change to the engines, so that their line numbers stay correct. */
export function forwardSourceEdits(experiments: ExperimentRegistry): vscode.Disposable {
  const changedFiles = new Set<string>();
  let timer: NodeJS.Timeout | undefined;

  const sendEdits = (): void => {
    const unsavedTexts = new Map(listUnsavedSources().map(({ file, text }) => [file, text]));
    for (const experiment of experiments.all) {
      experiment.editSources([...changedFiles].map((file) => ({ file, text: unsavedTexts.get(file) })));
    }
    changedFiles.clear();
  };
  const markChanged = ({ scheme, fsPath }: vscode.Uri): void => {
    const isCode =
      scheme === "file" &&
      (isNotebookFile(fsPath) || codeExtensions.some((extension) => fsPath.endsWith(`.${extension}`)));
    if (!isCode || experiments.all.length === 0) return;
    changedFiles.add(fsPath);
    clearTimeout(timer);
    timer = setTimeout(sendEdits, EDIT_DEBOUNCE_MS);
  };

  const watcher = vscode.workspace.createFileSystemWatcher(CODE_FILES);
  return vscode.Disposable.from(
    watcher,
    watcher.onDidCreate(markChanged),
    watcher.onDidChange(markChanged),
    watcher.onDidDelete(markChanged),
    vscode.workspace.onDidChangeTextDocument(({ document }) => markChanged(document.uri)),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => markChanged(uri)),
    vscode.workspace.onDidChangeNotebookDocument(({ notebook }) => markChanged(notebook.uri)),
    vscode.workspace.onDidCloseNotebookDocument(({ uri }) => markChanged(uri)),
    // Reverting a notebook changes its tab's dirty state.
    vscode.window.tabGroups.onDidChangeTabs(({ changed }) => {
      for (const { input } of changed) if (input instanceof vscode.TabInputNotebook) markChanged(input.uri);
    }),
    { dispose: () => clearTimeout(timer) },
  );
}
