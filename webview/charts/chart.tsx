import {
  CategoryScale,
  Chart,
  type ChartConfiguration,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  type Plugin,
  PointElement,
  ScatterController,
  Ticks,
  Tooltip,
} from "chart.js";
import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatPixels } from "../viewport.ts";
import "./chart.css";
import { type Palette, palette } from "./theme.ts";

/** Exposes the plot area as CSS variables, so that an element of class `chart-plot` covers exactly that area. */
const plotArea: Plugin = {
  id: "plotArea",
  afterLayout({ canvas, chartArea }) {
    for (const side of ["left", "top", "width", "height"] as const) {
      canvas.parentElement?.style.setProperty(`--plot-${side}`, formatPixels(chartArea[side]));
    }
  },
};

Chart.register(
  plotArea,
  LineController,
  ScatterController,
  LineElement,
  PointElement,
  CategoryScale,
  LinearScale,
  Filler,
  Tooltip,
);
Chart.defaults.scales.linear.ticks.callback = function (value, index, ticks): string {
  return Ticks.formatters.numeric.call(this, Number(value), index, ticks).replace("-", "−");
};
Chart.defaults.animation = false;
Chart.defaults.maintainAspectRatio = false;

interface Props {
  /** The accessible name. */
  label: string;
  /** The data as a table, for screen readers: a header row, then a few summary rows. */
  table: readonly (readonly string[])[];
  height: number;
  configure(palette: Palette): ChartConfiguration;
  /** The chart is recreated when any of these changes, or the theme does. */
  dependencies: unknown[];
  /** Rendered on top of the canvas. */
  children?: ComponentChildren;
}

/** A Chart.js chart in the theme's colours. */
export function ChartCanvas({ label, table, height, configure, dependencies, children }: Props): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const colours = palette.value;
  useLayoutEffect(() => {
    if (!canvas.current) return undefined;
    Chart.defaults.color = colours.mutedText;
    Chart.defaults.borderColor = colours.line;
    Object.assign(Chart.defaults.font, { family: colours.font, size: 11 });
    const chart = new Chart(canvas.current, configure(colours));
    return () => chart.destroy();
  }, [colours, ...dependencies]);

  const [header = [], ...rows] = table;
  return (
    <div class="chart" style={{ height: formatPixels(height) }}>
      <canvas ref={canvas} role="img" aria-label={label} />
      {children}
      <div class="spoken">
        <table aria-label={label}>
          <thead>
            <tr>
              {header.map((cell, index) => (
                <th key={index}>{cell}</th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, index) => (
              <tr key={index}>
                {row.map((cell, column) => (
                  <td key={column}>{cell}</td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </div>
  );
}
