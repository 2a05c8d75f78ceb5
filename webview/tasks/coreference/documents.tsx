import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { joinWithAnd } from "../../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun, formatPercent } from "../../../src/core/text/format.ts";
import type { TextRange } from "../../../src/core/text/token-search.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { IconButton } from "../../controls.tsx";
import { ErrorNotice, useEngineCall } from "../../engine-calls.tsx";
import { Listbox, useListState } from "../../examples/listbox.tsx";
import { isNarrow } from "../../shell/width.ts";
import { focus, listExamples, scope, updateView, view } from "../../state.ts";
import { getSearchOption } from "./search.tsx";
import "./documents.css";
import { getMetricFamilies } from "./scores.tsx";

type Matches = NonNullable<CallResponse<"coreferenceDocuments">["items"][number]["matches"]>;

/** Two lines: the scores, and a snippet. */
const SEARCH_ROW_HEIGHT = 44;

/** The documents by name, worst first, with their scores. */
export function Documents(): JSX.Element {
  const [searchInput, setSearchInput] = getSearchOption();
  const search = searchInput.trim();
  const filter = joinWithAnd(scope.value.filter, focus.value) || undefined;
  const [total, setTotal] = useState(0);
  const listing = useListState(total, search ? SEARCH_ROW_HEIGHT : undefined);
  const response = useEngineCall("coreferenceDocuments", { ...listing.range, search }, { scope: { filter } });
  const page = response.value;
  const families = getMetricFamilies();

  useLayoutEffect(() => setTotal(page?.total ?? 0), [page]);
  useLayoutEffect(() => listing.scroller.current?.scrollTo({ top: 0 }), [filter, search]);
  // Unless the tab is narrow, the worst document opens with it.
  useLayoutEffect(() => {
    if (page && view.value.example === undefined && !isNarrow.value) updateView({ example: page.items[0]?.id });
  }, [!page]);

  // After each change of the search, the first result opens unless the open document is among the results.
  // In a narrow tab the document closes instead, which makes room for the results.
  const appliedSearch = useRef(search);
  useLayoutEffect(() => {
    if (!response.currentValue || appliedSearch.current === search) return;
    appliedSearch.current = search;
    const ids = response.currentValue.items.map(({ id }) => id);
    if (!search || ids.length === 0) return;
    if (isNarrow.value) updateView({ example: undefined });
    else if (!ids.some((id) => id === view.value.example)) updateView({ example: ids[0] });
  }, [response.currentValue]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (total === 0 || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    listing.scroller.current?.focus();
    listing.setPendingIndex(0);
  };

  return (
    <div class="coreference-documents">
      <div class="toolbar">
        <input
          type="search"
          aria-label="Search titles and text"
          placeholder="Search titles and text"
          value={searchInput}
          onInput={({ currentTarget }) => setSearchInput(currentTarget.value)}
          onKeyDown={onKeyDown}
        />
        {focus.value && <code class="clipped">{focus.value}</code>}
        {focus.value && <IconButton icon="close" label="List all documents" onClick={() => listExamples(undefined)} />}
      </div>
      <div class="coreference-columns" aria-hidden="true">
        <span class="coreference-title clipped">
          {page && `${formatCountWithNoun(total, "document")}, worst first`}
        </span>
        <span title="Wrong mentions">wrong</span>
        {families.map(({ family, title }) => (
          <span key={family}>{title}</span>
        ))}
      </div>
      {response.diagnostic && <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} />}
      {page?.total === 0 && <p class="notice">No document matches.</p>}
      <Listbox
        listState={listing}
        label="Documents"
        total={total}
        page={page ?? { start: 0, items: [] }}
        selected={view.value.example}
      >
        {({ id, mistakes, metrics, matches }) => (
          <div class="coreference-result">
            {" "}
            <div class="coreference-columns">
              <span class="coreference-title clipped" title={id}>
                <Title id={id} match={matches?.titleMatch} />
              </span>
              <span title="Wrong mentions">{formatCount(mistakes)}</span>
              {families.map(({ family, title }) => (
                <span key={family} title={`${title} F1`}>
                  {formatPercent(metrics[`${family}_f1`])}
                </span>
              ))}
            </div>
            {matches && <MatchSnippet matches={matches} />}
          </div>
        )}
      </Listbox>
    </div>
  );
}

function Title({ id, match }: { id: string; match?: TextRange }): JSX.Element {
  if (!match) return <>{id}</>;
  return (
    <>
      {id.slice(0, match.start)}
      <mark class="line-sought">{id.slice(match.start, match.end)}</mark>
      {id.slice(match.end)}
    </>
  );
}

function MatchSnippet({ matches: { snippet, matchCount } }: { matches: Matches }): JSX.Element {
  if (!snippet) return <p class="coreference-snippet">Only the title matches.</p>;
  return (
    <p class="coreference-snippet">
      <span class="clipped">
        {snippet.before}
        <mark class="line-sought">{snippet.match}</mark>
        {snippet.after}
      </span>
      {matchCount > 1 && <span>{formatCountWithNoun(matchCount, "match", "matches")}</span>}
    </p>
  );
}
