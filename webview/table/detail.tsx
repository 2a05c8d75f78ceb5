import type { JSX } from "preact";
import { createErrorsQuery } from "../../src/core/query/build.ts";
import { formatCount, formatPercent } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { IconButton } from "../controls.tsx";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { TextLine } from "../examples/text-line.tsx";
import { type Bar, Bars, Page, Section } from "../layout.tsx";
import { QueryLink } from "../links.tsx";
import { createProportionBar, RankedBars } from "../matrix/summaries.tsx";
import { MetricList } from "../shell/all-metrics.tsx";
import { Pane } from "../shell/panes.tsx";
import { unfiltered } from "../state.ts";
import { OpenValue } from "./open-value.tsx";
import { type Column, showDetail } from "./options.ts";

/** Below the table: one example's value in a column or, without an id, the column's statistics. */
export function DetailPane({ column, id }: { column: Column; id?: string }): JSX.Element {
  const heading = (
    <>
      <strong class="clipped">{column.name}</strong>
      {id !== undefined && <span class="quiet clipped">{id}</span>}
      <span class="spacer" />
      <IconButton icon="close" label={`Close ${column.name}`} onClick={() => showDetail()} />
    </>
  );
  const Statistics = column.role === "model" ? ModelMetrics : Histogram;
  return (
    <Pane id="table detail" name="Details" heading={heading}>
      <Page key={column.key}>
        {id === undefined ? <Statistics column={column} /> : <Cell column={column} id={id} />}
      </Page>
    </Pane>
  );
}

function Cell({ column, id }: { column: Column; id: string }): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("example", { id }, { scope: unfiltered })}>
      {({ row, text, taggedRanges, metadata }) => {
        const entry = metadata.find(({ name }) => name === column.name);
        return (
          <div class="table-value">
            <p class="clipped" dir="auto">
              <TextLine text={text.slice(0, 500)} tagged={taggedRanges} />
            </p>
            {entry && <OpenValue key={row} entry={entry} row={row} id={id} />}
          </div>
        );
      }}
    </AsyncContent>
  );
}

function Histogram({ column }: { column: Column }): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("distribution", { column: column.key })}>
      {({ bins, isRanked, omitted, examples: total }) => {
        const createBar = ({ name, examples, query }: (typeof bins)[number]): Bar =>
          createProportionBar(name, examples, total, query);
        return (
          <div class="table-histogram">
            {isRanked ? (
              <RankedBars title="Histogram" items={bins} createBar={createBar} />
            ) : (
              <Section title="Histogram">
                <Bars label="Histogram" bars={bins.map(createBar)} />
              </Section>
            )}
            {omitted > 0 && <p class="quiet">The {formatCount(omitted)} rarest values are not listed.</p>}
          </div>
        );
      }}
    </AsyncContent>
  );
}

function ModelMetrics({ column: { name } }: { column: Column }): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("modelMetrics", { model: name })}>
      {({ labels, averages, metrics, coverage }) => (
        <div class="table-figures">
          {labels.length > 0 && (
            <table class="figures table-labels" aria-label={`Labels of ${name}`}>
              <thead>
                <tr>
                  <th scope="col">label</th>
                  {["precision", "recall", "F1", "support"].map((title) => (
                    <th key={title} scope="col" class="number">
                      {title}
                    </th>
                  ))}
                </tr>
              </thead>
              <LabelRows rows={averages} />
              <LabelRows rows={labels} />
            </table>
          )}
          <Section title="Metrics" tools={<QueryLink query={createErrorsQuery(name)}>List its errors</QueryLink>}>
            <MetricList values={metrics} coverage={coverage} />
          </Section>
        </div>
      )}
    </AsyncContent>
  );
}

function LabelRows({ rows }: { rows: CallResponse<"modelMetrics">["labels"] }): JSX.Element {
  return (
    <tbody>
      {rows.map(({ name, query, precision, recall, f1, support }) => {
        const renderLink = (text: string): JSX.Element | string =>
          query === undefined ? (
            text
          ) : (
            <QueryLink class="plain-link" query={query}>
              {text}
            </QueryLink>
          );
        return (
          <tr key={name}>
            <th scope="row">{renderLink(name)}</th>
            <td class="number">{formatPercent(precision)}</td>
            <td class="number">{formatPercent(recall)}</td>
            <td class="number">{formatPercent(f1)}</td>
            <td class="number">{renderLink(formatCount(support))}</td>
          </tr>
        );
      })}
    </tbody>
  );
}
