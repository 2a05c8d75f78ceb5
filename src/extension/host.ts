import * as vscode from "vscode";
import type { ViewState } from "../core/view-state.ts";
import { createModelEdits } from "../workspace/setting-edits.ts";
import { createAddModelEdits } from "./add-model.ts";
import type { AnalysisTab } from "./analysis-tab.ts";
import { copyText, openSourceLocation, showSaveDialog } from "./editor-actions.ts";
import { promptForFixEdits } from "./fixes.ts";
import { wrapWithErrorNotification } from "./messages.ts";
import type { Host, SettingEdit } from "./protocol.ts";
import { previewDraft, saveDraft } from "./role-drafts.ts";
import { showViewPicker } from "./saved-views.ts";
import { showExportPicker } from "./sharing/actions.ts";

/** Creates the handlers of one webview's requests. None of them accepts a command to run. */
export function createHost(tab: AnalysisTab): { host: Host; dispose(): void } {
  const { experiment, panel } = tab;
  const { context, runner, takePendingView, onChange } = tab.dependencies;
  const requests = new Map<number, vscode.CancellationTokenSource>();
  let previewRequest: vscode.CancellationTokenSource | undefined;
  const cancelAll = (): void => {
    for (const request of requests.values()) request.cancel();
    requests.clear();
    previewRequest?.cancel();
  };
  const getStorageKey = (key: string): string => `page ${key} ${experiment.files[0]}`;
  const applyEdits = async (edits: SettingEdit[], view?: ViewState): Promise<void> =>
    void (edits.length > 0 && (await tab.editSettings(edits, view)));

  const host: Host = {
    ready() {
      cancelAll();
      return { status: experiment.status, view: takePendingView() };
    },
    reportViewState(view) {
      tab.state = view;
      onChange();
    },
    async sendRequest(id, request) {
      const source = new vscode.CancellationTokenSource();
      requests.set(id, source);
      const reply = await experiment.requestReply(request, {
        token: source.token,
        progress: (step) => void tab.view.progress(id, step),
      });
      if (requests.get(id) === source) requests.delete(id);
      return reply;
    },
    cancel: (id) => requests.get(id)?.cancel(),
    reload: () => void experiment.reload(),
    stop: () => experiment.stop(),
    dismissNotice: () => experiment.updateStatus({ notice: undefined, runFailure: undefined }),

    run: wrapWithErrorNotification(() => runner.run()),
    stopRun: wrapWithErrorNotification(() => runner.stop()),
    setRunsOnSave: wrapWithErrorNotification((isEnabled) => runner.setRunsOnSave(isEnabled)),
    showRunOutput: () => runner.showOutput(),

    editSettings: wrapWithErrorNotification(applyEdits),
    editModel: wrapWithErrorNotification((model, edits, view) =>
      applyEdits(createModelEdits(experiment.status, model, edits), view),
    ),
    applyFix: wrapWithErrorNotification(async (fix) => applyEdits(await promptForFixEdits(experiment.status, fix))),
    addModel: wrapWithErrorNotification(async () => applyEdits(await createAddModelEdits(experiment))),
    previewRoles(draft) {
      previewRequest?.cancel();
      previewRequest = new vscode.CancellationTokenSource();
      return previewDraft(experiment, draft, { token: previewRequest.token });
    },
    saveRoles: (draft) => saveDraft(tab, draft),
    promptForFix: (fix) => promptForFixEdits(experiment.status, fix),
    showViewPicker: wrapWithErrorNotification(() => showViewPicker(tab)),
    showExportPicker: wrapWithErrorNotification(() => showExportPicker(tab, context.extension.id)),

    openSourceLocation: wrapWithErrorNotification((location) => openSourceLocation(location, panel.viewColumn)),
    openManual: wrapWithErrorNotification(async (page) => {
      const uri = vscode.Uri.joinPath(context.extensionUri, "docs", `${page.replace(/[^\w-]/g, "")}.md`);
      await vscode.commands.executeCommand("markdown.showPreviewToSide", uri);
    }),
    copy: copyText,
    saveFile: wrapWithErrorNotification(async (name, content) => {
      const uri = await showSaveDialog(experiment.files[0], name);
      if (uri) await vscode.workspace.fs.writeFile(uri, Buffer.from(content));
    }),
    loadList: async (key) => context.workspaceState.get(getStorageKey(key), []),
    storeList: async (key, values) => context.workspaceState.update(getStorageKey(key), values),
  };
  return { host, dispose: cancelAll };
}
