import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatCountWithNoun, formatNumber } from "../../../src/core/text/format.ts";
import { IconButton } from "../../controls.tsx";
import type { Edge, Graph } from "./concept.tsx";

/** The path between an edge's ends: up to their shared ancestor, which is bold, and down again. */
export function OntologyPath({ graph, edge, close }: { graph: Graph; edge: Edge; close(): void }): JSX.Element {
  const { route, ancestorIndex, similarity } = edge;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => void element.current?.scrollIntoView({ block: "nearest" }), [edge]);
  return (
    <div ref={element} class="concepts-route" role="status" aria-label="Path">
      <p>
        {route.map((step, index) => [
          index > 0 && <span key="arrow" class="quiet">{` ${index <= ancestorIndex ? "↗" : "↘"} `}</span>,
          index === ancestorIndex ? (
            <strong key="ancestorIndex">{graph.routeLabels[step]}</strong>
          ) : (
            graph.routeLabels[step]
          ),
        ])}{" "}
        <span class="quiet concepts-figures">
          {formatCountWithNoun(route.length - 1, "step")}, similarity {formatNumber(similarity)}
        </span>
      </p>
      <IconButton icon="close" label="Close the path" onClick={close} />
    </div>
  );
}
