// What a report may disclose besides the responses that tasks classify: the summary, diagnostics and file paths.
import { basename, dirname, isAbsolute, sep } from "node:path";
import type { FileColumns } from "../../core/roles.ts";
import { formatCountWithNoun } from "../../core/text/format.ts";
import type { HasExperiment, HasSelection } from "../context.ts";
import { computeCountMetrics } from "../scoring.ts";
import { createSummary, type Summary } from "../summary.ts";

/** The examples whose text may appear in a report: all, those that pass the filter, or none. */
export type Disclosure = "all" | "selection" | "none";

export function getDisclosure({ scope }: HasSelection, maxExamples: number | undefined): Disclosure {
  if (maxExamples === 0) return "none";
  return scope.filter?.trim() ? "selection" : "all";
}

/** A warning or an error can quote any example, so it is undefined unless `disclosure` is "all". */
export function redactMessage({ reader }: HasExperiment, disclosure: Disclosure, message: string): string | undefined {
  if (disclosure !== "all") return undefined;
  const directories = new Set([reader.experiment.directory, ...Array.from(reader.paths, (path) => dirname(path))]);
  return [...directories]
    .filter((directory) => dirname(directory) !== directory)
    .sort((first, second) => second.length - first.length)
    .reduce((text, directory) => text.replaceAll(directory + sep, ""), message);
}

/** A JSON replacer that cuts each absolute path in a `file` property to the file's name. */
export function removeDirectories(key: string, value: unknown): unknown {
  return key === "file" && typeof value === "string" && isAbsolute(value) ? basename(value) : value;
}

/** Properties are copied by name, so that one added to `Summary` is not disclosed by default. */
export function createReportSummary(context: HasExperiment & HasSelection, disclosure: Disclosure): Summary {
  const { name, task, examples, nouns, metrics, models, metadata, textColumns, timeColumn, roles, warnings } =
    createSummary(context);
  const messages = warnings.flatMap(({ message }) => redactMessage(context, disclosure, message) ?? []);
  const omittedCount = warnings.length - messages.length;
  if (omittedCount > 0) {
    messages.push(
      `Reading the files gave ${formatCountWithNoun(omittedCount, "warning")}, omitted here since warnings can quote the data.`,
    );
  }
  return {
    name,
    task,
    examples,
    nouns,
    capabilities: context.dataset.capabilities ?? {},
    metrics,
    models: models.map(({ name, hasFeatures, hasScores, hasLabels, isCentroid }) => ({
      name,
      metrics: computeCountMetrics(context.getOutcomes(name), context.rows),
      hasFeatures,
      hasScores,
      hasLabels,
      isCentroid,
    })),
    metadata: disclosure === "none" ? [] : metadata,
    textColumns: disclosure === "none" ? [] : textColumns,
    timeColumn,
    roles: {
      examples: redactRoles(roles.examples, ["id", "text", "time", "gold"]),
      models: Object.fromEntries(
        Object.entries(roles.models).map(([model, modelRoles]) => {
          const { scoresAre, joinedBy } = modelRoles;
          return [model, { ...redactRoles(modelRoles, ["id", "prediction", "scores"]), scoresAre, joinedBy }];
        }),
      ),
    },
    warnings: messages.map((message) => ({ message })),
  };
}

/** Keeps the file's name and the columns that have one of `roleNames`. Other column names may be keys in the data. */
function redactRoles<Roles extends FileColumns>(roles: Roles, roleNames: (keyof Roles)[]): FileColumns {
  const assignedColumns = new Set<unknown>(roleNames.flatMap((role) => roles[role]));
  return {
    ...Object.fromEntries(roleNames.map((role) => [role, roles[role]])),
    file: basename(roles.file),
    columns: roles.columns.filter((column) => assignedColumns.has(column)),
  };
}
