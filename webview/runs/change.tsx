import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import {
  describeSettings,
  describeSignificance,
  describeTestSet,
  formatChange,
  isImprovement,
  type MetricChange,
  SIGNIFICANCE_LEVEL,
} from "../../src/core/metrics/baseline-change.ts";
import { formatCount } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { connection, status } from "../connection.ts";
import { useEngineCall } from "../engine-calls.tsx";
import { QueryLink } from "../links.tsx";
import { scope } from "../state.ts";
import "./runs.css";

type Change = NonNullable<CallResponse<"runChange">>;

/** Returns the change since the baseline, or undefined with unsaved thresholds or corrections, which runs do not record. */
export function useChange(): Change | undefined {
  const { thresholds, corrected } = scope.value;
  const skip = !connection.editor || Boolean(corrected) || Object.keys(thresholds ?? {}).length > 0;
  return useEngineCall("runChange", { revision: status.value.loadCount }, { skip }).currentValue ?? undefined;
}

export function useCellChanges(): ((gold: string, predicted: string) => number) | undefined {
  const cells = useChange()?.cells;
  return useMemo(() => {
    const changes = new Map(cells?.map(({ gold, predicted, change }) => [`${gold}\0${predicted}`, change]));
    return changes.size > 0 ? (gold, predicted) => changes.get(`${gold}\0${predicted}`) ?? 0 : undefined;
  }, [cells]);
}

/** An arrow and the size of a change, in colour only if it is significant. */
export function MetricArrow({ change }: { change?: MetricChange }): JSX.Element | null {
  if (!change) return null;
  const significance = describeSignificance(change);
  const colourClass =
    change.p === undefined || change.p >= SIGNIFICANCE_LEVEL ? "" : isImprovement(change) ? "right-ink" : "wrong-ink";
  return (
    <span class={`run-arrow ${colourClass}`} title={significance && `${change.test}: ${significance}`}>
      {formatChange(change)}
    </span>
  );
}

export function ChangeSummary({
  change: { fixed, broken, metrics, testSet, baseline, settings },
}: {
  change: Change;
}): JSX.Element {
  const significance = metrics[0] && describeSignificance(metrics[0]);
  return (
    <p class="run-change" title={`Since the ${baseline.pinned ? "pinned run" : "run"} of ${formatTime(baseline.time)}`}>
      <QueryLink query="fixed">{formatCount(fixed)} fixed</QueryLink> ·{" "}
      <QueryLink query="broken">{formatCount(broken)} broken</QueryLink>
      {significance && ` · ${significance}`}
      {testSet && <span class="wrong-ink"> · {describeTestSet(testSet)}</span>}
      {settings && ` · ${describeSettings(settings)}`}
    </p>
  );
}

export function formatTime(time: number): string {
  const isToday = new Date(time).toDateString() === new Date().toDateString();
  return new Date(time).toLocaleString(
    "en-GB",
    isToday ? { timeStyle: "medium" } : { dateStyle: "medium", timeStyle: "short" },
  );
}
