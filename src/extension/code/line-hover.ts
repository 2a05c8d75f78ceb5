import * as vscode from "vscode";
import { createFeatureQuery } from "../../core/query/build.ts";
import { formatLinePosition } from "../../core/source-location.ts";
import { formatCount, formatNumber, formatSigned, getBaseName } from "../../core/text/format.ts";
import type { CallResponse } from "../../engine/protocol.ts";
import type { OpenExperiment } from "../open-experiment.ts";
import type { AnnotationSourceResolver } from "./annotation-sources.ts";
import type { LineStatistics } from "./blame.ts";
import { annotatedDocuments, getDocumentLocation } from "./documents.ts";
import { createLinkTarget, getFiringPhrases, getRemovalPhrases, type Phrase } from "./lenses.ts";
import { createMarkdown, escapeMarkdown, formatLink, formatTable } from "./markdown.ts";

const MAX_MODEL_COUNT = 4;

export function registerLineHovers(resolver: AnnotationSourceResolver): vscode.Disposable {
  return vscode.languages.registerHoverProvider(annotatedDocuments, {
    async provideHover(document, position, token) {
      const location = getDocumentLocation(document);
      const annotation = location && (await resolver.getAnnotation(location));
      const [statistics, ...otherStatistics] = annotation?.lines.get(position.line + 1) ?? [];
      if (!annotation || !statistics) return undefined;
      const { experiment } = annotation;
      const { address } = statistics.line;
      const detail = await experiment
        .sendRequest("lineDetail", { model: statistics.modelBlame.model }, { address }, { token })
        .catch(() => undefined);
      if (!detail) return undefined;
      const { range, firstNonWhitespaceCharacterIndex } = document.lineAt(position.line);
      return new vscode.Hover(
        createMarkdown(
          ...formatOverview(experiment, statistics, otherStatistics, detail),
          formatBreakdown(experiment, statistics, detail),
          ...formatWorstExamples(experiment, statistics, detail),
        ),
        range.with(range.start.with({ character: firstNonWhitespaceCharacterIndex })),
      );
    },
  });
}

function formatPhrase(experiment: OpenExperiment, statistics: LineStatistics, { text, query }: Phrase): string {
  return query === undefined
    ? escapeMarkdown(text)
    : formatLink(escapeMarkdown(text), createLinkTarget(experiment, statistics, query));
}

function formatOverview(
  experiment: OpenExperiment,
  statistics: LineStatistics,
  otherStatistics: LineStatistics[],
  { sharedWith }: CallResponse<"lineDetail">,
): string[] {
  const joinPhrases = (modelStatistics: LineStatistics, phrases: Phrase[], separator: string): string =>
    phrases.map((phrase) => formatPhrase(experiment, modelStatistics, phrase)).join(separator);
  const formatSummary = (modelStatistics: LineStatistics): string => {
    const removal = joinPhrases(modelStatistics, getRemovalPhrases(modelStatistics), ", ");
    const model = modelStatistics === statistics ? "" : `${escapeMarkdown(modelStatistics.modelBlame.model)}: `;
    return `${model}${joinPhrases(modelStatistics, getFiringPhrases(modelStatistics), " · ")}${removal && ` · removing it ${removal}`}`;
  };
  const { name = "" } = experiment.status.summary ?? {};
  const title = `**${escapeMarkdown(statistics.line.pattern)}** in ${escapeMarkdown(name)} › ${escapeMarkdown(statistics.modelBlame.model)}`;
  const locations = sharedWith.map((location) =>
    escapeMarkdown(`${getBaseName(location.file)}:${formatLinePosition(location)}`),
  );
  return [
    [title, ...[statistics, ...otherStatistics].slice(0, MAX_MODEL_COUNT).map(formatSummary)].join("  \n"),
    locations.length > 0 ? `These figures include the same names from ${locations.join(", ")}.` : "",
  ];
}

function formatWorstExamples(
  experiment: OpenExperiment,
  statistics: LineStatistics,
  { worst }: CallResponse<"lineDetail">,
): string[] {
  if (worst.length === 0) return [];
  const { files, view } = createLinkTarget(experiment, statistics, statistics.line.queries.errors);
  const rows = worst.map(({ id, text: exampleText, gold, prediction, score }) => [
    formatLink(escapeMarkdown(exampleText, 60) || escapeMarkdown(id), { files, view: { ...view, example: id } }),
    `${escapeMarkdown(gold, 24)} → ${escapeMarkdown(prediction, 24)}`,
    score === undefined ? "" : formatNumber(score),
  ]);
  return [formatTable(["worst", "gold → predicted", worst[0].score === undefined ? "" : "score"], rows, 2)];
}

/** Lists rather than tables, since a hover is wide but not tall. */
function formatBreakdown(
  experiment: OpenExperiment,
  statistics: LineStatistics,
  { labels, omittedLabelCount, weights }: CallResponse<"lineDetail">,
): string {
  const firings = labels.map(({ label, fires, errors, queries }) => {
    const firesLink = formatPhrase(experiment, statistics, {
      text: `${label} ${formatCount(fires)}`,
      query: queries?.fires,
    });
    const errorsLink = formatPhrase(experiment, statistics, {
      text: `${formatCount(errors)} wrong`,
      query: queries?.errors,
    });
    return errors > 0 ? `${firesLink} (${errorsLink})` : firesLink;
  });
  if (omittedLabelCount > 0) firings.push(`${formatCount(omittedLabelCount)} more`);
  const weightItems = weights.map(({ feature, label, weight }) => {
    const name = formatLink(
      escapeMarkdown(feature, 32),
      createLinkTarget(experiment, statistics, createFeatureQuery(feature)),
    );
    return `${feature === statistics.line.pattern ? "" : `${name} `}${escapeMarkdown(label, 24)}&nbsp;${formatSigned(weight)}`;
  });
  const formatSection = (title: string, items: string[]): string[] =>
    items.length > 0 ? [`**${title}** ${items.join(" · ")}`] : [];
  return [...formatSection("by gold", firings), ...formatSection("weights", weightItems)].join("  \n");
}
