import type { JSX } from "preact";
import { getLabelName, NO_LABEL } from "../../src/core/labels.ts";
import { getPrimaryMetrics } from "../../src/core/metrics/metric.ts";
import { createErrorsQuery, createModelComparison } from "../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun, formatMetric } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { connection } from "../connection.ts";
import { ActionLink, QueryLink } from "../links.tsx";
import { Corrections } from "../notes/corrections.tsx";
import { ChangeSummary, MetricArrow } from "../runs/change.tsx";
import { ProgressNote, useRunSummaryMetrics } from "../runs/progress.tsx";
import { isMovingThreshold, model, modelName, navigateView, previewedMetrics, scope, summary } from "../state.ts";
import { CoverageNote } from "./coverage.tsx";

export function MetricsBar({ latestMetrics }: { latestMetrics?: CallResponse<"summaryMetrics"> }): JSX.Element {
  const { metrics, nouns, examples } = summary.value;
  const { summaryMetrics, progress, change } = useRunSummaryMetrics(latestMetrics);
  const displayed = previewedMetrics.value ? { ...summaryMetrics, ...previewedMetrics.value } : summaryMetrics;
  if (!displayed)
    return (
      <div class="headline">
        <UnsavedThresholds />
      </div>
    );
  const exampleCountText = formatCountWithNoun(displayed.examples, nouns.example);
  return (
    <section class={isMovingThreshold.value ? "headline moving" : "headline"} aria-label="Headline metrics">
      {progress && <ProgressNote progress={progress} />}
      {getPrimaryMetrics(metrics, displayed.metrics).map((metric) => (
        <p key={metric.key}>
          {metric.title} <strong>{formatMetric(metric, displayed.metrics[metric.key])}</strong>
          <CoverageNote fraction={displayed.coverage?.[metric.key]} />
          <MetricArrow change={change?.metrics.find((metricChange) => metricChange.metric.key === metric.key)} />
        </p>
      ))}
      <p>
        {model.value && displayed.unscored < displayed.examples && (
          <>
            <QueryLink query={createErrorsQuery(model.value.name)}>
              {nouns.unit
                ? `${formatCount(displayed.errors)} with errors`
                : formatCountWithNoun(displayed.errors, "error")}
            </QueryLink>{" "}
            in{" "}
          </>
        )}
        {exampleCountText}
        {scope.value.filter && ` of ${formatCount(examples)}`}
        {model.value && displayed.unscored > 0 && `, ${formatCount(displayed.unscored)} not scored`}
      </p>
      {nouns.missing && Boolean(displayed.missing) && (
        <p>
          <QueryLink query={createModelComparison(modelName.value, "prediction", getLabelName([], NO_LABEL))}>
            {formatCountWithNoun(displayed.missing ?? 0, nouns.missing)}
          </QueryLink>
        </p>
      )}
      <UnsavedThresholds />
      {change && <ChangeSummary change={change} />}
      {connection.editor && <Corrections />}
      {connection.scopeDescription && <p role="note">{connection.scopeDescription}</p>}
    </section>
  );
}

/** Shown on every tab, since unsaved thresholds affect the numbers on all of them. */
function UnsavedThresholds(): JSX.Element | null {
  const models = Object.keys(scope.value.thresholds ?? {});
  if (models.length === 0) return null;
  return (
    <p>
      unsaved thresholds{models.some((name) => name !== modelName.value) && ` for ${models.join(", ")}`}:{" "}
      <ActionLink onClick={() => navigateView({ thresholds: undefined })}>discard</ActionLink>
    </p>
  );
}
