import type { JSX } from "preact";
import { SIGNIFICANCE_LEVEL } from "../../src/core/metrics/baseline-change.ts";
import type { MetricInfo } from "../../src/core/metrics/metric.ts";
import { formatMetric } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { ActionLink } from "../links.tsx";
import { CoverageNote } from "../shell/coverage.tsx";
import { getViewOption, summary } from "../state.ts";
import { computePaddedRange, ErrorBar, formatInterval, PValue } from "./intervals.tsx";
import type { ModelPair } from "./pair.ts";

type Difference = CallResponse<"pairedBootstrap">[number];

/** The paired bootstrap: how far the second model is from the first, on each metric. */
export function Differences(pair: ModelPair): JSX.Element {
  const response = useEngineCall("pairedBootstrap", pair);
  const [showsAll, setShowsAll] = getViewOption("compare all differences", false);
  if (response.diagnostic) return <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} />;

  const { metrics, models } = summary.value;
  const compared = models.filter(({ name }) => name === pair.a || name === pair.b);
  const sharedMetrics = metrics.filter(({ key }) => compared.every((model) => key in model.metrics));
  const visibleMetrics = sharedMetrics.filter(({ isPrimary }) => isPrimary || showsAll);
  return (
    <>
      <table class="figures compare-table" aria-label="Paired bootstrap">
        <thead>
          <tr>
            <th scope="col">paired bootstrap</th>
            <th scope="col" class="number" title={`${pair.b} minus ${pair.a}`}>
              second − first
            </th>
            <th scope="col" colSpan={2}>
              95% interval
            </th>
            <th
              scope="col"
              class="number"
              title="Two-sided: McNemar's exact test for an accuracy, and otherwise the bootstrap"
            >
              p
            </th>
          </tr>
        </thead>
        <tbody>
          {visibleMetrics.map((metric) => (
            <DifferenceRow
              key={metric.key}
              metric={metric}
              difference={response.currentValue?.find(({ key }) => key === metric.key)}
            />
          ))}
        </tbody>
      </table>
      {sharedMetrics.some(({ isPrimary }) => !isPrimary) && (
        <p>
          <ActionLink onClick={() => setShowsAll(!showsAll)}>{showsAll ? "Fewer metrics" : "More metrics"}</ActionLink>
        </p>
      )}
    </>
  );
}

function DifferenceRow({ metric, difference }: { metric: MetricInfo; difference?: Difference }): JSX.Element {
  const { a = null, b = null, interval, p, test, coverage } = difference ?? {};
  const change = a === null || b === null ? null : b - a;
  const formatDifference = (value: number): string =>
    (value > 0 ? "+" : value < 0 ? "−" : "") + formatMetric(metric, Math.abs(value));
  const isSignificant = change !== null && typeof p === "number" && p < SIGNIFICANCE_LEVEL;
  const tone = isSignificant ? (change > 0 === !metric.lowerIsBetter ? "right" : "wrong") : undefined;
  const maxMagnitude = Math.max(...[change ?? 0, ...(interval ?? [])].map(Math.abs));
  return (
    <tr>
      <th scope="row">{metric.title}</th>
      <td
        class={`number ${tone ? `${tone}-ink` : ""}`}
        title={`${formatMetric(metric, a)} → ${formatMetric(metric, b)}`}
      >
        {change !== null && formatDifference(change)}
        <CoverageNote fraction={coverage} />
      </td>
      <td class="compare-interval">{formatInterval(interval, formatDifference)}</td>
      <ErrorBar
        value={change}
        interval={interval}
        range={computePaddedRange([-maxMagnitude, maxMagnitude])}
        referenceValue={0}
        tone={tone}
      />
      <PValue p={p} test={test} />
    </tr>
  );
}
