import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { type Choice, SegmentedControl } from "../../controls.tsx";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { getViewOption, model, modelName, unfiltered } from "../../state.ts";
import { useItemSelection } from "../../structures/selection.ts";
import { getWordClassName, SentenceText, type WordState } from "../../structures/sentence-text.tsx";
import { ErrorStepper } from "../../structures/stepper.tsx";
import { getNextListIndex } from "../../viewport.ts";
import type { Example } from "../views.ts";
import "./alignment.css";
import { Edges, type Layer, Legend } from "./edges.tsx";
import { createGeometry } from "./geometry.ts";
import { Readout } from "./readout.tsx";
import {
  getErrorQueries,
  getWordAtIndex,
  getWordIndex,
  getWordLinks,
  outcomeProperties,
  type Sentence,
  type Side,
  sides,
  type Word,
} from "./sentence.ts";

const WORDS_PER_PAGE = 10;

const layers: Choice<Layer>[] = [
  { value: "both", title: "Both", hint: "The gold, with missed and extra links flagged" },
  { value: "gold", title: "Gold" },
  { value: "predicted", title: "Predicted" },
];

export function Document({ example }: { example: Example }): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("alignedSentence", { row: example.row }, { scope: unfiltered })}>
      {(sentence) => <AlignedSentence id={example.id} sentence={sentence} />}
    </AsyncContent>
  );
}

/** Up and Down move within a sentence. Left and Right go to a linked word, or else to the same relative position. */
function getWordAfterKeyPress(key: string, from: Word, { words, links }: Sentence): Word | undefined {
  const side = ({ ArrowLeft: "source", ArrowRight: "target" } as const)[key as "ArrowLeft" | "ArrowRight"];
  if (!side) {
    const position = getNextListIndex(key, from.position, words[from.side].length, WORDS_PER_PAGE);
    return position === undefined ? undefined : { side: from.side, position };
  }
  if (side === from.side || words[side].length === 0) return from;
  const wordLinks = getWordLinks(links, from);
  const link = wordLinks.find(({ outcome }) => outcomeProperties[outcome].gold === "sure") ?? wordLinks.at(0);
  return { side, position: link?.[side] ?? Math.floor((from.position * words[side].length) / words[from.side].length) };
}

function AlignedSentence({ id, sentence }: { id: string; sentence: Sentence }): JSX.Element {
  const { words, links, location } = sentence;
  const [storedLayer, setLayer] = getViewOption<Layer>("alignmentLayer", "both");
  const layer = model.value ? storedLayer : "gold";
  const queries = useMemo(() => getErrorQueries(sentence), [sentence, modelName.value]);
  const [selectedIndex, select] = useItemSelection([id], queries);
  const selectedWord = selectedIndex === undefined ? undefined : getWordAtIndex(sentence, selectedIndex);
  const highlightedLinks = getWordLinks(links, selectedWord);
  const geometry = useMemo(() => createGeometry({ source: words.source.length, target: words.target.length }), [words]);
  const figure = useRef<HTMLDivElement>(null);
  const getWordButton = (index: number | undefined): HTMLElement | undefined =>
    figure.current?.querySelectorAll("button")[index ?? -1];
  useLayoutEffect(() => getWordButton(selectedIndex)?.scrollIntoView({ block: "nearest" }), [selectedIndex]);

  const toggleWord = (word: Word): void =>
    select(getWordIndex(sentence, word) === selectedIndex ? undefined : getWordIndex(sentence, word));
  const onWordKeyDown = (event: KeyboardEvent, from: Word): void => {
    const word = getWordAfterKeyPress(event.key, from, sentence);
    if (!word || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    select(getWordIndex(sentence, word));
    getWordButton(getWordIndex(sentence, word))?.focus();
  };
  const getWordState = (word: Word): WordState => ({
    isWrong: queries[getWordIndex(sentence, word)].length > 0,
    isSelected: getWordIndex(sentence, word) === selectedIndex,
    isLinked: word.side !== selectedWord?.side && highlightedLinks.some((link) => link[word.side] === word.position),
  });

  const renderColumn = (side: Side): JSX.Element => (
    <div
      class={`alignment-column ${side}`}
      role="toolbar"
      aria-orientation="vertical"
      aria-label={`Words of the ${side}`}
    >
      {words[side].map((text, position) => {
        const state = getWordState({ side, position });
        return (
          <button
            key={position}
            type="button"
            class={`${getWordClassName(state)} clipped`}
            title={`${side} word ${position}${state.isWrong ? ", wrongly aligned" : ""}`}
            aria-pressed={state.isSelected}
            tabIndex={position === (selectedWord?.side === side ? selectedWord.position : 0) ? 0 : -1}
            onClick={() => toggleWord({ side, position })}
            onKeyDown={(event) => onWordKeyDown(event, { side, position })}
          >
            {text}
          </button>
        );
      })}
    </div>
  );

  const errors = [...words.source.keys()].filter((position) => queries[position].length > 0);
  return (
    <div class="structure alignment">
      {sides.map((side) => (
        <SentenceText
          key={side}
          words={words[side]}
          getWordState={(position) => getWordState({ side, position })}
          onWordClick={(position) => toggleWord({ side, position })}
        />
      ))}
      <div class="alignment-tools">
        <ErrorStepper
          errors={errors}
          selectedIndex={selectedIndex}
          select={select}
          noun="wrong source word"
          location={location}
        >
          <Legend layer={layer} />
        </ErrorStepper>
        <div class="toolbar">
          <Readout sentence={sentence} word={selectedWord} />
          {model.value && <SegmentedControl label="Links to draw" value={layer} choices={layers} onChange={setLayer} />}
        </div>
      </div>
      <div class="alignment-figure" ref={figure}>
        {renderColumn("source")}
        <Edges links={links} highlightedLinks={selectedWord && highlightedLinks} layer={layer} geometry={geometry} />
        {renderColumn("target")}
      </div>
    </div>
  );
}
