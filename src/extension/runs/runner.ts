import pLimit from "p-limit";
import * as vscode from "vscode";
import type { WorkspaceStateKey } from "../../api/storage.ts";
import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { getStem } from "../../paths.ts";
import { wrapWithErrorNotification } from "../messages.ts";
import type { OpenExperiment } from "../open-experiment.ts";
import { checkRunPermission, escapeHiddenCharacters } from "./permission.ts";

/** VS Code in a browser saves automatically while the user types. */
const SAVE_DEBOUNCE_MS = 300;

interface Execution {
  task: vscode.TaskExecution;
  ended: Promise<unknown>;
}

const runners = new WeakMap<OpenExperiment, Runner>();

export function getRunner(experiment: OpenExperiment, workspaceState: vscode.Memento): Runner {
  return getOrInsertComputed(runners, experiment, () => new Runner(experiment, workspaceState));
}

/** Runs an experiment's `run` command as a task, on request or on save. */
export class Runner implements vscode.Disposable {
  private execution?: Execution;
  /** Starts are serialized, and only the latest queued one runs. */
  private readonly enqueue = pLimit(1);
  private latestRunId = 0;
  /** Starting a task saves every dirty editor, and those saves must not start it again. */
  private isStarting = false;
  private timer?: NodeJS.Timeout;
  private readonly saveSubscription = vscode.workspace.onDidSaveTextDocument(
    (document) => void this.handleSave(document),
  );
  private readonly experiment: OpenExperiment;
  private readonly workspaceState: vscode.Memento;

  constructor(experiment: OpenExperiment, workspaceState: vscode.Memento) {
    this.experiment = experiment;
    this.workspaceState = workspaceState;
    experiment.updateStatus({ runsOnSave: workspaceState.get(this.getStorageKey("runsOnSave"), false) });
  }

  private getStorageKey(name: WorkspaceStateKey): string {
    return `${name} ${this.experiment.files[0]}`;
  }

  /** Returns the `run` command, or undefined if the user declines. Throws if there is none or the workspace is untrusted. */
  private async getPermittedCommand(): Promise<string | undefined> {
    const command = this.experiment.status.experiment?.settings.run;
    if (!command) throw new InputError('The experiment file has no "run" command.');
    const permission = await checkRunPermission(command, {
      isTrusted: vscode.workspace.isTrusted,
      approved: this.workspaceState.get(this.getStorageKey("approved")),
      saveApproval: (approved) => this.workspaceState.update(this.getStorageKey("approved"), approved),
      confirm: async (requestedCommand) => {
        const detail = `${escapeHiddenCharacters(requestedCommand)}\n\nIt runs in ${this.experiment.status.experiment?.directory}. You are asked again if the command changes.`;
        const question = "Run this experiment's command?";
        return (await vscode.window.showWarningMessage(question, { modal: true, detail }, "Run")) === "Run";
      },
    });
    if (permission === "untrusted") throw new InputError("An experiment's command runs only in a trusted workspace.");
    return permission === "yes" ? command : undefined;
  }

  async run(): Promise<void> {
    const command = await this.getPermittedCommand();
    if (!command) return;
    const runId = ++this.latestRunId;
    await this.enqueue(async () => {
      await this.terminate();
      if (runId === this.latestRunId) await this.start(command, runId);
    });
  }

  stop(): Promise<void> {
    return this.enqueue(() => this.terminate());
  }

  async setRunsOnSave(isEnabled: boolean): Promise<void> {
    const runsOnSave = isEnabled && (await this.getPermittedCommand()) !== undefined;
    await this.workspaceState.update(this.getStorageKey("runsOnSave"), runsOnSave);
    this.experiment.updateStatus({ runsOnSave });
  }

  private async terminate(): Promise<void> {
    this.execution?.task.terminate();
    await this.execution?.ended;
  }

  private async start(command: string, runId: number): Promise<void> {
    const { experiment } = this;
    const [file] = experiment.files;
    const scope = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file)) ?? vscode.TaskScope.Workspace;
    const shell = new vscode.ShellExecution(command, { cwd: experiment.status.experiment?.directory });
    const task = new vscode.Task({ type: "offdiag", experiment: file }, scope, getStem(file), "Offdiag", shell, []);
    task.presentationOptions = {
      reveal: vscode.TaskRevealKind.Silent,
      clear: true,
      showReuseMessage: false,
      panel: vscode.TaskPanelKind.Dedicated,
    };

    const isExperimentTask = ({ execution }: { execution: vscode.TaskExecution }): boolean =>
      execution.task.definition.experiment === file;
    const listeners: vscode.Disposable[] = [];
    // A task that was terminated, or never got a process, has no exit code.
    const ended = new Promise<number | undefined>((resolve) => {
      vscode.tasks.onDidStartTaskProcess(
        (event) => isExperimentTask(event) && this.markStarted(),
        undefined,
        listeners,
      );
      vscode.tasks.onDidEndTaskProcess(
        (event) => isExperimentTask(event) && resolve(event.exitCode),
        undefined,
        listeners,
      );
      vscode.tasks.onDidEndTask((event) => isExperimentTask(event) && resolve(undefined), undefined, listeners);
    });
    const finishRun = async (exitCode?: number): Promise<void> => {
      vscode.Disposable.from(...listeners).dispose();
      this.execution = undefined;
      this.markStarted();
      if (runId !== this.latestRunId) return;
      experiment.updateStatus({
        isRunning: false,
        runFailure: exitCode ? `The run failed with exit status ${exitCode}.` : undefined,
      });
      await experiment.resume(exitCode === 0);
    };

    this.isStarting = true;
    experiment.pause();
    experiment.updateStatus({ isRunning: true, runFailure: undefined });
    try {
      this.execution = { task: await vscode.tasks.executeTask(task), ended: ended.then(finishRun) };
    } catch (error) {
      await finishRun();
      throw error;
    }
  }

  private markStarted(): void {
    this.isStarting = false;
  }

  private async handleSave({ uri }: vscode.TextDocument): Promise<void> {
    const { runsOnSave, experiment } = this.experiment.status;
    if (!runsOnSave || this.isStarting || !experiment?.settings.run) return;
    if (!(await this.experiment.sendRequest("isSource", {}, { file: uri.fsPath }).catch(() => false))) return;
    clearTimeout(this.timer);
    this.timer = setTimeout(
      wrapWithErrorNotification(() => this.run()),
      SAVE_DEBOUNCE_MS,
    );
  }

  showOutput(): void {
    vscode.window.terminals.findLast(({ name }) => name.includes(getStem(this.experiment.files[0])))?.show();
  }

  /** Does not terminate a running task, which the user can stop in its terminal. */
  dispose(): void {
    clearTimeout(this.timer);
    this.saveSubscription.dispose();
  }
}
