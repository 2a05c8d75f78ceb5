import pLimit from "p-limit";
import * as vscode from "vscode";
import { getPathKey } from "../../paths.ts";
import type { AnalysisEditor } from "../analysis-editor.ts";
import type { ExperimentFiles } from "../experiment-files.ts";
import type { ExperimentRegistry, Lease } from "../experiments.ts";
import type { OpenExperiment } from "../open-experiment.ts";
import {
  type FileBlame,
  getBlame,
  getDocumentKey,
  getRevisionKey,
  listBlamedFiles,
  sortByModelPriority,
} from "./blame.ts";
import { type ExperimentCandidate, getModifiedTime, isListedInSources, listCandidates } from "./candidates.ts";
import { type DocumentLocation, getDocumentLocation } from "./documents.ts";

export const codeLanguages = ["python", "javascript", "javascriptreact", "typescript", "typescriptreact", "java"];
/** The maximum number of experiments that are loaded, sequentially, to find one for a file. */
export const MAX_CANDIDATE_COUNT = 3;
/** How long an engine is retained for a file whose tab is open but not visible. */
const HIDDEN_TIMEOUT_MS = 120_000;

/** The experiment that annotates a source file, and its per-line statistics. */
export interface FileAnnotation {
  experiment: OpenExperiment;
  lines: FileBlame;
  /** Whether the workspace has other experiments with features, so that this one must be named. */
  hasOtherExperiments: boolean;
}

interface RetainedExperiment {
  lease: Lease;
  /** The source files that it was loaded for, by `getPathKey`. None of them has been visible since `hiddenAt`. */
  files: Set<string>;
  hiddenAt?: number;
}

/**
 * Selects the experiment that annotates each file: the most recently active analysis with lines in that file, or else
 * the workspace's best candidate, which stays loaded while the file is in use.
 */
export class AnnotationSourceResolver implements vscode.Disposable {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChange = this.changes.event;
  private readonly retained = new Map<string, RetainedExperiment>();
  /** By experiment file, the load time and the source files that it had lines in. This avoids needless loads. */
  private readonly annotatedFilesCache = new Map<string, { loadTime: number; files: Set<string> }>();
  private lastState = "";
  private readonly enqueue = pLimit(1);
  private isRefreshScheduled = false;
  private timer?: NodeJS.Timeout;
  private isDisposed = false;
  private readonly subscriptions: vscode.Disposable;
  private readonly experiments: ExperimentRegistry;
  private readonly editor: AnalysisEditor;
  private readonly files: ExperimentFiles;

  constructor(experiments: ExperimentRegistry, editor: AnalysisEditor, files: ExperimentFiles) {
    this.experiments = experiments;
    this.editor = editor;
    this.files = files;
    const { window } = vscode;
    const scheduleRefresh = (): void => this.scheduleRefresh();
    this.subscriptions = vscode.Disposable.from(
      this.changes,
      experiments.onDidChange(() => this.notifyIfChanged()),
      editor.onDidChangeTabs(scheduleRefresh),
      files.onDidChange(scheduleRefresh),
      window.onDidChangeVisibleTextEditors(scheduleRefresh),
      window.tabGroups.onDidChangeTabs(scheduleRefresh),
      window.tabGroups.onDidChangeTabGroups(scheduleRefresh),
      // The first results of an experiment come from a command, run here or in another window.
      window.onDidEndTerminalShellExecution(scheduleRefresh),
      window.onDidChangeWindowState(scheduleRefresh),
    );
    scheduleRefresh();
  }

  /** The experiments that can annotate files, in descending priority. */
  get activeExperiments(): OpenExperiment[] {
    const { activeTab, displayedExperiments } = this.editor;
    const retained = [...this.retained.values()].map(({ lease }) => lease.experiment);
    return [
      ...new Set([...(activeTab ? [activeTab.experiment] : []), ...displayedExperiments.toReversed(), ...retained]),
    ];
  }

  async getAnnotation({ file, cell }: DocumentLocation): Promise<FileAnnotation | undefined> {
    const { activeExperiments } = this;
    for (const experiment of activeExperiments) {
      const blame = await getBlame(experiment);
      if (!listBlamedFiles(blame).has(getPathKey(file))) continue;
      const lines: FileBlame = blame.get(getDocumentKey({ file, cell })) ?? new Map();
      const candidates = (await listCandidates(this.files, file)).filter(({ hasFeatures }) => hasFeatures);
      return {
        experiment,
        lines: sortByModelPriority(lines, this.editor.getSelectedModel(experiment)),
        hasOtherExperiments: candidates.some(
          (candidate) => getPathKey(candidate.file) !== getPathKey(experiment.files[0]),
        ),
      };
    }
    return undefined;
  }

