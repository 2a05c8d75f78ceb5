import type { JSX } from "preact";
import { createComparison, createModelComparison } from "../../../src/core/query/build.ts";
import { formatNumber, NO_VALUE } from "../../../src/core/text/format.ts";
import { useEngineCall } from "../../engine-calls.tsx";
import { ExplainedText } from "../../explanation/explained-text.tsx";
import { QueryLink } from "../../links.tsx";
import { model, modelName, unfiltered } from "../../state.ts";
import type { Example } from "../views.ts";
import "./regression.css";

export function Document({ example }: { example: Example }): JSX.Element {
  const { gold = null, prediction = null } =
    useEngineCall("estimate", { row: example.row }, { skip: !model.value, scope: unfiltered }).currentValue ?? {};
  const residual = gold === null || prediction === null ? null : gold - prediction;
  // A positive weight raises the prediction. Blue marks the words that move the prediction toward the gold.
  const direction = { prediction: "higher", gold: (residual ?? 0) < 0 ? undefined : "higher" };
  const renderExactValue = (value: number | null, createQuery: (value: number) => string): JSX.Element | string =>
    value === null ? (
      NO_VALUE
    ) : (
      <QueryLink class="plain-link" query={createQuery(value)}>
        {String(Number(value.toPrecision(15))).replace("-", "−")}
      </QueryLink>
    );
  return (
    <ExplainedText isPredictionOnly example={{ ...example, ...direction }}>
      {(gold !== null || prediction !== null) && (
        <dl class="regression-values">
          <dt>gold</dt>
          <dd>{renderExactValue(gold, (value) => createComparison("gold", value))}</dd>
          <dt>predicted</dt>
          <dd>
            {renderExactValue(prediction, (value) => createModelComparison(modelName.value, "prediction", value))}
          </dd>
          <dt>error</dt>
          <dd>
            {residual === null ? (
              NO_VALUE
            ) : (
              <QueryLink
                class="plain-link"
                query={createModelComparison(modelName.value, "error", Math.abs(residual), ">=")}
              >
                {residual === 0 ? "none" : `${formatNumber(Math.abs(residual))} too ${residual < 0 ? "high" : "low"}`}
              </QueryLink>
            )}
          </dd>
        </dl>
      )}
    </ExplainedText>
  );
}
