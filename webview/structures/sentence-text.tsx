import type { JSX } from "preact";
import "./structures.css";

export interface WordState {
  isWrong?: boolean;
  isSelected?: boolean;
  /** Linked to the selected word. */
  isLinked?: boolean;
}

export function getWordClassName({ isWrong, isSelected, isLinked }: WordState): string {
  return ["structure-word", isWrong && "wrong", isSelected && "selected", isLinked && "partner"]
    .filter(Boolean)
    .join(" ");
}

interface Props {
  words: readonly string[];
  getWordState(position: number): WordState;
  onWordClick?(position: number): void;
}

/** The full sentence, since the diagram of a long one shows only a part. Clicking a word selects it in the diagram. */
export function SentenceText({ words, getWordState, onWordClick }: Props): JSX.Element {
  return (
    <p class={onWordClick ? "running-text" : "running-text unlinked"} dir="auto">
      {words.map((word, position) => [
        // Not focusable: each word is keyboard-accessible in the diagram.
        <span
          key={position}
          role="none"
          class={getWordClassName(getWordState(position))}
          onClick={() => onWordClick?.(position)}
        >
          {word}
        </span>,
        " ",
      ])}
    </p>
  );
}
