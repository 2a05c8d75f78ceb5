import type { ComponentChildren, JSX } from "preact";
import { formatLinePosition, type SourceLocation } from "../src/core/source-location.ts";
import { getBaseName } from "../src/core/text/format.ts";
import { connection } from "./connection.ts";
import { focusMainList } from "./examples/list-focus.ts";
import { focus, listExamples } from "./state.ts";

interface ActionProps {
  onClick(event: MouseEvent): void;
  children: ComponentChildren;
  /** The tooltip. */
  title?: string;
  /** The accessible name, if the text is not descriptive enough. */
  label?: string;
  class?: string;
  current?: boolean;
}

/** A button with the role of a link. It is not an anchor, since the editor's frame would open the `href`. */
export function ActionLink({
  onClick,
  children,
  title,
  label,
  class: className = "link",
  current,
}: ActionProps): JSX.Element {
  return (
    <button
      type="button"
      role="link"
      class={className}
      title={title}
      aria-label={label}
      aria-current={current || undefined}
      onClick={onClick}
    >
      {children}
    </button>
  );
}

export function canListExamples(query: string): boolean {
  return connection.canList?.(query) ?? true;
}

/** Lists the examples that a query selects. A second Enter moves the focus to the list. */
export function QueryLink({ query, ...rest }: { query: string } & Omit<ActionProps, "onClick">): JSX.Element {
  if (!canListExamples(query)) return <span class={`${rest.class ?? ""} inert`}>{rest.children}</span>;
  const current = focus.value === query;
  // A click event with `detail` 0 comes from the keyboard.
  const handleClick = ({ detail }: MouseEvent): void =>
    current && detail === 0 ? focusMainList() : listExamples(query);
  return <ActionLink title={query} {...rest} current={current} onClick={handleClick} />;
}

export function formatSourceLocation({ file, cell, line, isCandidate }: SourceLocation): string {
  if (line === undefined) return getBaseName(file);
  return `${getBaseName(file)}:${formatLinePosition({ cell, line })}${isCandidate ? " (candidate)" : ""}`;
}

export function openSourceLocation({ file, cell, line }: SourceLocation): void {
  void connection.editor?.openSourceLocation({ file, cell, line });
}

/** Opens a file at a line, in an adjacent editor group. The default text is like `features.py:42`. */
export function LocationLink({
  location,
  children,
}: {
  location: SourceLocation;
  children?: ComponentChildren;
}): JSX.Element {
  const text = children ?? formatSourceLocation(location);
  if (!connection.editor) return <span class="quiet">{text}</span>;
  return (
    <ActionLink title={location.file} onClick={() => openSourceLocation(location)}>
      {text}
    </ActionLink>
  );
}

export function ManualLink({ page, children }: { page: string; children: ComponentChildren }): JSX.Element | null {
  const { editor } = connection;
  return editor ? <ActionLink onClick={() => void editor.openManual(page)}>{children}</ActionLink> : null;
}
