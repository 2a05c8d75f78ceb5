import type { ChartConfiguration, ChartDataset, ScaleOptions } from "chart.js";
import { applyOpacity, type Palette } from "../../../charts/theme.ts";
import { summary } from "../../../state.ts";
import type { Axis } from "./axes.ts";
import type { Drawing, Line } from "./plots.ts";

const OVERLAY_DASHES = [
  [6, 3],
  [10, 3, 2, 3],
  [3, 3],
  [14, 4],
];
export const ONE_VS_REST_DASH = [1, 3];

/** A model's colour is fixed. The line of `selectedModel` is solid, and each other model has its own dash pattern. */
export function getModelStroke(model: string, selectedModel: string): { series: number; dash: number[] } {
  const index = summary.peek().models.findIndex(({ name }) => name === model);
  return {
    series: Math.max(0, index) % 10,
    dash: model === selectedModel ? [] : OVERLAY_DASHES[index % OVERLAY_DASHES.length],
  };
}

function getLineStyle(line: Line, selectedModel: string, palette: Palette): Partial<ChartDataset<"scatter">> {
  switch (line.kind) {
    case "rule":
    case "rest": {
      const { series, dash } = getModelStroke(line.model, selectedModel);
      const isSelectedModelRule = line.kind === "rule" && line.model === selectedModel;
      const borderDash = line.kind === "rest" ? ONE_VS_REST_DASH : dash;
      return { borderColor: palette.series[series], borderWidth: isSelectedModelRule ? 2 : 1.25, borderDash };
    }
    case "right":
    case "wrong":
      return { borderWidth: 0, backgroundColor: applyOpacity(palette[line.kind], 0.8), fill: { value: 0.5 } };
    case "ideal":
      return { borderColor: palette.mutedText, borderWidth: 1, borderDash: [3, 3] };
    case "observed": {
      const pointRadius = line.fractions.map((fraction) => 1.5 + 4.5 * Math.sqrt(fraction));
      return { borderColor: palette.right, backgroundColor: palette.right, borderWidth: 1.25, pointRadius };
    }
  }
}

function createScaleOptions({ normalize, ticks }: Axis, palette: Palette): ScaleOptions<"linear"> {
  return {
    min: 0,
    max: 1,
    afterBuildTicks(scale) {
      scale.ticks = ticks.map(({ value }) => ({ value: normalize(value) }));
    },
    grid: { drawTicks: false, color: palette.line },
    border: { display: false },
    ticks: {
      autoSkip: false,
      maxRotation: 0,
      padding: 5,
      font: { size: 10 },
      callback: (_, index) => ticks[index].text,
    },
  };
}

export function createChartConfiguration(
  { x, y, lines }: Drawing,
  selectedModel: string,
  palette: Palette,
): ChartConfiguration {
  const configuration: ChartConfiguration<"scatter"> = {
    type: "scatter",
    data: {
      datasets: lines.map((line) => ({
        data: line.points,
        showLine: true,
        pointRadius: 0,
        clip: false,
        ...getLineStyle(line, selectedModel, palette),
      })),
    },
    options: {
      // The handle is a separate element that receives the pointer events, so a drag never redraws the canvas.
      events: [],
      layout: { autoPadding: false, padding: { top: 8, right: 8 } },
      scales: { x: createScaleOptions(x, palette), y: createScaleOptions(y, palette) },
    },
  };
  return configuration as ChartConfiguration;
}
