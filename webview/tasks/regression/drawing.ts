import type { Chart, ChartConfiguration } from "chart.js";
import type { Palette } from "../../charts/theme.ts";
import type { Density, Plot } from "./box.ts";

const MIN_MARK_SIZE = 3;
/** With more non-empty bins than this, dots would overlap, so each bin is drawn as a rectangle. */
const MAX_DOT_COUNT = 3000;

/** The line of perfect predictions, through the origin, and the maximum distance from it that counts as correct. */
export interface ReferenceLine {
  slope: number;
  tolerance: number;
}

function drawBins({ ctx, scales }: Chart, density: Density, colours: Palette): void {
  const { x, y, counts, wrong } = density;
  const lefts = density.xEdges.map((edge) => Math.round(scales.x.getPixelForValue(edge)));
  const bottoms = density.yEdges.map((edge) => Math.round(scales.y.getPixelForValue(edge)));
  const maxLogCount = Math.log(counts.reduce((max, count) => Math.max(max, count), 2));
  const areDots = counts.length <= MAX_DOT_COUNT;
  const minOpacity = areDots ? 0.6 : 0.35;
  for (const isWrong of [false, true]) {
    ctx.fillStyle = isWrong ? colours.wrong : colours.right;
    for (let cell = 0; cell < counts.length; cell++) {
      if (2 * wrong[cell] > counts[cell] !== isWrong) continue;
      // Opacity is logarithmic: on a linear scale, dense bins would make a single outlier invisible.
      ctx.globalAlpha = minOpacity + ((1 - minOpacity) * Math.log(counts[cell])) / maxLogCount;
      const [left, top] = [lefts[x[cell]], bottoms[y[cell] + 1]];
      const [width, height] = [lefts[x[cell] + 1] - left, bottoms[y[cell]] - top];
      if (areDots) {
        ctx.beginPath();
        ctx.arc(left + width / 2, top + height / 2, counts.length < 300 ? 3 : 2, 0, 2 * Math.PI);
        ctx.fill();
      } else if (counts[cell] > 1) ctx.fillRect(left, top, width, height);
      else ctx.fillRect(left, top, Math.max(MIN_MARK_SIZE, width), Math.max(MIN_MARK_SIZE, height));
    }
  }
  ctx.globalAlpha = 1;
}

export function createDensityChart(
  { density, x, y }: Plot,
  { slope, tolerance }: ReferenceLine,
  colours: Palette,
): ChartConfiguration {
  const getExtent = (edges: number[]): number[] => [edges[0], edges[edges.length - 1]];
  const createScaleOptions = (text: string, edges: number[]): object => {
    const [min, max] = getExtent(edges);
    return {
      min,
      max,
      title: { display: true, text },
      ticks: { includeBounds: false, maxTicksLimit: 7, maxRotation: 0 },
    };
  };
  const datasets = [0, tolerance, -tolerance].map((offset, index) => ({
    data: getExtent(density.xEdges).map((value) => ({ x: value, y: slope * value + offset })),
    showLine: true,
    pointRadius: 0,
    borderWidth: 1,
    borderColor: colours.mutedText,
    borderDash: index > 0 ? [4, 4] : [],
  }));
  return {
    type: "scatter",
    data: { datasets },
    options: {
      events: [],
      scales: { x: createScaleOptions(x.title, density.xEdges), y: createScaleOptions(y.title, density.yEdges) },
    },
    plugins: [{ id: "bins", beforeDatasetsDraw: (chart) => drawBins(chart, density, colours) }],
  };
}
