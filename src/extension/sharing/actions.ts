import * as vscode from "vscode";
import { TABLE_SORT_OPTION, TABLE_TAB } from "../../core/query/table-sort.ts";
import { formatCountWithNoun, getBaseName } from "../../core/text/format.ts";
import { getStem } from "../../paths.ts";
import type { AnalysisTab } from "../analysis-tab.ts";
import { copyText, showSaveDialog, writeToUri } from "../editor-actions.ts";
import { escapeNotificationText } from "../messages.ts";
import type { RequestOptions } from "../open-experiment.ts";
import { toShareableView } from "../saved-views.ts";
import { createLink } from "./links.ts";

interface Action extends vscode.QuickPickItem {
  run(): Promise<unknown>;
}

async function showActionPicker(title: string, actions: Action[]): Promise<void> {
  await (await vscode.window.showQuickPick(actions, { title, matchOnDescription: true }))?.run();
}

export function showExportPicker(tab: AnalysisTab, extensionId: string): Promise<void> {
  const { experiment, state } = tab;
  const { summary } = experiment.status;
  const noun = summary?.nouns.example ?? "example";

  const exportToFile = async (
    suffix: string,
    write: (file: string, requestOptions: RequestOptions) => Promise<number>,
  ): Promise<void> => {
    const uri = await showSaveDialog(experiment.files[0], getStem(experiment.files[0]) + suffix);
    if (!uri) return;
    const options = { location: vscode.ProgressLocation.Notification, title: "Exporting", cancellable: true };
    const count = await vscode.window.withProgress(options, (_, token) =>
      writeToUri(uri, (file) => write(file, { token })),
    );
    void vscode.window.showInformationMessage(
      escapeNotificationText(`Wrote ${getBaseName(uri.path)}, with ${formatCountWithNoun(count, noun)}.`),
    );
  };
  const tableSort = state.tab === TABLE_TAB ? String(state.options?.[TABLE_SORT_OPTION] ?? "") : undefined;
  const createExportAction = (format: "csv" | "jsonl", name: string): Action => ({
    label: `$(table) Export the listed ${noun}s as ${name}…`,
    run: () =>
      exportToFile(`-${noun}s.${format}`, (file, requestOptions) =>
        experiment.sendRequest(
          "exportExamples",
          state,
          { file, format, focus: state.focus, tableSort },
          requestOptions,
        ),
      ),
  });
  return showActionPicker("Share", [
    {
      label: "$(link) Copy link",
      description: "reopens this view in a colleague's checkout",
      run: () => copyText(createLink(extensionId, experiment.files, toShareableView(state))),
    },
    {
      label: "$(markdown) Copy the metrics as Markdown",
      run: async () => copyText(await experiment.sendRequest("metricsAsMarkdown", state, undefined)),
    },
    {
      label: "$(file-code) Export report…",
      description: "one HTML page that opens offline",
      run: () =>
        exportToFile("-report.html", (file, requestOptions) =>
          experiment.sendRequest("exportReport", state, { file }, requestOptions),
        ),
    },
    createExportAction("csv", "CSV"),
    createExportAction("jsonl", "JSON Lines"),
  ]);
}
