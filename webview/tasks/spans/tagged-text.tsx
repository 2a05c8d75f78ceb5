import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { handleWordKeyDown } from "../../explanation/word-navigation.ts";
import { QueryLink } from "../../links.tsx";
import { focus } from "../../state.ts";
import { errorKindLabels, isError, matchesQuery, type Pair, type Sentence } from "./error-kinds.ts";
import { type Mark, type Segment, type Side, segmentSentence } from "./segments.ts";

interface Props {
  sentence: Sentence;
  selectedPair?: Pair;
  selectedToken?: number;
  /** Undefined if tokens have no features to show. */
  onTokenClick?(token: number): void;
}

/** The text, with gold spans above it and predicted ones below. */
export function TaggedText({ sentence, selectedPair, selectedToken, onTokenClick }: Props): JSX.Element {
  const segments = useMemo(() => segmentSentence(sentence), [sentence]);
  const { text, tokens } = sentence;
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(
    () => element.current?.querySelector(".chosen")?.scrollIntoView({ block: "nearest" }),
    [selectedPair],
  );

  function renderWord({ start, end, token }: Segment): JSX.Element | string {
    const word = text.slice(start, end);
    if (token === undefined || !tokens || !onTokenClick) return word;
    return (
      // biome-ignore lint/a11y/useKeyWithClickEvents: the container handles the key events.
      <span
        role="button"
        class="spans-token"
        tabIndex={-1}
        data-word={token + 1}
        aria-pressed={token === selectedToken}
        title={`gold ${tokens[token].gold}, predicted ${tokens[token].predicted}`}
        onClick={() => onTokenClick(token)}
      >
        {word}
      </span>
    );
  }

  return (
    <div
      ref={element}
      class="document-text spans-text"
      role="group"
      aria-label="Text, with gold spans above and predicted spans below"
      dir="auto"
      tabIndex={onTokenClick ? 0 : undefined}
      onKeyDown={onTokenClick && handleWordKeyDown}
    >
      {segments.map((segment) => {
        const marks = [...segment.gold, ...segment.predicted].filter((mark) => mark !== undefined);
        if (marks.length === 0) return renderWord(segment);
        const tone = marks.some(({ pair }) => matchesQuery(pair, focus.value)) ? "sought" : "";
        const createLaneRenderer = (side: Side) => (mark: Mark | undefined) => (
          <Lane side={side} mark={mark} segment={segment} />
        );
        return (
          <span
            key={segment.start}
            class={marks.some(({ pair }) => pair === selectedPair) ? "spans-piece chosen" : "spans-piece"}
          >
            {segment.gold.toReversed().map(createLaneRenderer("gold"))}
            <span class={`spans-words ${tone}`}>{renderWord(segment)}</span>
            {segment.predicted.map(createLaneRenderer("predicted"))}
          </span>
        );
      })}
    </div>
  );
}

function Lane({ side, mark, segment }: { side: Side; mark?: Mark; segment: Segment }): JSX.Element {
  if (!mark) return <span class={`spans-lane ${side}`} />;
  const { pair, span } = mark;
  const [isStart, isEnd] = [span.start === segment.start, span.end === segment.end];
  const outcome = isError(pair) ? errorKindLabels[pair.kind].title : pair.kind;
  // A type label may overflow onto the later words of its span, so that a short first word leaves no gap.
  const canOverflow = isStart && !isEnd && span.end - span.start > span.type.length + 2;
  const state = isError(pair) ? "mistaken" : "plain";
  return (
    <span
      class={`spans-lane ${side} ${state} ${isStart ? "opens" : ""} ${isEnd ? "closes" : ""} ${canOverflow ? "reaches" : ""}`}
    >
      {isStart && (
        <QueryLink
          class="spans-type"
          query={pair.queries.cell}
          label={`${side} ${span.type}, ${outcome}`}
          title={`${side} ${span.type}: ${outcome}`}
        >
          {span.type}
        </QueryLink>
      )}
    </span>
  );
}
