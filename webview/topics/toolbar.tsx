import type { JSX } from "preact";
import { Checkbox, createChoices, Dropdown, IconButton, SegmentedControl } from "../controls.tsx";
import { model, summary } from "../state.ts";
import { getGroupingOptions, getTextColumns } from "./columns.ts";
import {
  type Axis,
  EMPTY_LAYER_OPTIONS,
  type Graph,
  getTimeWindow,
  getTopicSettings,
  setTopicOptions,
  type TopicViewOptions,
  updateTopicSettings,
} from "./options.ts";
import { Search } from "./search.tsx";
import { zoomByFactor, zoomToPeriod } from "./zoom.ts";

const TOPIC_COUNTS = [5, 8, 10, 12, 15, 20, 30, 50, 100];

/** The controls that define the layers. `count` is the current number of topics. */
export function LayerTools({
  topicOptions,
  count,
  source,
}: {
  topicOptions: TopicViewOptions;
  count?: number;
  source?: Graph["source"];
}): JSX.Element {
  const { method = "lda", text, theta, count: requestedCount = count } = getTopicSettings();
  const canFit = !topicOptions.by && theta === undefined && requestedCount !== undefined;
  const counts = [...new Set([...TOPIC_COUNTS, requestedCount ?? TOPIC_COUNTS[0]])].sort(
    (first, second) => first - second,
  );
  const defaultTextColumns = summary.value.textColumns;
  const textOptions = [
    ...(defaultTextColumns.length > 1 ? [{ value: "", title: "all text" }] : []),
    ...createChoices(getTextColumns()),
  ];
  return (
    <div class="toolbar">
      <Dropdown
        label="Layers"
        value={topicOptions.by}
        choices={[{ value: "", title: "Topics" }, ...getGroupingOptions()]}
        onChange={(by) => setTopicOptions({ by, ...EMPTY_LAYER_OPTIONS })}
      />
      {canFit && (
        <>
          <Dropdown
            label="Number of topics"
            value={String(requestedCount)}
            choices={counts.map((each) => ({ value: String(each), title: `${each} topics` }))}
            onChange={(value) => updateTopicSettings({ count: Number(value) })}
          />
          <Dropdown
            label="Method"
            value={method}
            choices={[
              { value: "lda", title: "LDA" },
              { value: "kmeans", title: "k-means" },
            ]}
            onChange={(value) => updateTopicSettings({ method: value })}
          />
        </>
      )}
      {textOptions.length > 1 && (
        <Dropdown
          label="Text field"
          value={text ?? textOptions[0].value}
          choices={textOptions}
          onChange={(value) => updateTopicSettings({ text: value || undefined })}
        />
      )}
      <Search source={source} />
    </div>
  );
}

/** The controls for how the layers are displayed. */
export function ViewTools({ topicOptions, axis }: { topicOptions: TopicViewOptions; axis?: Axis }): JSX.Element {
  const isFullRange = getTimeWindow(topicOptions) === undefined;
  return (
    <div class="toolbar topics-view-tools">
      {axis?.kind === "date" && (
        <SegmentedControl
          label="Segments"
          value={topicOptions.calendar}
          choices={[
            { value: "", title: "Activity", hint: "Cut each layer around its own active periods" },
            { value: "year", title: "Year" },
            { value: "season", title: "Season" },
            { value: "month", title: "Month" },
          ]}
          onChange={(calendar) => setTopicOptions({ calendar })}
        />
      )}
      {axis && (
        <SegmentedControl
          label="Thickness"
          value={topicOptions.relative ? "share" : "amount"}
          choices={[
            { value: "amount", title: "Amount", hint: "The words that a layer accounts for" },
            { value: "share", title: "Share", hint: "A layer's part of all the words of its time" },
          ]}
          onChange={(value) => setTopicOptions({ relative: value === "share" })}
        />
      )}
      <Checkbox checked={topicOptions.phrases} onChange={(phrases) => setTopicOptions({ phrases })}>
        Phrases
      </Checkbox>
      {axis && model.value && (
        <Checkbox checked={topicOptions.shaded} onChange={(shaded) => setTopicOptions({ shaded })}>
          Shade by error rate
        </Checkbox>
      )}
      <span class="spacer" />
      {axis && (
        <span>
          <IconButton icon="zoom-in" label="Zoom in, or drag across a period" onClick={() => zoomByFactor(axis, 2)} />
          <IconButton icon="zoom-out" label="Zoom out" disabled={isFullRange} onClick={() => zoomByFactor(axis, 0.5)} />
          <IconButton
            icon="arrow-both"
            label="Show all of time"
            disabled={isFullRange}
            onClick={() => zoomToPeriod(axis, axis.extent)}
          />
        </span>
      )}
    </div>
  );
}
