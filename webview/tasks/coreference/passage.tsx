import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { type MentionSegment, segmentPassage } from "./passages.ts";
import type { TextSearch } from "./search.tsx";
import {
  type DocumentAnnotations,
  getMentionError,
  getMentionState,
  getPredictedEntityLabel,
  NONE,
  type System,
} from "./selection.ts";

/** An outer mention's underline and box are offset by one step per nested level, up to this many. */
const MAX_NESTING_LEVELS = 2;
/** The palette indexes without orange, the most distinguishable first. */
const SERIES = [0, 2, 5, 4, 3, 6, 7, 8, 9];

export function getEntityColour({ colours }: DocumentAnnotations, entity: number): string | undefined {
  return entity === NONE ? undefined : `var(--series-${SERIES[colours[entity]]})`;
}

/** Returns the gold entity's number, and the predicted entity's label if the mention was wrongly added to it. */
function getMentionLabel(annotations: DocumentAnnotations, mention: number): string {
  const gold = annotations.gold.entities[mention];
  const goldLabel = gold === NONE ? "" : String(gold + 1);
  if (getMentionError(annotations, mention) !== "added") return goldLabel;
  return `${goldLabel}→${getPredictedEntityLabel(annotations, annotations.predicted.entities[mention])}`;
}

function countNestingLevels(children: MentionSegment["children"], maxLevels: number): number {
  const inner = maxLevels > 0 ? children.filter((child) => typeof child !== "string" && "mention" in child) : [];
  return Math.max(0, ...inner.map((segment) => 1 + countNestingLevels(segment.children, maxLevels - 1)));
}

function renderSegment(
  system: System,
  child: MentionSegment["children"][number],
  currentIndex: number,
): JSX.Element | string {
  if (typeof child === "string") return child;
  if ("matchIndex" in child)
    return <mark class={child.matchIndex === currentIndex ? "current" : undefined}>{child.text}</mark>;
  const { annotations } = system;
  const { mention, opens, closes, children } = child;
  const gold = annotations.gold.entities[mention];
  const levels = countNestingLevels(children, MAX_NESTING_LEVELS);
  const isBracketed = annotations.lastTokens[mention] > annotations.firstTokens[mention];
  return (
    <span
      class={gold === NONE ? "coreference-mention spurious" : "coreference-mention"}
      style={{ "--ink": getEntityColour(annotations, gold) ?? "var(--text)", "--levels": levels }}
      data-key={annotations.keys[mention]}
      data-fault={getMentionError(annotations, mention)}
      data-state={getMentionState(system, mention)}
      aria-current={mention === system.selected || undefined}
    >
      {opens && isBracketed && "["}
      {children.map((each) => renderSegment(system, each, currentIndex))}
      {closes && isBracketed && "]"}
      {closes && <sub>{getMentionLabel(annotations, mention)}</sub>}
    </span>
  );
}

export function Passage({
  system,
  passage,
  search,
}: {
  system: System;
  passage: number;
  search: TextSearch;
}): JSX.Element {
  const { matches, currentIndex } = search;
  const { annotations, selected } = system;
  return useMemo(
    () => (
      <p data-system={system.name}>
        {segmentPassage(annotations, passage, matches).map((child) => renderSegment(system, child, currentIndex))}
      </p>
    ),
    [annotations, selected, passage, system.name, matches, currentIndex],
  );
}
