import { signal } from "@preact/signals";
import type { CallInput, CallResponse } from "../../src/engine/protocol.ts";
import { sendRequest } from "../engine-calls.tsx";
import { currentExampleId } from "../examples/current-example.ts";
import { updateView, view } from "../state.ts";
import { saveNote, UNSCOPED } from "./saving.ts";

export interface Draft {
  id: string;
  /** Requested when typing starts, because a reload can give a row number to another example before the save. */
  identity: Promise<CallResponse<"exampleIdentity"> | undefined>;
  part: "label" | "tags" | "note";
  text: string;
  /** Whether the text starts from the note that was saved before. */
  isSeeded?: boolean;
  /** The element to which the focus returns. */
  opener: HTMLElement | null;
}

/** The text being typed. It outlives the input, which is remounted when the example loads. */
export const draft = signal<Draft | undefined>(undefined);

/** Drafts whose save failed after their input had closed. They are shown until they are saved or discarded. */
export const failedDrafts = signal<readonly Draft[]>([]);

export function startDraft(id: string, part: Draft["part"]): void {
  leaveDraft();
  // The first listed example, which is shown by default, can be replaced by a reload.
  if (view.peek().example === undefined) updateView({ example: id });
  const identity = sendRequest("exampleIdentity", { id }, UNSCOPED).catch(() => undefined);
  draft.value = { id, identity, part, text: "", opener: document.activeElement as HTMLElement | null };
}

export function closeDraft({ opener }: Draft): void {
  draft.value = undefined;
  if (document.activeElement?.closest(".review-entry")) opener?.focus();
}

function createEdit({ id, part, text, isSeeded }: Draft): CallInput<"saveNote"> {
  if (part === "label") return { id, label: text };
  if (part === "tags") return { id, addTags: text.split(",") };
  // Until the saved note has arrived, `note` would replace it unseen.
  return isSeeded ? { id, note: text } : { id, appendNote: text };
}

/** Returns false if the save failed. An empty input is saved only where that deletes a note. */
async function saveDraft(saved: Draft): Promise<boolean> {
  return (saved.text.trim() === "" && !saved.isSeeded) || saveNote(createEdit(saved), saved.identity);
}

/** The input closes at once, so that the next key is not lost. If the save fails, it opens again with its text. */
export async function submitDraft(submitted: Draft): Promise<void> {
  closeDraft(submitted);
  if (await saveDraft(submitted)) return;
  if (!draft.peek() && currentExampleId.peek() === submitted.id) draft.value = submitted;
  else failedDrafts.value = [...failedDrafts.peek(), submitted];
}

export function discardFailedDraft(discarded: Draft): void {
  failedDrafts.value = failedDrafts.peek().filter((failed) => failed !== discarded);
}

/** Saves a draft whose input is closed, and lists it in `failedDrafts` if that fails. */
export async function saveClosedDraft(closed: Draft): Promise<void> {
  discardFailedDraft(closed);
  if (!(await saveDraft(closed))) failedDrafts.value = [...failedDrafts.peek(), closed];
}

/** Closes the input without Enter: a tag or note is saved, and a partly typed label is dropped. */
export function leaveDraft(): void {
  const current = draft.peek();
  if (!current) return;
  closeDraft(current);
  if (current.part !== "label") void saveClosedDraft(current);
}

currentExampleId.subscribe((id) => {
  if (draft.peek()?.id !== id) leaveDraft();
});
