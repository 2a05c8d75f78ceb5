import { dirname, isAbsolute } from "node:path";
import * as vscode from "vscode";
import { formatCountWithNoun } from "../core/text/format.ts";
import type { ViewState } from "../core/view-state.ts";
import type { ModelSummary } from "../engine/protocol.ts";
import { getStem, isExperimentFile } from "../paths.ts";
import { createAddModelEdits } from "./add-model.ts";
import type { AnalysisEditor } from "./analysis-editor.ts";
import { createShowCommand } from "./analysis-uris.ts";
import type { ExperimentFiles } from "./experiment-files.ts";
import type { ExperimentRegistry, Lease } from "./experiments.ts";
import { describeModel, wrapWithErrorNotification } from "./messages.ts";
import type { OpenExperiment } from "./open-experiment.ts";
import type { Status } from "./protocol.ts";
import { getSavedViews } from "./saved-views.ts";
import { writeSettings } from "./settings-file.ts";

const URI_LIST_MIME_TYPE = "text/uri-list";
/** Listing an experiment's models starts an engine, so only this many items are initially expanded. */
const MAX_EXPANDED_COUNT = 3;

export class ExperimentItem extends vscode.TreeItem {
  readonly files: readonly string[];

  constructor(files: readonly string[], isExpanded: boolean) {
    super(getStem(files[0]), vscode.TreeItemCollapsibleState[isExpanded ? "Expanded" : "Collapsed"]);
    this.files = files;
    const path = vscode.workspace.asRelativePath(files[0]);
    const directory = isAbsolute(path) ? "outside the workspace" : dirname(path);
    this.id = files.join("\n");
    this.description = directory === "." ? undefined : directory;
    this.tooltip = files.join("\n");
    this.iconPath = new vscode.ThemeIcon(isExperimentFile(files[0]) ? "beaker" : "table");
    this.contextValue = isExperimentFile(files[0]) ? "experiment" : "data";
    this.command = createShowCommand(files);
  }
}

export class SavedViewItem extends vscode.TreeItem {
  readonly files: readonly string[];
  readonly name: string;

  constructor(files: readonly string[], name: string, view: ViewState) {
    super(name);
    this.files = files;
    this.name = name;
    this.description = view.focus ?? view.filter;
    this.iconPath = new vscode.ThemeIcon("bookmark");
    this.contextValue = "savedView";
    this.command = createShowCommand(files, view);
  }
}

