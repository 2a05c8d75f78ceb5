import type { JSX, RefObject } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { findLowerBound } from "../../../src/core/collections/sorting.ts";
import { joinTokens } from "../../../src/core/text/token-search.ts";
import { formatPixels } from "../../viewport.ts";
import { Passage } from "./passage.tsx";
import { getPassageBounds, getPassageOfMention, getPassageOfWord } from "./passages.ts";
import type { TextSearch } from "./search.tsx";
import { getMentionError, getMentionState, type MentionState, NONE, type System } from "./selection.ts";
import { type RowVirtualizer, useMeasuredRows } from "./virtual-rows.ts";

const LINE_HEIGHT = 26;
const WORDS_PER_LINE = 14;
/** The resolution of the overview ruler: marks in the same slot are merged. */
const MARK_SLOTS = 200;

interface TextProps {
  systems: readonly System[];
  /** The system in which the user last selected a mention. */
  active: System;
  selected: string | undefined;
  search: TextSearch;
  /** Receives the index of the first visible word. */
  topWord: RefObject<number>;
  onSelect(key: string | undefined, system: string | undefined): void;
  onKeyDown(event: KeyboardEvent): void;
}

/** The full text, with a row per passage and a column per system. Only the visible rows are rendered. */
export function Text({ systems, active, selected, search, topWord, onSelect, onKeyDown }: TextProps): JSX.Element {
  const scroller = useRef<HTMLDivElement>(null);
  const bounds = getPassageBounds(systems[0].annotations);
  const rows = useMeasuredRows(
    scroller,
    bounds.length - 1,
    (row) => 4 + LINE_HEIGHT * Math.ceil(((bounds[row + 1] - bounds[row]) * systems.length) / WORDS_PER_LINE),
  );
  const items = rows.getVirtualItems();
  const height = rows.getTotalSize();
  topWord.current = bounds[rows.range?.startIndex ?? 0];

  // Scrolls only if the selected mention is not visible, so that a click never scrolls.
  useLayoutEffect(() => {
    const viewport = scroller.current?.getBoundingClientRect();
    if (!viewport || active.selected === NONE) return;
    const isVisible = ({ top, bottom }: DOMRect): boolean => bottom > viewport.top && top < viewport.bottom;
    const segments = [...(scroller.current?.querySelectorAll("[aria-current]") ?? [])];
    if (segments.some((segment) => isVisible(segment.getBoundingClientRect()))) return;
    if (segments.length > 0) segments[0].scrollIntoView({ block: "center" });
    else rows.scrollToIndex(getPassageOfMention(active.annotations, active.selected), { align: "center" });
  }, [selected]);

  // A long passage can be taller than the pane, so the match itself is centered once its row is rendered.
  const currentMatch = search.matches.at(search.currentIndex);
  const isMatchPending = useRef(false);
  useLayoutEffect(() => {
    isMatchPending.current = currentMatch !== undefined;
  }, [currentMatch, search.stepCount]);
  useEffect(() => {
    if (!isMatchPending.current || !currentMatch) return;
    const mark = scroller.current?.querySelector("mark.current");
    const word = findLowerBound(joinTokens(active.annotations.words).starts, currentMatch.start + 1) - 1;
    if (!mark || !scroller.current)
      return rows.scrollToIndex(getPassageOfWord(active.annotations, word), { align: "center" });
    isMatchPending.current = false;
    const offset = mark.getBoundingClientRect().top - scroller.current.getBoundingClientRect().top;
    rows.scrollToOffset(scroller.current.scrollTop + offset, { align: "center" });
  });

  // Measuring a row changes the height slightly and rarely moves a mark, so the memo key is a rounded height.
  const extent = Math.max(height, rows.scrollRect?.height ?? 0);
  const roughExtent = Math.round(MARK_SLOTS * Math.log(extent));
  const marks = useMemo(() => renderOverviewRuler(active, rows, extent), [active.annotations, selected, roughExtent]);

  const onClick = ({ target }: MouseEvent): void => {
    const getDataAttribute = (name: string): string | undefined =>
      (target as Element).closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? undefined;
    const [key, passage] = [getDataAttribute("key"), getDataAttribute("passage")];
    if (passage !== undefined) rows.scrollToIndex(Number(passage), { align: "center" });
    else if (target !== scroller.current) onSelect(key === selected ? undefined : key, getDataAttribute("system"));
  };
  return (
    <div class="coreference-frame" role="none" onClick={onClick} onKeyDown={onKeyDown}>
      <div
        ref={scroller}
        class={selected === undefined ? "coreference-text" : "coreference-text selecting"}
        role="group"
        aria-label="Text"
        // biome-ignore lint/a11y/noNoninteractiveTabindex: the text scrolls, and its arrow keys step between mentions.
        tabIndex={0}
      >
        <div style={{ height: formatPixels(height), paddingTop: formatPixels(items[0]?.start ?? 0) }}>
          {items.map(({ index }) => (
            <div key={index} ref={rows.measureElement} class="coreference-row" data-index={index}>
              {systems.map((system) => (
                <Passage key={system.name} system={system} passage={index} search={search} />
              ))}
            </div>
          ))}
        </div>
      </div>
      {marks}
    </div>
  );
}

/** Marks the positions of the selected entities' mentions or, with no selection, of the wrong mentions. */
function renderOverviewRuler(system: System, rows: RowVirtualizer, height: number): JSX.Element {
  const { annotations } = system;
  const bounds = getPassageBounds(annotations);
  const marks: JSX.Element[] = [];
  const lastSlots: Partial<Record<MentionState, number>> = {};
  for (let mention = 0, passage = 0; mention < annotations.keys.length; mention++) {
    const state = system.selected === NONE ? getMentionError(annotations, mention) : getMentionState(system, mention);
    if (!state) continue;
    while (passage + 2 < bounds.length && bounds[passage + 1] <= annotations.firstTokens[mention]) passage++;
    const { start = 0, size = 0 } = rows.measurementsCache[passage] ?? {};
    const fraction = (annotations.firstTokens[mention] - bounds[passage]) / (bounds[passage + 1] - bounds[passage]);
    const slot = Math.floor((MARK_SLOTS * (start + fraction * size)) / height);
    if (slot === lastSlots[state]) continue;
    lastSlots[state] = slot;
    marks.push(<i data-state={state} data-passage={passage} style={{ top: `${(100 * slot) / MARK_SLOTS}%` }} />);
  }
  return (
    <div class="coreference-marks" aria-hidden="true">
      {marks}
    </div>
  );
}
