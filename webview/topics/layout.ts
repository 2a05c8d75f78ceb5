// The layout of a stacked graph.
import { scaleLinear } from "d3-scale";
import { getOrInsertComputed, LruCache } from "../../src/core/collections/memoization.ts";
import { type Band, orderLayers, stackLayers } from "../../src/core/layout/streamgraph.ts";
import { layOutTags, type PositionedTag } from "../../src/core/layout/tag-cloud.ts";
import { smoothSeries } from "../../src/core/layout/timeline.ts";
import { computeSum } from "../../src/core/metrics/metric.ts";
import type { Axis, Layer, Segment } from "./options.ts";

/** The maximum distance between the points of an outline, in pixels. */
const MAX_POINT_SPACING = 4;
const FONT_SIZE = { min: 10, max: 30 };
/** The fraction of a segment's area that its words can reliably fill. */
const GUARANTEED_FILL_RATIO = 0.4;
export const WORD_WEIGHT = 500;
/** The fraction of the graph's height that an expanded layer takes. */
const EXPANDED_HEIGHT_RATIO = 0.8;

interface Word extends PositionedTag {
  text: string;
  count: number;
}

interface DrawnSegment {
  segment: Segment;
  path: string;
  words: Word[];
}

export interface DrawnLayer extends Band {
  layer: Layer;
  path: string;
  segments: DrawnSegment[];
}

export interface Drawing {
  /** From the top down. */
  layers: DrawnLayer[];
  spacing: number;
}

export interface Frame {
  width: number;
  height: number;
  font: string;
}

const canvasContext = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
const widthCache = new LruCache<string, number>(20_000);

/** Returns the width of `text` at a font size of 1. */
export function measureTextWidth(text: string, family: string): number {
  return getOrInsertComputed(widthCache, `${family} ${text}`, () => {
    canvasContext.font = `${WORD_WEIGHT} 100px ${family}`;
    return canvasContext.measureText(text).width / 100;
  });
}

/** Returns `layerIndexes` in stacking order. */
export function computeStackingOrder(layers: readonly Layer[], layerIndexes: readonly number[], axis: Axis): number[] {
  const curves = layerIndexes.map((layerIndex) =>
    smoothSeries(layers[layerIndex].strengths, [...layers[layerIndex].strengths.keys()], axis),
  );
  const getSimilarity = (first: number, second: number): number =>
    layers[layerIndexes[first]].similarity[layerIndexes[second]];
  return orderLayers(curves, getSimilarity).map((index) => layerIndexes[index]);
}

export function layOutStream(
  layers: readonly Layer[],
  order: readonly number[],
  open: string,
  axis: Axis,
  frame: Frame,
): Drawing {
  const { edges } = axis;
  const intervalCount = Math.ceil(frame.width / MAX_POINT_SPACING);
  const spacing = frame.width / intervalCount;
  const x = scaleLinear([edges[0], edges[edges.length - 1]], [0, frame.width]);
  const toStep = scaleLinear(edges.map(x), edges.keys());
  const positions = Array.from({ length: intervalCount + 1 }, (_, point) => toStep(point * spacing) - 0.5);
  const curves = order.map((layerIndex) => smoothSeries(layers[layerIndex].strengths, positions, axis));
  const expanded = order.findIndex((layerIndex) => layers[layerIndex].name === open);

  const drawnLayers = stackLayers(magnifyExpandedLayer(curves, expanded), frame.height).map(
    (band, index): DrawnLayer => {
      const layer = layers[order[index]];
      const segments = layer.segments.map((segment) => {
        const [left, right] = [x(segment.from), x(segment.to)];
        const words =
          expanded < 0 || index === expanded ? layOutWordCloud(segment, band, spacing, left, right, frame.font) : [];
        return { segment, words, path: createOutlinePath(band, spacing, left, right) };
      });
      return { ...band, layer, segments, path: createOutlinePath(band, spacing, 0, frame.width) };
    },
  );
  return { layers: drawnLayers, spacing };
}

/** Scales the curve at index `expanded`. The other layers stay visible, in proportion to each other. */
function magnifyExpandedLayer(curves: number[][], expanded: number): number[][] {
  if (expanded < 0) return curves;
  const expandedPeak = Math.max(...curves[expanded]);
  const otherPeak = Math.max(
    ...curves[0].map((_, point) => computeSum(curves.map((curve) => curve[point])) - curves[expanded][point]),
  );
  const factor = Math.max(1, (otherPeak * EXPANDED_HEIGHT_RATIO) / (1 - EXPANDED_HEIGHT_RATIO) / (expandedPeak || 1));
  return curves.with(
    expanded,
    curves[expanded].map((thickness) => factor * thickness),
  );
}

/** Words are selected by score and sized by frequency. Sizes are integers, since each distinct size loads a font. */
function layOutWordCloud(
  { keywords: { texts, counts } }: Segment,
  band: Band,
  spacing: number,
  left: number,
  right: number,
  font: string,
): Word[] {
  const points = [Math.floor(left / spacing), Math.ceil(right / spacing) + 1];
  const area = spacing * (computeSum(band.bottom.slice(...points)) - computeSum(band.top.slice(...points)));
  const maxSize = Math.max(FONT_SIZE.min + 2, Math.min(FONT_SIZE.max, 7 + Math.sqrt(area) / 10));
  const minSize = Math.max(FONT_SIZE.min, 0.44 * maxSize);
  const maxCount = Math.max(...counts);
  const tags = counts.map((count, index) => ({
    text: texts[index],
    count,
    width: measureTextWidth(texts[index], font),
    size: Math.round(minSize + (maxSize - minSize) * (count / maxCount) ** 0.7),
  }));
  const region = { ...band, spacing, left: left + 1, right: right - 1 };
  // Of the words that fit in the area, the largest go first, or they would have to shrink to fit between the others.
  let remainingArea = GUARANTEED_FILL_RATIO * area;
  const fittingTags = tags.filter(({ width, size }) => {
    remainingArea -= width * size * size;
    return remainingArea > 0;
  });
  const ordered = [...fittingTags.sort((first, second) => second.size - first.size), ...tags.slice(fittingTags.length)];
  return layOutTags(ordered, region, FONT_SIZE.min).map((tag) => ({ ...ordered[tag.index], ...tag }));
}

function createOutlinePath({ top, bottom }: Band, spacing: number, left: number, right: number): string {
  const xs = [left];
  for (let point = Math.floor(left / spacing) + 1; point * spacing < right; point++) xs.push(point * spacing);
  xs.push(right);
  const getEdgePoints = (edge: readonly number[]): string[] =>
    xs.map((x) => {
      const point = Math.max(0, Math.min(edge.length - 2, Math.floor(x / spacing)));
      const y = edge[point] + (edge[point + 1] - edge[point]) * (x / spacing - point);
      return `${Math.round(10 * x) / 10},${Math.round(10 * y) / 10}`;
    });
  return `M${[...getEdgePoints(top), ...getEdgePoints(bottom).reverse()].join("L")}Z`;
}
