import * as vscode from "vscode";
import type { ViewState } from "../core/view-state.ts";
import { isExperimentFile } from "../paths.ts";
import { AnalysisTab } from "./analysis-tab.ts";
import { createAnalysisUri, getViewType, parseAnalysisUri, type ShowAnalysis, viewTypes } from "./analysis-uris.ts";
import type { ExperimentFiles } from "./experiment-files.ts";
import { type ExperimentMatch, findExperiments } from "./experiment-lookup.ts";
import type { ExperimentRegistry, Lease } from "./experiments.ts";
import { createHost } from "./host.ts";
import { setContext } from "./messages.ts";
import type { OpenExperiment } from "./open-experiment.ts";
import { getRunner } from "./runs/runner.ts";

type AnalysisDocument = vscode.CustomDocument & Lease;

/** The custom editor for analyses. Each document holds a lease on an experiment, and each tab has its own view state. */
export class AnalysisEditor implements vscode.CustomReadonlyEditorProvider<AnalysisDocument> {
  private readonly tabs = new Set<AnalysisTab>();
  private readonly tabChanges = new vscode.EventEmitter<void>();
  /** Fires when a tab is opened, closed or activated, or its view state changes. */
  readonly onDidChangeTabs = this.tabChanges.event;
  /** Views that were requested before their webview was ready. */
  private readonly pendingViews = new WeakMap<OpenExperiment, ViewState>();
  private readonly context: vscode.ExtensionContext;
  private readonly experiments: ExperimentRegistry;
  private readonly experimentFiles: ExperimentFiles;

  constructor(context: vscode.ExtensionContext, experiments: ExperimentRegistry, experimentFiles: ExperimentFiles) {
    this.experimentFiles = experimentFiles;
    this.context = context;
    this.experiments = experiments;
  }

  register(): vscode.Disposable {
    const options = { supportsMultipleEditorsPerDocument: true, webviewOptions: { retainContextWhenHidden: true } };
    return vscode.Disposable.from(
      ...Object.values(viewTypes).map((type) => vscode.window.registerCustomEditorProvider(type, this, options)),
      this.onDidChangeTabs(this.updateContextKeys, this),
      this.experiments.onDidChange(this.updateContextKeys, this),
    );
  }

  private updateContextKeys(): void {
    setContext("hasTab", this.tabs.size > 0);
    setContext("canRun", Boolean(this.activeTab?.experiment.status.experiment?.settings.run));
  }

  /** The most recently active tab. */
  get activeTab(): AnalysisTab | undefined {
    return [...this.tabs].at(-1);
  }

  /** The model selected in the most recently active tab of `experiment`, if any. */
  getSelectedModel(experiment: OpenExperiment): string | undefined {
    return [...this.tabs].findLast((tab) => tab.experiment === experiment)?.state.model;
  }

  /** The experiments that have a tab. */
  get displayedExperiments(): OpenExperiment[] {
    return [...new Set([...this.tabs].map(({ experiment }) => experiment))];
  }

  /** The experiment files that describe the data files `files`. */
  async findExperiments(files: readonly string[]): Promise<ExperimentMatch[]> {
    return isExperimentFile(files[0]) ? [] : findExperiments(files, await this.experimentFiles.listFiles());
  }

  /** The experiment that is opened instead of `files`, because it names all of them. */
  private async findCompleteMatch(files: readonly string[]): Promise<ExperimentMatch | undefined> {
    return (await this.findExperiments(files)).find(({ unlistedFiles }) => unlistedFiles.length === 0);
  }

  readonly show: ShowAnalysis = async (requestedFiles, requestedView, column) => {
    const match = await this.findCompleteMatch(requestedFiles);
    const files = match ? [match.file] : requestedFiles;
    const view = match?.model === undefined ? requestedView : { ...requestedView, model: match.model };
    const { experiment, dispose } = this.experiments.acquire(files);
    try {
      const experimentTabs = [...this.tabs].filter((tab) => tab.experiment === experiment);
      const tab =
        experimentTabs.find(({ panel }) => panel.visible) ??
        experimentTabs.find(({ panel }) => !column || panel.viewColumn === column);
      if (tab) {
        // Without its column, the tab would be moved over the code that linked to it.
        tab.panel.reveal(tab.panel.viewColumn);
        if (view) tab.view.show(view);
        return;
      }
      if (view) this.pendingViews.set(experiment, view);
      await vscode.commands.executeCommand("vscode.openWith", createAnalysisUri(files), getViewType(files), {
        viewColumn: column,
        preview: false,
      });
    } finally {
      dispose();
    }
  };

  async openCustomDocument(uri: vscode.Uri): Promise<AnalysisDocument> {
    const files = parseAnalysisUri(uri);
    const match = await this.findCompleteMatch(files);
    const lease = this.experiments.acquire(match ? [match.file] : files);
    if (match?.model !== undefined) this.pendingViews.set(lease.experiment, { model: match.model });
    return { uri, ...lease };
  }

  resolveCustomEditor({ experiment }: AnalysisDocument, panel: vscode.WebviewPanel): void {
    const onChange = (): void => {
      if (panel.active && this.tabs.delete(tab)) this.tabs.add(tab);
      this.tabChanges.fire();
    };
    const tab = new AnalysisTab(experiment, panel, {
      context: this.context,
      runner: getRunner(experiment, this.context.workspaceState),
      show: this.show,
      createHost,
      onChange,
      takePendingView: () => {
        const pendingView = this.pendingViews.get(experiment);
        this.pendingViews.delete(experiment);
        return pendingView;
      },
    });
    this.tabs.add(tab);
    onChange();
    panel.onDidDispose(() => {
      this.tabs.delete(tab);
      this.tabChanges.fire();
    });
  }
}
