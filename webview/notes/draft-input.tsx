import type { JSX } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { closeDraft, type Draft, draft, leaveDraft, submitDraft } from "./draft.ts";

const MAX_CHOICES = 8;

const parts = {
  label: { name: "The right label", hint: "The right label" },
  tags: { name: "A tag", hint: "A kind of error, such as negation" },
  note: { name: "A note", hint: "Enter saves, Shift+Enter starts a new line" },
};

/** Returns the exact match first, then the choices that start with `text`, then those that contain it. */
function filterChoices(choices: readonly string[], text: string): string[] {
  const typed = text.trim().toLowerCase();
  const getRank = (choice: string): number =>
    [choice === text.trim(), choice.toLowerCase() === typed, choice.toLowerCase().startsWith(typed), true].indexOf(
      true,
    );
  return choices
    .filter((choice) => choice.toLowerCase().includes(typed))
    .sort((first, second) => getRank(first) - getRank(second))
    .slice(0, MAX_CHOICES);
}

function getChoices({ part }: Draft, review?: CallResponse<"review">): readonly string[] {
  if (part === "label") return review?.labels?.all ?? [];
  return part === "tags" && review
    ? review.knownTags.filter((tag) => !review.tags.some((existing) => existing.tag === tag))
    : [];
}

/** An input that takes the focus, and restores it when Enter or Escape closes the input. */
export function DraftInput({ editing, review }: { editing: Draft; review?: CallResponse<"review"> }): JSX.Element {
  const { part, text, isSeeded } = editing;
  const id = useId();
  const input = useRef<HTMLInputElement & HTMLTextAreaElement>(null);
  const [navigatedIndex, setNavigatedIndex] = useState<number>();
  const matches = filterChoices(getChoices(editing, review), text);
  // A label must be one of the choices, while a tag may be new.
  const active = navigatedIndex ?? (part === "label" && text.trim() ? 0 : -1);

  useLayoutEffect(() => input.current?.focus(), []);
  useLayoutEffect(() => {
    if (part !== "note" || !review || isSeeded) return;
    draft.value = { ...editing, text: [review.note, text].filter(Boolean).join(" "), isSeeded: true };
  }, [review]);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing) return;
    const step = part === "note" ? undefined : { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (step) setNavigatedIndex(Math.max(-1, Math.min(matches.length - 1, active + step)));
    else if (event.key === "Escape") closeDraft(editing);
    else if (event.key === "Enter" && !event.shiftKey) void submitDraft({ ...editing, text: matches[active] ?? text });
    else return;
    event.preventDefault();
  };
  // A blur caused by remounting the input does not close the draft.
  const onBlur = ({ target }: FocusEvent): void =>
    queueMicrotask(() => {
      if (draft.value?.identity === editing.identity && (target as Element).isConnected) leaveDraft();
    });
  const onInput = (): void => {
    draft.value = { ...editing, text: input.current?.value ?? "" };
    setNavigatedIndex(undefined);
  };
  const { name, hint } = parts[part];
  const sharedProps = { ref: input, value: text, placeholder: hint, "aria-label": name, onKeyDown, onInput, onBlur };

  if (part === "note") return <textarea {...sharedProps} class="review-entry" />;
  return (
    <div class="review-entry toolbar">
      <input
        {...sharedProps}
        type="text"
        role="combobox"
        aria-expanded={matches.length > 0}
        aria-controls={id}
        aria-activedescendant={matches[active] === undefined ? undefined : `${id}-${active}`}
      />
      <div id={id} role="listbox" aria-label="Choices" hidden={matches.length === 0}>
        {matches.map((choice, index) => (
          <div
            key={choice}
            id={`${id}-${index}`}
            role="option"
            class="review-chip clipped"
            aria-selected={index === active}
            onMouseDown={(event) => {
              // The input keeps the focus.
              event.preventDefault();
              void submitDraft({ ...editing, text: choice });
            }}
          >
            {choice}
          </div>
        ))}
      </div>
    </div>
  );
}
