import { type BirpcReturn, createBirpc } from "birpc";
import * as vscode from "vscode";
import type { ViewState } from "../core/view-state.ts";
import type { ShowAnalysis } from "./analysis-uris.ts";
import type { OpenExperiment } from "./open-experiment.ts";
import type { Host, SettingEdit, ViewEvents } from "./protocol.ts";
import type { Runner } from "./runs/runner.ts";
import { writeSettings } from "./settings-file.ts";
import { loadWebviewPage } from "./webview-page.ts";

export interface TabDependencies {
  context: vscode.ExtensionContext;
  runner: Runner;
  show: ShowAnalysis;
  /** Creates the handlers of the page's requests. */
  createHost(tab: AnalysisTab): { host: Host; dispose(): void };
  /** Returns and clears the view that was requested before the webview was ready. */
  takePendingView(): ViewState | undefined;
  /** Called when the tab is activated or its view state changes. */
  onChange(): void;
}

/** One tab of an experiment: its webview and the RPC channel to it. */
export class AnalysisTab {
  /** The view state that the webview last reported. */
  state: ViewState = {};
  readonly view: BirpcReturn<ViewEvents, Host>;
  readonly experiment: OpenExperiment;
  readonly panel: vscode.WebviewPanel;
  readonly dependencies: TabDependencies;

  constructor(experiment: OpenExperiment, panel: vscode.WebviewPanel, dependencies: TabDependencies) {
    this.experiment = experiment;
    this.panel = panel;
    this.dependencies = dependencies;
    const { webview } = panel;
    const { host, dispose } = dependencies.createHost(this);
    const subscriptions: vscode.Disposable[] = [{ dispose }];
    let isOpen = true;
    this.view = createBirpc<ViewEvents, Host>(host, {
      post: (message) => isOpen && webview.postMessage(message),
      on: (handler) => webview.onDidReceiveMessage(handler, undefined, subscriptions),
      eventNames: ["status", "show", "progress"],
    });

    // A hidden webview may miss messages, and a new status would make it send needless requests.
    const sendStatus = (): void => void (panel.visible && this.view.status(experiment.status));
    subscriptions.push(
      experiment.onDidChange(sendStatus),
      panel.onDidChangeViewState(sendStatus),
      panel.onDidChangeViewState(dependencies.onChange),
    );
    panel.onDidDispose(() => {
      isOpen = false;
      vscode.Disposable.from(...subscriptions).dispose();
    });
    loadWebviewPage(webview, dependencies.context.extensionUri);
  }

  /** Writes the experiment file and returns its path. A tab on data files is replaced by one on the new file. */
  async editSettings(edits: readonly SettingEdit[], view = this.state): Promise<string> {
    const file = await writeSettings(this.experiment, edits);
    if (file === this.experiment.files[0]) await this.experiment.reload();
    else {
      await this.dependencies.show([file], view, this.panel.viewColumn);
      this.panel.dispose();
    }
    return file;
  }
}
