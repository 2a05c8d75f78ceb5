// Reads and changes the role of a column in a `ColumnMapping`. Every function is pure.
import type { ColumnMapping, ExampleColumns } from "../../src/core/column-mapping.ts";
import type { Role } from "../../src/core/errors.ts";
import type { FilePreview } from "../../src/engine/protocol.ts";

type ColumnsByRole = Partial<Record<Role, string[]>>;

/** A previewed file, with the columns that inference last gave to each role that the mapping does not name. */
export interface MappedFile extends FilePreview {
  inferredColumns: ColumnsByRole;
}

export interface Assignment {
  role: Role;
  isInferred: boolean;
}

/** A column that has several roles is shown with the first of these. */
const rolesByPriority: Role[] = ["gold", "prediction", "scores", "text", "time", "id"];

export function isMultiColumnRole(role: Role): boolean {
  return role === "text" || role === "scores";
}

function getEntries({ columns, models = {} }: ColumnMapping, { modelKey }: FilePreview): ExampleColumns {
  return (modelKey === undefined ? columns : Object.hasOwn(models, modelKey) && models[modelKey]) || {};
}

function setEntries(mapping: ColumnMapping, { modelKey }: FilePreview, changes: ExampleColumns): ColumnMapping {
  return mergeMappings(mapping, modelKey === undefined ? { columns: changes } : { models: { [modelKey]: changes } });
}

function mergeMappings(base: ColumnMapping, changes: ColumnMapping): ColumnMapping {
  const models = new Map(Object.entries(base.models ?? {}));
  for (const [key, columns] of Object.entries(changes.models ?? {}))
    models.set(key, { ...models.get(key), ...columns });
  const labels = changes.labels ?? base.labels;
  return {
    task: changes.task ?? base.task,
    ...(labels && { labels }),
    columns: { ...base.columns, ...changes.columns },
    models: Object.fromEntries(models),
  };
}

/** The columns that `mapping` names for `role`, spelled as in the header. Undefined if the role is left to inference. */
function getNamedColumns(mapping: ColumnMapping, file: FilePreview, role: Role): string[] | undefined {
  const entry = getEntries(mapping, file)[role];
  if (entry === undefined) return undefined;
  const matchHeader = (name: string): string =>
    file.columns.includes(name)
      ? name
      : (file.columns.find((column) => column.toLowerCase() === name.toLowerCase()) ?? name);
  return [entry].flat().filter(Boolean).map(matchHeader);
}

export function getRoleColumns(mapping: ColumnMapping, file: MappedFile, role: Role): string[] {
  return getNamedColumns(mapping, file, role) ?? file.inferredColumns[role] ?? [];
}

/** By column. A role that the mapping names takes precedence over an inferred one. */
export function getAssignments(mapping: ColumnMapping, file: MappedFile): Map<string, Assignment> {
  const assignments = new Map<string, Assignment>();
  for (const isInferred of [false, true]) {
    for (const role of rolesByPriority.filter((availableRole) => file.availableRoles.includes(availableRole))) {
      if ((getNamedColumns(mapping, file, role) === undefined) !== isInferred) continue;
      for (const column of getRoleColumns(mapping, file, role))
        if (!assignments.has(column)) assignments.set(column, { role, isInferred });
    }
  }
  return assignments;
}

/** An empty string or list means that no column has the role, and that none is inferred. */
function toEntry(role: Role, columns: readonly string[]): string | string[] {
  return isMultiColumnRole(role) && columns.length !== 1 ? [...columns] : (columns[0] ?? "");
}

/** Gives `role`, or no role if it is undefined, to `columns`, and takes every other role from them. */
export function assignRole(
  mapping: ColumnMapping,
  file: MappedFile,
  columns: readonly string[],
  role: Role | undefined,
): ColumnMapping {
  const changes: [Role, string | string[]][] = [];
  for (const availableRole of file.availableRoles) {
    const current = getRoleColumns(mapping, file, availableRole);
    const remaining = current.filter((column) => !columns.includes(column));
    if (availableRole === role) {
      const next = isMultiColumnRole(role) ? [...new Set([...current, ...columns])] : [...columns];
      // The order of score columns can decide their labels, so it must not depend on the order of selection.
      if (role === "scores") next.sort((left, right) => file.columns.indexOf(left) - file.columns.indexOf(right));
      changes.push([role, toEntry(role, next)]);
    } else if (remaining.length < current.length) changes.push([availableRole, toEntry(availableRole, remaining)]);
  }
  return setEntries(mapping, file, Object.fromEntries(changes));
}

/** Removes `name` from the entry of `role`. If no name remains, the role is inferred again. */
export function removeName(mapping: ColumnMapping, file: MappedFile, role: Role, name: string): ColumnMapping {
  const remaining = getRoleColumns(mapping, file, role).filter((column) => column !== name);
  return setEntries(mapping, file, { [role]: remaining.length > 0 ? toEntry(role, remaining) : undefined });
}

/** `selection.models` is keyed by model name, which differs from the key in `mapping.models` for a glob. */
export function applyInterpretation(
  mapping: ColumnMapping,
  files: readonly FilePreview[],
  selection: ColumnMapping,
): ColumnMapping {
  const findKey = (name: string): string => files.find(({ modelNames }) => modelNames.includes(name))?.modelKey ?? name;
  const models = Object.entries(selection.models ?? {}).map(([name, columns]) => [findKey(name), columns]);
  return mergeMappings(mapping, { ...selection, models: Object.fromEntries(models) });
}

/** A load that failed infers nothing, so its files keep the inferred columns of `previous`. */
export function addInferredColumns(
  mapping: ColumnMapping,
  files: readonly FilePreview[],
  previous: readonly MappedFile[],
): MappedFile[] {
  return files.map((file) => {
    const earlier = previous.find(({ modelKey, path }) => modelKey === file.modelKey && path === file.path);
    const inferred = Object.entries(file.usedColumns ?? {}).filter(
      ([role]) => getNamedColumns(mapping, file, role as Role) === undefined,
    );
    return { ...file, inferredColumns: { ...earlier?.inferredColumns, ...Object.fromEntries(inferred) } };
  });
}
