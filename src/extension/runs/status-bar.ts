import * as vscode from "vscode";
import { getBaseName } from "../../core/text/format.ts";
import type { AnalysisEditor } from "../analysis-editor.ts";
import { createShowCommand } from "../analysis-uris.ts";
import type { ExperimentRegistry } from "../experiments.ts";
import { describeModel } from "../messages.ts";
import type { Status } from "../protocol.ts";

function getStatusIndicator({
  isRunning,
  runFailure,
  diagnostic,
  newerSourceFile,
}: Status): [icon: string, note?: string] {
  if (isRunning) return ["loading~spin", "Running"];
  if (runFailure || diagnostic) return ["warning", runFailure ?? diagnostic?.message];
  return newerSourceFile ? ["history", `${getBaseName(newerSourceFile)} has changed since this result`] : ["beaker"];
}

/** Shows the latest result of the most recently active experiment in the status bar. */
export function registerStatusBarItem(experiments: ExperimentRegistry, editor: AnalysisEditor): vscode.Disposable {
  const item = vscode.window.createStatusBarItem("offdiag.result", vscode.StatusBarAlignment.Left);
  item.name = "Offdiag";

  const updateItem = (): void => {
    const experiment = editor.activeTab?.experiment ?? experiments.all.at(0);
    const summary = experiment?.status.summary;
    if (!experiment || !summary?.models.length) {
      item.hide();
      return;
    }
    const { status, files } = experiment;
    const model = summary.models.find(({ name }) => name === editor.getSelectedModel(experiment)) ?? summary.models[0];
    const [icon, note] = getStatusIndicator(status);
    item.text = `$(${icon}) ${describeModel(status, model)}`;
    item.tooltip = [`${summary.name}: ${model.name}`, note].filter(Boolean).join("\n");
    item.command = createShowCommand(files);
    item.show();
  };
  return vscode.Disposable.from(item, experiments.onDidChange(updateItem), editor.onDidChangeTabs(updateItem));
}
