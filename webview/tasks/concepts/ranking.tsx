import type { JSX } from "preact";
import type { MetricInfo } from "../../../src/core/metrics/metric.ts";
import { formatMetric, formatNumber, formatPValue, formatSigned } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import "../../comparison/comparison.css";
import { computePaddedRange, ErrorBar, formatInterval } from "../../comparison/intervals.tsx";
import { selectPair } from "../../comparison/pair.ts";
import { connection } from "../../connection.ts";
import { SegmentedControl } from "../../controls.tsx";
import { Section } from "../../layout.tsx";
import { ActionLink } from "../../links.tsx";
import { modelName, navigateView, selectModel, summary } from "../../state.ts";

type RankedModels = CallResponse<"conceptRanking">["models"];

const similarities = [
  { value: "lch", title: "LCh", hint: "Leacock-Chodorow: −ln((edges + 1) ÷ twice the ontology's depth)" },
  { value: "wup", title: "Wu-Palmer", hint: "The depth of the shared ancestor, against that of the two concepts" },
  { value: "path", title: "path", hint: "1 ÷ (edges + 1)" },
] as const;

/** With fewer examples, the bootstrap greatly underestimates the variance. */
const MIN_EXAMPLE_COUNT = 10;

/** The task's first metrics, in its order. */
const headings = ["best match", "mean", "P", "R", "F1"];

/** The models, the closest to the gold first. */
export function Ranking(): JSX.Element {
  const response = useEngineCall("conceptRanking", undefined);
  const { editor } = connection;
  const tools = editor && response.value && (
    <SegmentedControl
      label="Similarity"
      value={response.value.similarity}
      choices={similarities}
      onChange={(value) => void editor.editSettings([{ path: ["similarity"], value }])}
    />
  );
  return (
    <Section title="Closest to the gold" tools={tools}>
      <AsyncContent request={response}>
        {({ models }) => (
          <RankingTable models={models.filter(({ name }) => summary.value.models.some((each) => each.name === name))} />
        )}
      </AsyncContent>
    </Section>
  );
}

function RankingTable({ models }: { models: RankedModels }): JSX.Element {
  const intervals = useEngineCall("intervals", undefined).currentValue;
  const visibleMetrics = summary.value.metrics.slice(0, headings.length);
  const { key } = visibleMetrics[0];
  const range = computePaddedRange(
    models.flatMap(({ metrics, index }) => [metrics[key], ...(intervals?.[index]?.[key] ?? [])]),
  );
  return (
    <>
      <table class="figures concepts-ranking" aria-label="Ranking">
        <thead>
          <tr>
            <th scope="col">model</th>
            <th scope="col" title="The middle 95% of 1,000 bootstrap resamples of the best match">
              95%
            </th>
            {visibleMetrics.map((metric, column) => (
              <th key={metric.key} scope="col" class="number" title={metric.title}>
                {headings[column]}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {models.map(({ name, index, metrics }) => (
            <tr key={name}>
              <th scope="row">
                <ActionLink class="plain-link" current={name === modelName.value} onClick={() => selectModel(name)}>
                  {name}
                </ActionLink>
              </th>
              <ErrorBar
                value={metrics[key]}
                interval={intervals?.[index]?.[key]}
                range={range}
                referenceValue={models[0].metrics[key]}
              />
              {visibleMetrics.map((metric) => (
                <td key={metric.key} class="number">
                  {formatMetric(metric, metrics[metric.key])}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {models.length > 1 && (
        <LeadSignificance first={models[0].name} second={models[1].name} metric={visibleMetrics[0]} />
      )}
    </>
  );
}

/** Reports whether the first model's lead over the second is significant in a paired bootstrap test. */
function LeadSignificance({
  first,
  second,
  metric,
}: {
  first: string;
  second: string;
  metric: MetricInfo;
}): JSX.Element {
  const differences = useEngineCall("pairedBootstrap", { a: second, b: first }).currentValue;
  const { a, b, interval, p } = differences?.find(({ key }) => key === metric.key) ?? {};
  const { examples = 0, unscored = 0 } = useEngineCall("summaryMetrics", undefined).value ?? {};
  const isSignificant = interval !== undefined && interval[0] > 0 && examples - unscored >= MIN_EXAMPLE_COUNT;
  const openComparison = (): void => {
    navigateView({ tab: "compare" });
    selectPair(second, first);
  };
  return (
    <p class="concepts-lead">
      {interval && p !== undefined && (
        <>
          {first} leads {second} by {formatNumber((b ?? 0) - (a ?? 0))},{" "}
          <strong>{isSignificant ? "more than chance would give" : "which may be chance"}</strong>{" "}
          <span class="quiet">
            (95% interval {formatInterval(interval, formatSigned)}, {formatPValue(p)}).
          </span>{" "}
          {connection.editor && <ActionLink onClick={openComparison}>Compare them</ActionLink>}
        </>
      )}
    </p>
  );
}
