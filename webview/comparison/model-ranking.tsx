import type { JSX } from "preact";
import { getPrimaryMetrics, type MetricInfo } from "../../src/core/metrics/metric.ts";
import { createErrorsQuery } from "../../src/core/query/build.ts";
import { formatCount, formatMetric } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { Dropdown } from "../controls.tsx";
import { AsyncContent, ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { ActionLink, QueryLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { CoverageNote } from "../shell/coverage.tsx";
import { getViewOption, modelName, selectModel, summary } from "../state.ts";
import { computePaddedRange, ErrorBar, formatInterval } from "./intervals.tsx";

const ALL = "all";
const INITIAL_MODEL_COUNT = 12;

interface Props {
  modelResults: CallResponse<"modelResults">;
  intervals?: CallResponse<"intervals">;
}

/** All models side by side, on one metric or on every one. */
export function ModelRanking(): JSX.Element {
  const { metrics, models } = summary.value;
  const [key, setKey] = getViewOption<string>("compare metric", "");
  const response = useEngineCall("modelResults", { includeSlowMetrics: key === ALL });
  const intervalsResponse = useEngineCall("intervals", undefined);
  const availableMetrics = metrics.filter((candidate) => models.some((model) => candidate.key in model.metrics));
  const metric =
    availableMetrics.find((candidate) => candidate.key === key) ??
    getPrimaryMetrics(metrics, models[0].metrics)[0] ??
    availableMetrics[0];
  const selectedMetric = key === ALL ? undefined : metric;
  const choices = [
    ...availableMetrics.map((candidate) => ({ value: candidate.key, title: candidate.title })),
    { value: ALL, title: "all metrics" },
  ];
  return (
    <Section
      title="Models"
      tools={<Dropdown label="Metric" value={selectedMetric?.key ?? ALL} choices={choices} onChange={setKey} />}
    >
      <AsyncContent request={response}>
        {(modelResults) =>
          selectedMetric ? (
            <SingleMetricTable
              modelResults={modelResults}
              intervals={intervalsResponse.currentValue}
              metric={selectedMetric}
            />
          ) : (
            <AllMetricsTable modelResults={modelResults} intervals={intervalsResponse.currentValue} />
          )
        }
      </AsyncContent>
      {intervalsResponse.diagnostic && !response.diagnostic && (
        <ErrorNotice diagnostic={intervalsResponse.diagnostic} retry={intervalsResponse.retry} />
      )}
    </Section>
  );
}

/** A value that omits examples is the best only if every value does. */
function findBestValue({ key, lowerIsBetter }: MetricInfo, modelResults: Props["modelResults"]): number {
  const complete = modelResults.filter(({ metrics, coverage }) => key in metrics && coverage?.[key] === undefined);
  const values = (complete.length > 0 ? complete : modelResults).flatMap(({ metrics }) => metrics[key] ?? []);
  return lowerIsBetter ? Math.min(...values) : Math.max(...values);
}

function SingleMetricTable({ modelResults, intervals, metric }: Props & { metric: MetricInfo }): JSX.Element {
  const { key } = metric;
  const best = findBestValue(metric, modelResults);
  const range = computePaddedRange(
    modelResults.flatMap(({ metrics }, model) => [metrics[key], ...(intervals?.[model]?.[key] ?? [])]),
  );
  const formatScore = (value: number | null): string => formatMetric(metric, value);
  const rows = modelResults.map((result, index) => ({ ...result, interval: intervals?.[index]?.[key] }));
  // A long list is sorted, so that the best models are visible.
  const getDistanceFromBest = (value: number | null | undefined): number =>
    typeof value === "number" ? Math.abs(best - value) : Number.MAX_VALUE;
  if (rows.length > INITIAL_MODEL_COUNT)
    rows.sort((first, second) => getDistanceFromBest(first.metrics[key]) - getDistanceFromBest(second.metrics[key]));
  const [visibleRows, moreLink] = useLimitedList(rows, INITIAL_MODEL_COUNT);
  return (
    <>
      <table class="figures compare-table" aria-label="Models">
        <thead>
          <tr>
            <th scope="col">model</th>
            <th scope="col" class="number">
              {metric.title}
            </th>
            <th scope="col" colSpan={2} title="The middle 95% of 1,000 bootstrap resamples">
              95% interval
            </th>
            <th scope="col" class="number">
              {summary.value.nouns.unit ? "with errors" : "errors"}
            </th>
          </tr>
        </thead>
        <tbody>
          {visibleRows.map(({ name, metrics, coverage, errors, examples, unscored, interval }) => (
            <tr key={name}>
              <th scope="row">
                <ActionLink
                  class="plain-link"
                  title="Look at this model"
                  current={modelResults.length > 1 && name === modelName.value}
                  onClick={() => selectModel(name)}
                >
                  {name}
                </ActionLink>
              </th>
              <td class={`number ${metrics[key] === best ? "compare-strong" : ""}`}>
                {formatScore(metrics[key])}
                <CoverageNote fraction={coverage?.[key]} />
              </td>
              <td class="compare-interval">{formatInterval(interval, formatScore)}</td>
              <ErrorBar value={metrics[key]} interval={interval} range={range} referenceValue={best} />
              <td class="number">
                {unscored < examples && <QueryLink query={createErrorsQuery(name)}>{formatCount(errors)}</QueryLink>}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      {moreLink && <p>{moreLink}</p>}
    </>
  );
}

function AllMetricsTable({ modelResults, intervals }: Props): JSX.Element {
  const metrics = summary.value.metrics.filter(({ key }) => modelResults.some((result) => key in result.metrics));
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="compare-wide" role="group" aria-label="All metrics" tabIndex={0}>
      <table class="figures" aria-label="Models">
        <thead>
          <tr>
            <th scope="col">metric, 95% interval</th>
            {modelResults.map(({ name }) => (
              <th key={name} scope="col" class="number">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {metrics.map((metric) => {
            const best = findBestValue(metric, modelResults);
            const formatScore = (value: number | null): string => formatMetric(metric, value);
            return (
              <tr key={metric.key}>
                <th scope="row">{metric.title}</th>
                {modelResults.map(({ name, coverage, metrics: { [metric.key]: value } }, model) => (
                  <td key={name} class="number">
                    <span class={value === best ? "compare-strong" : undefined}>{formatScore(value)}</span>
                    <CoverageNote fraction={coverage?.[metric.key]} />
                    <div class="compare-interval">{formatInterval(intervals?.[model]?.[metric.key], formatScore)}</div>
                  </td>
                ))}
              </tr>
            );
          })}
        </tbody>
      </table>
    </div>
  );
}
