import type { JSX } from "preact";
import { createComparison, createModelComparison } from "../../../src/core/query/build.ts";
import { quoteQueryValue } from "../../../src/core/query/syntax.ts";
import { formatCount, formatNumber, formatSigned, NO_VALUE } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { connection } from "../../connection.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { Columns, Page, Section } from "../../layout.tsx";
import { QueryLink } from "../../links.tsx";
import { AllMetrics } from "../../shell/all-metrics.tsx";
import { model, modelName, view } from "../../state.ts";
import type { Axis } from "./box.ts";
import "./regression.css";
import { Scatter } from "./scatter.tsx";

type Charts = CallResponse<"regressionCharts">;

export function Overview(): JSX.Element {
  const name = model.value?.name;
  const response = useEngineCall("regressionCharts", undefined, { skip: name === undefined });
  if (name === undefined) return <p class="notice">Add a model's predictions to plot them against the gold.</p>;
  const gold: Axis = { title: "gold", createComparison: (...comparison) => createComparison("gold", ...comparison) };
  const createModelAxis = (field: string, title: string): Axis => ({
    title,
    createComparison: (...comparison) => createModelComparison(name, field, ...comparison),
  });
  const [predicted, residual] = [
    createModelAxis("prediction", "predicted"),
    createModelAxis("residual", "gold − predicted"),
  ];
  return (
    <AsyncContent request={response}>
      {({ fit, residuals, bands, tolerance }) => (
        <Page>
          {fit.counts.length === 0 ? (
            <p class="notice">Nothing here has both a gold and a prediction.</p>
          ) : (
            <Columns>
              <Scatter
                title="Predicted against gold"
                plot={{ density: fit, x: gold, y: predicted }}
                referenceLine={{ slope: 1, tolerance: tolerance.value }}
              />
              <Scatter
                title="Residuals"
                plot={{ density: residuals, x: predicted, y: residual }}
                referenceLine={{ slope: 0, tolerance: tolerance.value }}
              />
            </Columns>
          )}
          <Tolerance {...tolerance} />
          {bands.length > 0 && <Bands bands={bands} />}
          <AllMetrics />
        </Page>
      )}
    </AsyncContent>
  );
}

function Tolerance({ value, isDefault }: Charts["tolerance"]): JSX.Element {
  const { editor } = connection;
  const saveTolerance = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    if (!input.reportValidity()) return;
    const edit = { path: ["tolerance"], value: input.value === "" ? undefined : input.valueAsNumber };
    void editor?.editSettings([edit], view.value);
  };
  return (
    <div class="toolbar regression-tolerance">
      <QueryLink query={quoteQueryValue(modelName.value)}>Right</QueryLink>
      <label title="The largest error that counts as right, saved as the experiment's tolerance">
        within ±{" "}
        <input
          type="number"
          aria-label="Tolerance"
          min={0}
          step="any"
          value={value}
          disabled={!editor}
          onChange={saveTolerance}
        />
      </label>
      {isDefault && <span class="quiet">half the gold's standard deviation</span>}
      <span class="spacer" />
      {editor && <span class="quiet">Drag over a chart to list examples</span>}
    </div>
  );
}

function Bands({ bands }: Pick<Charts, "bands">): JSX.Element {
  const maxMae = Math.max(...bands.map(({ mae }) => mae ?? 0));
  return (
    <Section title="Error by gold">
      <table class="figures regression-bands" aria-label="Error by gold">
        <thead>
          <tr>
            <th>gold</th>
            <th class="number">examples</th>
            <th class="number">errors</th>
            <th class="number" title="Above 0, the model predicts too low">
              mean residual
            </th>
            <th class="number">MAE</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {bands.map(({ from, to, query, count, wrong, wrongQuery, mae, meanResidual }) => {
            const range = `${from} to ${to}`.replaceAll("-", "−");
            return (
              <tr key={from}>
                <th scope="row">
                  <QueryLink class="plain-link" query={query}>
                    {range}
                  </QueryLink>
                </th>
                <td class="number">
                  <QueryLink class="plain-link" query={query}>
                    {formatCount(count)}
                  </QueryLink>
                </td>
                <td class="number">
                  {wrong === 0 ? (
                    <span class="quiet">0</span>
                  ) : (
                    <QueryLink
                      class="plain-link"
                      query={wrongQuery}
                      label={`${formatCount(wrong)} wrong with gold ${range}`}
                    >
                      {formatCount(wrong)}
                    </QueryLink>
                  )}
                </td>
                <td class="number">{meanResidual === null ? NO_VALUE : formatSigned(meanResidual)}</td>
                <td class="number">{formatNumber(mae)}</td>
                <td>
                  <span class="bar wrong" style={{ width: `${(100 * (mae ?? 0)) / (maxMae || 1)}%` }} />
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Section>
  );
}
