import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Role } from "../../src/core/errors.ts";
import { formatCountWithNoun } from "../../src/core/text/format.ts";
import { type Choice, Icon, IconButton, Select } from "../controls.tsx";
import { ActionLink } from "../links.tsx";
import { formatColumnList } from "../shell/roles.tsx";
import {
  type Assignment,
  getAssignments,
  getRoleColumns,
  isMultiColumnRole,
  type MappedFile,
  removeName,
} from "./mapping.ts";
import type { DraftState } from "./use-draft.ts";

/** A file with more columns than this gets a search box. */
const MAX_COLUMNS_WITHOUT_SEARCH = 8;
/** Each column has a selector and five cells, so the rest are reached through the search box. */
const MAX_VISIBLE_COLUMNS = 300;
const NO_ROLE = "none";
const INFERRED = "inferred";

interface FileProps {
  file: MappedFile;
  draft: DraftState;
}

/** One file's first rows, with a role selector on each column. */
export function FileSection({ file, draft }: FileProps): JSX.Element {
  const [search, setSearch] = useState("");
  const { modelKey, modelNames, path, columns, lines } = file;
  const title = modelKey === undefined ? "Examples" : `${modelNames.length > 1 ? "Models" : "Model"} ${modelKey}`;
  const term = search.trim().toLowerCase();
  const matches = columns.filter((column) => column.toLowerCase().includes(term));
  return (
    <section class="role-file" aria-label={title}>
      <div class="toolbar">
        <h2 class="clipped">{title}</h2>
        <span class="clipped quiet" title={path}>
          {path}
        </span>
        <span class="spacer" />
        {columns.length > MAX_COLUMNS_WITHOUT_SEARCH && (
          <input
            type="search"
            aria-label={`Find a column of ${path}`}
            placeholder={`Find in ${formatCountWithNoun(columns.length, "column")}`}
            value={search}
            onInput={({ currentTarget }) => setSearch(currentTarget.value)}
          />
        )}
      </div>
      {term && <SearchResult file={file} draft={draft} matches={matches} />}
      {matches.length > 0 && <RowsTable file={file} draft={draft} columns={matches.slice(0, MAX_VISIBLE_COLUMNS)} />}
      {matches.length > MAX_VISIBLE_COLUMNS && (
        <p class="quiet">Only the first {MAX_VISIBLE_COLUMNS} columns are shown. Search for the others.</p>
      )}
      {lines.length > 0 && <pre>{lines.join("\n")}</pre>}
      {columns.length === 0 && <p class="quiet">This file has no columns to choose from.</p>}
      <RoleList file={file} draft={draft} />
    </section>
  );
}

function SearchResult({ file, draft, matches }: FileProps & { matches: string[] }): JSX.Element {
  const roles = [...file.availableRoles.filter(isMultiColumnRole), undefined];
  return (
    <p class="toolbar">
      <span class="quiet" role="status">
        {formatCountWithNoun(matches.length, "column matches", "columns match")}.
      </span>
      {matches.length > 1 &&
        roles.map((role) => (
          <ActionLink key={role} onClick={() => draft.setRole(file, matches, role)}>
            {role ? `Use all as ${role}` : "Clear their roles"}
          </ActionLink>
        ))}
    </p>
  );
}

function RowsTable({ file, draft, columns }: FileProps & { columns: string[] }): JSX.Element {
  const assignments = getAssignments(draft.mapping, file);
  const indexes = columns.map((column) => file.columns.indexOf(column));
  const getClass = (column: string): string | undefined => (assignments.has(column) ? "assigned" : undefined);
  return (
    <div class="role-rows">
      <table aria-label={`First rows of ${file.path}`}>
        <thead>
          <tr>
            {columns.map((column) => (
              <th key={column} scope="col" class={getClass(column)}>
                <div class="clipped" title={column}>
                  {column}
                </div>
                <RoleSelector file={file} draft={draft} column={column} assignment={assignments.get(column)} />
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {file.rows.map((row, rowIndex) => (
            <tr key={rowIndex}>
              {columns.map((column, index) => (
                <td key={column} class={getClass(column)} title={row[indexes[index]]}>
                  <div class="clipped">{row[indexes[index]]}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function RoleSelector({
  file,
  draft,
  column,
  assignment,
}: FileProps & { column: string; assignment?: Assignment }): JSX.Element {
  // An inferred role is a choice of its own, so that selecting the same role names it in the mapping.
  const choices = file.availableRoles.flatMap((role): Choice<string>[] => [
    ...(assignment?.isInferred && assignment.role === role ? [{ value: INFERRED, title: `${role} (inferred)` }] : []),
    { value: role, title: role },
  ]);
  return (
    <Select
      label={`Role of ${column}`}
      value={assignment?.isInferred ? INFERRED : (assignment?.role ?? NO_ROLE)}
      // Until the mapping loads, inference may yet give the column a role.
      choices={[{ value: NO_ROLE, title: file.usedColumns ? "no role" : "not set" }, ...choices]}
      onChange={(value) => draft.setRole(file, [column], value === NO_ROLE ? undefined : (value as Role))}
    />
  );
}

/** Lists every role, since its column may be scrolled out of view, be a path into JSON, or not exist. */
function RoleList({ file, draft }: FileProps): JSX.Element {
  const { mapping, preview, isLoading } = draft;
  return (
    <ul class="role-list">
      {file.availableRoles.flatMap((role) => {
        const columns = getRoleColumns(mapping, file, role);
        const inHeader = columns.filter((column) => file.columns.includes(column));
        return [
          inHeader.length > 0 && (
            <li key={role}>
              {role} <code class="clipped">{formatColumnList(inHeader)}</code>
            </li>
          ),
          ...columns
            .filter((name) => !inHeader.includes(name))
            .map((name) => (
              <li key={`${role} ${name}`}>
                {preview?.diagnostic && <Icon name="warning" />}
                {role} <code class="clipped">{name}</code> (not in the header)
                <IconButton
                  icon="close"
                  label={`Remove ${name} from ${role}`}
                  onClick={() => draft.setMapping(removeName(mapping, file, role, name))}
                />
              </li>
            )),
        ];
      })}
      {!isLoading && file.notes.map((note) => <li key={note}>{note}</li>)}
    </ul>
  );
}
