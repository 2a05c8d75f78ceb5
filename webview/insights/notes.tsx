import type { JSX } from "preact";
import { getPrimaryMetrics } from "../../src/core/metrics/metric.ts";
import { formatCountWithNoun, formatMetric } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { LocationLink, QueryLink } from "../links.tsx";
import { BIAS_EXPLANATION } from "../notes/corrections.tsx";
import { summary } from "../state.ts";
import { DetachedNotes } from "./detached-notes.tsx";
import { CountCells, RateCells } from "./slices.tsx";

/** A summary of the user's review: the metrics with the corrections, and each tag's error rate. */
export function Notes(): JSX.Element {
  const response = useEngineCall("noteSummary", undefined);
  const { corrections = 0, metrics } = useEngineCall("correctedMetrics", undefined).value ?? {};
  const { tags = [], noted = 0, detached = [], detachedCount = 0, file } = response.value ?? {};
  const { example } = summary.value.nouns;
  const hasAny = corrections + tags.length + noted + detachedCount > 0;
  return (
    <>
      {metrics && (
        <Section
          title="Corrections"
          tools={<QueryLink query="corrected">{formatCountWithNoun(corrections, example)}</QueryLink>}
        >
          <CorrectedTable {...metrics} />
          <p class="insights-caption">{BIAS_EXPLANATION}</p>
        </Section>
      )}
      <Section
        title="Tags and notes"
        tools={
          <>
            {noted > 0 && <QueryLink query="noted">{formatCountWithNoun(noted, "note")}</QueryLink>}
            {file && hasAny && <LocationLink location={{ file }} />}
          </>
        }
      >
        <AsyncContent request={response}>
          {() =>
            tags.length > 0 ? (
              <TagTable tags={tags} />
            ) : (
              <p class="notice">
                Press T on any open {example} to tag its kind of error, such as “negation”. After each run, this shows
                how many of each tag are still wrong.
              </p>
            )
          }
        </AsyncContent>
      </Section>
      {file && detachedCount > 0 && <DetachedNotes file={file} detached={detached} detachedCount={detachedCount} />}
    </>
  );
}

function CorrectedTable({
  original,
  corrected,
}: NonNullable<CallResponse<"correctedMetrics">["metrics"]>): JSX.Element {
  return (
    <table class="figures insights-table" aria-label="Metrics with and without corrections">
      <thead>
        <tr>
          <th>metric</th>
          <th class="number">as labelled</th>
          <th class="number">as corrected</th>
        </tr>
      </thead>
      <tbody>
        {getPrimaryMetrics(summary.value.metrics, original).map((metric) => (
          <tr key={metric.key}>
            <th scope="row">{metric.title}</th>
            <td class="number">{formatMetric(metric, original[metric.key])}</td>
            <td class="number">{formatMetric(metric, corrected[metric.key])}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

function TagTable({ tags }: Pick<CallResponse<"noteSummary">, "tags">): JSX.Element {
  return (
    <table class="figures insights-table" aria-label="Tags">
      <thead>
        <tr>
          <th>tag</th>
          <th class="number">{summary.value.nouns.example}s</th>
          <th class="number">still wrong</th>
          <th class="number" colSpan={2}>
            % wrong
          </th>
        </tr>
      </thead>
      <tbody>
        {tags.map(({ tag, query, examples, wrong }) => (
          <tr key={tag}>
            <th scope="row">
              <QueryLink query={query}>{tag}</QueryLink>
            </th>
            <CountCells query={query} examples={examples} wrong={wrong} />
            <RateCells rate={wrong / examples} />
          </tr>
        ))}
      </tbody>
    </table>
  );
}
