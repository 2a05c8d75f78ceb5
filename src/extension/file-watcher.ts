import * as vscode from "vscode";
import { systemClock, type WatchEnvironment } from "../workspace/environment.ts";
import { PathWatcher } from "../workspace/path-watcher.ts";

/** The system clock, and the editor's file events. */
export const watchEnvironment: WatchEnvironment = {
  clock: systemClock,
  watchDirectory(directory, isRecursive, listener) {
    const watcher = vscode.workspace.createFileSystemWatcher(
      new vscode.RelativePattern(vscode.Uri.file(directory), isRecursive ? "**" : "*"),
    );
    const notify = ({ fsPath }: vscode.Uri): void => listener(fsPath);
    return vscode.Disposable.from(
      watcher.onDidCreate(notify),
      watcher.onDidChange(notify),
      watcher.onDidDelete(notify),
      watcher,
    );
  },
};

export class FileWatcher extends PathWatcher {
  constructor(onPossibleChange: () => void) {
    super(watchEnvironment, onPossibleChange);
  }
}
