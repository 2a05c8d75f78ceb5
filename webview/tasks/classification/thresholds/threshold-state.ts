import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";
import { computeMarginals, confusionMetrics, isCorrectCell } from "../../../../src/core/metrics/confusion.ts";
import { evaluateMetrics } from "../../../../src/core/metrics/metric.ts";
import { computeConfusionAtThresholds } from "../../../../src/core/metrics/thresholds.ts";
import type { ViewState } from "../../../../src/core/view-state.ts";
import type { CallResponse } from "../../../../src/engine/protocol.ts";
import type { SettingEdit } from "../../../../src/extension/protocol.ts";
import { connection } from "../../../connection.ts";
import type { LabelledConfusion } from "../../../matrix/label-links.ts";
import { navigateView, scope, summary, updateView, view } from "../../../state.ts";

export type ThresholdTable = CallResponse<"thresholdTable">;

export type ThresholdsByLabel = ReadonlyMap<string, number>;

export function areThresholdsEqual(first: ThresholdsByLabel, second: ThresholdsByLabel): boolean {
  return first.size === second.size && [...first].every(([label, threshold]) => second.get(label) === threshold);
}

/** Module-level, because saving reloads the table and so replaces the `ThresholdState`. */
const lastSave = signal<{ model: string; before: ThresholdsByLabel; after: ThresholdsByLabel } | undefined>(undefined);

/** One model's thresholds: `saved` in the experiment file, `committed` to the view state, and `live` during a drag. */
export class ThresholdState {
  /** The label whose card last had the focus. */
  readonly activeLabel = signal<string | null>(null);
  /** An undefined `threshold` removes the label's threshold. */
  private readonly pendingChange = signal<{ label: string; threshold?: number } | undefined>(undefined);
  readonly table: ThresholdTable;

  constructor(table: ThresholdTable) {
    this.table = table;
  }

  /** Whether every score lies in [0, 1], as probabilities and most confidences do. */
  readonly hasUnitScores = computed(
    () =>
      this.table.probabilities ||
      !this.table.scores.some((score) => Number.isFinite(score) && (score < 0 || score > 1)),
  );

  readonly saved = computed(() =>
    this.mapKeysToLabels(summary.value.models.find(({ name }) => name === this.table.model)?.thresholds ?? {}),
  );

  readonly committed = computed((): ThresholdsByLabel => {
    const { thresholds = {} } = scope.value;
    const { model } = this.table;
    return Object.hasOwn(thresholds, model) ? this.mapKeysToLabels(thresholds[model]) : this.saved.value;
  });

  readonly live = computed((): ThresholdsByLabel => {
    const pendingChange = this.pendingChange.value;
    if (!pendingChange) return this.committed.value;
    const live = new Map(this.committed.value);
    if (pendingChange.threshold === undefined) live.delete(pendingChange.label);
    else live.set(pendingChange.label, pendingChange.threshold);
    return live;
  });

  readonly confusion = computed((): LabelledConfusion => {
    const { table } = this;
    const live = this.live.value;
    if (live.size === 0) return { ...table.originalConfusion, ...table.labelSet };
    const byCode = Float64Array.from(table.labelSet.labels, (label) => live.get(label) ?? Number.NaN);
    return { ...computeConfusionAtThresholds(table, byCode), ...table.labelSet, rejects: !table.boundary };
  });

  /** Computes locally the summary metrics that the engine will return once the preview is committed. */
  computeSummaryMetrics(): CallResponse<"summaryMetrics"> {
    const confusion = this.confusion.value;
    const { gold, predicted, counts, kinds } = confusion;
    const margins = computeMarginals(confusion, confusion);
    const correctCount = counts.reduce(
      (total, count, cell) =>
        gold[cell] >= 0 && isCorrectCell(kinds, gold[cell], predicted[cell]) ? total + count : total,
      0,
    );
    const examples = this.table.scores.length;
    const metrics = evaluateMetrics(confusionMetrics, margins);
    return { examples, errors: margins.total - correctCount, unscored: examples - margins.total, metrics };
  }

