import type { JSX, Ref } from "preact";
import { useState } from "preact/hooks";
import { formatCountWithNoun } from "../../../src/core/text/format.ts";
import { focus, listExamples } from "../../state.ts";
import {
  type Bin,
  type Box,
  clampBin,
  countExamplesInBox,
  createBoundsQuery,
  findBin,
  findNearestNonEmptyBin,
  getBoxBounds,
  type Plot,
  parseBoundsQuery,
} from "./box.ts";

/** The maximum distance between a click and a mark, in bins. */
const CLICK_RADIUS = 4;
/** How many key presses cross the chart. */
const KEY_STEPS = 10;
const directionByKey: Record<string, Bin> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowDown: { x: 0, y: -1 },
  ArrowUp: { x: 0, y: 1 },
};

/** Overlays a plot and converts a rectangle to a query. Dragging moves one element and does not redraw the chart. */
export function Brush({
  plot,
  name,
  element,
}: {
  plot: Plot;
  name: string;
  element: Ref<HTMLDivElement>;
}): JSX.Element {
  const { density } = plot;
  const { xEdges, yEdges } = density;
  const [pendingBrush, setPendingBrush] = useState<{ box: Box; density: unknown; isDragged?: boolean }>();
  const draft = pendingBrush?.density === density ? pendingBrush : undefined;
  const [width, height] = [xEdges, yEdges].map((edges) => edges[edges.length - 1] - edges[0]);

  const getBinAtPointer = ({ currentTarget, clientX, clientY }: PointerEvent): Bin => {
    const frame = (currentTarget as HTMLElement).getBoundingClientRect();
    const [xFraction, yFraction] = [(clientX - frame.left) / frame.width, (frame.bottom - clientY) / frame.height];
    return findBin(density, xEdges[0] + xFraction * width, yEdges[0] + yFraction * height);
  };
  const listBoxExamples = (box: Box | undefined): void =>
    listExamples(box && createBoundsQuery(plot, getBoxBounds(density, box)));

  const onPointerDown = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    (event.currentTarget as HTMLElement).setPointerCapture(event.pointerId);
    setPendingBrush({ box: [getBinAtPointer(event), getBinAtPointer(event)], density, isDragged: true });
  };
  const onPointerMove = (event: PointerEvent): void => {
    if (draft?.isDragged) setPendingBrush({ ...draft, box: [draft.box[0], getBinAtPointer(event)] });
  };
  const onPointerUp = (event: PointerEvent): void => {
    if (!draft?.isDragged) return;
    const [from, to] = [draft.box[0], getBinAtPointer(event)];
    setPendingBrush(undefined);
    if (Math.hypot(from.x - to.x, from.y - to.y) >= 2) listBoxExamples([from, to]);
    else {
      const nearestBin = findNearestNonEmptyBin(density, to, CLICK_RADIUS);
      listBoxExamples(nearestBin && [nearestBin, nearestBin]);
    }
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const arrow = event.altKey ? undefined : directionByKey[event.key];
    if (arrow) setPendingBrush({ box: stepBox(plot, draft?.box, arrow, event.shiftKey), density });
    else if (event.key === "Enter" && draft) listBoxExamples(draft.box);
    else if (event.key === "Escape") {
      setPendingBrush(undefined);
      if (!draft?.isDragged && parseBoundsQuery(plot, focus.value)) listBoxExamples(undefined);
    } else return;
    event.preventDefault();
  };

  const bounds = draft ? getBoxBounds(density, draft.box) : parseBoundsQuery(plot, focus.value);
  const [left, right, bottom, top] = bounds ?? [];
  const toPercent = (length: number, total: number): string => `${(100 * length) / total}%`;
  return (
    <div
      ref={element}
      class="chart-plot regression-brush"
      role="application"
      aria-label={`Select in ${name}. Arrows move the selection, Shift and arrows resize it, and Enter lists it.`}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: no widget role describes a rectangle that the keys move.
      tabIndex={0}
      onPointerCancel={() => setPendingBrush(undefined)}
      onBlur={() => draft?.isDragged || setPendingBrush(undefined)}
      {...{ onPointerDown, onPointerMove, onPointerUp, onKeyDown }}
    >
      {bounds && (
        <div
          class="regression-box"
          style={{
            left: toPercent(left - xEdges[0], width),
            bottom: toPercent(bottom - yEdges[0], height),
            width: toPercent(right - left, width),
            height: toPercent(top - bottom, height),
          }}
        />
      )}
      <p class="regression-readout" role="status">
        {draft && (
          <>
            {formatCountWithNoun(countExamplesInBox(density, draft.box), "example")}
            <span class="spoken">{`: ${plot.x.title} ${left} to ${right}, ${plot.y.title} ${bottom} to ${top}`}</span>
          </>
        )}
      </p>
    </div>
  );
}

/** Returns the box after an arrow key press. The first press centres it. */
function stepBox({ density }: Plot, box: Box | undefined, arrowDirection: Bin, isResizing: boolean): Box {
  const [xStep, yStep] = [density.xEdges, density.yEdges].map(({ length }) => Math.ceil(length / KEY_STEPS));
  const moveBin = ({ x, y }: Bin, direction: Bin): Bin =>
    clampBin(density, { x: x + direction.x * xStep, y: y + direction.y * yStep });
  if (box) return [isResizing ? box[0] : moveBin(box[0], arrowDirection), moveBin(box[1], arrowDirection)];
  const middle = { x: density.xEdges.length >> 1, y: density.yEdges.length >> 1 };
  return [moveBin(middle, { x: -1, y: -1 }), moveBin(middle, { x: 1, y: 1 })];
}
