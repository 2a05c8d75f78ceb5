import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { describeProgress, type RunProgress } from "../../src/core/metrics/baseline-change.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { connection, status } from "../connection.ts";
import { sendRequest, useEngineCall } from "../engine-calls.tsx";
import { ActionLink } from "../links.tsx";
import { useChange } from "./change.tsx";
import "./runs.css";

interface RunSummaryMetrics {
  /** For a partial result, of the examples that have a prediction. */
  summaryMetrics?: CallResponse<"summaryMetrics">;
  progress?: RunProgress;
  change?: NonNullable<CallResponse<"runChange">>;
}

/** The header's metrics. They arrive in separate responses, and this never combines those of two different loads. */
export function useRunSummaryMetrics(latestMetrics: CallResponse<"summaryMetrics"> | undefined): RunSummaryMetrics {
  const change = useChange();
  const response = useEngineCall("runProgress", { revision: status.value.loadCount }, { skip: !connection.editor });
  const displayed = useRef<RunSummaryMetrics>({});
  const progress = response.currentValue ?? undefined;
  // Missing predictions count as errors only in a finished result, so the previous metrics stay until that is known.
  const isPending = Boolean(connection.editor) && response.currentValue === undefined && !response.diagnostic;
  if (!isPending || !latestMetrics?.missing)
    displayed.current = { summaryMetrics: progress?.summaryMetrics ?? latestMetrics, progress };
  const { summaryMetrics } = displayed.current;
  const isSameLoad = change?.metrics.every(({ metric, value }) => summaryMetrics?.metrics[metric.key] === value);
  return { ...displayed.current, change: isSameLoad ? change : undefined };
}

export function ProgressNote({ progress }: { progress: RunProgress }): JSX.Element {
  return (
    <p class="run-progress" title="These figures are of the examples that have a prediction so far.">
      <progress aria-label="Predictions written" value={progress.predictedCount} max={progress.expectedCount} />
      {describeProgress(progress)}
      {progress.canFinish && (
        <>
          {" · "}
          <ActionLink onClick={() => void sendRequest("recordRun", { isFinished: true })}>mark as finished</ActionLink>
        </>
      )}
    </p>
  );
}