  /** One signal per label, so that moving a handle does not re-render the other labels' cards. */
  createThresholdSignal(label: string): ReadonlySignal<number | undefined> {
    return computed(() => this.live.value.get(label));
  }

  setActiveLabel(label: string): void {
    this.activeLabel.value = label;
  }

  previewThreshold(label: string, threshold: number | undefined): void {
    const last = this.pendingChange.peek();
    if (last?.label !== label || last.threshold !== threshold) this.pendingChange.value = { label, threshold };
  }

  /** Commits the previewed threshold as a navigation history entry, which updates the lists. */
  commitPreview(): void {
    if (this.pendingChange.peek()) this.setThresholds(this.live.peek());
  }

  cancelPreview(): void {
    this.pendingChange.value = undefined;
  }

  setThresholds(thresholds: ThresholdsByLabel): void {
    batch(() => {
      this.cancelPreview();
      navigateView(this.createViewUpdate(areThresholdsEqual(thresholds, this.saved.peek()) ? undefined : thresholds));
    });
  }

  /** The file's thresholds before the last save; undefined once the file or the view differs from what was saved. */
  readonly beforeSave = computed((): ThresholdsByLabel | undefined => {
    const last = lastSave.value;
    const isUnchanged =
      last?.model === this.table.model &&
      [this.saved, this.committed].every(({ value }) => areThresholdsEqual(value, last.after));
    return isUnchanged ? last.before : undefined;
  });

  async save(): Promise<void> {
    const thresholds = this.committed.peek();
    lastSave.value = { model: this.table.model, before: this.saved.peek(), after: thresholds };
    await this.writeThresholds(thresholds, { ...view.peek(), ...this.createViewUpdate() });
    // Drops the view's override, so that undoing the file edit takes effect. A failed save leaves the view unchanged.
    if (areThresholdsEqual(this.committed.peek(), this.saved.peek())) updateView(this.createViewUpdate());
  }

  /** Restores the file's previous thresholds, and keeps the displayed ones as unsaved. */
  async undoSave(before: ThresholdsByLabel): Promise<void> {
    updateView(this.createViewUpdate(this.saved.peek()));
    await this.writeThresholds(before, view.peek());
  }

  private async writeThresholds(thresholds: ThresholdsByLabel, viewState: ViewState): Promise<void> {
    await connection.editor?.editModel(this.table.model, this.createEdits(thresholds), viewState);
  }

  /** Edits only the changed entries, under the file's raw keys, so that the comments between them are preserved. */
  private createEdits(thresholds: ThresholdsByLabel): SettingEdit[] {
    const saved = this.saved.peek();
    if (thresholds.size === 0) return [{ path: ["thresholds"] }];
    if (saved.size === 0) return [{ path: ["thresholds"], value: Object.fromEntries(thresholds) }];
    const rawKeyByLabel = new Map(this.table.spellings.map(([rawKey, label]) => [label, rawKey]));
    return [...new Set([...thresholds.keys(), ...saved.keys()])]
      .filter((label) => thresholds.get(label) !== saved.get(label))
      .map((label) => ({ path: ["thresholds", rawKeyByLabel.get(label) ?? label], value: thresholds.get(label) }));
  }

  private mapKeysToLabels(rawThresholds: Record<string, number>): ThresholdsByLabel {
    const labelByRawKey = new Map(this.table.spellings);
    return new Map(Object.entries(rawThresholds).map(([key, threshold]) => [labelByRawKey.get(key) ?? key, threshold]));
  }

  private createViewUpdate(unsaved?: ThresholdsByLabel): Pick<ViewState, "thresholds"> {
    const { model } = this.table;
    const entries = Object.entries(view.peek().thresholds ?? {}).filter(([name]) => name !== model);
    if (unsaved) entries.push([model, Object.fromEntries(unsaved)]);
    return { thresholds: entries.length > 0 ? Object.fromEntries(entries) : undefined };
  }
}
