import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { formatPeriod } from "../../src/core/layout/timeline.ts";
import { computeSum } from "../../src/core/metrics/metric.ts";
import { formatCountWithNoun } from "../../src/core/text/format.ts";
import { connection } from "../connection.ts";
import { Dropdown, IconButton } from "../controls.tsx";
import { QueryLink } from "../links.tsx";
import { summary } from "../state.ts";
import { getGroupingOptions, getSecondaryColumns } from "./columns.ts";
import { createZoomedQuery, type Graph, type Layer, setTopicOptions, type TopicViewOptions } from "./options.ts";

interface Props {
  layer: Layer;
  graph: Graph;
  topicOptions: TopicViewOptions;
  collapse(): void;
  children: ComponentChildren;
}

/** The expanded layer's name and controls, above its tables. */
export function ExpandedLayer({ layer, graph, topicOptions, collapse, children }: Props): JSX.Element {
  const element = useRef<HTMLElement>(null);
  // The tables push the legend out of the viewport, so the focus moves from the legend to this section.
  useLayoutEffect(() => {
    if (!document.activeElement?.closest(".topics-name")) return;
    element.current?.previousElementSibling?.scrollIntoView({ block: "nearest" });
    element.current?.querySelector("button")?.focus();
  }, [layer.originalName ?? layer.name]);
  const splitOptions = getGroupingOptions()
    .filter(({ value }) => value !== topicOptions.by)
    .map(({ value, title }) => ({ value, title: `Split by ${title}` }));
  const secondaryColumnOptions = getSecondaryColumns().map((value) => ({ value, title: `Keywords of ${value}` }));
  const { axis, zoomedPeriod } = graph;
  const documentCount = zoomedPeriod ? computeSum(layer.segments.map(({ documents }) => documents)) : layer.documents;
  return (
    <section ref={element} class="section topics-expanded" aria-label="Expanded layer">
      <div class="toolbar">
        <strong class="clipped">{layer.name}</strong>
        <QueryLink query={createZoomedQuery(layer, graph)}>
          {formatCountWithNoun(documentCount, summary.value.nouns.example)}
          {axis && zoomedPeriod && ` in ${formatPeriod(axis.kind, zoomedPeriod)}`}
        </QueryLink>
        <span class="spacer" />
        {connection.editor && splitOptions.length > 0 && (
          <Dropdown
            label="Split by"
            value={topicOptions.split}
            choices={[{ value: "", title: "Split by…" }, ...splitOptions]}
            onChange={(split) => setTopicOptions({ split })}
          />
        )}
        {connection.editor && secondaryColumnOptions.length > 0 && (
          <Dropdown
            label="Another field's keywords"
            value={topicOptions.beside}
            choices={[{ value: "", title: "Keywords of…" }, ...secondaryColumnOptions]}
            onChange={(secondaryColumn) => setTopicOptions({ beside: secondaryColumn })}
          />
        )}
        <IconButton icon="close" label="Collapse the layer" onClick={collapse} />
      </div>
      {children}
    </section>
  );
}
