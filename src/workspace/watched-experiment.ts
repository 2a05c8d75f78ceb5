import { InputError, toDiagnostic } from "../core/errors.ts";
import type { Scope } from "../core/view-state.ts";
import type {
  CallInput,
  CallName,
  CallRequest,
  CallResponse,
  LoadResult,
  Progress,
  Reply,
  SourceEdit,
} from "../engine/protocol.ts";
import type { EngineConnection, EngineListener } from "./engine-process.ts";
import { type Clock, type Disposable, type WatchEnvironment, waitForDelay } from "./environment.ts";
import type { HistoryLocations } from "./history-locations.ts";
import { PathWatcher } from "./path-watcher.ts";
import type { Status } from "./status.ts";

/** A load error is reported only if the files are unchanged after this delay, since most come from partly written files. */
const FAILURE_DELAY_MS = 300;
const RESTART_LIMIT = { maxCount: 3, windowMs: 60_000 };
/** A partial result whose files have not changed for this long is no longer being written. */
export const PARTIAL_IDLE_TIMEOUT_MS = 300_000;

export interface ExperimentEnvironment extends WatchEnvironment {
  histories: HistoryLocations;
  /** `storage` is the directory for the experiment's run history. */
  startEngine(storage: string, listener: EngineListener): EngineConnection;
  listUnsavedSources(): SourceEdit[];
  log(text: string): void;
}

export interface RequestOptions {
  token?: { isCancellationRequested: boolean; onCancellationRequested(listener: () => void): Disposable };
  progress?(progress: Progress): void;
}

/** An experiment that is kept loaded and up to date, for all the tabs, lenses and tools that use it. */
export class WatchedExperiment implements Disposable {
  status: Status = { revision: 0, sourcesRevision: 0, isLoading: true };
  private readonly listeners = new Set<(status: Status) => unknown>();
  /** Disposed with the experiment. */
  readonly subscriptions: Disposable[] = [];

  private readonly watcher: PathWatcher;
  private process?: EngineConnection;
  /** Settles when the current process has finished its first load attempt. */
  private firstLoad: Promise<unknown> = Promise.resolve();
  private pendingRefresh?: Promise<void>;
  private isLoadRequired = false;
  private isPaused = false;
  /** True while the output of a command that succeeded is being loaded. */
  private hasCommandSucceeded = false;
  private crashTimes: number[] = [];
  private isDisposed = false;
  private lastRequestId = 0;
  private readonly progressListeners = new Map<number, RequestOptions["progress"]>();
  readonly files: readonly string[];
  private readonly environment: ExperimentEnvironment;
  readonly clock: Clock;
  readonly log: (text: string) => void;

  /** `files` is an experiment file, or data files. */
  constructor(files: readonly string[], environment: ExperimentEnvironment) {
    this.files = files;
    this.environment = environment;
    this.clock = environment.clock;
    this.log = environment.log;
    this.watcher = new PathWatcher(environment, () => void this.refresh());
    this.restart();
  }

  onDidChange(listener: (status: Status) => unknown): Disposable {
    this.listeners.add(listener);
    return { dispose: () => this.listeners.delete(listener) };
  }

  /** Starts a new engine, and terminates the old one even if it is unresponsive. */
  restart(): void {
    this.process?.dispose();
    this.process = this.environment.startEngine(this.environment.histories.getDirectory(this.files), {
      log: this.log,
      progress: (id, progress) => this.progressListeners.get(id)?.(progress),
      changed: (kind) =>
        this.updateStatus(
          kind === "results"
            ? { revision: this.status.revision + 1 }
            : { sourcesRevision: this.status.sourcesRevision + 1 },
        ),
      onCrash: (reason) => this.recoverFromCrash(reason),
    });
    this.firstLoad = this.reload();
    this.editSources(this.environment.listUnsavedSources());
  }

  /** Reloads immediately, even if no file has changed. */
  async reload(): Promise<void> {
    if (!this.process) return this.restart();
    this.isLoadRequired = true;
    while (this.isLoadRequired && this.process) await this.refresh();
  }

  /** Resolves once the status reflects the files as they are now. */
  async waitUntilCurrent(): Promise<Status> {
    await this.firstLoad;
    await this.refresh();
    return this.status;
  }

  /** Whether the summary is of the files as they are now. */
  async isCurrent(): Promise<boolean> {
    return !(await this.watcher.hasChanged()) && !this.status.diagnostic;
  }

  private refresh(): Promise<void> {
    this.pendingRefresh ??= this.loadWhileChanged().finally(() => {
      this.pendingRefresh = undefined;
    });
    return this.pendingRefresh;
  }

