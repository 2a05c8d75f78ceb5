import type { JSX } from "preact";
import { Page } from "../layout.tsx";
import { model, summary } from "../state.ts";
import { LabelPage } from "./label-page.tsx";
import { currentPage, isCentroid, showLabel, showWord } from "./links.tsx";
import { Setup } from "./setup.tsx";
import { DimensionPage, WordPage } from "./word-page.tsx";
import "./words.css";
import { ActionLink } from "../links.tsx";

/** The page of a word, an equivalence class or a label. */
export function Words(): JSX.Element {
  const { kind, target = "" } = currentPage.value;
  const hasLabels = model.value?.hasLabels ?? false;
  const [isWord, isDimension] = [kind === "word", kind === "class" && isCentroid.value];
  const handleSearchKeyDown = ({ key, currentTarget }: KeyboardEvent): void => {
    const input = currentTarget as HTMLInputElement;
    const word = input.value.trim();
    if (key !== "Enter" || !word) return;
    input.value = "";
    showWord(word);
  };
  return (
    <Page>
      {!model.value && <Setup />}
      {summary.value.textColumns.length > 0 && (
        <div class="toolbar words-search">
          <input
            type="search"
            aria-label="Look up a word"
            placeholder="Look up a word"
            onKeyDown={handleSearchKeyDown}
          />
          {hasLabels && (isWord || isDimension) && (
            <ActionLink onClick={() => showLabel()}>Each label’s words</ActionLink>
          )}
        </div>
      )}
      {isWord && <WordPage key={target} word={target} />}
      {isDimension && <DimensionPage key={target} dimension={Number(target)} />}
      {!isWord && !isDimension && hasLabels && <LabelPage label={kind === "label" ? target : undefined} />}
      {!isWord && model.value && !hasLabels && (
        <p class="notice">Look up a word, or click one in a document, to see which examples hold it.</p>
      )}
    </Page>
  );
}
