/** The class of the list or table that shows the examples that a link selects. */
export const MAIN_LIST_CLASS = "main-list";

let previousFocus: Element | null = null;

/** Moves the focus directly to the list of examples, which may be dozens of tab stops away. */
export function focusMainList(): void {
  previousFocus = document.activeElement;
  document.querySelector<HTMLElement>(`.${MAIN_LIST_CLASS}`)?.focus();
}

/** Escape returns to the cell or link that led to the list. */
export function leaveListOnEscape({ key }: KeyboardEvent): void {
  if (key === "Escape" && previousFocus instanceof HTMLElement) previousFocus.focus();
}
