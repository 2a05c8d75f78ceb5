import type { JSX } from "preact";
import { formatCount } from "../../src/core/text/format.ts";
import { connection } from "../connection.ts";
import { openRoleEditor } from "../role-editor/visibility.ts";
import { model, summary } from "../state.ts";

export function formatColumnList(columns: readonly string[]): string {
  return columns.length > 3 ? `${columns[0]} … ${columns.at(-1)} (${formatCount(columns.length)})` : columns.join(", ");
}

/** The columns of the examples and of the selected model, in one line that opens the role editor. */
export function RolesSummary(): JSX.Element {
  const { examples, models } = summary.value.roles;
  const name = model.value?.name;
  const { prediction, scores } = Object.entries(models).find(([key]) => key === name)?.[1] ?? {};
  const { text, gold, time } = examples;
  const roles = Object.entries({ text, gold, time, prediction, scores })
    .map(([role, columns]) => [role, formatColumnList([columns ?? []].flat())])
    .filter(([, columns]) => columns !== "");
  if (examples.columns.length === 0 || roles.length === 0) return <span class="spacer" />;
  const title = roles.map((entry) => entry.join(": ")).join("\n");
  const line = (
    <span class="clipped">
      {roles.map(([role, columns]) => (
        <span key={role}>
          {role} <code>{columns}</code>
        </span>
      ))}
    </span>
  );
  return connection.editor ? (
    <button type="button" class="roles-summary" title={title} onClick={openRoleEditor}>
      <span class="spoken">Columns</span>
      {line}
    </button>
  ) : (
    <p class="roles-summary" title={title}>
      {line}
    </p>
  );
}
