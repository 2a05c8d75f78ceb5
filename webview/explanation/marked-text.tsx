import type { ComponentChild, HTMLAttributes, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { formatSigned } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import type { Example } from "../tasks/views.ts";
import { formatPixels } from "../viewport.ts";
import { describeUnseenWord, formatWeight } from "../words/links.tsx";
import { useSearchMatches } from "./use-search-matches.ts";
import "./explanation.css";
import {
  isLongText,
  type Mark,
  MarkIndex,
  type Range,
  splitByTags,
  splitIntoBlocks,
  type TextSegment,
} from "./segments.ts";
import { handleWordKeyDown } from "./word-navigation.ts";

/** In pixels, for a block outside the viewport. */
const ESTIMATED_HEIGHT_PER_CHARACTER = 0.5;

interface Props {
  text: string;
  tagged: Example["taggedRanges"];
  explanation?: CallResponse<"explanation">;
  /** Weights are shown by size and superscript, as well as by colour. */
  isSized?: boolean;
  unseen?: CallResponse<"unseenWords">;
  /** The start of the mark that was clicked. */
  selectedStart?: number;
  /** The feature under the pointer, whose words are outlined. */
  hoveredFeature?: number;
  /** `start` is that of the word's mark, if it has one. */
  onWordClick(start: number, word: string): void;
  /** Whether a word and its weight are links. In an exported report, most are not. */
  isWordLink(word: string, mark?: Mark): boolean;
  /** A click on a superscript. */
  onWeightClick(mark: Mark): void;
}

interface RenderContext extends Props {
  occurrences: MarkIndex;
  isSearchMatch(segment: TextSegment): boolean;
  /** By unseen word, those that it collides with. */
  collisions: ReadonlyMap<string, readonly string[] | undefined>;
}

/** A text in which every word is a link, styled by its weight. */
export function MarkedText(props: Props): JSX.Element {
  const { text, explanation, unseen, isSized } = props;
  const element = useRef<HTMLDivElement>(null);
  // The End key moves to the last word, so the last block must be rendered.
  const [usesKeys, setUsesKeys] = useState(false);
  const marks = explanation?.words;
  const blocks = useMemo(() => splitIntoBlocks(text), [text]);
  const occurrences = useMemo(() => new MarkIndex(marks ?? []), [marks]);
  const collisions = useMemo(
    () => new Map(unseen?.words.map(({ word, collidesWith }) => [word, collidesWith])),
    [unseen],
  );
  const { firstMatchStart, isSearchMatch } = useSearchMatches(text, marks);
  // A word that was just clicked is already visible, so the view must not scroll to its first occurrence.
  useLayoutEffect(() => {
    if (firstMatchStart === undefined || element.current?.contains(document.activeElement)) return;
    element.current?.querySelector(".outlined")?.scrollIntoView({ block: "center" });
  }, [firstMatchStart, Boolean(marks)]);

  const context: RenderContext = { ...props, occurrences, collisions, isSearchMatch };
  return (
    <div
      ref={element}
      class={`document-text marked-text${isSized ? " sized" : ""}${isLongText(text) ? " long" : ""}`}
      role="group"
      aria-label="Text"
      aria-description="The arrow keys move among its words"
      // biome-ignore lint/a11y/noNoninteractiveTabindex: it is the single tab stop for all of its words.
      tabIndex={0}
      dir="auto"
      onFocusIn={() => setUsesKeys(true)}
      onKeyDown={handleWordKeyDown}
    >
      {blocks.map((block, index) => (
        <Block
          key={block.start}
          block={block}
          context={context}
          isRequired={
            index === 0 ||
            (usesKeys && index === blocks.length - 1) ||
            (firstMatchStart !== undefined && firstMatchStart >= block.start && firstMatchStart < block.end)
          }
        />
      ))}
    </div>
  );
}

/** Rendered as plain text until the browser reports that it is near the viewport. */
function Block({
  block,
  context,
  isRequired,
}: {
  block: Range;
  context: RenderContext;
  isRequired: boolean;
}): JSX.Element {
  const [isNearViewport, setNearViewport] = useState(false);
  const visibilityHandlers = {
    oncontentvisibilityautostatechange: ({ skipped }: { skipped: boolean }) => setNearViewport(!skipped),
  };
  const { text, tagged } = context;
  return (
    <p
      class="marked-block"
      style={{
        containIntrinsicHeight: `auto ${formatPixels(ESTIMATED_HEIGHT_PER_CHARACTER * (block.end - block.start))}`,
      }}
      {...visibilityHandlers}
    >
      {isNearViewport || isRequired
        ? splitByTags(block, tagged).map(({ isTagged, closingTags, ...range }) => [
            isTagged ? <mark key={range.start}>{renderRange(range, context)}</mark> : renderRange(range, context),
            closingTags.map((tag, index) => <span key={index} class="marked-tag" data-note={`[${tag}]`} />),
          ])
        : text.slice(block.start, block.end)}
    </p>
  );
}

function renderRange(range: Range, context: RenderContext): ComponentChild[] {
  const { text, occurrences } = context;
  const children: ComponentChild[] = [];
  let position = range.start;
  for (const segment of occurrences.getSegments(text, range)) {
    children.push(text.slice(position, segment.start), ...renderSegment(segment, context));
    position = segment.end;
  }
  return [...children, text.slice(position, range.end)];
}

function renderSegment(segment: TextSegment, context: RenderContext): ComponentChild[] {
  const { start, end, mark } = segment;
  const {
    text,
    explanation,
    collisions,
    selectedStart,
    hoveredFeature,
    isSearchMatch,
    isSized,
    onWordClick,
    onWeightClick,
  } = context;
  const wordText = text.slice(start, end);
  const word = wordText.toLowerCase();
  const weight = mark?.weight ?? 0;
  const others = weight === 0 ? undefined : collisions.get(word);
  const isOutlined =
    isSearchMatch(segment) ||
    (mark !== undefined && (mark.start === selectedStart || mark.features.includes(hoveredFeature ?? -1)));
  const classNames = [
    mark && explanation?.basis === "none" && "word named",
    weight !== 0 && (weight > 0 ? "word for" : "word against"),
    collisions.has(word) && "unseen",
    others && "collides",
    isOutlined && "outlined",
  ];
  const tooltipParts = [
    weight !== 0 && formatSigned(weight),
    collisions.has(word) && describeUnseenWord(context.unseen?.from),
    others && `collides with ${others.join(", ")}`,
  ];
  // Ignores the click event that ends a text selection.
  const handleClick = (event: MouseEvent): void => {
    if (event.detail === 0 || getSelection()?.isCollapsed !== false) onWordClick(mark?.start ?? start, word);
  };
  // The container handles the keyboard events.
  const getLinkAttributes = (onClick: (event: MouseEvent) => void): HTMLAttributes<HTMLSpanElement> =>
    context.isWordLink(word, mark) ? { role: "button", tabIndex: -1, onClick } : {};
  return [
    <span
      key={start}
      {...getLinkAttributes(handleClick)}
      data-word="true"
      class={classNames.filter(Boolean).join(" ") || undefined}
      title={tooltipParts.filter(Boolean).join("; ") || undefined}
      style={explanation && weight !== 0 ? { "--heat": Math.abs(weight) / explanation.maxWeightMagnitude } : undefined}
    >
      {wordText}
    </span>,
    mark && isSized && weight !== 0 && (
      <span
        key={-1 - start}
        class="marked-weight"
        role="img"
        {...getLinkAttributes(() => onWeightClick(mark))}
        aria-label={`weight of ${wordText}: ${formatWeight(weight)}`}
        data-note={(others ? "#" : "") + formatWeight(weight)}
      />
    ),
  ];
}
