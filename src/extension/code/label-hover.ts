import * as vscode from "vscode";
import { computePrecisionRecall } from "../../core/metrics/metric.ts";
import { formatCount, formatCountWithNoun } from "../../core/text/format.ts";
import type { CallResponse } from "../../engine/protocol.ts";
import type { ExperimentFiles } from "../experiment-files.ts";
import type { ExperimentRegistry, Lease } from "../experiments.ts";
import type { OpenExperiment } from "../open-experiment.ts";
import { type AnnotationSourceResolver, codeLanguages, MAX_CANDIDATE_COUNT } from "./annotation-sources.ts";
import { type ExperimentCandidate, getProximity, listCandidates } from "./candidates.ts";
import { createMarkdown, escapeMarkdown, formatLink } from "./markdown.ts";
import { findMention, type Mention } from "./mentions.ts";

const promptFiles: vscode.DocumentFilter[] = [
  { scheme: "file", pattern: "**/*.{txt,md,prompt,prompty,j2,jinja,jinja2,hbs,mustache,tmpl,yaml,yml,toml}" },
  { scheme: "file", pattern: "**/*[Pp]rompt*.json" },
];
const codeFiles = codeLanguages.map((language) => ({ language }));
const MAX_MODEL_COUNT = 4;
/** How long an engine is retained after a hover, so that the next hover can reuse it. */
const LEASE_TIMEOUT_MS = 30_000;

/** Shows a label's precision, recall and confusions wherever its name occurs. Requires no features. */
export class LabelHoverProvider implements vscode.HoverProvider, vscode.Disposable {
  /** Each experiment's labels at `modifiedTime`, so that hovering over other words starts no engine. */
  private readonly labelCache = new Map<string, { modifiedTime: number; labels: readonly string[] }>();
  private retained?: { lease: Lease; timer: NodeJS.Timeout };
  private readonly registration = vscode.languages.registerHoverProvider([...codeFiles, ...promptFiles], this);
  private readonly experiments: ExperimentRegistry;
  private readonly resolver: AnnotationSourceResolver;
  private readonly files: ExperimentFiles;

  constructor(experiments: ExperimentRegistry, resolver: AnnotationSourceResolver, files: ExperimentFiles) {
    this.experiments = experiments;
    this.resolver = resolver;
    this.files = files;
  }

  async provideHover(document: vscode.TextDocument, position: vscode.Position): Promise<vscode.Hover | undefined> {
    const line = document.lineAt(position.line).text;
    const findLabelMention = (labels: readonly string[]): Mention | undefined =>
      findMention(line, position.character, labels, codeLanguages.includes(document.languageId));
    const createHover = async (
      experiment: OpenExperiment,
      labels: readonly string[],
    ): Promise<vscode.Hover | undefined> => {
      const mention = findLabelMention(labels);
      const content = mention && (await describeLabel(experiment, mention.label));
      return (
        content && new vscode.Hover(content, new vscode.Range(position.line, mention.start, position.line, mention.end))
      );
    };

    for (const experiment of this.resolver.activeExperiments) {
      const hover = await createHover(experiment, await requestLabels(experiment));
      if (hover) return hover;
    }
    if (!vscode.workspace.getWorkspaceFolder(document.uri)) return undefined;
    for (const { file, modifiedTime } of await this.listNearestCandidates(document.uri.fsPath)) {
      const cached = this.labelCache.get(file);
      if (cached?.modifiedTime === modifiedTime && !findLabelMention(cached.labels)) continue;
      const lease = this.experiments.acquire([file]);
      const labels = await requestLabels(lease.experiment);
      this.labelCache.set(file, { modifiedTime, labels });
      const hover = await createHover(lease.experiment, labels);
      if (hover) {
        this.retainLease(lease);
        return hover;
      }
      lease.dispose();
    }
    return undefined;
  }

  private async listNearestCandidates(file: string): Promise<ExperimentCandidate[]> {
    const candidates = await listCandidates(this.files, file);
    const nearbyCandidates = candidates.filter((candidate) => getProximity(candidate, file) > 0);
    return (nearbyCandidates.length > 0 ? nearbyCandidates : candidates).slice(0, MAX_CANDIDATE_COUNT);
  }

  private retainLease(lease: Lease | undefined): void {
    clearTimeout(this.retained?.timer);
    this.retained?.lease.dispose();
    this.retained = lease && { lease, timer: setTimeout(() => this.retainLease(undefined), LEASE_TIMEOUT_MS) };
  }

  dispose(): void {
    this.retainLease(undefined);
    this.registration.dispose();
  }
}

function requestLabels(experiment: OpenExperiment): Promise<readonly string[]> {
  return experiment.sendRequest("labelNames", {}, undefined).catch(() => []);
}

async function describeLabel(experiment: OpenExperiment, label: string): Promise<vscode.MarkdownString | undefined> {
  const { files, status } = experiment;
  if (!status.summary) return undefined;
  const { name, nouns } = status.summary;
  const models = status.summary.models.filter(({ hasLabels }) => hasLabels).slice(0, MAX_MODEL_COUNT);
  const responses = await Promise.all(
    models.map((model) => experiment.sendRequest("labelStatistics", { model: model.name }, { label })),
  ).catch(() => []);
  if (responses.length === 0) return undefined;

  const { gold } = responses[0];
  const examples = formatLink(formatCountWithNoun(gold.count, nouns.example), { files, view: { focus: gold.query } });
  return createMarkdown(
    `**${escapeMarkdown(label)}** in ${escapeMarkdown(name)}: ${examples}`,
    ...models.map((model, index) => describeModel(files, model.name, responses[index])),
  );
}

/** "recall 0.71 · 16 lost to ENTY", and likewise for precision. */
function describeModel(files: readonly string[], model: string, statistics: CallResponse<"labelStatistics">): string {
  const { gold, predicted, matched, falseNegativeLabels, falsePositiveLabels } = statistics;
  const { precision, recall } = computePrecisionRecall(matched, gold.count, predicted.count);
  const formatListLink = (linkText: string, focus: string): string =>
    formatLink(linkText, { files, view: { model, focus } });
  const formatConfusions = (cells: typeof falseNegativeLabels, verb: string): string[] =>
    cells.map(({ label, count, query }) =>
      formatListLink(`${formatCount(count)} ${verb} ${escapeMarkdown(label, 30)}`, query),
    );
  const lines = [
    [formatListLink(`recall ${recall.toFixed(2)}`, gold.query), ...formatConfusions(falseNegativeLabels, "lost to")],
    [
      formatListLink(`precision ${precision.toFixed(2)}`, predicted.query),
      ...formatConfusions(falsePositiveLabels, "taken from"),
    ],
  ];
  return [`**${escapeMarkdown(model)}**`, ...lines.map((parts) => parts.join(" · "))].join("  \n");
}
