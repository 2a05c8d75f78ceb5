// The view options of the Topics tab, and the requests and queries derived from them.
import type { TopicOptions } from "../../src/api/view.ts";
import { type Period, serializeTime } from "../../src/core/layout/timeline.ts";
import { createComparison, createWordQuery, joinWithAnd } from "../../src/core/query/build.ts";
import type { CallInput, CallResponse, Settings } from "../../src/engine/protocol.ts";
import { connection, status } from "../connection.ts";
import { canListExamples } from "../links.tsx";
import { navigateView, summary, updateView, view } from "../state.ts";

export type Layer = CallResponse<"topicGraph">["layers"][number] & { hue: number };
export type Graph = Omit<CallResponse<"topicGraph">, "layers"> & { layers: Layer[] };
export type Segment = Layer["segments"][number];
export type Axis = NonNullable<Graph["axis"]>;
type TopicSettings = NonNullable<Settings["topics"]>;

/** The number of distinct layer colours. */
export const INITIAL_LAYER_COUNT = 10;

const defaults: TopicOptions = {
  by: "",
  open: "",
  split: "",
  beside: "",
  calendar: "",
  phrases: false,
  relative: false,
  shaded: false,
  window: "",
  shown: "",
  hidden: "",
};
export type TopicViewOptions = TopicOptions;

export function getTopicOptions(): TopicViewOptions {
  const { options = {} } = view.value;
  const entries = Object.entries(defaults).map(([key, initial]) => {
    const stored = options[`topics ${key}`];
    return [key, typeof stored === typeof initial ? stored : initial];
  });
  return Object.fromEntries(entries);
}

function mergeOptions(change: Partial<TopicViewOptions>): NonNullable<typeof view.value.options> {
  const entries = Object.entries(change).map(([key, value]) => [`topics ${key}`, value]);
  return { ...view.value.options, ...Object.fromEntries(entries) };
}

export function setTopicOptions(change: Partial<TopicViewOptions>): void {
  updateView({ options: mergeOptions(change) });
}

/** Resets the options that contain layer names, for when the set of layers changes. */
export const EMPTY_LAYER_OPTIONS: Partial<TopicViewOptions> = { open: "", shown: "", hidden: "" };

/** Expands `layer` and lists its documents, or collapses the open layer if it is undefined. Back undoes either. */
export function expandLayer(layer: Layer | undefined): void {
  const focus = layer && canListExamples(layer.query) ? layer.query : undefined;
  navigateView({ options: mergeOptions({ open: layer?.name ?? "" }), focus, example: undefined });
}

export function getTimeWindow({ window }: TopicViewOptions): Period | undefined {
  const [from, to] = window.split(" ").map(Number);
  return from < to ? { from, to } : undefined;
}

export function createGraphRequest(
  topicOptions: TopicViewOptions,
  overrides: CallInput<"topicGraph"> = {},
): CallInput<"topicGraph"> {
  const { by, calendar, phrases, relative } = topicOptions;
  const entries = Object.entries({
    by,
    calendar,
    phrases,
    relative,
    window: getTimeWindow(topicOptions),
    ...overrides,
  });
  const nonEmptyEntries = entries.filter(([, value]) => value);
  // An exported report stores the response under the request with no input.
  return nonEmptyEntries.length > 0 ? Object.fromEntries(nonEmptyEntries) : undefined;
}

export function isLayerVisible(
  { shown: visible, hidden, open }: TopicViewOptions,
  { name }: Layer,
  index: number,
): boolean {
  if (name === open || visible.split("\n").includes(name)) return true;
  return index < INITIAL_LAYER_COUNT && !hidden.split("\n").includes(name);
}

export function setLayersVisible(topicOptions: TopicViewOptions, layers: readonly Layer[], isVisible: boolean): void {
  const names = layers.map(({ name }) => name);
  const updateNameList = (list: string, shouldInclude: boolean): string =>
    [...list.split("\n").filter((name) => name && !names.includes(name)), ...(shouldInclude ? names : [])].join("\n");
  const open = !isVisible && names.includes(topicOptions.open) ? "" : topicOptions.open;
  setTopicOptions({
    shown: updateNameList(topicOptions.shown, isVisible),
    hidden: updateNameList(topicOptions.hidden, !isVisible),
    open,
  });
}

export function getTopicSettings(): TopicSettings {
  return status.value.experiment?.settings.topics ?? {};
}

/** Writes `change` to the experiment file, since queries, slices and the command line must use the same topics. */
export function updateTopicSettings(
  change: TopicSettings,
  topicOptions: Partial<TopicViewOptions> = EMPTY_LAYER_OPTIONS,
): void {
  const edits = Object.entries(change).map(([key, value]) => ({ path: ["topics", key], value }));
  updateView({ options: mergeOptions(topicOptions), focus: undefined });
  void connection.editor?.editSettings(edits, view.value);
}

export function createSegmentQuery(layer: Layer, { kind, unixUnit }: Axis, { from, to }: Period): string {
  const column = summary.value.timeColumn ?? "time";
  const toQueryValue = (time: number): string | number => (unixUnit ? time / unixUnit : serializeTime(kind, time));
  return joinWithAnd(
    layer.query,
    createComparison(column, toQueryValue(from), ">="),
    createComparison(column, toQueryValue(to), "<"),
  );
}

/** Selects the documents that match `documentQuery` and contain `keyword`. */
export function createKeywordQuery(documentQuery: string, { column, match }: Graph["source"], keyword: string): string {
  return joinWithAnd(
    documentQuery,
    match === "value" ? createComparison(column ?? "text", keyword) : createWordQuery(match, keyword, column),
  );
}

/** Selects a layer's documents within the zoomed period, or all of them if the graph is not zoomed. */
export function createZoomedQuery(layer: Layer, { axis, zoomedPeriod }: Graph): string {
  return axis && zoomedPeriod ? createSegmentQuery(layer, axis, zoomedPeriod) : layer.query;
}

/** Sets `--hue` for a layer. */
export function getHueStyle({ hue }: Layer): Record<string, string> {
  return { "--hue": `var(--series-${hue})` };
}