/** The workspace's experiments, with their models and saved views. An experiment stays loaded while its models are visible. */
export class ExperimentTree implements vscode.TreeDataProvider<vscode.TreeItem>, vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<undefined>();
  readonly onDidChangeTreeData = this.changes.event;
  private readonly leases = new Map<string | undefined, Lease>();
  private lastTabsKey = "";
  private readonly subscriptions: vscode.Disposable;
  private readonly experiments: ExperimentRegistry;
  private readonly files: ExperimentFiles;
  private readonly editor: AnalysisEditor;

  constructor(experiments: ExperimentRegistry, files: ExperimentFiles, editor: AnalysisEditor) {
    this.experiments = experiments;
    this.files = files;
    this.editor = editor;
    const view = vscode.window.createTreeView("offdiag.experiments", {
      treeDataProvider: this,
      dragAndDropController: {
        dragMimeTypes: [],
        dropMimeTypes: [URI_LIST_MIME_TYPE],
        handleDrop: wrapWithErrorNotification((target, dataTransfer) => this.handleDrop(dataTransfer, target)),
      },
    });
    const refreshTree = (): void => this.changes.fire(undefined);
    this.subscriptions = vscode.Disposable.from(
      view,
      this.changes,
      editor.onDidChangeTabs(() => this.handleTabsChange()),
      files.onDidChange(refreshTree),
      experiments.onDidChange(({ status }) => status.isLoading || refreshTree()),
      view.onDidCollapseElement(({ element }) => this.releaseLeases((id) => id === element.id)),
      view.onDidExpandElement(refreshTree),
      view.onDidChangeVisibility(({ visible }) => (visible ? files.invalidate() : this.releaseLeases(() => true))),
    );
  }

  /** Files that are dropped on an experiment become its models. */
  private async handleDrop(dataTransfer: vscode.DataTransfer, target: vscode.TreeItem | undefined): Promise<void> {
    const uris = (await dataTransfer.get(URI_LIST_MIME_TYPE)?.asString())?.split(/\r?\n/).filter(Boolean) ?? [];
    const paths = uris.map((uri) => vscode.Uri.parse(uri).fsPath);
    if (target instanceof ExperimentItem) await this.addModels(target.files, paths);
  }

  /** Prompts for files if `modelFiles` is undefined. */
  async addModels(files: readonly string[], modelFiles?: readonly string[]): Promise<void> {
    const { experiment, dispose } = this.experiments.acquire(files);
    try {
      const edits = await createAddModelEdits(experiment, modelFiles);
      if (edits.length > 0) await this.editor.show([await writeSettings(experiment, edits)]);
    } finally {
      dispose();
    }
  }

  async editView(
    { files, name }: SavedViewItem,
    edit: (experiment: OpenExperiment, name: string) => Promise<void>,
  ): Promise<void> {
    const { experiment, dispose } = this.experiments.acquire(files);
    try {
      await edit(experiment, name);
    } finally {
      dispose();
    }
  }

  getTreeItem(item: vscode.TreeItem): vscode.TreeItem {
    return item;
  }

  getChildren(parent?: vscode.TreeItem): Promise<vscode.TreeItem[]> | vscode.TreeItem[] {
    if (!parent) return this.createExperimentItems();
    if (!(parent instanceof ExperimentItem)) return [];
    const { id, files } = parent;
    const lease = this.leases.get(id) ?? this.experiments.acquire(files);
    this.leases.set(id, lease);
    const views = [...getSavedViews(lease.experiment)].map(([name, view]) => new SavedViewItem(files, name, view));
    return [...this.createModelItems(files, lease.experiment.status), ...views];
  }

  private async createExperimentItems(): Promise<ExperimentItem[]> {
    const workspaceFiles = await this.files.listFiles();
    const items = workspaceFiles.map((file, index) => new ExperimentItem([file], index < MAX_EXPANDED_COUNT));
    for (const { files } of this.editor.displayedExperiments) {
      if (!workspaceFiles.includes(files[0])) items.push(new ExperimentItem(files, true));
    }
    this.releaseLeases((id) => !items.some((item) => item.id === id));
    return items;
  }

  private createModelItems(files: readonly string[], status: Status): vscode.TreeItem[] {
    const { summary, diagnostic } = status;
    const models = summary?.models.map((model) => createModelItem(files, status, model)) ?? [];
    if (diagnostic) return [createMessageItem(files, diagnostic.message, "error"), ...models];
    if (!summary) return [createMessageItem(files, "Loading…", "loading~spin")];
    return models.length > 0
      ? models
      : [createMessageItem(files, formatCountWithNoun(summary.examples, summary.nouns.example), "files")];
  }

  private handleTabsChange(): void {
    const tabsKey = this.editor.displayedExperiments
      .map(({ files }) => files.join())
      .sort()
      .join();
    if (tabsKey !== this.lastTabsKey) this.changes.fire(undefined);
    this.lastTabsKey = tabsKey;
  }

  private releaseLeases(predicate: (id: string | undefined) => boolean): void {
    for (const [id, lease] of this.leases) {
      if (!predicate(id)) continue;
      lease.dispose();
      this.leases.delete(id);
    }
  }

  dispose(): void {
    this.releaseLeases(() => true);
    this.subscriptions.dispose();
  }
}

function createModelItem(files: readonly string[], status: Status, model: ModelSummary): vscode.TreeItem {
  const { name } = model;
  const description = describeModel(status, model);
  return {
    label: name,
    description,
    tooltip: `${name}: ${description}`,
    iconPath: new vscode.ThemeIcon("symbol-method"),
    command: createShowCommand(files, { model: name }),
  };
}

function createMessageItem(files: readonly string[], label: string, icon: string): vscode.TreeItem {
  return {
    label,
    iconPath: new vscode.ThemeIcon(icon),
    command: createShowCommand(files),
  };
}
