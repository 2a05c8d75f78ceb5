import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Coverage, Metrics } from "../../src/core/metrics/metric.ts";
import { formatMetric } from "../../src/core/text/format.ts";
import { useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { scope, summary } from "../state.ts";
import { CoverageNote } from "./coverage.tsx";

/** Delays the slow metrics, since a pass over a million scores would block the list and the open example. */
const SLOW_DELAY_MS = 250;

/** Every metric of the task. Those that need a separate pass over the scores arrive later. */
export function AllMetrics(): JSX.Element {
  const [debouncedScope, setDebouncedScope] = useState<unknown>();
  useEffect(() => {
    const timer = setTimeout(() => setDebouncedScope(scope.value), SLOW_DELAY_MS);
    return () => clearTimeout(timer);
  }, [scope.value]);
  const summaryMetrics = useEngineCall("summaryMetrics", undefined).value;
  const values = {
    ...summaryMetrics?.metrics,
    ...useEngineCall("slowMetrics", undefined, { skip: debouncedScope !== scope.value }).currentValue,
  };
  return (
    <Section title="Metrics">
      <MetricList values={values} coverage={summaryMetrics?.coverage} />
    </Section>
  );
}

export function MetricList({ values, coverage }: { values: Metrics; coverage: Coverage | undefined }): JSX.Element {
  return (
    <dl class="all-metrics">
      {summary.value.metrics
        .filter(({ key }) => key in values)
        .map((metric) => (
          <div key={metric.key}>
            <dt title={metric.key}>{metric.title}</dt>
            <dd>
              {formatMetric(metric, values[metric.key])}
              <CoverageNote fraction={coverage?.[metric.key]} />
            </dd>
          </div>
        ))}
    </dl>
  );
}
