import { drag } from "d3-drag";
import { pointer, select } from "d3-selection";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatCountWithNoun } from "../../../src/core/text/format.ts";
import { IconButton } from "../../controls.tsx";
import { canListExamples } from "../../links.tsx";
import { isNarrow } from "../../shell/width.ts";
import { getViewOption, listExamples } from "../../state.ts";
import { useZoom, ZOOM_STEP } from "../../trees/zoom.ts";
import { useViewport } from "../../viewport.ts";
import { useCompositorLayer } from "./compositor-layer.ts";
import type { Concept, Edge, Graph } from "./concept.tsx";
import { GraphTooltip, Legend, renderNode } from "./graph-elements.tsx";
import {
  DEFAULT_NEIGHBOUR_COUNT,
  fitToFrame,
  getDistanceToSegment,
  layOutGraph,
  type Point,
  translatePoint,
} from "./layout.ts";
import { OntologyPath } from "./ontology-path.tsx";

/** The maximum distance between the pointer and a hovered edge, in pixels. */
const EDGE_HIT_RADIUS = 6;
const MAX_OUTLINED_NODES = 60;

/** The props shared by the graph, the text and the table. */
export interface ConceptViewProps {
  graph: Graph;
  /** The concept under the pointer. */
  hoveredConcept?: number;
  setHoveredConcept(concept: number | undefined): void;
  /** The edge whose path is shown. */
  selectedEdge?: number;
  selectEdge(edge: number | undefined): void;
  getQuery(concept: Concept): string;
}

