import * as vscode from "vscode";
import { compareNames } from "../core/collections/sorting.ts";
import { EXPERIMENT_FILES } from "../paths.ts";

/** The workspace's experiment files, searched for when first needed. */
export class ExperimentFiles implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  /** Fires when an experiment file is created, modified or deleted. */
  readonly onDidChange = this.changes.event;
  private cachedFiles?: Promise<string[]>;
  private readonly subscriptions: vscode.Disposable;

  constructor() {
    const watcher = vscode.workspace.createFileSystemWatcher(EXPERIMENT_FILES);
    this.subscriptions = vscode.Disposable.from(
      watcher,
      watcher.onDidCreate(this.invalidate, this),
      watcher.onDidDelete(this.invalidate, this),
      watcher.onDidChange(() => this.changes.fire()),
      vscode.workspace.onDidChangeWorkspaceFolders(this.invalidate, this),
      this.changes,
    );
  }

  listFiles(): Promise<string[]> {
    this.cachedFiles ??= findExperimentFiles();
    return this.cachedFiles;
  }

  /** Clears the cached list. Moving or deleting a directory may send no event for the files in it. */
  invalidate(): void {
    this.cachedFiles = undefined;
    this.changes.fire();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}

export async function findExperimentFiles(): Promise<string[]> {
  const uris = await vscode.workspace.findFiles(EXPERIMENT_FILES, "**/node_modules/**");
  return uris.map(({ fsPath }) => fsPath).sort(compareNames);
}
