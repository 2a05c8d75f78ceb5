import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { Icon, IconButton } from "../controls.tsx";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { ActionLink, QueryLink } from "../links.tsx";
import { view } from "../state.ts";
import type { Example } from "../tasks/views.ts";
import { type Draft, discardFailedDraft, draft, failedDrafts, saveClosedDraft, startDraft } from "./draft.ts";
import { DraftInput } from "./draft-input.tsx";
import { getShortcutKey, KeyButton } from "./shortcuts.tsx";
import "./notes.css";
import { lastSaveError, saveNote, UNSCOPED } from "./saving.ts";

const actions: { key: string; title: string; part: Draft["part"] }[] = [
  { key: "c", title: "Correct label", part: "label" },
  { key: "t", title: "Tag", part: "tags" },
  { key: "n", title: "Note", part: "note" },
];

/** The footer of the open example: the review actions, and its correction, tags and note. */
export function Review({ example }: { example: Example }): JSX.Element {
  // A key press may precede the example's response, and applies to the most recently selected example.
  const id = view.value.example ?? example.id;
  const { currentValue: review, diagnostic, retry } = useEngineCall("review", { id }, { scope: UNSCOPED });
  const canCorrect = useEngineCall("canCorrect", undefined, { scope: UNSCOPED }).value;
  const availableActions = actions.filter(({ part }) => part !== "label" || canCorrect);
  const editing = draft.value?.id === id ? draft.value : undefined;

  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent): void => {
      const action = availableActions.find(({ key }) => key === getShortcutKey(event));
      if (!action) return;
      event.preventDefault();
      startDraft(id, action.part);
    };
    document.addEventListener("keydown", onKeyDown);
    return () => document.removeEventListener("keydown", onKeyDown);
  }, [id, canCorrect]);

  const showsUnsaved = lastSaveError.value?.id === id || failedDrafts.value.length > 0;
  const failure = diagnostic ?? (showsUnsaved ? lastSaveError.value?.diagnostic : undefined);
  return (
    <section class="review" aria-label="Review">
      {failure && <ErrorNotice diagnostic={failure} retry={retry} />}
      {failedDrafts.value.map((failed, index) => (
        <FailedDraft key={index} failed={failed} />
      ))}
      {review?.note && editing?.part !== "note" && <p class="review-note">{review.note}</p>}
      {editing && <DraftInput key={editing.part} editing={editing} review={review} />}
      <div class="toolbar">
        {review && <ReviewChips id={id} review={review} />}
        <span class="review-actions">
          {availableActions.map(({ key, title, part }) => (
            <KeyButton key={key} letter={key} title={title} onClick={() => startDraft(id, part)} />
          ))}
        </span>
      </div>
    </section>
  );
}

function FailedDraft({ failed }: { failed: Draft }): JSX.Element {
  return (
    <p class="review-note">
      <span class="quiet">Not saved on {failed.id}:</span> {failed.text}{" "}
      <ActionLink onClick={() => void saveClosedDraft(failed)}>Save again</ActionLink>{" "}
      <ActionLink onClick={() => discardFailedDraft(failed)}>Discard</ActionLink>
    </p>
  );
}

function ReviewChips({ id, review: { labels, tags } }: { id: string; review: CallResponse<"review"> }): JSX.Element {
  return (
    <>
      {labels?.reviewed !== undefined && (
        <span class="review-chip">
          <Icon name={labels.reviewed === labels.gold ? "check" : "edit"} />
          <span class="clipped">
            {labels.reviewed === labels.gold ? `kept ${labels.gold}` : `${labels.gold} corrected to ${labels.reviewed}`}
          </span>
          <IconButton icon="close" label="Withdraw the correction" onClick={() => void saveNote({ id, label: "" })} />
        </span>
      )}
      {tags.map(({ tag, query }) => (
        <span key={tag} class="review-chip">
          <Icon name="tag" />
          <QueryLink class="plain-link clipped" query={query}>
            {tag}
          </QueryLink>
          <IconButton
            icon="close"
            label={`Remove the tag ${tag}`}
            onClick={() => void saveNote({ id, removeTags: [tag] })}
          />
        </span>
      ))}
    </>
  );
}
