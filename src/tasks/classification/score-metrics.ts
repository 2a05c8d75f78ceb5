import type { Rows } from "../../core/collections/rows.ts";
import { NO_LABEL } from "../../core/labels.ts";
import { type AucRequest, type AucScores, computeLabelAucScores, type LabelAucScores } from "../../core/metrics/auc.ts";
import { countByCode } from "../../core/metrics/counts.ts";
import { computeMean, type Metric, markOmitted } from "../../core/metrics/metric.ts";
import type { AreaWorker, Labelling } from "../task.ts";
import { getScoreColumns } from "./decision-rule.ts";

/** What one pass over a model's scores yields. Examples that it has no scores for are left out. */
export interface ScorePass {
  /** One against the rest, for each label that has gold and scores. */
  areas: Map<number, AucScores>;
  /** The positive label's if binary, else the mean. Absent without a score per label. */
  overall?: AucScores;
  logLoss?: number;
}

export const areaMetrics: readonly Metric<AucScores | undefined>[] = [
  { key: "roc_auc", title: "ROC AUC", displayFormat: "fraction", compute: (areas) => areas?.rocAuc },
  {
    key: "average_precision",
    title: "average precision",
    displayFormat: "fraction",
    compute: (areas) => areas?.averagePrecision,
  },
];

/** These agree with scikit-learn. */
export const scoreMetrics: readonly Metric<ScorePass>[] = markOmitted("scoreless", [
  ...areaMetrics.map((metric) => ({ ...metric, compute: ({ overall }: ScorePass) => metric.compute(overall) })),
  {
    key: "log_loss",
    title: "log loss",
    displayFormat: "number",
    lowerIsBetter: true,
    compute: ({ logLoss }) => logLoss,
  },
]);

/** The gold of `rows`, with every other example as if it had none. */
export function restrictGoldToRows(gold: Int32Array, rows: Rows): Int32Array {
  if (rows.length === gold.length) return gold;
  const restricted = new Int32Array(gold.length).fill(NO_LABEL);
  for (let index = 0; index < rows.length; index++) restricted[rows[index]] = gold[rows[index]];
  return restricted;
}

/** With fewer scores than this, the pass is over before a second thread has started. */
const MIN_PARALLEL_SCORE_COUNT = 1_500_000;

function listScoredLabels({ scores }: Labelling): AucRequest["labels"] {
  return scores?.columns.flatMap((column, label) => (column ? [{ column, label }] : [])) ?? [];
}

function createAreaRequest(labelling: Labelling, gold: Int32Array, support: Uint32Array): AucRequest {
  const labels = listScoredLabels(labelling).filter(({ label }) => support[label] > 0);
  return { labels, gold, next: new Int32Array(new SharedArrayBuffer(4)) };
}

/** The same pass with a second thread taking some of the labels, where that is quicker. */
export async function runParallelScorePass(
  labelling: Labelling,
  rows: Rows,
  runInWorker: AreaWorker,
): Promise<ScorePass> {
  const scored = listScoredLabels(labelling);
  // Any other column would be copied to the thread.
  const areShared = scored.every(({ column }) => column.buffer instanceof SharedArrayBuffer);
  if (!areShared || rows.length * scored.length < MIN_PARALLEL_SCORE_COUNT) return runScorePass(labelling, rows);
  const gold = restrictGoldToRows(labelling.gold, rows);
  const support = countByCode(gold, labelling.labels.length, rows);
  const request = createAreaRequest(labelling, gold, support);
  const workerAreas = runInWorker(request);
  const logLoss = computeLogLoss(labelling, gold);
  const labelAreas = [...computeLabelAucScores(request), ...(await workerAreas)];
  // In the labels' order, so that the mean does not depend on which thread took which.
  labelAreas.sort(([first], [second]) => first - second);
  return { ...aggregateAreas(labelling, support, labelAreas), logLoss };
}

export function runScorePass(labelling: Labelling, rows: Rows): ScorePass {
  const { labels, scores } = labelling;
  if (!scores || scores.confidence) return { areas: new Map() };
  const gold = restrictGoldToRows(labelling.gold, rows);
  const support = countByCode(gold, labels.length, rows);
  const labelAreas = computeLabelAucScores(createAreaRequest(labelling, gold, support));
  return { ...aggregateAreas(labelling, support, labelAreas), logLoss: computeLogLoss(labelling, gold) };
}

function aggregateAreas(labelling: Labelling, support: Uint32Array, labelAreas: LabelAucScores): ScorePass {
  const { scores } = labelling;
  const scored = listScoredLabels(labelling);
  const isBinary = scored.length === 2 && support.every((count, label) => count === 0 || scores?.columns[label]);
  const positive = scores?.positive ?? (isBinary ? scored[1].label : undefined);
  const includedAreas = labelAreas.flatMap(([label, areas]) =>
    positive === undefined || label === positive ? [areas] : [],
  );
  return {
    areas: new Map(labelAreas),
    overall: {
      rocAuc: computeMean(includedAreas.map(({ rocAuc }) => rocAuc)),
      averagePrecision: computeMean(includedAreas.map(({ averagePrecision }) => averagePrecision)),
    },
  };
}

function computeLogLoss({ scores }: Labelling, gold: Int32Array): number | undefined {
  if (!scores?.probabilities) return undefined;
  const goldProbabilities = getScoreColumns(scores, gold);
  let total = 0;
  let count = 0;
  for (let row = 0; row < goldProbabilities.length; row++) {
    if (Number.isNaN(goldProbabilities[row])) continue;
    total -= Math.log(Math.min(Math.max(goldProbabilities[row], Number.EPSILON), 1 - Number.EPSILON));
    count++;
  }
  return total / count;
}
