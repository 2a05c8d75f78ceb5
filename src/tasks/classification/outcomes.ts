import type { BreakdownJson, LabelJson } from "../../api/commands.ts";
import { createLazy, getOrInsertComputed } from "../../core/collections/memoization.ts";
import type { Rows } from "../../core/collections/rows.ts";
import { getLabelName, NO_LABEL, REJECTED } from "../../core/labels.ts";
import {
  addCell,
  type Confusion,
  computeMarginals,
  confusionMetrics,
  getLabelScores,
  getMarginalsWidth,
  getOccurringLabels,
  indexConfusionCells,
  isCorrectCell,
  type LabelSet,
  unpackMarginals,
} from "../../core/metrics/confusion.ts";
import { countByCode, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import { applyThresholds } from "../../core/metrics/thresholds.ts";
import type { Fields } from "../../core/query/field.ts";
import type { Experiment } from "../../data/types.ts";
import type { Labelling, Outcomes } from "../task.ts";
import type { ClassificationData, ClassificationModel } from "./data.ts";
import { createLabelSet, encodeThresholds, getCandidates, getScoreColumns, getTopLabels } from "./decision-rule.ts";
import { areaMetrics, runParallelScorePass, runScorePass, type ScorePass, scoreMetrics } from "./score-metrics.ts";

/** A classifier's outcomes under one set of thresholds. */
export interface ClassificationOutcomes extends Outcomes {
  labelling: Labelling;
  labelSet: LabelSet;
  /** The model as read, before thresholds. */
  rawModel: ClassificationModel;
  confusion(rows: Rows): Confusion;
}

export function evaluateModel(
  experiment: Experiment,
  labelled: ClassificationData,
  model: ClassificationModel,
  thresholdsByLabel?: Readonly<Record<string, number>>,
): ClassificationOutcomes {
  const { labels, getCode, gold } = labelled;
  const { scores } = model;
  const thresholds = encodeThresholds(experiment, labelled, model, thresholdsByLabel);
  const predicted =
    scores && thresholds ? applyThresholds(getCandidates(scores, model.predicted), thresholds) : model.predicted;
  const labelSet = createLabelSet(experiment, labelled, scores, thresholds !== undefined);
  const labelling: Labelling = { labels, getCode, gold, predicted, scores };

  const { cells, cellOfRow } = indexConfusionCells(gold, predicted, labels.length);
  const mapCells = (getCellValue: (gold: number, predicted: number) => number): Uint8Array =>
    expandToRows(
      Uint8Array.from(cells.gold, (label, cell) => getCellValue(label, cells.predicted[cell])),
      cellOfRow,
    );
  const outcomeCodes = mapCells((gold, predicted) => {
    if (gold === NO_LABEL) return UNSCORED;
    return isCorrectCell(labelSet.kinds, gold, predicted) ? RIGHT : WRONG;
  });
  const confusion = (rows: Rows): Confusion => ({ ...cells, counts: countByCode(cellOfRow, cells.gold.length, rows) });

  // A rejected example reports the score that was below the threshold.
  const confidence =
    scores &&
    createLazy(() =>
      getScoreColumns(scores, predicted.includes(REJECTED) ? getTopLabels(scores, model.predicted).labels : predicted),
    );
  const passes = new WeakMap<Rows, ScorePass>();
  const getScorePass = (rows: Rows): ScorePass =>
    getOrInsertComputed(passes, rows, () => runScorePass(labelling, rows));

  const fields: Fields = { prediction: () => ({ kind: "category", codes: predicted, values: labels, getCode }) };
  if (confidence) {
    fields.score = () => ({ kind: "number", numbers: confidence() });
    fields.best = () => ({
      kind: "category",
      codes: getTopLabels(scores, model.predicted).labels,
      values: labels,
      getCode,
    });
  }

  return {
    labelling,
    labelSet,
    rawModel: model,
    confusion,
    outcomeCodes,
    fields,
    missing: mapCells((gold, predicted) => Number(gold !== NO_LABEL && predicted === NO_LABEL)),
    // Errors sort by descending confidence, and correct predictions by ascending confidence.
    severity: () =>
      confidence?.().map((score, row) => (outcomeCodes[row] === WRONG ? score : -score)) ??
      new Float64Array(gold.length),
    counts: {
      width: getMarginalsWidth(labels.length),
      profiles: { count: cells.gold.length, codeByRow: cellOfRow },
      add: (cell, weight, totals) => addCell(totals, labels.length, cells.gold[cell], cells.predicted[cell], weight),
    },
    measure: (totals) => evaluateMetrics(confusionMetrics, unpackMarginals(totals, labelSet)),
    async prepareRows(rows, runInWorker) {
      if (!passes.has(rows)) passes.set(rows, await runParallelScorePass(labelling, rows, runInWorker));
    },
    measureRows: (rows) => evaluateMetrics(scoreMetrics, getScorePass(rows)),
    breakdown: (rows) => createBreakdown(confusion(rows), labelSet, getScorePass(rows)),
    summarizeExample(row) {
      const score = confidence?.()[row];
      return {
        gold: getLabelName(labels, gold[row]),
        prediction: getLabelName(labels, predicted[row]),
        score: Number.isFinite(score) ? score : undefined,
      };
    },
  };
}

function expandToRows(byCell: Uint8Array, cellOfRow: Int32Array): Uint8Array {
  const byRow = new Uint8Array(cellOfRow.length);
  for (let row = 0; row < byRow.length; row++) byRow[row] = byCell[cellOfRow[row]];
  return byRow;
}

function createBreakdown(confusion: Confusion, labelSet: LabelSet, pass: ScorePass): BreakdownJson {
  const { labels, kinds } = labelSet;
  const margins = computeMarginals(confusion, labelSet);
  const rows = labels.map((): [number, number][] => []);
  confusion.counts.forEach((count, cell) => {
    if (count > 0) rows[confusion.gold[cell]]?.push([confusion.predicted[cell], count]);
  });
  const toNamedRow = (row: [number, number][]): Record<string, number> =>
    Object.fromEntries(row.sort(([a], [b]) => a - b).map(([label, count]) => [getLabelName(labels, label), count]));

  const getLabelMetrics = (label: number): LabelJson => {
    const areas = pass.areas.get(label);
    return {
      ...getLabelScores(margins, label),
      ...(areas && evaluateMetrics(areaMetrics, areas)),
      ...(kinds[label] !== "signal" && { rejection_accuracy: margins.rejected[label] / margins.gold[label] }),
    };
  };
  return {
    labels: Object.fromEntries(getOccurringLabels(margins).map((label) => [labels[label], getLabelMetrics(label)])),
    confusion: Object.fromEntries(rows.flatMap((row, label) => (row.length ? [[labels[label], toNamedRow(row)]] : []))),
  };
}
