import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Diagnostic, toDiagnostic } from "../../src/core/errors.ts";
import { quoteQueryValue } from "../../src/core/query/syntax.ts";
import { IconButton } from "../controls.tsx";
import { sendRequest, useEngineCall } from "../engine-calls.tsx";
import { modelName, navigateView, scope, summary, unfiltered } from "../state.ts";
import { QueryError } from "./query-error.tsx";
import "./filter.css";
import { loadRecentQueries, recentQueries, saveRecentQuery } from "./recent.ts";
import { type Suggestion, Suggestions } from "./suggestions.tsx";

/** A query is applied on Enter, and only if the engine accepts it. */
export function FilterBox(): JSX.Element {
  const id = useId();
  const input = useRef<HTMLInputElement>(null);
  const applied = scope.value.filter ?? "";
  const [{ text, cursor }, setDraft] = useState({ text: applied, cursor: applied.length });
  const [menu, setMenu] = useState<"completions" | "recent">();
  const [active, setActive] = useState(-1);
  const [rejected, setRejected] = useState<{ text: string; diagnostic: Diagnostic }>();
  const [scroll, setScroll] = useState(0);
  const [isFocused, setFocused] = useState(false);
  useLayoutEffect(() => setDraft({ text: applied, cursor: applied.length }), [applied]);

  const completions = useEngineCall(
    "completions",
    { before: text.slice(0, cursor) },
    { skip: menu !== "completions", scope: unfiltered },
  );
  const recent = recentQueries.value.map((query): Suggestion => ({ label: query, text: query, kind: "recent" }));
  const suggestions = menu === "recent" ? recent : (completions.value?.suggestions ?? []);
  const isOpen = menu === "recent" || suggestions.length > 0;
  // A reload may remove a column that the filter names.
  const appliedFilterError = useEngineCall("count", { query: "" }, { skip: !applied }).diagnostic;
  const diagnostic = rejected?.text === text ? rejected.diagnostic : text === applied ? appliedFilterError : undefined;

  const showMenu = (next: typeof menu): void => {
    if (next === "recent") void loadRecentQueries();
    setMenu(next);
    setActive(-1);
  };
  const setInputValue = (value: string, position = value.length): void => {
    setDraft({ text: value, cursor: position });
    if (!input.current) return;
    input.current.value = value;
    input.current.setSelectionRange(position, position);
  };
  const applyQuery = async (rawQuery: string): Promise<void> => {
    const query = rawQuery.trim();
    showMenu(undefined);
    if (query !== input.current?.value) setInputValue(query);
    try {
      if (query) await sendRequest("count", { query: "" }, { filter: query });
      // A slow query must not overwrite a later one.
      if (input.current?.value.trim() !== query) return;
      navigateView({ filter: query || undefined });
      if (query) await saveRecentQuery(query);
    } catch (error) {
      setRejected({ text: query, diagnostic: toDiagnostic(error) });
    }
  };
  const acceptSuggestion = async (suggestion: Suggestion | undefined): Promise<void> => {
    if (suggestion?.kind === "recent") return applyQuery(suggestion.text);
    // The displayed suggestions may be for the previous keystroke.
    const currentCompletions =
      completions.currentValue ?? (await sendRequest("completions", { before: text.slice(0, cursor) }, unfiltered));
    const selected = suggestion ?? currentCompletions.suggestions[0];
    if (!selected || input.current?.value !== text) return;
    const head = text.slice(0, currentCompletions.start) + selected.text;
    setInputValue(head + text.slice(cursor).replace(/^[^\s()=!<>~]*\s?/, ""), head.length);
    showMenu("completions");
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const { key, ctrlKey, shiftKey, isComposing } = event;
    const step = { ArrowDown: 1, ArrowUp: -1 }[key];
    // With no partial word and no active suggestion, Tab moves the focus as usual.
    const isCompleting = isOpen && (active >= 0 || (menu === "completions" && /[^\s(]$/.test(text.slice(0, cursor))));
    if (isComposing) return;
    if (key === "Enter") void (isOpen && active >= 0 ? acceptSuggestion(suggestions[active]) : applyQuery(text));
    else if (key === "Tab" && !shiftKey && isCompleting) void acceptSuggestion(suggestions[active]);
    else if (step && isOpen) setActive(((active + 1 + step + suggestions.length + 1) % (suggestions.length + 1)) - 1);
    else if (step) showMenu("recent");
    else if (key === " " && ctrlKey) {
      setInputValue(text, input.current?.selectionStart ?? undefined);
      showMenu("completions");
    } else if (key === "Escape") isOpen ? showMenu(undefined) : setInputValue(applied);
    else return void (["ArrowLeft", "ArrowRight", "Home", "End"].includes(key) && showMenu(undefined));
    event.preventDefault();
    event.stopPropagation();
  };
  const createFocusingHandler = (action: () => unknown) => (): void => {
    input.current?.focus();
    action();
  };

  return (
    <div class="filter">
      <input
        ref={input}
        type="text"
        role="combobox"
        aria-label="Filter"
        aria-autocomplete="list"
        aria-expanded={isOpen}
        aria-controls={isOpen ? id : undefined}
        aria-activedescendant={isOpen && active >= 0 ? `${id}-${active}` : undefined}
        aria-invalid={diagnostic !== undefined}
        aria-describedby={diagnostic && `${id}-problem`}
        placeholder={getPlaceholder()}
        spellcheck={false}
        autocomplete="off"
        value={text}
        onInput={({ currentTarget: { value, selectionStart } }) => {
          setDraft({ text: value, cursor: selectionStart ?? value.length });
          if (value === "") void applyQuery(value);
          else showMenu("completions");
        }}
        onKeyDown={onKeyDown}
        onClick={() => showMenu(text === "" && !isOpen ? "completions" : undefined)}
        onScroll={({ currentTarget }) => setScroll(currentTarget.scrollLeft)}
        onFocus={() => setFocused(true)}
        onBlur={() => {
          setFocused(false);
          showMenu(undefined);
        }}
      />
      {diagnostic && (
        <QueryError
          id={`${id}-problem`}
          text={text}
          diagnostic={diagnostic}
          scrollLeft={scroll}
          isMessageVisible={isFocused && !isOpen}
        />
      )}
      <div class="filter-buttons" role="none" onMouseDown={(event) => event.preventDefault()}>
        {text && (
          <IconButton icon="close" label="Clear the filter" onClick={createFocusingHandler(() => applyQuery(""))} />
        )}
        <IconButton
          icon="history"
          label="Recent queries"
          expanded={menu === "recent"}
          onClick={createFocusingHandler(() => showMenu(menu === "recent" ? undefined : "recent"))}
        />
      </div>
      {isOpen && (
        <Suggestions
          id={id}
          label={menu === "recent" ? "Recent queries" : "Completions"}
          suggestions={suggestions}
          active={active}
          onSelect={(suggestion) => void acceptSuggestion(suggestion)}
        />
      )}
    </div>
  );
}

function getPlaceholder(): string {
  const example = summary.value.textColumns.length > 0 ? 'text ~ "capital"' : `NOT ${quoteQueryValue(modelName.value)}`;
  return `Filter, such as ${example}`;
}
