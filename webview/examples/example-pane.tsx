import type { JSX } from "preact";
import { connection } from "../connection.ts";
import { IconButton } from "../controls.tsx";
import { ErrorNotice, sendRequest, useEngineCall } from "../engine-calls.tsx";
import { Page } from "../layout.tsx";
import { openSourceLocation } from "../links.tsx";
import { Review } from "../notes/review.tsx";
import { Pane } from "../shell/panes.tsx";
import { isNarrow } from "../shell/width.ts";
import { model, navigateView, summary, unfiltered, updateView, view } from "../state.ts";
import { taskViews } from "../tasks/tasks.ts";
import { Metadata } from "./metadata.tsx";
import { Outcome, OutcomeIcon } from "./outcome.tsx";

/** The open example. It does not depend on the filter, so it stays open when it no longer passes. */
export function ExamplePane({ id, isClosable }: { id: string; isClosable?: boolean }): JSX.Element {
  const response = useEngineCall("example", { id }, { scope: unfiltered });
  const example = response.value;
  const { Document } = taskViews[summary.value.task];
  // Selects the default example, which would otherwise close when a click opens code alongside and the layout turns narrow.
  const keepOpen = (): void => {
    if (view.value.example === undefined) updateView({ example: id });
  };
  const heading = (
    <>
      {example && model.value && <OutcomeIcon outcomeCode={example.outcomeCode} />}
      <strong class="clipped">{example?.id ?? id}</strong>
      {example && <Outcome example={example} />}
      <span class="spacer" />
      {example && connection.editor && (
        <IconButton
          icon="go-to-file"
          label="Open in data file"
          onClick={() => void sendRequest("exampleLocation", { row: example.row }).then(openSourceLocation)}
        />
      )}
      {(isClosable || isNarrow.value) && (
        <IconButton icon="close" label="Close the example" onClick={() => navigateView({ example: undefined })} />
      )}
    </>
  );
  return (
    <Pane id="document" name="Document" heading={heading} onInteract={keepOpen}>
      {response.diagnostic && <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} />}
      {example && (
        <Page key={example.id}>
          <Document example={example} />
          <Metadata example={example} />
        </Page>
      )}
      {example && connection.editor && <Review key={example.id} example={example} />}
    </Pane>
  );
}
