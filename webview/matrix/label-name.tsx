import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { abbreviateNames } from "./abbreviate.ts";
import type { MatrixHeading } from "./model.ts";

const MAX_UNTRUNCATED_LENGTH = 14;
const SUFFIX_LENGTH = 8;

const graphemeSegmenter = new Intl.Segmenter();

/** Returns the headings' names, abbreviated to fit `maxWidth` pixels in the matrix's font. */
export function useFittedNames(headings: readonly MatrixHeading[], maxWidth: number): string[] {
  const names = headings.map(({ name }) => name);
  return useMemo(() => {
    const context = document.createElement("canvas").getContext("2d");
    if (!context) return names;
    const style = getComputedStyle(document.body);
    context.font = `${style.getPropertyValue("--small")} ${style.fontFamily}`;
    return abbreviateNames(names, (text) => context.measureText(text).width <= maxWidth - 1);
  }, [names.join("\n"), maxWidth]);
}

/** A name that is truncated in the middle if it overflows, since long labels often differ only at their ends. */
export function LabelName({ name, colourClass = "" }: { name: string; colourClass?: string }): JSX.Element {
  if (name.length <= MAX_UNTRUNCATED_LENGTH) return <span class={`clipped ${colourClass}`}>{name}</span>;
  const splitIndex = graphemeSegmenter.segment(name).containing(name.length - SUFFIX_LENGTH)?.index;
  return (
    // A screen reader would read the two parts as two words.
    <span class={`clipped label-name ${colourClass}`} dir="auto" role="img" aria-label={name}>
      <span>{name.slice(0, splitIndex)}</span>
      <span>{name.slice(splitIndex)}</span>
    </span>
  );
}

/** "from → to". On overflow both names shrink, so that both stay visible. */
export function LabelPair({ from, to, colourClass }: { from: string; to: string; colourClass?: string }): JSX.Element {
  return (
    <span class="label-pair">
      <PairLabel name={from} />
      <span>
        <span>{" → "}</span>
        <PairLabel name={to} colourClass={colourClass} />
      </span>
    </span>
  );
}

/** A phrase or a list of labels is truncated at its end, since its start and its suffix would read as one word. */
function PairLabel({ name, colourClass = "" }: { name: string; colourClass?: string }): JSX.Element {
  return name.includes(" ") ? (
    <span class={`clipped ${colourClass}`}>{name}</span>
  ) : (
    <LabelName name={name} colourClass={colourClass} />
  );
}
