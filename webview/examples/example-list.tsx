import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { formatCountWithNoun, formatMetric } from "../../src/core/text/format.ts";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { Pane } from "../shell/panes.tsx";
import { activeSearchTerm, focus, model, scope, summary } from "../state.ts";
import { taskViews } from "../tasks/tasks.ts";
import type { ExampleListItem } from "../tasks/views.ts";
import { currentExampleId, firstExampleId } from "./current-example.ts";
import { FocusQuery } from "./focus-query.tsx";
import { leaveListOnEscape, MAIN_LIST_CLASS } from "./list-focus.ts";
import { Listbox, useListState } from "./listbox.tsx";
import { Outcome, OutcomeIcon } from "./outcome.tsx";
import { TextLine } from "./text-line.tsx";

export function ExampleList(): JSX.Element {
  const [total, setTotal] = useState(0);
  const listState = useListState(total);
  // The first list request sorts every example, so it is deferred until after the tab's first request.
  const [canRequest, setCanRequest] = useState(false);
  useEffect(() => setCanRequest(true), []);
  const response = useEngineCall(
    "examples",
    { focus: focus.value, ...listState.range, excerptTerm: activeSearchTerm.value },
    { skip: !canRequest },
  );
  const page = response.value;

  useLayoutEffect(() => {
    setTotal(page?.available ?? page?.total ?? 0);
    if (!page || page.start === 0) firstExampleId.value = page?.examples[0]?.id;
  }, [page]);
  useLayoutEffect(() => listState.scroller.current?.scrollTo({ top: 0 }), [focus.value, scope.value.filter]);

  const { nouns, task } = summary.value;
  const { orderDescription, orderDescriptionWithoutScores = orderDescription } = taskViews[task];
  const heading = (
    <>
      <strong>{page ? formatCountWithNoun(page.total, nouns.example) : "Examples"}</strong>
      {page && total < page.total && page.available !== undefined && <span class="quiet">({total} here)</span>}
      <FocusQuery />
      {!focus.value && model.value && (
        <span class="quiet clipped">{model.value.hasScores ? orderDescription : orderDescriptionWithoutScores}</span>
      )}
    </>
  );
  return (
    <Pane id="list" name="list of examples" heading={heading}>
      {response.diagnostic && <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} />}
      {page?.total === 0 && <p class="notice">No {nouns.example} matches.</p>}
      <Listbox
        listState={listState}
        class={MAIN_LIST_CLASS}
        onKeyDown={leaveListOnEscape}
        label="Examples"
        total={total}
        page={{ start: page?.start ?? 0, items: page?.examples ?? [] }}
        selected={currentExampleId.value}
      >
        {(example) => <ExampleLine example={example} />}
      </Listbox>
    </Pane>
  );
}

function ExampleLine({ example }: { example: ExampleListItem }): JSX.Element {
  const { hasTitles, scoreDisplayFormat: displayFormat = "number" } = taskViews[summary.value.task];
  const { id, text, outcomeCode, score } = example;
  return (
    <>
      {model.value && <OutcomeIcon outcomeCode={outcomeCode} />}
      <span class="example-snippet clipped">
        {hasTitles && <strong class="example-title">{id}</strong>}
        <span class={hasTitles ? "quiet" : undefined}>
          <TextLine text={hasTitles ? text : text || id} searchTerm={activeSearchTerm.value} />
        </span>
      </span>
      <Outcome example={example} />
      {score !== undefined && <span class="example-score">{formatMetric({ displayFormat }, score)}</span>}
    </>
  );
}
