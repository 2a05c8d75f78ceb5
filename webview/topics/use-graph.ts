import { useMemo } from "preact/hooks";
import type { CallInput, CallResponse } from "../../src/engine/protocol.ts";
import { type RequestState, useEngineCall } from "../engine-calls.tsx";
import { type Graph, INITIAL_LAYER_COUNT } from "./options.ts";

export function useGraph(
  request: CallInput<"topicGraph">,
  isActive: boolean,
): Omit<RequestState<Graph>, "currentValue"> {
  const { value, diagnostic, retry } = useEngineCall("topicGraph", request, { skip: !isActive });
  return { value: useMemo(() => value && assignHues(value), [value]), diagnostic, retry };
}

/** A filter reorders the layers. Those that stay in the top ten keep their hues, and promoted ones take the rest. */
function assignHues(graph: CallResponse<"topicGraph">): Graph {
  const usedHues = graph.layers.slice(0, INITIAL_LAYER_COUNT).map(({ unfilteredIndex }) => unfilteredIndex);
  const unusedHues = [...Array(INITIAL_LAYER_COUNT).keys()].filter((hue) => !usedHues.includes(hue));
  const layers = graph.layers.map((layer, index) => {
    const isPromoted = index < INITIAL_LAYER_COUNT && layer.unfilteredIndex >= INITIAL_LAYER_COUNT;
    return {
      ...layer,
      hue: (isPromoted ? unusedHues.shift() : undefined) ?? layer.unfilteredIndex % INITIAL_LAYER_COUNT,
    };
  });
  return { ...graph, layers };
}
