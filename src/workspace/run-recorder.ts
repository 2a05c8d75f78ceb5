import { describeChange, describeProgress } from "../core/metrics/baseline-change.ts";
import type { Disposable } from "./environment.ts";
import { PARTIAL_IDLE_TIMEOUT_MS, type WatchedExperiment } from "./watched-experiment.ts";

/** How long a result must be unchanged before it is recorded. Writing a large one must not delay the first interactions. */
const RECORD_DELAY_MS = { min: 400, perExample: 0.004 };

/** Records each settled result, and updates the status with what changed and with whether the code is newer. */
export class RunRecorder implements Disposable {
  private lastState = "";
  private readonly savedFiles = new Set<string>();
  private timer?: Disposable;
  private idleTimer?: Disposable;
  /** The load that the idle timeout caused. It starts no further timeout. */
  private idleLoadCount?: number;
  private readonly subscription: Disposable;
  private readonly experiment: WatchedExperiment;
  private readonly getCommit: (directory: string) => Promise<string | undefined>;

  constructor(experiment: WatchedExperiment, getCommit: (directory: string) => Promise<string | undefined>) {
    this.experiment = experiment;
    this.getCommit = getCommit;
    this.subscription = experiment.onDidChange(() => this.scheduleUpdate());
  }

  /** The user has saved `file`, which may be newer code than the result. */
  addSavedFile(file: string): void {
    this.savedFiles.add(file);
    this.logFailure(this.checkForNewerSource());
  }

  private scheduleUpdate(): void {
    const { revision, sourcesRevision, summary, isLoading } = this.experiment.status;
    const state = `${revision} ${sourcesRevision} ${isLoading}`;
    if (state === this.lastState) return;
    this.lastState = state;
    this.timer?.dispose();
    if (isLoading || !summary?.models.length) return;
    this.timer = this.experiment.clock.setTimeout(
      () => this.logFailure(this.update()),
      RECORD_DELAY_MS.min + RECORD_DELAY_MS.perExample * summary.examples,
    );
  }

  private logFailure(promise: Promise<void>): void {
    promise.catch((error: unknown) => this.experiment.log(`Run history: ${String(error)}\n`));
  }

  private async update(): Promise<void> {
    const { revision, recordedRevision } = this.experiment.status;
    if (recordedRevision !== revision) await this.record();
    await this.checkForNewerSource();
  }

  private async record(): Promise<void> {
    const { experiment } = this;
    const { revision, summary, isCommandOutput } = experiment.status;
    const directory = experiment.status.experiment?.directory;
    const commit = directory === undefined ? undefined : await this.getCommit(directory);
    // A result that has been overwritten did not settle. The load that follows it schedules another recording.
    if (!(await experiment.isCurrent()) || experiment.status.revision !== revision) return;
    const time = experiment.clock.now();
    const isFinished = isCommandOutput || time - PARTIAL_IDLE_TIMEOUT_MS;
    await experiment.sendRequest("recordRun", {}, { commit, time, isFinished });

    this.idleTimer?.dispose();
    const changes: [string, string][] = [];
    let isPartial = false;
    for (const { name } of summary?.models ?? []) {
      const change = await experiment.sendRequest("runChange", { model: name }, undefined);
      const progress = change
        ? change.progress
        : await experiment.sendRequest("runProgress", { model: name }, undefined);
      const description = change ? describeChange(change) : progress && describeProgress(progress);
      if (description) changes.push([name, description]);
      isPartial ||= Boolean(progress);
    }
    if (experiment.status.revision !== revision) return;
    experiment.updateStatus({ recordedRevision: revision, changes });
    if (isPartial) this.scheduleIdleCheck();
  }

  /** After the timeout, a reload rejects a short file with no ids, and takes a nearly complete result as finished. */
  private scheduleIdleCheck(): void {
    const { experiment } = this;
    const { loadCount } = experiment.status;
    if (loadCount === this.idleLoadCount) return;
    this.idleTimer = experiment.clock.setTimeout(() => {
      if (experiment.status.loadCount !== loadCount || experiment.status.isRunning) return;
      this.idleLoadCount = (loadCount ?? 0) + 1;
      this.logFailure(experiment.reload());
    }, PARTIAL_IDLE_TIMEOUT_MS);
  }

  private async checkForNewerSource(): Promise<void> {
    const { summary, experiment, newerSourceFile } = this.experiment.status;
    const hasCode =
      experiment?.settings.run ||
      experiment?.settings.sources ||
      summary?.models.some(({ hasFeatures }) => hasFeatures);
    const newerFile =
      summary && hasCode
        ? await this.experiment.sendRequest("newerSourceFile", {}, { saved: [...this.savedFiles] })
        : undefined;
    if (newerFile !== newerSourceFile) this.experiment.updateStatus({ newerSourceFile: newerFile });
  }

  dispose(): void {
    this.timer?.dispose();
    this.idleTimer?.dispose();
    this.subscription.dispose();
  }
}
