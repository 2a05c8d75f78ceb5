import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { Checkbox, Icon } from "../controls.tsx";
import { ActionLink } from "../links.tsx";
import { type Column, getHiddenKeys, setColumnsHidden } from "./options.ts";

/** With more columns than this, the list gets a search box. */
const MAX_COLUMNS_WITHOUT_SEARCH = 14;

export function ColumnChooser({ columns }: { columns: readonly Column[] }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const [isOpen, setOpen] = useState(false);
  const [search, setSearch] = useState("");
  const hidden = getHiddenKeys();
  const hiddenCount = columns.filter(({ key }) => hidden.has(key)).length;
  const matches = columns.filter(({ name }) => name.toLowerCase().includes(search.toLowerCase()));
  return (
    <div
      class="table-chooser"
      role="none"
      onFocusOut={({ currentTarget, relatedTarget }) =>
        setOpen(isOpen && currentTarget.contains(relatedTarget as Node))
      }
      onKeyDown={({ key }) => {
        if (key !== "Escape") return;
        button.current?.focus();
        setOpen(false);
      }}
    >
      <button ref={button} type="button" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        Show columns{hiddenCount > 0 && ` (${hiddenCount} hidden)`} <Icon name="chevron-down" />
      </button>
      {isOpen && (
        <div class="popup" role="group" aria-label="Columns" tabIndex={-1}>
          {columns.length > MAX_COLUMNS_WITHOUT_SEARCH && (
            <input
              type="search"
              aria-label="Find a column"
              placeholder="Find a column"
              value={search}
              onInput={({ currentTarget }) => setSearch(currentTarget.value)}
            />
          )}
          <p class="toolbar">
            <ActionLink onClick={() => setColumnsHidden(matches, false)}>Show all</ActionLink>
            <ActionLink onClick={() => setColumnsHidden(matches, true)}>Hide all</ActionLink>
          </p>
          <ul>
            {matches.map((column) => (
              <li key={column.key}>
                <Checkbox
                  checked={!hidden.has(column.key)}
                  onChange={(isVisible) => setColumnsHidden([column], !isVisible)}
                >
                  {column.name}
                </Checkbox>
              </li>
            ))}
          </ul>
        </div>
      )}
    </div>
  );
}
