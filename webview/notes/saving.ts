import { signal } from "@preact/signals";
import pLimit from "p-limit";
import { type Diagnostic, toDiagnostic } from "../../src/core/errors.ts";
import type { CallInput } from "../../src/engine/protocol.ts";
import { sendRequest } from "../engine-calls.tsx";

/** Notes apply to the data file, regardless of the view's scope. */
export const UNSCOPED = { filter: undefined, thresholds: undefined, corrected: undefined };

/** The error of the last failed edit. A successful edit clears it. */
export const lastSaveError = signal<{ id: string; diagnostic: Diagnostic } | undefined>(undefined);

const enqueue = pLimit(1);

/** Saves edits serially, in call order. Returns whether `edit` was saved. */
export function saveNote(
  edit: CallInput<"saveNote">,
  identity?: Promise<CallInput<"saveNote">["identity"]>,
): Promise<boolean> {
  return enqueue(async () => {
    try {
      await sendRequest("saveNote", { ...edit, identity: await identity }, UNSCOPED);
      lastSaveError.value = undefined;
      return true;
    } catch (error) {
      lastSaveError.value = { id: edit.id, diagnostic: toDiagnostic(error) };
      return false;
    }
  });
}