export function ConceptGraph({
  graph,
  hoveredConcept,
  setHoveredConcept,
  selectedEdge,
  selectEdge,
  getQuery,
}: ConceptViewProps): JSX.Element {
  const { concepts, edges } = graph;
  const frame = useRef<HTMLDivElement>(null);
  const svg = useRef<SVGSVGElement>(null);
  const drawing = useRef<SVGGElement>(null);
  const { width, height } = useViewport(frame);
  const layout = useMemo(() => layOutGraph(graph), [graph]);
  const fit = useMemo(() => fitToFrame(layout.nodes, width || 1, height || 1), [layout, width, height]);
  const zoom = useZoom(svg, svg, { scale: fit.scale, left: 0 }, true);
  useCompositorLayer(drawing);
  /** The offset of each dragged node, by concept index. */
  const [dragOffsets, setDragOffsets] = useState<ReadonlyMap<number, Point>>(new Map());
  const [hoveredEdge, setHoveredEdge] = useState<number>();
  const [neighbourCount, setNeighbourCount] = getViewOption("concept neighbours", DEFAULT_NEIGHBOUR_COUNT);

  const nodes = useMemo(
    () =>
      new Map(
        fit.nodes.map((node) => [node.concept, { ...node, ...translatePoint(node, dragOffsets.get(node.concept)) }]),
      ),
    [fit, dragOffsets],
  );
  const visibleEdges = useMemo(
    () => edges.filter(({ rank = Infinity }) => rank <= neighbourCount),
    [edges, neighbourCount],
  );
  const getEndpoints = ({ ends }: Edge): Point[] => ends.flatMap((end) => nodes.get(end) ?? []);
  const renderEdge = (edge: Edge | undefined): JSX.Element | undefined => {
    const [from, to] = edge ? getEndpoints(edge) : [];
    if (!edge || !to) return undefined;
    const strength = layout.getStrength(edge.similarity);
    const strokeAttributes = {
      "stroke-width": 1 + 2.5 * strength ** 2,
      "stroke-opacity": 0.12 + 0.7 * strength ** 1.5,
    };
    return <line x1={from.x} y1={from.y} x2={to.x} y2={to.y} {...strokeAttributes} />;
  };
  // Memoized, so that hovering does not re-render the edges.
  const lines = useMemo(() => <g class="concepts-edges">{visibleEdges.map(renderEdge)}</g>, [visibleEdges, nodes]);
  const nodeElements = useMemo(
    () => (
      <g class={nodes.size > MAX_OUTLINED_NODES ? "concepts-crowded" : undefined}>
        {Array.from(nodes.values(), (node) => renderNode(node, concepts[node.concept]))}
      </g>
    ),
    [nodes],
  );

  useLayoutEffect(() => {
    const dragBehaviour = drag<SVGGElement, unknown, { concept?: number }>()
      .filter((event: MouseEvent) => !event.button && getTargetConcept(event) !== undefined)
      .container(drawing.current as SVGGElement)
      .clickDistance(3)
      .subject(({ sourceEvent }) => ({ concept: getTargetConcept(sourceEvent) }))
      .on("drag", ({ subject: { concept }, dx: x, dy: y }) =>
        setDragOffsets((previous) => new Map(previous).set(concept, translatePoint({ x, y }, previous.get(concept)))),
      );
    select(drawing.current as SVGGElement).call(dragBehaviour);
  }, []);

  /** Returns the nearest edge, since edges are thin and cross each other. */
  const findEdgeAtPointer = (event: MouseEvent): number | undefined => {
    const [x, y] = pointer(event, drawing.current);
    let minDistance = EDGE_HIT_RADIUS / (drawing.current?.getScreenCTM()?.a ?? 1);
    let nearestEdge: Edge | undefined;
    for (const edge of visibleEdges) {
      const [from, to] = getEndpoints(edge);
      const distance = getDistanceToSegment({ x, y }, from, to);
      if (distance < minDistance) [minDistance, nearestEdge] = [distance, edge];
    }
    return nearestEdge && edges.indexOf(nearestEdge);
  };
  const onPointerChange = (event: PointerEvent): void => {
    if (event.buttons) return;
    const concept = event.type === "pointerleave" ? undefined : getTargetConcept(event);
    setHoveredConcept(concept);
    setHoveredEdge(concept === undefined && event.type !== "pointerleave" ? findEdgeAtPointer(event) : undefined);
  };
  const onClick = (event: MouseEvent): void => {
    const concept = concepts[getTargetConcept(event) ?? -1];
    if (!concept) selectEdge(findEdgeAtPointer(event));
    else if (canListExamples(getQuery(concept))) listExamples(getQuery(concept));
  };
  const resetGraph = (): void => {
    setDragOffsets(new Map());
    zoom.fit();
  };

  const maxRank = edges.reduce((max, { rank = 0 }) => Math.max(max, rank), 0);
  const hoveredNode = nodes.get(hoveredConcept ?? -1);
  const highlightedEdges = [
    edges[hoveredEdge ?? -1],
    edges[selectedEdge ?? -1],
    ...visibleEdges.filter(({ ends }) => ends.includes(hoveredConcept ?? -1)),
  ];
  const closePath = (): void => {
    svg.current?.focus({ preventScroll: true });
    selectEdge(undefined);
  };
  return (
    <figure class="concepts-graph">
      <div class="toolbar">
        <label
          class="concepts-slider"
          title={`${formatCountWithNoun(visibleEdges.length, "edge")}: each concept's nearest`}
        >
          <input
            type="range"
            aria-label="Edges for each concept"
            disabled={maxRank === 0}
            min={0}
            max={maxRank}
            value={Math.min(neighbourCount, maxRank)}
            onInput={({ currentTarget }) => setNeighbourCount(currentTarget.valueAsNumber)}
          />
          {Math.min(neighbourCount, maxRank)} nearest
        </label>
        <IconButton icon="zoom-in" label="Zoom in" onClick={() => zoom.scaleBy(ZOOM_STEP)} />
        <IconButton icon="zoom-out" label="Zoom out" onClick={() => zoom.scaleBy(1 / ZOOM_STEP)} />
        <IconButton icon="screen-full" label="Reset the graph" onClick={resetGraph} />
      </div>
      <div ref={frame} class={`zoom-frame concepts-frame ${isNarrow.value ? "concepts-short" : ""}`}>
        <svg
          ref={svg}
          role="img"
          aria-label={`Graph of ${formatCountWithNoun(nodes.size, "concept")} and ${formatCountWithNoun(visibleEdges.length, "edge")}`}
          class={hoveredEdge === undefined ? undefined : "concepts-on-edge"}
          tabindex={0}
          onKeyDown={zoom.onKeyDown}
          onPointerMove={onPointerChange}
          onPointerLeave={onPointerChange}
          onClick={onClick}
        >
          <g ref={drawing}>
            {lines}
            <g class="concepts-lit">{highlightedEdges.map(renderEdge)}</g>
            {hoveredNode && (
              <circle class="concepts-ring" cx={hoveredNode.x} cy={hoveredNode.y} r={1.2 * hoveredNode.radius + 3} />
            )}
            {nodeElements}
          </g>
        </svg>
        <GraphTooltip graph={graph} edge={edges[hoveredEdge ?? -1]} concept={concepts[hoveredConcept ?? -1]} />
      </div>
      {edges[selectedEdge ?? -1] && <OntologyPath graph={graph} edge={edges[selectedEdge ?? -1]} close={closePath} />}
      <Legend concepts={concepts} />
    </figure>
  );
}

function getTargetConcept({ target }: Event): number | undefined {
  const concept = (target as Element).closest<SVGElement>("[data-concept]")?.dataset.concept;
  return concept === undefined ? undefined : Number(concept);
}
