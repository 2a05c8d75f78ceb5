import type { JSX } from "preact";
import { NONE } from "../../../src/core/labels.ts";
import { QueryLink } from "../../links.tsx";
import { model } from "../../state.ts";
import {
  createErrorQuery,
  getOppositeSide,
  getWordLinks,
  type Link,
  outcomeProperties,
  type Sentence,
  type Word,
} from "./sentence.ts";

/** Lists the words linked to the selected word, since in a long sentence they may be outside the viewport. */
export function Readout({ sentence, word }: { sentence: Sentence; word?: Word }): JSX.Element {
  const renderLinkedWords = (origin: Word, predicate: (link: Link) => unknown): JSX.Element[] | string => {
    const side = getOppositeSide(origin.side);
    const links = getWordLinks(sentence.links, origin).filter(predicate);
    if (links.length === 0) return NONE;
    return links.map((link) => <LinkedWord key={link[side]} link={link} text={sentence.words[side][link[side]]} />);
  };
  return (
    <p class="alignment-readout" role="status" aria-label="Links of the selected word">
      {word ? (
        <>
          <strong>{sentence.words[word.side][word.position]}</strong> <span class="alignment-part">gold</span>{" "}
          {renderLinkedWords(word, ({ outcome }) => outcomeProperties[outcome].gold)}
          {model.value && (
            <>
              {" "}
              <span class="alignment-part">predicted</span>{" "}
              {renderLinkedWords(word, ({ outcome }) => outcomeProperties[outcome].isPredicted)}
            </>
          )}
        </>
      ) : (
        <span class="quiet">Select a word to bring its links forward.</span>
      )}
    </p>
  );
}

function LinkedWord({ link, text }: { link: Link; text: string }): JSX.Element {
  const { isWrong, gold } = outcomeProperties[link.outcome];
  return (
    <>
      {isWrong ? (
        <QueryLink class="plain-link wrong-ink" query={createErrorQuery(link)}>
          <bdi>{text}</bdi> ({link.outcome})
        </QueryLink>
      ) : gold === "possible" ? (
        <i class="quiet" title="A possible link">
          <bdi>{text}</bdi>?
        </i>
      ) : (
        <bdi class={gold && "right-ink"}>{text}</bdi>
      )}{" "}
    </>
  );
}
