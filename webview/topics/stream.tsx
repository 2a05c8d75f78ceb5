import { scaleLinear } from "d3-scale";
import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { formatPercent } from "../../src/core/text/format.ts";
import { palette } from "../charts/theme.ts";
import { useViewport } from "../viewport.ts";
import { getMaxErrorRate, LayerNames, LayerShapes, NAME_FONT_SIZE, TimeAxis } from "./graph-elements.tsx";
import { computeStackingOrder, layOutStream, measureTextWidth, WORD_WEIGHT } from "./layout.ts";
import type { Axis, Graph, TopicViewOptions } from "./options.ts";
import { type Pointer, Readout } from "./readout.tsx";
import { zoomByFactor, zoomByKey, zoomToPeriod } from "./zoom.ts";

const AXIS_HEIGHT = 24;
/** A press that moves more than this many pixels selects a period. */
const DRAG_THRESHOLD = 6;

interface Props {
  graph: Graph;
  axis: Axis;
  /** The indexes in `graph.layers` of the layers to draw. */
  layerIndexes: readonly number[];
  topicOptions: TopicViewOptions;
  /** The layers are the groups of one split layer, so they keep their order and do not expand. */
  isSplit: boolean;
}

/** The stacked graph. */
export function Stream({ graph, axis, layerIndexes, topicOptions, isSplit }: Props): JSX.Element {
  const element = useRef<HTMLDivElement>(null);
  const viewport = useViewport(element);
  const [pointer, setPointer] = useState<Pointer>();
  const [dragStartX, setDragStartX] = useState<number>();
  const { font } = palette.value;
  const { layers } = graph;
  const { edges } = axis;
  const open = isSplit ? "" : topicOptions.open;

  const maxNameWidth = Math.max(
    0,
    ...layerIndexes.map((index) => NAME_FONT_SIZE * measureTextWidth(layers[index].name, font)),
  );
  const margin = Math.round(Math.min(maxNameWidth + 12, 0.17 * viewport.width));
  const [width, height] = [viewport.width - margin, viewport.height - AXIS_HEIGHT];
  const order = useMemo(
    () => (isSplit ? layerIndexes : computeStackingOrder(layers, layerIndexes, axis)),
    [graph, layerIndexes.join()],
  );
  const drawing = useMemo(
    () => (width > 0 && height > 0 ? layOutStream(layers, order, open, axis, { width, height, font }) : undefined),
    [order, open, width, height, font],
  );
  const layerShapes = useMemo(
    () => drawing && <LayerShapes {...{ drawing, graph, axis, open, isSplit }} shaded={topicOptions.shaded} />,
    [drawing, topicOptions.shaded],
  );

  const toTime = scaleLinear([0, width], [edges[0], edges[edges.length - 1]]).clamp(true);
  const getPointerPosition = ({ clientX, clientY }: MouseEvent): Pointer => {
    const { left, top } = (element.current as HTMLElement).getBoundingClientRect();
    return { x: Math.max(0, Math.min(width, clientX - left)), y: clientY - top };
  };
  const isDragging =
    dragStartX !== undefined && pointer !== undefined && Math.abs(pointer.x - dragStartX) > DRAG_THRESHOLD;
  const onPointerMove = (event: PointerEvent): void => {
    // Capturing the pointer prevents the release from clicking the element under it.
    if (isDragging) element.current?.setPointerCapture(event.pointerId);
    if (event.buttons === 0) setDragStartX(undefined);
    setPointer(getPointerPosition(event));
  };
  const onPointerUp = (): void => {
    if (isDragging)
      zoomToPeriod(axis, {
        from: toTime(Math.min(dragStartX, pointer.x)),
        to: toTime(Math.max(dragStartX, pointer.x)),
      });
    setDragStartX(undefined);
  };
  // An unmodified wheel event scrolls the page. A pinch arrives as a wheel event with `ctrlKey`.
  const onWheel = (event: WheelEvent): void => {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    zoomByFactor(axis, 2 ** Math.max(-0.4, Math.min(0.4, -event.deltaY / 50)), getPointerPosition(event).x / width);
  };

  return (
    <div
      ref={element}
      class="topics-stream"
      role="group"
      aria-label="Stacked graph. Plus and minus zoom in time, and the arrows move along it."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it handles the zoom keys.
      tabIndex={0}
      onKeyDown={(event) => zoomByKey(axis, event)}
      onPointerDown={(event) => event.button === 0 && setDragStartX(getPointerPosition(event).x)}
      onPointerLeave={() => setPointer(undefined)}
      {...{ onPointerMove, onPointerUp, onWheel }}
    >
      {drawing && (
        <>
          <svg width={width} height={viewport.height} role="none" font-weight={WORD_WEIGHT}>
            <TimeAxis axis={axis} width={width} height={height} />
            {layerShapes}
            {isDragging && (
              <rect
                class="topics-brush"
                x={Math.min(dragStartX, pointer.x)}
                width={Math.abs(pointer.x - dragStartX)}
                height={height}
              />
            )}
          </svg>
          <LayerNames layers={drawing.layers} left={width} height={height} />
          {layerIndexes.length > 0 &&
            drawing.layers.every(({ segments }) => segments.every(({ words }) => words.length === 0)) && (
              <p class="topics-hint">Zoom in, or expand a layer, for room to show keywords.</p>
            )}
          {topicOptions.shaded && (
            <p class="topics-key">
              0 <span /> {formatPercent(getMaxErrorRate(drawing))}% wrong
            </p>
          )}
          {pointer && !isDragging && <Readout {...{ pointer, drawing, graph, axis, width }} time={toTime(pointer.x)} />}
        </>
      )}
    </div>
  );
}
