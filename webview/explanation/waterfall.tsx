import type { JSX } from "preact";
import { formatCountWithNoun, formatSigned } from "../../src/core/text/format.ts";

/** The horizontal extent of a bar and the position of 0, as percentages of the cell's width. */
export interface WaterfallStep {
  value: number;
  left: number;
  width: number;
  origin: number;
}

/** Returns a step for each of `values`, each starting where the previous one ends, and then one for their sum. */
export function computeWaterfallSteps(values: readonly number[]): WaterfallStep[] {
  const totals = [0];
  for (const value of values) totals.push(totals[totals.length - 1] + value);
  const min = totals.reduce((first, second) => Math.min(first, second));
  const scale = 100 / (totals.reduce((first, second) => Math.max(first, second)) - min || 1);
  const createStep = (start: number, value: number): WaterfallStep => ({
    value,
    left: scale * (Math.min(start, start + value) - min),
    width: scale * Math.abs(value),
    origin: -scale * min,
  });
  return [...values.map((value, index) => createStep(totals[index], value)), createStep(0, totals[values.length])];
}

export function WaterfallCells({ step: { value, left, width, origin } }: { step: WaterfallStep }): JSX.Element {
  return (
    <>
      <td class="number">{formatSigned(value)}</td>
      <td class="waterfall-bar">
        <div style={{ "--origin": `${origin}%` }}>
          {value !== 0 && (
            <span
              class={`bar ${value > 0 ? "for" : "against"}`}
              style={{ marginLeft: `${left}%`, width: `${width}%` }}
            />
          )}
        </div>
      </td>
    </>
  );
}

/** `steps` are those of the hidden features, the intercept and the sum. */
export function WaterfallFooter({ steps, hiddenCount }: { steps: WaterfallStep[]; hiddenCount: number }): JSX.Element {
  const titles = [formatCountWithNoun(hiddenCount, "other feature"), "intercept", "sum"];
  const isVisible = [hiddenCount > 0, steps[1].value !== 0, true];
  return (
    <tfoot>
      {steps.map(
        (step, index) =>
          isVisible[index] && (
            <tr key={index}>
              <th scope="row">{titles[index]}</th>
              <WaterfallCells step={step} />
              <td colSpan={2} />
            </tr>
          ),
      )}
    </tfoot>
  );
}