  private notifyIfChanged(): void {
    const state = this.activeExperiments
      .map((experiment) => [experiment.files, this.editor.getSelectedModel(experiment), getRevisionKey(experiment)])
      .join("\n");
    if (state === this.lastState) return;
    this.lastState = state;
    this.changes.fire();
  }

  private scheduleRefresh(): void {
    this.notifyIfChanged();
    if (this.isRefreshScheduled) return;
    this.isRefreshScheduled = true;
    void this.enqueue(async () => {
      this.isRefreshScheduled = false;
      for (const { document } of vscode.window.visibleTextEditors) await this.loadExperimentForDocument(document);
      this.releaseIdle();
      this.notifyIfChanged();
    });
  }

  private async loadExperimentForDocument(document: vscode.TextDocument): Promise<void> {
    const { file } = getDocumentLocation(document) ?? {};
    if (!file) return;
    const uri = vscode.Uri.file(file);
    const key = getPathKey(file);
    if (this.retained.values().some(({ files }) => files.has(key))) return;
    const isCode =
      codeLanguages.includes(document.languageId) && vscode.workspace.getWorkspaceFolder(uri) !== undefined;
    const candidates = (await listCandidates(this.files, file)).filter(
      (candidate) => candidate.hasFeatures && (candidate.sources ? isListedInSources(candidate, file) : isCode),
    );
    if (candidates.length === 0) return;
    const annotation = await this.getAnnotation({ file });
    if (annotation && this.editor.displayedExperiments.includes(annotation.experiment)) return;
    for (const candidate of candidates.slice(0, MAX_CANDIDATE_COUNT)) if (await this.tryRetain(candidate, file)) return;
  }

  /** Retains the experiment and returns true if it has lines in `file`. */
  private async tryRetain(candidate: ExperimentCandidate, file: string): Promise<boolean> {
    const key = getPathKey(file);
    const cached = this.annotatedFilesCache.get(candidate.file);
    const isCurrent = cached && cached.loadTime > Math.max(candidate.modifiedTime, await getModifiedTime(file));
    if (this.isDisposed || (isCurrent && !cached.files.has(key))) return false;

    const loadTime = Date.now();
    const lease = this.experiments.acquire([candidate.file]);
    const files = listBlamedFiles(await getBlame(lease.experiment));
    this.annotatedFilesCache.set(candidate.file, { loadTime, files });
    const retained = this.retained.get(candidate.file);
    if (retained || !files.has(key)) lease.dispose();
    if (!files.has(key)) return false;
    if (retained) retained.files.add(key);
    else this.retained.set(candidate.file, { lease, files: new Set([key]) });
    return true;
  }

  private releaseIdle(): void {
    const { visibleTextEditors, tabGroups } = vscode.window;
    const visibleFiles = visibleTextEditors.map(({ document }) => getPathKey(document.uri.fsPath));
    const openFiles = tabGroups.all
      .flatMap(({ tabs }) => tabs)
      .flatMap(({ input }) =>
        input instanceof vscode.TabInputText || input instanceof vscode.TabInputNotebook
          ? getPathKey(input.uri.fsPath)
          : [],
      );
    clearTimeout(this.timer);
    for (const [experimentFile, retained] of this.retained) {
      const isVisible = visibleFiles.some((file) => retained.files.has(file));
      retained.hiddenAt = isVisible ? undefined : (retained.hiddenAt ?? Date.now());
      if (retained.hiddenAt === undefined) continue;
      const remainingMs = openFiles.some((file) => retained.files.has(file))
        ? retained.hiddenAt + HIDDEN_TIMEOUT_MS - Date.now()
        : 0;
      if (remainingMs > 0) {
        clearTimeout(this.timer);
        this.timer = setTimeout(() => this.scheduleRefresh(), remainingMs);
      } else {
        retained.lease.dispose();
        this.retained.delete(experimentFile);
      }
    }
  }

  dispose(): void {
    this.isDisposed = true;
    clearTimeout(this.timer);
    for (const { lease } of this.retained.values()) lease.dispose();
    this.retained.clear();
    this.subscriptions.dispose();
  }
}
