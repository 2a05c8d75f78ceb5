// The parts of a stacked graph.
import type { JSX } from "preact";
import { layOutTicks } from "../../src/core/layout/time-ticks.ts";
import { formatPeriod } from "../../src/core/layout/timeline.ts";
import { divideOrZero } from "../../src/core/metrics/metric.ts";
import { formatCountWithNoun } from "../../src/core/text/format.ts";
import { palette } from "../charts/theme.ts";
import { connection } from "../connection.ts";
import { focus, listExamples } from "../state.ts";
import { formatPixels } from "../viewport.ts";
import { type Drawing, type DrawnLayer, measureTextWidth } from "./layout.ts";
import { type Axis, createKeywordQuery, createSegmentQuery, expandLayer, type Graph, getHueStyle } from "./options.ts";

export const NAME_FONT_SIZE = 11;

/** Returns the error rate of the strongest shade. Denominators are at least 10, since small segments are noisy. */
export function getMaxErrorRate({ layers }: Drawing): number {
  const segments = layers.flatMap(({ layer }) => layer.segments);
  return segments.reduce(
    (maxErrorRate, { errors, scored }) => Math.max(maxErrorRate, errors / Math.max(scored, 10)),
    0.01,
  );
}

interface LayerShapesProps {
  drawing: Drawing;
  graph: Graph;
  axis: Axis;
  open: string;
  isSplit: boolean;
  shaded: boolean;
}

export function LayerShapes({ drawing, graph, axis, open, isSplit, shaded }: LayerShapesProps): JSX.Element {
  // An exported report lists a whole layer's documents, but not a segment's or a keyword's.
  const canListExamples = connection.editor !== undefined;
  const listQuery = (query: string): void => void (canListExamples && listExamples(query));
  const hasOpen = drawing.layers.some(({ layer }) => layer.name === open);
  const maxErrorRate = getMaxErrorRate(drawing);
  return (
    <g class={`${shaded ? "shaded" : ""} ${canListExamples ? "" : "topics-fixed"}`}>
      {drawing.layers.map(({ layer, path, segments }) => {
        const isOpen = isSplit || layer.name === open;
        return (
          <g
            key={layer.name}
            class={`topics-layer ${isOpen ? "open" : hasOpen ? "aside" : ""}`}
            style={getHueStyle(layer)}
            data-layer={layer.name}
          >
            <path class="topics-band" d={path} />
            {segments.map(({ segment, path, words }) => {
              const query = createSegmentQuery(layer, axis, segment);
              const containsFocus = focus.value?.startsWith(query);
              const period = words.length > 0 && formatPeriod(axis.kind, segment);
              return (
                <g key={segment.from}>
                  {/* biome-ignore lint/a11y/noStaticElementInteractions: the legend and the table do this by keyboard. */}
                  <path
                    class={`topics-segment${focus.value === query ? " current" : ""}`}
                    d={path}
                    style={{ "--heat": Math.min(1, divideOrZero(segment.errors, segment.scored) / maxErrorRate) }}
                    onClick={() => (isOpen ? listQuery(query) : expandLayer(layer))}
                  />
                  {words.map(({ text, count, size, left, right, top, bottom }) => {
                    const getKeywordQuery = (): string => createKeywordQuery(query, graph.source, text);
                    return (
                      <text
                        key={text}
                        role="link"
                        aria-disabled={!canListExamples || undefined}
                        aria-label={`${text}: ${formatCountWithNoun(count, "time")} in ${layer.name}, ${period}`}
                        aria-current={(containsFocus && focus.value === getKeywordQuery()) || undefined}
                        x={(left + right) / 2}
                        y={(top + bottom) / 2 + 0.33 * size}
                        font-size={size}
                        onClick={() => listQuery(getKeywordQuery())}
                      >
                        {text}
                      </text>
                    );
                  })}
                </g>
              );
            })}
            <path class="topics-edge" d={path} />
          </g>
        );
      })}
    </g>
  );
}

/** Each layer's name beside its end, moved apart where they would collide. */
export function LayerNames({
  layers,
  left,
  height,
}: {
  layers: readonly DrawnLayer[];
  left: number;
  height: number;
}): JSX.Element {
  const lineHeight = NAME_FONT_SIZE + 3;
  const canFitNames = layers.length * lineHeight <= height;
  const tops = layers.map(({ top, bottom }) => (top[top.length - 1] + bottom[top.length - 1] - lineHeight) / 2);
  for (let index = 0; index < tops.length; index++)
    tops[index] = Math.max(tops[index], (tops[index - 1] ?? -lineHeight) + lineHeight);
  for (let index = tops.length - 1; index >= 0; index--)
    tops[index] = Math.min(tops[index], (tops[index + 1] ?? height) - lineHeight);
  return (
    <div
      class="topics-names"
      style={{ left: formatPixels(left), fontSize: formatPixels(NAME_FONT_SIZE) }}
      aria-hidden="true"
      hidden={!canFitNames}
    >
      {layers.map(({ layer }, index) => (
        <span
          key={layer.name}
          class="clipped"
          title={layer.name}
          style={{ ...getHueStyle(layer), top: formatPixels(tops[index]) }}
        >
          {layer.name}
        </span>
      ))}
    </div>
  );
}

export function TimeAxis({
  axis: { kind, edges },
  width,
  height,
}: {
  axis: Axis;
  width: number;
  height: number;
}): JSX.Element {
  const period = { from: edges[0], to: edges[edges.length - 1] };
  const maxCount = Math.max(2, Math.min(edges.length - 1, width / 60));
  const ticks = layOutTicks(
    kind,
    period,
    width,
    maxCount,
    (label) => NAME_FONT_SIZE * measureTextWidth(label, palette.value.font),
  );
  return (
    <g class="topics-axis">
      {ticks.map(({ time, x, label, labelX }) => (
        <g key={time}>
          <line x1={x} x2={x} y2={height + 6} />
          <text x={labelX} y={height + 19}>
            {label}
          </text>
        </g>
      ))}
    </g>
  );
}
