import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Diagnostic } from "../../src/core/errors.ts";
import { formatPixels } from "../viewport.ts";

interface Props {
  id: string;
  text: string;
  diagnostic: Diagnostic;
  /** The input's horizontal scroll offset. */
  scrollLeft: number;
  isMessageVisible: boolean;
}

/** An input cannot style part of its text, so a transparent copy overlays it and shows the error underline. */
export function QueryError({ id, text, diagnostic, scrollLeft, isMessageVisible }: Props): JSX.Element {
  const [start, end] = diagnostic.range ?? [0, text.length];
  const word = useRef<HTMLSpanElement>(null);
  const [left, setLeft] = useState(0);
  useLayoutEffect(() => setLeft(Math.max(0, word.current?.offsetLeft ?? 0)), [text, start, scrollLeft]);
  return (
    <>
      <div class="filter-copy" aria-hidden="true">
        <span style={{ marginLeft: formatPixels(-scrollLeft) }}>{text.slice(0, start)}</span>
        <span ref={word} class="filter-fault">
          {text.slice(start, end)}
        </span>
      </div>
      <div class="filter-message" hidden={!isMessageVisible}>
        <span style={{ flexBasis: formatPixels(left) }} />
        <p id={id} role="alert">
          {diagnostic.message}
        </p>
      </div>
    </>
  );
}
