import type { JSX } from "preact";

export function matchesSearch(name: string, search: string): boolean {
  return name.toLowerCase().includes(search.trim().toLowerCase());
}

export function LabelFinder({ value, onInput }: { value: string; onInput(value: string): void }): JSX.Element {
  return (
    <input
      type="search"
      class="matrix-finder"
      aria-label="Find a label"
      placeholder="Find a label"
      value={value}
      onInput={({ currentTarget }) => onInput(currentTarget.value)}
    />
  );
}
