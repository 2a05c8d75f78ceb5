import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { Icon } from "../controls.tsx";
import { ManualLink } from "../links.tsx";

type Completion = CallResponse<"completions">["suggestions"][number];

export type Suggestion = Omit<Completion, "kind"> & { kind: Completion["kind"] | "recent" };

const icons: Record<Suggestion["kind"], string> = {
  recent: "history",
  model: "beaker",
  flag: "symbol-boolean",
  function: "symbol-method",
  column: "symbol-field",
  value: "symbol-enum-member",
  operator: "symbol-operator",
  keyword: "symbol-keyword",
};

interface Props {
  /** The list's id. An option's is this, a hyphen and its index. */
  id: string;
  label: string;
  suggestions: readonly Suggestion[];
  /** -1 for none. */
  active: number;
  onSelect(suggestion: Suggestion): void;
}

export function Suggestions({ id, label, suggestions, active, onSelect }: Props): JSX.Element {
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => list.current?.children[Math.max(0, active)]?.scrollIntoView({ block: "nearest" }),
    [active, suggestions[0]?.label],
  );
  return (
    // The input keeps the focus.
    <div class="popup filter-suggestions" role="none" onMouseDown={(event) => event.preventDefault()}>
      <div ref={list} id={id} role="listbox" aria-label={label} hidden={suggestions.length === 0}>
        {suggestions.map((suggestion, index) => (
          // biome-ignore lint/a11y/useKeyWithClickEvents: the input has the focus and handles the keys.
          <div
            key={suggestion.text}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === active}
            onClick={() => onSelect(suggestion)}
          >
            <Icon name={icons[suggestion.kind]} />
            <code class="clipped">{suggestion.label}</code>
            <span class="quiet">{suggestion.detail}</span>
          </div>
        ))}
      </div>
      <p class="quiet">
        {suggestions.length > 0 ? "Tab completes, Enter filters" : "No queries yet"}
        <ManualLink page="queries">Query language</ManualLink>
      </p>
    </div>
  );
}
