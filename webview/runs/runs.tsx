import type { JSX } from "preact";
import { describeProgress, describeSignificance, formatChange } from "../../src/core/metrics/baseline-change.ts";
import { getPrimaryMetrics, type MetricInfo } from "../../src/core/metrics/metric.ts";
import { createComparison, createModelComparison, joinWithAnd } from "../../src/core/query/build.ts";
import { formatCount, formatMetric } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { ChartCanvas } from "../charts/chart.tsx";
import { status } from "../connection.ts";
import { Dropdown, IconButton } from "../controls.tsx";
import { AsyncContent, sendRequest, useEngineCall } from "../engine-calls.tsx";
import { Page, Section } from "../layout.tsx";
import { ManualLink } from "../links.tsx";
import { LabelPair } from "../matrix/label-name.tsx";
import { RankedBars } from "../matrix/summaries.tsx";
import { getViewOption, model, modelName, scope, summary, unfiltered } from "../state.ts";
import { ChangeSummary, formatTime, useChange } from "./change.tsx";

type History = CallResponse<"runHistory">;

export function Runs(): JSX.Element {
  const history = useEngineCall("runHistory", { revision: status.value.recordedRevision }, { scope: unfiltered });
  const [selectedKey, setSelectedKey] = getViewOption<string>("run metric", "");
  const { filter, thresholds, corrected } = scope.value;
  const isAltered = Boolean(filter || thresholds || corrected);
  const currentMetrics = model.value?.metrics ?? {};
  const availableMetrics = summary.value.metrics.filter(({ key }) => key in currentMetrics);
  const metric = availableMetrics.find(({ key }) => key === selectedKey);
  const metrics = metric ? [metric] : getPrimaryMetrics(availableMetrics, currentMetrics);
  const choices = [
    { value: "", title: "Headline metrics" },
    ...availableMetrics.map(({ key, title }) => ({ value: key, title })),
  ];

  return (
    <AsyncContent request={history}>
      {(result) => (
        <Page>
          {result.runs.length < 2 ? (
            <p class="notice">
              Each finished result is kept here as a run. Change the model and run it again, and this shows what was
              fixed and what broke. <ManualLink page="runs">The edit loop</ManualLink>
            </p>
          ) : (
            <Section
              title="Over the runs"
              tools={<Dropdown label="Metric" value={metric?.key ?? ""} choices={choices} onChange={setSelectedKey} />}
            >
              <RunChart
                history={result}
                metrics={metrics.filter(({ displayFormat }) => displayFormat === metrics[0].displayFormat)}
              />
            </Section>
          )}
          <SinceBaseline />
          <Section title="Runs">
            <RunTable history={result} metrics={metrics} />
            {isAltered && (
              <p class="quiet">
                Runs are measured on every {summary.value.nouns.example}, without the filter, corrections or unsaved
                thresholds.
              </p>
            )}
          </Section>
        </Page>
      )}
    </AsyncContent>
  );
}

function RunChart({ history: { runs, baseline }, metrics }: { history: History; metrics: MetricInfo[] }): JSX.Element {
  const formatScore = (index: number, value: number | null): string => formatMetric(metrics[index], value);
  return (
    <>
      <ChartCanvas
        label="Metrics over the runs"
        height={170}
        table={[
          ["Run", ...metrics.map(({ title }) => title)],
          ...runs
            .slice(-10)
            .map((run) => [
              formatTime(run.time),
              ...metrics.map(({ key }, index) => formatScore(index, run.metrics[key])),
            ]),
        ]}
        dependencies={[runs, metrics.map(({ key }) => key).join()]}
        configure={({ series, background }) => ({
          type: "line",
          data: {
            labels: runs.map((_, index) => `#${index + 1}`),
            datasets: metrics.map(({ key, title }, index) => ({
              label: title,
              data: runs.map((run) => run.metrics[key] ?? Number.NaN),
              borderColor: series[index],
              borderWidth: 2,
              borderDash: index === 0 ? [] : [2 + 3 * index, 3],
              pointRadius: runs.map(({ id }) => (id === baseline ? 5 : 3)),
              pointBackgroundColor: runs.map(({ id }) => (id === baseline ? background : series[index])),
            })),
          },
          options: {
            interaction: { mode: "index", intersect: false },
            scales: {
              x: { grid: { display: false }, offset: true, ticks: { maxRotation: 0 } },
              y: {
                grace: "10%",
                ticks: { maxTicksLimit: 6, precision: 3, callback: (value) => formatScore(0, Number(value)) },
              },
            },
            plugins: {
              tooltip: {
                callbacks: {
                  label: ({ dataset, datasetIndex, parsed }) =>
                    `${dataset.label} ${formatScore(datasetIndex, parsed.y)}`,
                },
              },
            },
          },
        })}
      />
      <p class="toolbar run-legend">
        {metrics.map(({ key, title }, index) => (
          <span key={key} style={{ "--hue": `var(--series-${index})`, "--stroke": index === 0 ? "solid" : "dashed" }}>
            {title}
          </span>
        ))}
      </p>
    </>
  );
}

