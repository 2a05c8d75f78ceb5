import { createColumnError } from "../../../data/joining/roles.ts";
import {
  getOneHotIndex,
  type LabelColumn,
  listDistinctLabels,
  readPredictions,
} from "../../../data/labelling/label-columns.ts";
import { assertDistinctScoreLabels, isWithinUnitInterval } from "../../../data/labelling/score-arrays.ts";
import { isScoreCell } from "../../../data/labelling/score-cells.ts";
import { type RawScores, readRawScores } from "../../../data/labelling/score-columns.ts";
import type { Vocabulary } from "../../../data/labelling/vocabulary.ts";
import { formatList } from "../../../data/message-format.ts";
import type { JoinedModel, JoinedTables, Reader } from "../../../data/types.ts";
import { parseAnyNumber } from "../../../data/values/numbers.ts";

/** A model as its files have it, before all the labels are known. */
export interface RawModel {
  joined: JoinedModel;
  predictions?: LabelColumn;
  rawScores?: RawScores;
  /** The label of each array of `rawScores`. Absent for a single unnamed score. */
  scoreLabels?: string[];
}

/** Whether the prediction column holds scores: lists or dicts of them, or probabilities against a gold of two labels. */
async function predictsScores(
  { table, predictionColumn }: JoinedModel,
  gold: readonly string[],
  vocabulary: Vocabulary,
): Promise<boolean> {
  if (!table || !predictionColumn) return false;
  const sample = table.sample(predictionColumn).filter((cell) => cell !== null);
  if (sample.length > 0 && isScoreCell(sample[0])) return !sample.every((cell) => getOneHotIndex(cell) !== undefined);
  const isFraction = (cell: string): boolean =>
    (parseAnyNumber(cell) ?? 0) % 1 > 0 && !vocabulary.has(vocabulary.read(cell));
  const binary = ["0", "1", "-1", "-100"].map(vocabulary.read);
  const isBinary = gold.length === 2 || gold.every((label) => binary.includes(label));
  if (!isBinary && !vocabulary.has(vocabulary.matchName(predictionColumn))) return false;
  if (!sample.some(isFraction) && !(await table.categories(predictionColumn)).values.some(isFraction)) return false;
  return isWithinUnitInterval(await table.numbers(predictionColumn));
}

export async function readRawModel(
  joined: JoinedModel,
  experiment: JoinedTables,
  gold: readonly string[],
  vocabulary: Vocabulary,
  reader: Reader,
): Promise<RawModel> {
  const { table, predictionColumn, source } = joined;
  const hasScoresInPrediction = await predictsScores(joined, gold, vocabulary);
  const predictions =
    table && predictionColumn && !hasScoresInPrediction
      ? await readPredictions(table, predictionColumn, source.name, gold, vocabulary, reader)
      : undefined;
  const predicted = new Set(listDistinctLabels(predictions));
  const isLabel = (name: string): boolean =>
    vocabulary.has(vocabulary.matchName(name)) || predicted.has(vocabulary.read(name));
  const rawScores = await readRawScores(joined, experiment.table, isLabel, hasScoresInPrediction);
  if (table && !predictions && !rawScores) {
    const reason = `no column holds predictions or scores. It has ${formatList(table.columns)}. Select them with --prediction or --scores, or under "columns" in an experiment file.`;
    throw createColumnError(table, reason, "prediction", table === experiment.table ? undefined : source.name);
  }
  // Columns numbered from 0 are positions if the labels are numbered from 1.
  const isShifted =
    rawScores?.names?.length === gold.length &&
    rawScores.names.every((name, index) => name === String(index)) &&
    gold.every((label) => Number(label) >= 1 && Number(label) <= gold.length);
  if (rawScores && isShifted) rawScores.names = undefined;
  const scoreLabels = rawScores?.names?.map((name) => vocabulary.matchName(name));
  if (rawScores && scoreLabels) await assertDistinctScoreLabels(rawScores, scoreLabels);
  return { joined, predictions, rawScores: rawScores?.arrays.length ? rawScores : undefined, scoreLabels };
}
