// The views that are stored under "views" in the experiment file.
import * as vscode from "vscode";
import type { ViewState } from "../core/view-state.ts";
import type { AnalysisTab } from "./analysis-tab.ts";
import { escapeIcons, escapeNotificationText } from "./messages.ts";
import type { OpenExperiment } from "./open-experiment.ts";
import { writeSettings } from "./settings-file.ts";

interface ViewItem extends vscode.QuickPickItem {
  /** Undefined for the item that saves the current view. */
  name?: string;
}

const renameButton = { iconPath: new vscode.ThemeIcon("edit"), tooltip: "Rename" };
const deleteButton = { iconPath: new vscode.ThemeIcon("trash"), tooltip: "Delete" };

export function getSavedViews({ status }: OpenExperiment): Map<string, ViewState> {
  return new Map(Object.entries(status.experiment?.settings.views ?? {}));
}

/** Removes pane sizes, which suit only the window in which they were set. */
export function toShareableView({ options, ...view }: ViewState): ViewState {
  const retained = Object.entries(options ?? {}).filter(([key]) => !/ (row|column|folded)$/.test(key));
  return retained.length > 0 ? { ...view, options: Object.fromEntries(retained) } : view;
}

/** Shows the picker that opens, renames or deletes a saved view, or saves the current one. */
export async function showViewPicker(tab: AnalysisTab): Promise<void> {
  const views = getSavedViews(tab.experiment);
  const currentView = tab.state;
  const { item, button } = await pickView(views);
  if (!item) return;
  if (item.name === undefined) await saveView(tab, currentView);
  else if (button === renameButton) await renameView(tab.experiment, item.name);
  else if (button === deleteButton) await deleteView(tab.experiment, item.name);
  else await tab.view.show(views.get(item.name) ?? {});
}

function pickView(views: Map<string, ViewState>): Promise<{ item?: ViewItem; button?: vscode.QuickInputButton }> {
  const picker = vscode.window.createQuickPick<ViewItem>();
  picker.title = "Saved views";
  picker.matchOnDescription = true;
  picker.items = [
    ...[...views].map(([name, view]) => ({
      name,
      label: escapeIcons(name),
      iconPath: new vscode.ThemeIcon("bookmark"),
      description: escapeIcons(view.focus ?? view.filter ?? ""),
      buttons: [renameButton, deleteButton],
    })),
    { label: "$(add) Save this view…" },
  ];
  return new Promise<{ item?: ViewItem; button?: vscode.QuickInputButton }>((resolve) => {
    picker.onDidAccept(() => resolve({ item: picker.selectedItems[0] }));
    picker.onDidTriggerItemButton(resolve);
    picker.onDidHide(() => resolve({}));
    picker.show();
  }).finally(() => picker.dispose());
}

async function saveView(tab: AnalysisTab, view: ViewState): Promise<void> {
  const views = getSavedViews(tab.experiment);
  const name = await vscode.window.showInputBox({
    title: "Save this view",
    prompt: "It is kept in the experiment file, so colleagues get it through git",
    validateInput: (text) =>
      views.has(text.trim())
        ? { message: "This replaces the view of that name.", severity: vscode.InputBoxValidationSeverity.Warning }
        : undefined,
  });
  if (name?.trim()) await tab.editSettings([{ path: ["views", name.trim()], value: toShareableView(view) }]);
}

/** Prompts for the new name. */
export async function renameView(experiment: OpenExperiment, name: string): Promise<void> {
  const views = getSavedViews(experiment);
  const input = await vscode.window.showInputBox({
    title: "Rename the saved view",
    value: name,
    validateInput: (text) =>
      text.trim() !== name && views.has(text.trim()) ? "Another saved view has this name." : undefined,
  });
  const newKey = input?.trim();
  if (!newKey || newKey === name) return;
  await writeSettings(experiment, [{ path: ["views", name], newKey }]);
  await experiment.reload();
}

/** Prompts for confirmation. */
export async function deleteView(experiment: OpenExperiment, name: string): Promise<void> {
  const message = escapeNotificationText(`Delete the saved view "${name}"?`);
  if (!(await vscode.window.showWarningMessage(message, { modal: true }, "Delete"))) return;
  await writeSettings(experiment, [{ path: ["views", name] }]);
  await experiment.reload();
}
