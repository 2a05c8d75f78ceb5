import type { JSX } from "preact";
import { getPrimaryMetrics } from "../../src/core/metrics/metric.ts";
import { formatCountWithNoun, formatMetric } from "../../src/core/text/format.ts";
import { Checkbox } from "../controls.tsx";
import { useEngineCall } from "../engine-calls.tsx";
import { navigateView, scope, summary } from "../state.ts";
import "./notes.css";

const BIAS_WARNING = "Correcting only what a model flagged flatters it";
export const BIAS_EXPLANATION = `${BIAS_WARNING}: wrong labels that it agrees with stay uncorrected.`;

/** In the metrics bar: a toggle for the user's label corrections, and the primary metric with the opposite setting. */
export function Corrections(): JSX.Element | null {
  const { corrections = 0, metrics } = useEngineCall("correctedMetrics", undefined).value ?? {};
  const isOn = Boolean(scope.value.corrected);
  if (corrections === 0 && !isOn) return null;
  const other = metrics?.[isOn ? "original" : "corrected"] ?? {};
  const [metric] = getPrimaryMetrics(summary.value.metrics, other);
  return (
    <p class="corrections" title={BIAS_EXPLANATION}>
      {/* The toolkit reads its accessible name only once. */}
      <Checkbox
        key={corrections}
        checked={isOn}
        onChange={(corrected) => navigateView({ corrected: corrected || undefined })}
      >
        Apply {formatCountWithNoun(corrections, "correction")}
      </Checkbox>
      {metric && (
        <span>
          {metric.title} {formatMetric(metric, other[metric.key])} {isOn ? "without" : "with"}{" "}
          {corrections === 1 ? "it" : "them"}
          {isOn && `. ${BIAS_WARNING}.`}
        </span>
      )}
    </p>
  );
}
