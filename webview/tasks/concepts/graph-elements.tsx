// The parts of an example's graph.
import type { JSX } from "preact";
import { formatCountWithNoun, formatNumber } from "../../../src/core/text/format.ts";
import { model } from "../../state.ts";
import { type Concept, type Edge, type Graph, getSideName, Shape, SideIcon } from "./concept.tsx";
import { LINE_HEIGHT, type Node } from "./layout.ts";

export function renderNode({ concept, x, y, radius, lines }: Node, { side }: Concept): JSX.Element {
  return (
    <g key={concept} class="concepts-node" data-concept={concept} transform={`translate(${x} ${y})`}>
      <Shape side={side} radius={radius} />
      {lines.map((line, index) => (
        <text key={index} y={radius + (index + 1) * LINE_HEIGHT}>
          {line}
        </text>
      ))}
    </g>
  );
}

export function GraphTooltip({
  graph,
  edge,
  concept,
}: {
  graph: Graph;
  edge?: Edge;
  concept?: Concept;
}): JSX.Element | null {
  if (edge) {
    return (
      <p class="concepts-readout" role="tooltip">
        <strong>{formatNumber(edge.similarity)}</strong> {edge.ends.map((end) => graph.concepts[end].label).join(" – ")}
      </p>
    );
  }
  if (!concept?.isDrawn) return null;
  const { label, id, depth } = concept;
  return (
    <p class="concepts-readout" role="tooltip">
      {label}{" "}
      <span class="quiet">
        {id !== label && `${id}, `}depth {depth}
      </span>
    </p>
  );
}

export function Legend({ concepts }: Pick<Graph, "concepts">): JSX.Element {
  const undrawnCount = concepts.filter(({ isDrawn, lookupFailure }) => !isDrawn && !lookupFailure).length;
  return (
    <figcaption class="toolbar concepts-key quiet">
      {(model.value ? (["gold", "predicted", "both"] as const) : []).map((side) => (
        <span key={side}>
          <SideIcon side={side} />
          {getSideName(side)}
        </span>
      ))}
      <span>bigger is more specific</span>
      {undrawnCount > 0 && <span>{formatCountWithNoun(undrawnCount, "more concept")} in the table</span>}
    </figcaption>
  );
}
