import * as vscode from "vscode";
import { getOrInsertComputed } from "../core/collections/memoization.ts";
import type { EngineOptions } from "../engine/protocol.ts";
import { EXPERIMENT_FILES } from "../paths.ts";
import { getExperimentKey, HistoryLocations } from "../workspace/history-locations.ts";
import { getExamplesDirectory } from "./example.ts";
import { OpenExperiment } from "./open-experiment.ts";

/** The delay between the release of the last lease and closing the engine, so that moving a tab does not reload. */
const CLOSE_DELAY_MS = 2000;

export interface Lease {
  experiment: OpenExperiment;
  dispose: () => void;
}

interface Entry {
  experiment: OpenExperiment;
  referenceCount: number;
  closeTimer?: NodeJS.Timeout;
}

/** The open experiments, reference-counted by leases. */
export class ExperimentRegistry implements vscode.Disposable {
  private readonly entries = new Map<string, Entry>();
  private readonly changes = new vscode.EventEmitter<OpenExperiment>();
  /** An experiment's status has changed, or it has been closed. */
  readonly onDidChange = this.changes.event;
  private readonly openEmitter = new vscode.EventEmitter<OpenExperiment>();
  readonly onDidOpen = this.openEmitter.event;
  private readonly output = vscode.window.createOutputChannel("Offdiag");
  private readonly trustSubscription = vscode.workspace.onDidGrantWorkspaceTrust(() => {
    for (const experiment of this.all) experiment.restart();
  });
  private readonly renameSubscription = vscode.workspace.onDidRenameFiles(({ files }) => {
    for (const { oldUri, newUri } of files)
      this.moveHistory(oldUri, newUri).catch((error: unknown) => this.output.append(`Run history: ${String(error)}\n`));
  });
  private readonly context: vscode.ExtensionContext;
  private readonly histories: HistoryLocations;

  constructor(context: vscode.ExtensionContext) {
    this.context = context;
    // A file outside a workspace has no workspace storage, and its history must not depend on the open workspace.
    this.histories = new HistoryLocations(context.globalStorageUri.fsPath);
  }

  get all(): OpenExperiment[] {
    return [...this.entries.values()].map(({ experiment }) => experiment);
  }

  acquire(files: readonly string[]): Lease {
    const key = getExperimentKey(files);
    const entry = getOrInsertComputed(this.entries, key, (): Entry => {
      const experiment = new OpenExperiment(
        files,
        this.histories,
        () => this.getEngineOptions(),
        (text) => this.output.append(text),
      );
      experiment.onDidChange(() => this.changes.fire(experiment));
      this.openEmitter.fire(experiment);
      return { experiment, referenceCount: 0 };
    });
    entry.referenceCount++;
    clearTimeout(entry.closeTimer);
    const release = new vscode.Disposable(() => {
      if (--entry.referenceCount > 0) return;
      entry.closeTimer = setTimeout(() => {
        this.entries.delete(key);
        entry.experiment.dispose();
        this.changes.fire(entry.experiment);
      }, CLOSE_DELAY_MS);
    });
    return { experiment: entry.experiment, dispose: () => release.dispose() };
  }

  private async moveHistory(oldUri: vscode.Uri, newUri: vscode.Uri): Promise<void> {
    this.histories.applyRename(oldUri.fsPath, newUri.fsPath);
    if (!((await vscode.workspace.fs.stat(newUri)).type & vscode.FileType.Directory)) return;
    const uris = await vscode.workspace.findFiles(new vscode.RelativePattern(newUri, EXPERIMENT_FILES));
    const movedFiles = uris.map(({ fsPath }) => fsPath);
    this.histories.applyRename(oldUri.fsPath, newUri.fsPath, movedFiles);
  }

  private getEngineOptions(): EngineOptions {
    const workspace = (vscode.workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath);
    return {
      assets: this.context.asAbsolutePath("dist"),
      workspace,
      allowedDirectories: vscode.workspace.isTrusted ? undefined : [...workspace, getExamplesDirectory(this.context)],
    };
  }

  dispose(): void {
    for (const { experiment, closeTimer } of this.entries.values()) {
      clearTimeout(closeTimer);
      experiment.dispose();
    }
    this.entries.clear();
    vscode.Disposable.from(
      this.changes,
      this.openEmitter,
      this.output,
      this.trustSubscription,
      this.renameSubscription,
    ).dispose();
  }
}
