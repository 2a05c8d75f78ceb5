import type { JSX } from "preact";
import { divideOrZero } from "../../src/core/metrics/metric.ts";
import { formatWeight } from "./links.tsx";

/** A bar and a number. A negative weight's bar is hollow. */
export function WeightCells({ weight, maxMagnitude }: { weight: number; maxMagnitude: number }): JSX.Element {
  return (
    <>
      <td class="words-bar">
        <div>
          <span
            class={weight < 0 ? "bar hollow" : "bar"}
            style={{ width: `${100 * divideOrZero(Math.abs(weight), maxMagnitude)}%` }}
          />
        </div>
      </td>
      <td class="number">{formatWeight(weight)}</td>
    </>
  );
}
