import { computed, signal } from "@preact/signals";
import { connection, status } from "../connection.ts";

/** Undefined until the user opens, edits or closes the role editor. */
const requestedVisibility = signal<boolean | undefined>(undefined);
let wasClosed = false;

/** An ambiguous file that has never loaded opens the role editor without a request. */
export const isRoleEditorVisible = computed(() => {
  const { summary, diagnostic } = status.value;
  return requestedVisibility.value ?? Boolean(connection.editor && !summary && diagnostic?.interpretations?.length);
});

export function openRoleEditor(): void {
  requestedVisibility.value = true;
}

export function closeRoleEditor(): void {
  wasClosed = true;
  requestedVisibility.value = false;
}

/** The `ref` of the element that contains the opening button. It returns the focus there when the role editor closes. */
export function restoreFocus(container: HTMLElement | null): void {
  if (!container || !wasClosed) return;
  wasClosed = false;
  container.querySelector<HTMLElement>("button, vscode-button")?.focus();
}
