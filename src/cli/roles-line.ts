import type { ModelRoles, Roles } from "../core/roles.ts";

/** One line that names the columns that were scored, and how the files were joined. Empty if no column has a name. */
export function formatRoles({ examples, models }: Roles): string {
  const groups = Map.groupBy(Object.keys(models), (name) => formatModelRoles(models[name]));
  const modelParts = [...groups]
    .filter(([description]) => description)
    .map(([description, names]) => (groups.size > 1 ? `${names.join(", ")}: ${description}` : description));
  const exampleParts = [
    formatRole("id", examples.id),
    formatRole("text", examples.text),
    formatRole("gold", examples.gold),
  ];
  return [exampleParts.filter(Boolean).join(", "), ...modelParts].filter(Boolean).join("; ");
}

function formatModelRoles({ prediction, scores, scoresAre, joinedBy, id, joinedTo }: ModelRoles): string {
  const key =
    id === undefined ? joinedBy : `"${id}"${joinedTo === undefined || joinedTo === id ? "" : ` = "${joinedTo}"`}`;
  const parts = [
    formatRole("prediction", prediction),
    scores?.length && `${formatRole("scores", scores)}${scoresAre ? ` (${scoresAre})` : ""}`,
    joinedBy && `joined by ${joinedBy === "row" ? "row" : key}`,
  ];
  return parts.filter(Boolean).join(", ");
}

function formatRole(role: string, columns: string | readonly string[] = []): string {
  const names = [columns].flat();
  return names.length === 0 ? "" : `${role} ${formatColumns(names, 3)}`;
}

/** More than `maxCount` names are shortened to the first ones and the last. */
export function formatColumns(columns: readonly string[], maxCount: number): string {
  const names = columns.map((column) => `"${column}"`);
  return (names.length > maxCount ? [...names.slice(0, maxCount - 2), "…", names.at(-1)] : names).join(" ");
}
