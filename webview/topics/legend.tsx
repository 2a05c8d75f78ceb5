import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { formatPercent } from "../../src/core/text/format.ts";
import { connection } from "../connection.ts";
import { IconButton } from "../controls.tsx";
import { Section } from "../layout.tsx";
import { ActionLink, QueryLink } from "../links.tsx";
import { getGroupingTitle } from "./columns.ts";
import {
  expandLayer,
  getHueStyle,
  getTopicSettings,
  isLayerVisible,
  type Layer,
  setLayersVisible,
  type TopicViewOptions,
  updateTopicSettings,
} from "./options.ts";
import { ErrorRate } from "./tables.tsx";

export function Legend({
  layers,
  topicOptions,
  isZoomed,
}: {
  layers: readonly Layer[];
  topicOptions: TopicViewOptions;
  isZoomed: boolean;
}): JSX.Element {
  const areAllVisible = layers.every((layer, index) => isLayerVisible(topicOptions, layer, index));
  const tools = (
    <ActionLink onClick={() => setLayersVisible(topicOptions, layers, !areAllVisible)}>
      {areAllVisible ? "Hide all" : "Show all"}
    </ActionLink>
  );
  const measure = `${topicOptions.shaded ? "error rate" : "share of the words"}${isZoomed ? " over all time" : ""}`;
  return (
    <Section
      title={
        topicOptions.by ? `${getGroupingTitle(topicOptions.by)}, with ${measure}` : `Topics by rank, with ${measure}`
      }
      tools={tools}
    >
      <ol class="topics-legend" aria-label="Legend">
        {layers.map((layer, index) => {
          const isVisible = isLayerVisible(topicOptions, layer, index);
          return (
            <li key={layer.originalName ?? layer.name} style={getHueStyle(layer)}>
              <button
                type="button"
                role="checkbox"
                class="topics-toggle"
                aria-checked={isVisible}
                aria-label={`Show ${layer.name}`}
                title={isVisible ? "Hide" : "Show"}
                onClick={() => setLayersVisible(topicOptions, [layer], !isVisible)}
              >
                <span class="topics-swatch" />
              </button>
              <LayerName layer={layer} layers={layers} topicOptions={topicOptions} />
              {topicOptions.shaded ? (
                <ErrorRate query={layer.query} counts={layer} />
              ) : (
                <QueryLink class="plain-link quiet" query={layer.query}>
                  {formatPercent(layer.coverage)}%
                </QueryLink>
              )}
            </li>
          );
        })}
      </ol>
    </Section>
  );
}

interface NameProps {
  layer: Layer;
  layers: readonly Layer[];
  topicOptions: TopicViewOptions;
}

/** A button that expands its layer. A topic can be renamed here; a blank name restores the default. */
export function LayerName({ layer, layers, topicOptions }: NameProps): JSX.Element {
  const [draft, setDraft] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const button = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => input.current?.select(), [draft === undefined]);
  const { name, originalName } = layer;
  const isOpen = name === topicOptions.open;
  const newName = draft?.trim().normalize() || originalName || name;
  const isTaken = layers.some((other) => other !== layer && [other.name, other.originalName].includes(newName));

  const commitRename = (): void => {
    if (isTaken) return;
    button.current?.focus();
    if (newName === name || originalName === undefined) return;
    const otherNames = Object.entries(getTopicSettings().names ?? {}).filter(
      ([defaultName]) => defaultName !== originalName,
    );
    const names = Object.fromEntries(newName === originalName ? otherNames : [...otherNames, [originalName, newName]]);
    const renameInList = (list: string): string =>
      list
        .split("\n")
        .map((each) => (each === name ? newName : each))
        .join("\n");
    updateTopicSettings(
      { names },
      {
        open: renameInList(topicOptions.open),
        shown: renameInList(topicOptions.shown),
        hidden: renameInList(topicOptions.hidden),
      },
    );
  };
  // The button stays mounted during editing, so that the focus can return to it, which ends the editing.
  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.key === "Enter") commitRename();
    else if (event.key === "Escape") button.current?.focus();
    else return;
    event.preventDefault();
  };
  return (
    <span class="topics-name">
      <button
        ref={button}
        type="button"
        class="plain-link clipped"
        aria-expanded={isOpen}
        title={layer.keywords.slice(0, 10).join(", ")}
        onClick={() => expandLayer(isOpen ? undefined : layer)}
      >
        {name}
      </button>
      {originalName !== undefined && connection.editor && (
        <IconButton icon="edit" label={`Rename ${name}`} onClick={() => setDraft(name)} />
      )}
      {draft !== undefined && (
        <input
          ref={input}
          type="text"
          aria-label={`New name for ${name}`}
          aria-invalid={isTaken}
          title={isTaken ? "Another topic has this name." : undefined}
          value={draft}
          onInput={(event) => setDraft(event.currentTarget.value)}
          onBlur={() => setDraft(undefined)}
          onKeyDown={onKeyDown}
        />
      )}
    </span>
  );
}
