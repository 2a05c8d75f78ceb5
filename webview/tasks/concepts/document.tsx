import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { UNSCORED } from "../../../src/core/metrics/counts.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { ExplainedText } from "../../explanation/explained-text.tsx";
import { QueryLink } from "../../links.tsx";
import { model, unfiltered } from "../../state.ts";
import type { Example } from "../views.ts";
import { type Concept, createConceptQuery, type Graph, SideIcon } from "./concept.tsx";
import "./concepts.css";
import { ConceptGraph, type ConceptViewProps } from "./graph.tsx";
import { Matches } from "./matches.tsx";

export function Document({ example }: { example: Example }): JSX.Element {
  const response = useEngineCall("conceptGraph", { row: example.row }, { scope: unfiltered });
  return (
    <>
      <AsyncContent request={response}>
        {(graph) => (
          <ConceptView key={JSON.stringify([graph.concepts, graph.maxSimilarity])} graph={graph} example={example} />
        )}
      </AsyncContent>
      {model.value?.hasFeatures && <ExplainedText example={{ ...example, gold: undefined, prediction: undefined }} />}
    </>
  );
}

/** Remounted when the concepts change, since the hover, selection and drag states are stored by index. */
function ConceptView({ graph, example }: { graph: Graph; example: Example }): JSX.Element {
  const [hoveredConcept, setHoveredConcept] = useState<number>();
  const [selectedEdge, selectEdge] = useState<number>();
  const getQuery = (concept: Concept): string => createConceptQuery(concept, example.outcomeCode !== UNSCORED);
  const sharedProps: ConceptViewProps = {
    graph,
    hoveredConcept,
    setHoveredConcept,
    selectedEdge,
    selectEdge,
    getQuery,
  };
  return (
    <div class="concepts-document">
      {graph.concepts.some(({ isDrawn }) => isDrawn) ? (
        <ConceptGraph {...sharedProps} />
      ) : (
        <p class="notice">This example has no concept of the ontology to draw.</p>
      )}
      <div class="concepts-beside">
        {example.text && <HighlightedText {...sharedProps} text={example.text} />}
        {graph.concepts.length > 0 && <Matches {...sharedProps} />}
      </div>
    </div>
  );
}

function HighlightedText({
  graph,
  text,
  hoveredConcept,
  setHoveredConcept,
  getQuery,
}: ConceptViewProps & { text: string }): JSX.Element {
  const { mentions, concepts } = graph;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
    <div class="document-text concepts-text" role="group" aria-label="Text" dir="auto" tabIndex={0}>
      {mentions.map(({ start, end, concept }, index) => [
        text.slice(mentions[index - 1]?.end ?? 0, start),
        <mark
          key={start}
          class={`concepts-${concepts[concept].side} ${concept === hoveredConcept ? "concepts-pointed" : ""}`}
          onPointerEnter={() => setHoveredConcept(concept)}
          onPointerLeave={() => setHoveredConcept(undefined)}
        >
          <QueryLink class="plain-link" query={getQuery(concepts[concept])} title={concepts[concept].label}>
            <SideIcon side={concepts[concept].side} />
            {text.slice(start, end)}
          </QueryLink>
        </mark>,
      ])}
      {text.slice(mentions.at(-1)?.end ?? 0)}
    </div>
  );
}
