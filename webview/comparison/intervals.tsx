import type { JSX } from "preact";
import { SIGNIFICANCE_LEVEL } from "../../src/core/metrics/baseline-change.ts";
import type { Interval } from "../../src/core/statistics/bootstrap.ts";
import type { PairedTest } from "../../src/core/statistics/significance.ts";
import { formatPValue } from "../../src/core/text/format.ts";

/** Returns the range of `values`, with a 4% margin on each side. */
export function computePaddedRange(values: readonly (number | null | undefined)[]): Interval {
  const numbers = values.filter((value) => typeof value === "number");
  const [low, high] = [Math.min(...numbers), Math.max(...numbers)];
  const margin = 0.04 * (high - low) || 1;
  return [low - margin, high + margin];
}

interface WhiskerProps {
  value?: number | null;
  interval?: Interval;
  range: Interval;
  /** The position of a reference line: zero, or the best model's value. */
  referenceValue?: number | null;
  tone?: "right" | "wrong";
}

/** A value and its interval. It is hidden from screen readers, since adjacent cells have the numbers. */
export function ErrorBar({ value, interval, range: [low, high], referenceValue, tone }: WhiskerProps): JSX.Element {
  const toPercent = (position: number): string => `${(100 * (position - low)) / (high - low)}%`;
  return (
    <td class="compare-whisker">
      {interval && typeof value === "number" && (
        <svg class={tone && `${tone}-ink`} aria-hidden="true">
          {typeof referenceValue === "number" && (
            <line class="compare-rule" x1={toPercent(referenceValue)} x2={toPercent(referenceValue)} y1="0" y2="100%" />
          )}
          <line x1={toPercent(interval[0])} x2={toPercent(interval[1])} y1="50%" y2="50%" />
          <circle cx={toPercent(value)} cy="50%" r="3.5" />
        </svg>
      )}
    </td>
  );
}

export function formatInterval(interval: Interval | undefined, format: (value: number) => string): string {
  return interval?.map(format).join(" to ") ?? "";
}

/** Bold where it is significant. */
export function PValue({ p, test }: Partial<PairedTest>): JSX.Element {
  if (typeof p !== "number") return <td />;
  return (
    <td
      class={`number ${p < SIGNIFICANCE_LEVEL ? "compare-strong" : ""}`}
      title={[p.toPrecision(3), test].filter(Boolean).join(", ")}
    >
      {formatPValue(p).replace(/^p (= )?/, "")}
    </td>
  );
}
