import type { JSX } from "preact";
import { createErrorsQuery, joinWithAnd } from "../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun, formatPercent, formatPValue } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { ManualLink, QueryLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { modelName, summary } from "../state.ts";

const INITIAL_SLICE_COUNT = 6;

export function Slices(): JSX.Element {
  const response = useEngineCall("slices", undefined);
  return (
    <Section title="Weak slices">
      {!response.currentValue && !response.diagnostic ? (
        <p class="notice">Searching…</p>
      ) : (
        <AsyncContent request={response}>
          {(result) => (result.slices.length > 0 ? <SliceTable result={result} /> : <NoSlices result={result} />)}
        </AsyncContent>
      )}
    </Section>
  );
}

function NoSlices({ result: { tried, scored, errors } }: { result: CallResponse<"slices"> }): JSX.Element {
  const { example } = summary.value.nouns;
  if (scored === 0) return <p class="notice">Slices need gold labels, and no {example} here has one.</p>;
  if (errors === 0) return <p class="notice">There are no errors to slice.</p>;
  if (tried > 0) return <p class="notice">No slice is weaker than chance explains, of {formatCount(tried)} tried.</p>;
  return (
    <p class="notice">
      Slices need metadata, words or features that several {example}s share.{" "}
      <ManualLink page="insights">How they are found</ManualLink>
    </p>
  );
}

function SliceTable({ result: { slices, tried, rate, units } }: { result: CallResponse<"slices"> }): JSX.Element {
  const [visibleSlices, moreLink] = useLimitedList(slices, INITIAL_SLICE_COUNT);
  const { example, unit } = summary.value.nouns;
  const byUnits = units !== undefined;
  return (
    <>
      <table class="figures insights-table" aria-label="Weak slices">
        <thead>
          <tr>
            <th>slice</th>
            <th class="number">{example}s</th>
            <th class="number">{byUnits ? `wrong ${unit}s` : "wrong"}</th>
            <th class="number" colSpan={2}>
              % wrong
            </th>
            <th class="number">p</th>
          </tr>
        </thead>
        <tbody>
          {visibleSlices.map((slice) => (
            <tr key={slice.query}>
              <th scope="row">
                <QueryLink query={slice.query}>
                  <code>{slice.query}</code>
                </QueryLink>
              </th>
              <CountCells query={slice.query} examples={slice.examples} wrong={slice.wrong_units ?? slice.errors} />
              <RateCells rate={slice.rate} overall={rate} />
              <td class="number quiet">{formatPValue(slice.adjusted_p).replace(/^p (= )?/, "")}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <p class="insights-caption">
        {moreLink}
        {moreLink && " · "}
        The line marks the {formatPercent(rate)}% {byUnits && `of ${unit}s that are `}wrong overall. Each p is corrected
        for {formatCountWithNoun(tried, "slice")} tried.
      </p>
    </>
  );
}

/** Two cells: a query's examples, and the wrong ones among them. */
export function CountCells({
  query,
  examples,
  wrong,
}: {
  query: string;
  examples: number;
  wrong: number;
}): JSX.Element {
  return (
    <>
      <td class="number">
        <QueryLink class="plain-link" query={query}>
          {formatCount(examples)}
        </QueryLink>
      </td>
      <td class="number">
        <QueryLink class="plain-link" query={joinWithAnd(query, createErrorsQuery(modelName.value))}>
          {formatCount(wrong)}
        </QueryLink>
      </td>
    </>
  );
}

/** Two cells: an error rate as a bar and as a number. */
export function RateCells({ rate, overall }: { rate: number; overall?: number }): JSX.Element {
  return (
    <>
      <td
        class="insights-rate"
        title={overall === undefined ? undefined : `${(rate / overall).toFixed(1)}× the overall rate`}
      >
        <div>
          <span class="bar wrong" style={{ width: `${100 * rate}%` }} />
          {overall !== undefined && <span class="insights-overall" style={{ left: `${100 * overall}%` }} />}
        </div>
      </td>
      <td class="number">{formatPercent(rate)}</td>
    </>
  );
}
