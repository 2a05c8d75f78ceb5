import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { nonLabelNames } from "../../src/core/labels.ts";
import { createComparison } from "../../src/core/query/build.ts";
import { formatCountWithNoun } from "../../src/core/text/format.ts";
import { connection } from "../connection.ts";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { Page } from "../layout.tsx";
import { ManualLink, QueryLink } from "../links.tsx";
import { EmptySelectionNotice } from "../shell/empty-selection.tsx";
import { model, summary } from "../state.ts";
import { getGroupingOptions, getGroupingTitle, getSecondaryColumns } from "./columns.ts";
import { ExpandedLayer } from "./expanded-layer.tsx";
import { LayerName, Legend } from "./legend.tsx";
import {
  createGraphRequest,
  expandLayer,
  type Graph,
  getTopicOptions,
  isLayerVisible,
  type TopicViewOptions,
} from "./options.ts";
import { SplitTable } from "./split-table.tsx";
import { Stream } from "./stream.tsx";
import { LayerList, SegmentList } from "./tables.tsx";
import { LayerTools, ViewTools } from "./toolbar.tsx";
import { useGraph } from "./use-graph.ts";
import "./topics.css";

/** Resets the options that a change of model or columns has made invalid. */
function dropInvalidOptions(topicOptions: TopicViewOptions): TopicViewOptions {
  const validateGrouping = (name: string): string =>
    getGroupingOptions().some(({ value }) => value === name) ? name : "";
  return {
    ...topicOptions,
    by: validateGrouping(topicOptions.by),
    split: validateGrouping(topicOptions.split),
    beside: getSecondaryColumns().includes(topicOptions.beside) ? topicOptions.beside : "",
    shaded: topicOptions.shaded && model.value !== undefined,
  };
}

export function Topics(): JSX.Element {
  const topicOptions = dropInvalidOptions(getTopicOptions());
  const datasetScope = { filter: undefined, thresholds: undefined, model: undefined, corrected: undefined };
  const names = useEngineCall("topicNames", undefined, {
    skip: topicOptions.by !== "",
    scope: connection.editor && datasetScope,
  });
  const response = useGraph(createGraphRequest(topicOptions), topicOptions.by !== "" || names.value !== undefined);
  const graph = response.value;
  useEngineCall("preparePhrases", undefined, { skip: !graph || !connection.editor, scope: datasetScope });
  const { diagnostic, retry } = names.diagnostic ? names : response;
  return (
    <Page>
      {connection.editor && (
        <div class="topics-tools">
          <LayerTools topicOptions={topicOptions} count={names.value?.length} source={graph?.source} />
          {graph && <ViewTools topicOptions={topicOptions} axis={graph.axis} />}
        </div>
      )}
      {diagnostic ? (
        <ErrorNotice diagnostic={diagnostic} retry={retry} />
      ) : graph ? (
        <Layers graph={graph} topicOptions={topicOptions} />
      ) : (
        <p class="notice">Finding the topics…</p>
      )}
    </Page>
  );
}

function Layers({ graph, topicOptions }: { graph: Graph; topicOptions: TopicViewOptions }): JSX.Element {
  const { layers, axis } = graph;
  const element = useRef<HTMLDivElement>(null);
  const open = layers.find(({ name }) => name === topicOptions.open);
  const split = open && topicOptions.split ? { layer: open.name, by: topicOptions.split } : undefined;
  const wordsFrom = open ? topicOptions.beside : "";
  const splitResponse = useGraph(createGraphRequest(topicOptions, { split }), split !== undefined);
  const secondaryResponse = useGraph(createGraphRequest(topicOptions, { wordsFrom }), wordsFrom !== "");
  const secondarySplitResponse = useGraph(
    createGraphRequest(topicOptions, { split, wordsFrom }),
    split !== undefined && wordsFrom !== "",
  );
  const { timeColumn = "time" } = summary.value;
  if (graph.unassigned === 0 && layers.every(({ documents }) => documents === 0)) return <EmptySelectionNotice />;

  const visibleGraph = splitResponse.value ?? graph;
  const layerIndexes = [...visibleGraph.layers.keys()].filter(
    (index) => splitResponse.value || isLayerVisible(topicOptions, layers[index], index),
  );
  const diagnostic = splitResponse.diagnostic ?? secondaryResponse.diagnostic;
  const collapse = (): void => {
    if (document.activeElement?.closest(".topics-expanded")) {
      element.current
        ?.querySelector<HTMLElement>('.topics-name [aria-expanded="true"]')
        ?.focus({ preventScroll: true });
    }
    expandLayer(undefined);
  };
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: the key comes from the controls inside.
    <div
      ref={element}
      class="topics-layers"
      onKeyDown={(event) => open && event.key === "Escape" && !event.defaultPrevented && collapse()}
    >
      {visibleGraph.axis && visibleGraph.layers.length > 0 && (
        <Stream
          graph={visibleGraph}
          axis={visibleGraph.axis}
          layerIndexes={layerIndexes}
          topicOptions={topicOptions}
          isSplit={visibleGraph !== graph}
        />
      )}
      {open && (
        <ExpandedLayer layer={open} graph={graph} topicOptions={topicOptions} collapse={collapse}>
          {diagnostic && <ErrorNotice diagnostic={diagnostic} />}
          {splitResponse.value && (
            <SplitTable
              heading={getGroupingTitle(topicOptions.split)}
              graph={splitResponse.value}
              secondaryGraph={secondarySplitResponse.value}
            />
          )}
          {axis && <SegmentList layer={open} graph={graph} axis={axis} secondaryGraph={secondaryResponse.value} />}
        </ExpandedLayer>
      )}
      {axis ? (
        <Legend layers={layers} topicOptions={topicOptions} isZoomed={graph.zoomedPeriod !== undefined} />
      ) : (
        <LayerList
          heading={getGroupingTitle(topicOptions.by) || "topic"}
          graph={graph}
          secondaryGraph={secondaryResponse.value}
          renderName={(layer) => <LayerName layer={layer} layers={layers} topicOptions={topicOptions} />}
        />
      )}
      <p class="notice">
        <ExcludedCount
          count={graph.unassigned}
          query={graph.unassignedQuery}
          reason={`in no ${topicOptions.by ? "layer" : "topic"}`}
        />
        <ExcludedCount
          count={graph.undated}
          query={createComparison(timeColumn, nonLabelNames[0])}
          reason="with no time"
        />
        {!axis && "With a column of dates or years, the topics are drawn over time. "}
        <ManualLink page="topics">How topics are found and ranked</ManualLink>
      </p>
    </div>
  );
}

function ExcludedCount({ count, query, reason }: { count: number; query: string; reason: string }): JSX.Element | null {
  if (count === 0) return null;
  return (
    <>
      <QueryLink query={query}>{formatCountWithNoun(count, summary.value.nouns.example)}</QueryLink> {reason}.{" "}
    </>
  );
}