function SinceBaseline(): JSX.Element | null {
  const change = useChange();
  if (!change) return null;
  const changedCells = change.cells
    .filter(({ gold, predicted }) => gold !== predicted)
    .sort((first, second) => Math.abs(second.change) - Math.abs(first.change));
  return (
    <>
      <Section title={`Since ${formatTime(change.baseline.time)}`}>
        {change.progress && <p>{describeProgress(change.progress)}</p>}
        <ChangeSummary change={change} />
        {change.metrics.length > 0 && (
          <table class="figures" aria-label="Changes in the metrics">
            <tbody>
              {change.metrics.map((metricChange) => (
                <tr key={metricChange.metric.key}>
                  <th scope="row">{metricChange.metric.title}</th>
                  <td class="number">
                    {formatMetric(metricChange.metric, metricChange.value - metricChange.change)} →{" "}
                    {formatMetric(metricChange.metric, metricChange.value)}
                  </td>
                  <td class="number">{formatChange(metricChange)}</td>
                  <td class="quiet">
                    {[describeSignificance(metricChange), metricChange.test].every(Boolean) &&
                      `${describeSignificance(metricChange)} (${metricChange.test})`}
                  </td>
                </tr>
              ))}
            </tbody>
          </table>
        )}
      </Section>
      {changedCells.length > 0 && (
        <RankedBars
          title="Confusions that moved"
          items={changedCells}
          createBar={({ gold, predicted, change: count }) => ({
            name: <LabelPair from={gold} to={predicted} />,
            value: Math.abs(count),
            text: `${count > 0 ? "+" : "−"}${formatCount(Math.abs(count))}`,
            tone: count > 0 ? "wrong" : "right",
            query: createCellChangeQuery(gold, predicted, count > 0 ? "in" : "out"),
          })}
        />
      )}
    </>
  );
}

/** The examples that have come into a cell since the baseline, or gone out of it. */
function createCellChangeQuery(gold: string, predicted: string, direction: "in" | "out"): string {
  const [now, before] = direction === "in" ? (["=", "!="] as const) : (["!=", "="] as const);
  return joinWithAnd(
    createComparison("gold", gold),
    createModelComparison(modelName.value, "prediction", predicted, now),
    createComparison("baseline_prediction", predicted, before),
  );
}

function RunTable({
  history: { runs, baseline, pinned },
  metrics,
}: {
  history: History;
  metrics: MetricInfo[];
}): JSX.Element {
  const hasVaryingSize = runs.some(({ examples }) => examples !== runs[0].examples);
  const hasCommits = runs.some(({ commit }) => commit);
  const hasMissing = runs.some(({ missingCount }) => missingCount > 0);
  const rows = runs.map(({ id, time, commit, examples, missingCount, isPresent, metrics: values }, index) => {
    const isPinned = pinned && id === baseline;
    return (
      <tr key={id}>
        <th scope="row">
          <span class="quiet">#{index + 1}</span> {formatTime(time)}{" "}
          <span class="quiet">{id === baseline ? "baseline" : isPresent && "shown"}</span>
        </th>
        {hasCommits && (
          <td title={commit?.endsWith("+") ? "With uncommitted changes" : undefined}>
            <code>{commit}</code>
          </td>
        )}
        {hasVaryingSize && <td class="number">{formatCount(examples)}</td>}
        {hasMissing && <td class="number">{formatCount(missingCount)}</td>}
        {metrics.map((metric) => (
          <td key={metric.key} class="number">
            {formatMetric(metric, values[metric.key])}
          </td>
        ))}
        <td class="number">
          <IconButton
            icon={isPinned ? "pinned" : "pin"}
            label={`Pin run ${index + 1} as the baseline`}
            pressed={isPinned}
            onClick={() => void sendRequest("pinRun", { id: isPinned ? undefined : id })}
          />
        </td>
      </tr>
    );
  });
  return (
    <table class="figures run-table" aria-label="Runs">
      <thead>
        <tr>
          <th>run</th>
          {hasCommits && <th>commit</th>}
          {hasVaryingSize && <th class="number">{summary.value.nouns.example}s</th>}
          {hasMissing && <th class="number">not predicted</th>}
          {metrics.map(({ key, title }) => (
            <th key={key} class="number">
              {title}
            </th>
          ))}
          <th class="number">pin</th>
        </tr>
      </thead>
      <tbody>{rows.reverse()}</tbody>
    </table>
  );
}
