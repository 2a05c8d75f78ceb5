import type { JSX } from "preact";

/** Returns the lowercase key, or undefined if a modifier is pressed or the target is a text control. */
export function getShortcutKey(event: KeyboardEvent): string | undefined {
  const isTyping = (event.target as Element).closest?.("input, textarea, vscode-dropdown");
  const isReserved = event.defaultPrevented || event.ctrlKey || event.metaKey || event.altKey || event.repeat;
  return isTyping || isReserved ? undefined : event.key.toLowerCase();
}

interface KeyButtonProps {
  letter: string;
  title: string;
  disabled?: boolean;
  onClick(): void;
}

/** A low-emphasis button that shows its keyboard shortcut. */
export function KeyButton({ letter, title, ...rest }: KeyButtonProps): JSX.Element {
  return (
    <button {...rest} type="button" class="review-action" aria-keyshortcuts={letter}>
      <kbd>{letter.toUpperCase()}</kbd> {title}
    </button>
  );
}
