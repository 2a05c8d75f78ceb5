import { basename } from "node:path";
import * as vscode from "vscode";
import type { CommandName } from "../api/editor.ts";
import { isExperimentFile } from "../paths.ts";
import { createAddModelEdits } from "./add-model.ts";
import type { AnalysisEditor } from "./analysis-editor.ts";
import type { AnalysisTab } from "./analysis-tab.ts";
import { openSourceLocation } from "./editor-actions.ts";
import { openExample } from "./example.ts";
import type { ExperimentMatch } from "./experiment-lookup.ts";
import { escapeIcons, escapeNotificationText, setContext, wrapWithErrorNotification } from "./messages.ts";
import { deleteView, renameView } from "./saved-views.ts";
import { showExportPicker } from "./sharing/actions.ts";
import { openLink } from "./sharing/links.ts";
import { ExperimentItem, type ExperimentTree, SavedViewItem } from "./tree.ts";

const dialogs = {
  file: { title: "A file of predictions, or an experiment file" },
  directory: { title: "A folder of documents, or of Parquet files", canSelectFolders: true, canSelectFiles: false },
};

async function promptForPath(kind: keyof typeof dialogs): Promise<vscode.Uri | undefined> {
  return (await vscode.window.showOpenDialog(dialogs[kind]))?.[0];
}

/** Registers the commands. Each is implemented in the module of its feature. */
export function registerCommands(
  context: vscode.ExtensionContext,
  editor: AnalysisEditor,
  tree: ExperimentTree,
): vscode.Disposable {
  /** Creates a command that applies `action` to the active tab, or `treeAction` to the tree item that it is called on. */
  const createTabCommand =
    (action: (tab: AnalysisTab) => Promise<unknown>, treeAction?: (item: ExperimentItem) => Promise<unknown>) =>
    async (item?: unknown): Promise<unknown> =>
      item instanceof ExperimentItem ? treeAction?.(item) : editor.activeTab && action(editor.activeTab);

  /** With several files selected, the one that was clicked holds the examples and the others are models. */
  async function analyze(clickedUri: vscode.Uri | undefined, selected?: unknown): Promise<void> {
    if (!clickedUri) return;
    const otherUris = Array.isArray(selected) && !isExperimentFile(clickedUri.fsPath) ? (selected as vscode.Uri[]) : [];
    const files = [...new Set([clickedUri, ...otherUris].map(({ fsPath }) => fsPath))];
    const matches = await editor.findExperiments(files);
    if (matches.length === 0) await editor.show(files);
    else await showExistingExperiment(matches);
    setContext("analyzedFile");
  }

  /** Selected files that the experiment does not name are offered as new models. */
  async function showExistingExperiment(matches: ExperimentMatch[]): Promise<void> {
    const items = matches.map((match) => ({ label: escapeIcons(vscode.workspace.asRelativePath(match.file)), match }));
    const title = "Several experiments use this file";
    const item = items.length === 1 ? items[0] : await vscode.window.showQuickPick(items, { title });
    if (!item) return;
    const { file, model, unlistedFiles } = item.match;
    await editor.show([file], model === undefined ? undefined : { model });
    if (unlistedFiles.length > 0) void wrapWithErrorNotification(offerModels)(file, unlistedFiles);
  }

  async function offerModels(file: string, modelFiles: string[]): Promise<void> {
    const names = modelFiles.map((path) => basename(path)).join(", ");
    const message = escapeNotificationText(`${basename(file)} already describes these examples, but not ${names}.`);
    const action = modelFiles.length === 1 ? "Add as a Model" : "Add as Models";
    if (await vscode.window.showInformationMessage(message, action)) await tree.addModels([file], modelFiles);
  }

  const commands: Record<CommandName, (...args: never[]) => Promise<unknown>> = {
    analyze: async (clickedUri?: unknown, selected?: unknown) =>
      clickedUri instanceof vscode.Uri ? analyze(clickedUri, selected) : analyze(await promptForPath("file")),
    analyzeFolder: async () => analyze(await promptForPath("directory")),
    show: editor.show,
    openExample: (name?: unknown) => openExample(context, editor.show, name),
    async openLink() {
      const link = await vscode.window.showInputBox({
        title: "Open a link to a view",
        placeHolder: `vscode://${context.extension.id}/view?…`,
      });
      if (link) await openLink(vscode.Uri.parse(link.trim()), editor.show);
    },
    editExperiment: createTabCommand(
      async (tab) => {
        const [file] = tab.experiment.files;
        const column = tab.panel.viewColumn;
        await openSourceLocation({ file: isExperimentFile(file) ? file : await tab.editSettings([]), line: 1 }, column);
      },
      ({ files }) => openSourceLocation({ file: files[0], line: 1 }, undefined),
    ),
    addModel: createTabCommand(
      async (tab) => {
        const edits = await createAddModelEdits(tab.experiment);
        if (edits.length > 0) await tab.editSettings(edits);
      },
      ({ files }) => tree.addModels(files),
    ),
    renameView: async (item?: unknown) => item instanceof SavedViewItem && tree.editView(item, renameView),
    deleteView: async (item?: unknown) => item instanceof SavedViewItem && tree.editView(item, deleteView),
    reload: createTabCommand(({ experiment }) => experiment.reload()),
    run: createTabCommand(({ dependencies }) => dependencies.runner.run()),
    share: createTabCommand((tab) => showExportPicker(tab, context.extension.id)),
  };
  return vscode.Disposable.from(
    ...Object.entries(commands).map(([name, action]) =>
      vscode.commands.registerCommand(`offdiag.${name}`, wrapWithErrorNotification(action)),
    ),
    vscode.window.registerUriHandler({ handleUri: wrapWithErrorNotification((link) => openLink(link, editor.show)) }),
  );
}
