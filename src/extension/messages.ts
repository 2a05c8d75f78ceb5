import * as vscode from "vscode";
import { toDiagnostic } from "../core/errors.ts";
import { getPrimaryMetrics } from "../core/metrics/metric.ts";
import { appendCoverage, formatMetric } from "../core/text/format.ts";
import type { ModelSummary } from "../engine/protocol.ts";
import type { Status } from "./protocol.ts";

/** A notification turns `[text](target)` into a link, and a message may quote the user's data. */
export function escapeNotificationText(message: string): string {
  return message.replaceAll("](", "] (");
}

/** Returns a function that calls `action` and shows any error that it throws in a notification. */
export function wrapWithErrorNotification<Arguments extends unknown[]>(
  action: (...args: Arguments) => Promise<unknown>,
): (...args: Arguments) => Promise<void> {
  return async (...args) => {
    try {
      await action(...args);
    } catch (error) {
      void vscode.window.showErrorMessage(escapeNotificationText(toDiagnostic(error).message));
    }
  };
}

/** Formats a model's first primary metric or, once the run is recorded, its change since the baseline. */
export function describeModel(
  { summary, changes, recordedRevision, revision }: Status,
  { name, metrics, coverage }: ModelSummary,
): string {
  const change = recordedRevision === revision ? new Map(changes).get(name) : undefined;
  const [metric] = getPrimaryMetrics(summary?.metrics ?? [], metrics);
  if (!metric) return change ?? "";
  return appendCoverage(
    change ?? `${metric.title} ${formatMetric(metric, metrics[metric.key])}`,
    coverage?.[metric.key],
  );
}

/** Escapes `$(name)`, which VS Code renders as an icon in labels. */
export function escapeIcons(text: string): string {
  return text.replaceAll("$(", "\\$(");
}

type ContextKey = "hasTab" | "canRun" | "openedPlace" | "hasChange" | "analyzedFile";

const contextKeys = new Map<ContextKey, boolean>();

/** Sets a context key that menus and the walkthrough's steps depend on. */
export function setContext(key: ContextKey, value = true): void {
  if (contextKeys.get(key) === value) return;
  contextKeys.set(key, value);
  void vscode.commands.executeCommand("setContext", `offdiag.${key}`, value);
}
