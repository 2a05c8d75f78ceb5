import * as vscode from "vscode";
import { toDiagnostic } from "../core/errors.ts";
import { moveNotes } from "../workspace/notes-rename.ts";
import { FileWatcher } from "./file-watcher.ts";
import { escapeNotificationText } from "./messages.ts";
import type { OpenExperiment } from "./open-experiment.ts";

/** Makes the engine re-read the notes, without a reload, when git or another window changes them. */
export class NotesWatcher implements vscode.Disposable {
  private readonly watcher = new FileWatcher(() => void this.checkForChanges());
  private isChecking = false;
  /** False until the engine has returned the paths of the notes files. */
  private hasNotesPaths = false;
  private readonly experiment: OpenExperiment;

  constructor(experiment: OpenExperiment) {
    this.experiment = experiment;
  }

  private async checkForChanges(): Promise<void> {
    if (this.isChecking || !this.experiment.status.summary) return;
    this.isChecking = true;
    try {
      if (!this.hasNotesPaths) await this.migrateNotes();
      while (!this.hasNotesPaths || (await this.watcher.hasChanged())) {
        await this.watcher.waitUntilStable();
        await this.watcher.trackRead(async () => ({
          paths: await this.experiment.sendRequest("rereadNotes", {}, undefined),
        }));
        this.hasNotesPaths = true;
      }
    } catch {
      // The engine is not running, which the view reports. The watcher's next poll tries again.
    } finally {
      this.isChecking = false;
    }
  }

  /** Only on opening: a file that git checks out later may describe other data than the engine has loaded. */
  private async migrateNotes(): Promise<void> {
    const { diagnostic } = await this.experiment.requestReply({ name: "migrateNotes", scope: {}, input: undefined });
    if (diagnostic) this.experiment.log(`The notes were not migrated: ${diagnostic.message}\n`);
  }

  dispose(): void {
    this.watcher.dispose();
  }
}

/** Moves the notes along with each file that is renamed or moved in the editor. */
export function registerNotesRenames(): vscode.Disposable {
  return vscode.workspace.onDidRenameFiles(async ({ files }) => {
    for (const { oldUri, newUri } of files) {
      try {
        await moveNotes(oldUri.fsPath, newUri.fsPath);
      } catch (error) {
        void vscode.window.showWarningMessage(
          escapeNotificationText(`Cannot move the notes: ${toDiagnostic(error).message}`),
        );
      }
    }
  });
}
