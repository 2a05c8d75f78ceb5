import type { JSX } from "preact";
import { getLabelName, REJECTED } from "../../src/core/labels.ts";
import type { LabelSet, Marginals } from "../../src/core/metrics/confusion.ts";
import type { Metric } from "../../src/core/metrics/metric.ts";
import { createComparison, createErrorsQuery, createModelComparison, joinWithAnd } from "../../src/core/query/build.ts";
import { formatMetric } from "../../src/core/text/format.ts";
import { QueryLink } from "../links.tsx";
import { modelName } from "../state.ts";

/** A classifier's overall metrics. Each links to the errors that lower it. */
export function OverallMetrics({
  metrics,
  marginals,
}: {
  metrics: readonly Metric<Marginals>[];
  marginals: Marginals;
}): JSX.Element {
  const model = modelName.value;
  const errorFilters = createErrorFilters(model, marginals);
  return (
    <dl class="matrix-overall">
      {metrics.map((metric) => {
        const value = metric.compute(marginals);
        const text = formatMetric(metric, value);
        return (
          <div key={metric.key}>
            <dt class="clipped" title={metric.title}>
              {metric.title}
            </dt>
            <dd>
              {Number.isFinite(value) ? (
                <QueryLink
                  class="plain-link"
                  label={`${metric.title} ${text}`}
                  query={joinWithAnd(createErrorsQuery(model), errorFilters[metric.key])}
                >
                  {text}
                </QueryLink>
              ) : (
                text
              )}
            </dd>
          </div>
        );
      })}
    </dl>
  );
}

function createErrorFilters(model: string, { labels, kinds }: LabelSet): Record<string, string | undefined> {
  const others = labels.filter((_, label) => kinds[label] !== "signal");
  const signal = joinWithAnd(...others.map((label) => createComparison("gold", label, "!=")));
  const accepted = createModelComparison(model, "prediction", getLabelName(labels, REJECTED), "!=");
  return {
    classification_accuracy: joinWithAnd(signal, accepted),
    rejection_accuracy: others.map((label) => createComparison("gold", label)).join(" OR "),
    total_precision: accepted,
    total_recall: signal,
  };
}