  private async loadWhileChanged(): Promise<void> {
    while (this.process && (this.isLoadRequired || (!this.isPaused && (await this.watcher.hasChanged())))) {
      if (!this.isLoadRequired) await this.watcher.waitUntilStable();
      const { process } = this;
      if (!process) return;
      this.isLoadRequired = false;
      this.updateStatus({ isLoading: true });
      const options = {
        partialSince: this.hasCommandSucceeded ? undefined : this.clock.now() - PARTIAL_IDLE_TIMEOUT_MS,
      };
      // A load is rejected only when the process exits, which `recoverFromCrash` handles.
      const result = await this.watcher
        .trackRead(() => process.service.load(this.files, options))
        .catch(() => undefined);
      if (result) await this.publishLoadResult(result);
    }
    if (this.status.isLoading) this.updateStatus({ isLoading: false });
  }

  private async publishLoadResult({ summary, diagnostic, experiment }: LoadResult): Promise<void> {
    if (summary) {
      await this.environment.histories
        .prepare(this.files, experiment)
        .catch((error: unknown) => this.log(`Run history: ${String(error)}\n`));
      return this.updateStatus({
        summary,
        diagnostic,
        experiment,
        newerSourceFile: undefined,
        runFailure: undefined,
        isLoading: false,
        isCommandOutput: this.hasCommandSucceeded,
        revision: this.status.revision + 1,
        loadCount: (this.status.loadCount ?? 0) + 1,
      });
    }
    if (this.status.summary) await waitForDelay(this.clock, FAILURE_DELAY_MS);
    if (!(await this.watcher.hasChanged()))
      this.updateStatus({ diagnostic, experiment: experiment ?? this.status.experiment, isLoading: false });
  }

  private recoverFromCrash(reason: string): void {
    this.process = undefined;
    this.crashTimes = [
      ...this.crashTimes.filter((time) => time > this.clock.now() - RESTART_LIMIT.windowMs),
      this.clock.now(),
    ];
    this.log(`The engine for ${this.files[0]} stopped (${reason}).\n`);
    if (this.crashTimes.length <= RESTART_LIMIT.maxCount) {
      this.updateStatus({ notice: `The engine stopped (${reason}) and was restarted.` });
      this.restart();
      return;
    }
    const message = `The engine keeps stopping (${reason}). It may be out of memory, or built for another platform: see Offdiag in the Output panel.`;
    this.updateStatus({ diagnostic: { message }, notice: undefined, isLoading: false });
  }

  /** Terminates the engine until the user reloads. This stops a load, or a request that ignores cancellation. */
  stop(): void {
    this.process?.dispose();
    this.process = undefined;
    this.updateStatus({ diagnostic: { message: "Loading was cancelled." }, isLoading: false });
  }

  /** Suspends automatic reloading while a run is writing the files. */
  pause(): void {
    this.isPaused = true;
  }

  /** If `acceptsChanges` is true, the files written during the pause are loaded as a finished result. Otherwise they are ignored. */
  async resume(acceptsChanges: boolean): Promise<void> {
    if (!acceptsChanges) await this.watcher.markAsRead();
    this.isPaused = false;
    this.hasCommandSucceeded = acceptsChanges;
    // A refresh that began during the pause may end without looking at the files.
    void this.refresh()
      .then(() => this.refresh())
      .finally(() => {
        this.hasCommandSucceeded = false;
      });
  }

  updateStatus(change: Partial<Status>): void {
    if (this.isDisposed) return;
    this.status = { ...this.status, ...change };
    for (const listener of [...this.listeners]) listener(this.status);
  }

  /** Never throws: returns the value, or the error as a diagnostic. */
  async requestReply(request: CallRequest, { token, progress }: RequestOptions = {}): Promise<Reply> {
    await this.firstLoad;
    const service = this.process?.service;
    if (!service) return { diagnostic: { message: "The engine is not running. Reload the experiment." } };
    if (token?.isCancellationRequested) return { diagnostic: { message: "Cancelled." } };
    const id = ++this.lastRequestId;
    this.progressListeners.set(id, progress);
    const cancellation = token?.onCancellationRequested(() => void service.cancel(id).catch(() => {}));
    try {
      return await service.sendRequest(id, request);
    } catch (error) {
      return { diagnostic: toDiagnostic(error) };
    } finally {
      cancellation?.dispose();
      this.progressListeners.delete(id);
    }
  }

  async sendRequest<Name extends CallName>(
    name: Name,
    scope: Scope,
    input: CallInput<Name>,
    options?: RequestOptions,
  ): Promise<CallResponse<Name>> {
    const reply = await this.requestReply({ name, scope, input }, options);
    if (reply.diagnostic) throw new InputError(reply.diagnostic.message, reply.diagnostic);
    return reply.value as CallResponse<Name>;
  }

  editSources(edits: readonly SourceEdit[]): void {
    this.process?.service.editSources(edits).catch((error: unknown) => this.log(`${toDiagnostic(error).message}\n`));
  }

  dispose(): void {
    this.isDisposed = true;
    this.process?.dispose();
    this.process = undefined;
    this.listeners.clear();
    for (const disposable of [this.watcher, ...this.subscriptions]) disposable.dispose();
  }
}
