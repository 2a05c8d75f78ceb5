import type * as vscode from "vscode";
import { registerAgentTools } from "./agent-tools.ts";
import { AnalysisEditor } from "./analysis-editor.ts";
import { registerCodeAnnotations } from "./code/register.ts";
import { registerCommands } from "./commands.ts";
import { registerExperimentDiagnostics } from "./diagnostics.ts";
import { ExperimentFiles } from "./experiment-files.ts";
import { ExperimentRegistry } from "./experiments.ts";
import { NotesWatcher, registerNotesRenames } from "./notes-watcher.ts";
import { recordRuns } from "./runs/recorder.ts";
import { getRunner } from "./runs/runner.ts";
import { registerStatusBarItem } from "./runs/status-bar.ts";
import { forwardSourceEdits } from "./source-edits.ts";
import { ExperimentTree } from "./tree.ts";

/** Starts no engine until an experiment is opened. The return value is for the extension host tests. */
export function activate(context: vscode.ExtensionContext): {
  experiments: ExperimentRegistry;
  editor: AnalysisEditor;
} {
  const experiments = new ExperimentRegistry(context);
  const files = new ExperimentFiles();
  const editor = new AnalysisEditor(context, experiments, files);
  const tree = new ExperimentTree(experiments, files, editor);
  context.subscriptions.push(
    experiments.onDidOpen((experiment) =>
      experiment.subscriptions.push(
        getRunner(experiment, context.workspaceState),
        recordRuns(experiment),
        new NotesWatcher(experiment),
      ),
    ),
    editor.register(),
    registerCommands(context, editor, tree),
    registerAgentTools(experiments),
    registerNotesRenames(),
    registerStatusBarItem(experiments, editor),
    registerExperimentDiagnostics(experiments),
    forwardSourceEdits(experiments),
    registerCodeAnnotations(experiments, files, editor),
    tree,
    files,
    experiments,
  );
  return { experiments, editor };
}
