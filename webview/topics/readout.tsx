import type { JSX } from "preact";
import { findBinIndex, formatPeriod } from "../../src/core/layout/timeline.ts";
import { computeSum, divideOrZero } from "../../src/core/metrics/metric.ts";
import { formatCountWithNoun, formatPercent } from "../../src/core/text/format.ts";
import { summary } from "../state.ts";
import { formatPixels } from "../viewport.ts";
import type { Drawing } from "./layout.ts";
import { type Axis, type Graph, getHueStyle } from "./options.ts";

export interface Pointer {
  x: number;
  y: number;
}

interface Props {
  pointer: Pointer;
  time: number;
  drawing: Drawing;
  graph: Graph;
  axis: Axis;
  width: number;
}

/** A tooltip with the unsmoothed strength of the layer under the pointer. */
export function Readout({ pointer: { x, y }, time, drawing, graph, axis, width }: Props): JSX.Element | null {
  const point = Math.round(x / drawing.spacing);
  const hoveredLayer = drawing.layers.find(({ top, bottom }) => y >= top[point] && y <= bottom[point]);
  const step = findBinIndex(axis.edges, time);
  if (!hoveredLayer || step < 0) return null;

  const { layer, top, bottom } = hoveredLayer;
  const strength = layer.strengths[step];
  const percentage = `${formatPercent(divideOrZero(strength, computeSum(graph.layers.map(({ strengths }) => strengths[step]))))}%`;
  const segment = layer.segments.find(({ from, to }) => time >= from && time < to);
  const side = x > width / 2 ? { right: `calc(100% - ${formatPixels(x - 14)})` } : { left: formatPixels(x + 14) };
  return (
    <>
      <div
        class="topics-rule"
        style={{
          left: formatPixels(x),
          top: formatPixels(top[point]),
          height: formatPixels(bottom[point] - top[point]),
        }}
      />
      <div
        class="topics-readout"
        role="tooltip"
        style={{ ...getHueStyle(layer), ...side, top: formatPixels(Math.max(0, y - 84)) }}
      >
        <strong>
          <span class="topics-swatch" /> {layer.name}
        </strong>
        <span>
          {formatPeriod(axis.kind, { from: axis.edges[step], to: axis.edges[step + 1] })}:{" "}
          {formatCountWithNoun(Math.round(strength), "word")}, {percentage}
        </span>
        {segment && (
          <span class="quiet">
            {formatPeriod(axis.kind, segment)}: {formatCountWithNoun(segment.documents, summary.value.nouns.example)}
            {segment.scored > 0 && `, ${formatPercent(segment.errors / segment.scored)}% wrong`}
          </span>
        )}
      </div>
    </>
  );
}
