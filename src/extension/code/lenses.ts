import * as vscode from "vscode";
import { formatCount, formatCountWithNoun } from "../../core/text/format.ts";
import { escapeIcons } from "../messages.ts";
import type { OpenExperiment } from "../open-experiment.ts";
import type { AnnotationSourceResolver } from "./annotation-sources.ts";
import type { LineStatistics } from "./blame.ts";
import { annotatedDocuments, getDocumentLocation } from "./documents.ts";
import { encodeTarget, type LinkTarget, SHOW_COMMAND } from "./markdown.ts";

/** A formatted statistic, and the query that selects its examples. */
export interface Phrase {
  text: string;
  query?: string;
}

export function createLinkTarget(
  { files }: OpenExperiment,
  { modelBlame, line }: LineStatistics,
  focus: string | undefined,
): LinkTarget {
  return {
    files,
    view: { tab: "features", model: modelBlame.model, focus, options: { "feature line": line.address } },
  };
}

/** "fires on 54", "17 errors", "2.3× the base rate". */
export function getFiringPhrases({ modelBlame, line }: LineStatistics): Phrase[] {
  const { fires, errors, lift, silence, queries } = line;
  if (silence === "new") return [{ text: "not run yet" }];
  if (silence === "trained")
    return [
      { text: `fired in training, but on none of these ${formatCountWithNoun(modelBlame.units, modelBlame.unit)}` },
    ];
  if (fires === 0) return [{ text: `fires on none of ${formatCountWithNoun(modelBlame.units, modelBlame.unit)}` }];
  return [
    ...(line.isCandidate ? [{ text: "candidate line", query: queries.fires }] : []),
    {
      text: `fires on ${modelBlame.unit === "token" ? formatCountWithNoun(fires, modelBlame.unit) : formatCount(fires)}`,
      query: queries.fires,
    },
    errors > 0 ? { text: formatCountWithNoun(errors, "error"), query: queries.errors } : { text: "no errors" },
    // A line that always fires has the base rate by definition.
    ...(lift && fires < modelBlame.units ? [{ text: `${lift.toFixed(1)}× the base rate` }] : []),
  ];
}

/** "would fix 9", "break 2". Empty if the counts are unknown. */
export function getRemovalPhrases({ line: { fires, fixes, breaks, queries } }: LineStatistics): Phrase[] {
  if (fires === 0 || fixes === undefined || breaks === undefined) return [];
  return [
    { text: `would fix ${formatCount(fixes)}`, query: fixes > 0 ? queries.fixes : undefined },
    { text: `break ${formatCount(breaks)}`, query: breaks > 0 ? queries.breaks : undefined },
  ];
}

export function registerCodeLenses(resolver: AnnotationSourceResolver): vscode.Disposable {
  return vscode.languages.registerCodeLensProvider(annotatedDocuments, {
    onDidChangeCodeLenses: resolver.onDidChange,
    async provideCodeLenses(document) {
      const location = getDocumentLocation(document);
      const annotation = location && (await resolver.getAnnotation(location));
      if (!annotation) return [];
      const { experiment, lines, hasOtherExperiments } = annotation;
      const { name = "", models = [] } = experiment.status.summary ?? {};
      return [...lines]
        .filter(([line]) => line >= 1 && line <= document.lineCount)
        .sort(([first], [second]) => first - second)
        .flatMap(([line, [statistics]], index) => {
          // A file has one experiment, so naming it once is enough; the model may differ from line to line.
          const prefix = [hasOtherExperiments && index === 0 && name, models.length > 1 && statistics.modelBlame.model]
            .filter(Boolean)
            .join(" › ");
          const range = new vscode.Range(line - 1, 0, line - 1, 0);
          return createLensCommands(experiment, statistics, prefix).map(
            (command) => new vscode.CodeLens(range, command),
          );
        });
    },
  });
}

function createLensCommands(experiment: OpenExperiment, statistics: LineStatistics, prefix: string): vscode.Command[] {
  const createCommand = (title: string, tooltip: string, query: string | undefined): vscode.Command => ({
    title: escapeIcons(title),
    tooltip: `${experiment.status.summary?.name} › ${statistics.modelBlame.model}: ${tooltip}`,
    command: SHOW_COMMAND,
    arguments: [encodeTarget(createLinkTarget(experiment, statistics, query))],
  });
  const joinPhrases = (phrases: Phrase[], separator: string): string => phrases.map(({ text }) => text).join(separator);
  const firingPhrases = getFiringPhrases(statistics);
  const title = (prefix ? `${prefix}: ` : "") + joinPhrases(firingPhrases, " · ");
  const commands = [
    createCommand(title, "show the examples that this line fires on, errors first", firingPhrases[0].query),
  ];

  const removalPhrases = getRemovalPhrases(statistics);
  const changeQueries = removalPhrases.flatMap(({ query }) => query ?? []);
  if (changeQueries.length > 0) {
    const tooltip = "show the examples that would change without this line, with the other weights held fixed";
    commands.push(
      createCommand(`removing it ${joinPhrases(removalPhrases, ", ")}`, tooltip, changeQueries.join(" OR ")),
    );
  }
  return commands;
}
