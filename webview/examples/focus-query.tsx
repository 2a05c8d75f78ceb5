import type { JSX } from "preact";
import { IconButton } from "../controls.tsx";
import { focus, listExamples } from "../state.ts";
import { focusMainList } from "./list-focus.ts";

/** The query that narrows the list, with a button that clears it. The button then unmounts, so the focus moves to the list. */
export function FocusQuery(): JSX.Element | null {
  const clear = (): void => {
    listExamples(undefined);
    focusMainList();
  };
  if (!focus.value) return null;
  return (
    <>
      <code class="clipped" title={focus.value}>
        {focus.value}
      </code>
      <IconButton icon="close" label="List all examples" onClick={clear} />
    </>
  );
}
