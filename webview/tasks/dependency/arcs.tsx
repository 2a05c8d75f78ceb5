import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { handleButtonGroupKeyDown } from "../../controls.tsx";
import { formatPixels, useViewport } from "../../viewport.ts";
import "./dependency.css";
import { computeArcLevels, createArcPaths, getArcHeight } from "./layout.ts";

export type Word = CallResponse<"sentenceArcs">["words"][number];

interface Props {
  words: readonly Word[];
  selectedIndex?: number;
  select(word: number): void;
  describeWord(word: number): string;
}

/** Whether the word at `position` is the gold or the predicted head of `dependent`. */
export function isHeadPosition(dependent: Word | undefined, position: number): boolean {
  return [dependent?.gold.head, dependent?.predicted?.head].includes(position + 1);
}

/** Gold arcs above the words and predicted ones below. A relation is at its arrow, so it is visible with its word. */
export function Arcs({ words, selectedIndex, select, describeWord }: Props): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const row = useRef<HTMLDivElement>(null);
  const [wordCentres, setWordCentres] = useState<readonly number[]>([]);
  const { width } = useViewport(row);
  useLayoutEffect(() => {
    const buttons = row.current?.querySelectorAll("button") ?? [];
    setWordCentres(Array.from(buttons, ({ offsetLeft, offsetWidth }) => offsetLeft + offsetWidth / 2));
  }, [words, width]);
  const scrollTarget = selectedIndex ?? words.findIndex(({ status }) => status !== "right");
  useLayoutEffect(() => {
    const [scroller, centre] = [frame.current, wordCentres[scrollTarget]];
    if (!scroller || centre === undefined) return;
    const offset = centre - scroller.scrollLeft;
    if (offset < 0.1 * scroller.clientWidth || offset > 0.9 * scroller.clientWidth)
      scroller.scrollLeft = centre - scroller.clientWidth / 2;
  }, [scrollTarget, wordCentres]);

  useLayoutEffect(() => {
    if (selectedIndex !== undefined) frame.current?.scrollIntoView({ block: "nearest" });
  }, [selectedIndex]);

  return (
    <div ref={frame} class="dependency-frame">
      <div class={`dependency-drawing ${selectedIndex === undefined ? "" : "has-choice"}`}>
        <ArcLayer side="gold" words={words} wordCentres={wordCentres} selectedIndex={selectedIndex} />
        <div ref={row} class="dependency-words" role="toolbar" aria-label="Words" onKeyDown={handleButtonGroupKeyDown}>
          {words.map(({ form, gold, predicted, status }, word) => (
            <button
              key={word}
              type="button"
              class={`${status ?? ""} ${isHeadPosition(words[selectedIndex ?? -1], word) ? "is-head" : ""}`}
              title={describeWord(word)}
              aria-pressed={word === selectedIndex}
              tabIndex={word === (selectedIndex ?? 0) ? 0 : -1}
              onClick={() => select(word)}
            >
              <span
                class={`dependency-relation gold ${predicted && predicted.relation !== gold.relation ? "differs" : ""}`}
              >
                {gold.relation}
              </span>
              <span class="dependency-form">{form}</span>
              <span class="dependency-tag">
                {gold.tag}
                {predicted && predicted.tag !== gold.tag && <span class="wrong-ink">→{predicted.tag}</span>}
              </span>
              {predicted && (
                <span class={`dependency-relation predicted ${predicted.relation === gold.relation ? "" : "differs"}`}>
                  {predicted.relation}
                </span>
              )}
            </button>
          ))}
        </div>
        {words[0].predicted && (
          <ArcLayer side="predicted" words={words} wordCentres={wordCentres} selectedIndex={selectedIndex} />
        )}
      </div>
    </div>
  );
}

interface ArcLayerProps {
  words: readonly Word[];
  selectedIndex?: number;
  side: "gold" | "predicted";
  wordCentres: readonly number[];
}

function ArcLayer({ side, words, wordCentres, selectedIndex }: ArcLayerProps): JSX.Element {
  const { heads, levels } = useMemo(() => {
    const heads = words.map((word) => word[side]?.head ?? 0);
    return { heads, levels: computeArcLevels(heads) };
  }, [words]);
  const height = getArcHeight(Math.max(...levels)) + 2;
  // Arcs from one head overlap at their start, where the last one drawn is on top.
  const getZIndex = (word: number): number =>
    word === selectedIndex ? 2 : Number(words[word].status === "wrong_head");
  const order =
    wordCentres.length === words.length ? [...words.keys()].sort((a, b) => getZIndex(a) - getZIndex(b)) : [];
  return (
    <svg
      class={`dependency-arcs ${side}`}
      style={{ height: formatPixels(height) }}
      role="img"
      aria-label={`${side} arcs`}
    >
      <g transform={side === "gold" ? `translate(0 ${height})` : "scale(1 -1)"}>
        {order.map((word) => {
          const { line, arrow } = createArcPaths(wordCentres[heads[word] - 1], wordCentres[word], levels[word]);
          return (
            <g key={word} class={`${words[word].status ?? ""} ${word === selectedIndex ? "chosen" : ""}`}>
              <path class="dependency-line" d={line} />
              <path d={arrow} />
            </g>
          );
        })}
      </g>
    </svg>
  );
}
