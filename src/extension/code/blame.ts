import * as vscode from "vscode";
import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { CallResponse } from "../../engine/protocol.ts";
import { getPathKey } from "../../paths.ts";
import type { OpenExperiment } from "../open-experiment.ts";
import type { DocumentLocation } from "./documents.ts";

type ModelBlame = CallResponse<"blamedLines">;

/** One model's statistics for a source line. */
export interface LineStatistics {
  modelBlame: Omit<ModelBlame, "lines">;
  line: ModelBlame["lines"][number];
}

/** By line number, the statistics of each model that has the line. */
export type FileBlame = Map<number, LineStatistics[]>;

/** By `getDocumentKey`. */
export type Blame = Map<string, FileBlame>;

interface BlameRequest {
  revisionKey: string;
  blame: Promise<Blame>;
  cancellation: vscode.CancellationTokenSource;
}

const latestRequests = new WeakMap<OpenExperiment, BlameRequest>();

/** A cell's key differs from its notebook's, since its line numbers do not apply to the notebook's JSON text. */
export function getDocumentKey({ file, cell }: DocumentLocation): string {
  return cell === undefined ? getPathKey(file) : `${getPathKey(file)}\0${cell}`;
}

/** Returns the files that have lines in `blame`, by `getPathKey`. */
export function listBlamedFiles(blame: Blame): Set<string> {
  return new Set(blame.keys().map((key) => key.split("\0")[0]));
}

export function getRevisionKey({ status }: OpenExperiment): string {
  return `${status.revision} ${status.sourcesRevision}`;
}

/** Returns the statistics for the current source text. They are requested once per revision of the results or sources. */
export async function getBlame(experiment: OpenExperiment): Promise<Blame> {
  if (!experiment.status.summary) await experiment.waitUntilCurrent();
  const revisionKey = getRevisionKey(experiment);
  let request = latestRequests.get(experiment);
  if (request?.revisionKey !== revisionKey) {
    request?.cancellation.cancel();
    const cancellation = new vscode.CancellationTokenSource();
    request = { revisionKey, cancellation, blame: requestBlame(experiment, cancellation.token) };
    latestRequests.set(experiment, request);
  }
  const blame = await request.blame;
  return getRevisionKey(experiment) === revisionKey ? blame : getBlame(experiment);
}

async function requestBlame(experiment: OpenExperiment, token: vscode.CancellationToken): Promise<Blame> {
  const blame: Blame = new Map();
  // Built-in models have features too, but no source lines.
  const modelSettings = Object.values(experiment.status.experiment?.settings.models ?? {});
  if (!modelSettings.some((model) => typeof model === "object" && model.features)) return blame;
  for (const { name, hasFeatures } of experiment.status.summary?.models ?? []) {
    if (!hasFeatures) continue;
    // The Features tab says why a model's features cannot be read.
    const response = await experiment
      .sendRequest("blamedLines", { model: name }, undefined, { token })
      .catch(() => undefined);
    if (!response) continue;
    for (const line of response.lines) {
      const lines = getOrInsertComputed(blame, getDocumentKey(line), (): FileBlame => new Map());
      const lineStatistics = getOrInsertComputed(lines, line.line, () => []);
      lineStatistics.push({ modelBlame: response, line });
    }
  }
  return blame;
}

/** Sorts each line's statistics by how much the model uses the line. `model` comes first among equals. */
export function sortByModelPriority(lines: FileBlame, model: string | undefined): FileBlame {
  const getRank = (statistics: LineStatistics): number =>
    2 * getUsageRank(statistics) + Number(statistics.modelBlame.model === model);
  return new Map(
    [...lines].map(([line, lineStatistics]) => [
      line,
      lineStatistics.toSorted((first, second) => getRank(second) - getRank(first)),
    ]),
  );
}

function getUsageRank({ line }: LineStatistics): number {
  return line.fires > 0 ? 2 : Number(line.silence === "trained");
}
