import { basename } from "node:path";
import { InputError } from "../../core/errors.ts";
import { getNameHints } from "../inference/name-hints.ts";
import {
  extractLabels,
  findLabelScores,
  findModelNamedScores,
  findNumberedScores,
  findSingleScores,
  type LabelTest,
  type ScoreColumns,
  selectConsistentScores,
} from "../inference/score-candidates.ts";
import { isModelName, roleNames, toColumnKey } from "../joining/column-names.ts";
import { assertUniqueColumnName, findScoredLabelsColumn, resolveConfiguredColumn } from "../joining/roles.ts";
import { formatList } from "../message-format.ts";
import { INDEX } from "../tables/table.ts";
import type { JoinedModel, Table, Vectors } from "../types.ts";
import { isLiteral } from "../values/literals.ts";
import { parseAnyNumber } from "../values/numbers.ts";
import { readScoreCells } from "./score-cells.ts";

/** Scores as a file has them, in its own order of rows. `names` are their labels as written. */
export interface RawScores extends Vectors {
  table: Table;
  columns: string[];
  areLogits: boolean;
  /** Each row's scores are in one cell, which may list only some labels. */
  areInCells?: boolean;
}

/** Finds and reads a model's scores. `isInPredictionColumn` says that its prediction column holds them. */
export async function readRawScores(
  model: JoinedModel,
  examples: Table,
  isLabel: LabelTest,
  isInPredictionColumn: boolean,
): Promise<RawScores | undefined> {
  const table = model.scoresTable ?? model.table;
  if (!table) return undefined;
  const { columns, labels } = await selectScoreColumns(model, table, table !== examples, isLabel, isInPredictionColumn);
  if (columns.length === 0) return undefined;
  assertUniqueColumnName(
    table,
    columns.find((column) => table.duplicateColumns.has(column)),
    "scores",
    true,
    model.source.name,
  );
  const areLogits =
    getNameHints(columns[0]).words.some((word) => /^logits?$/.test(word)) ||
    (table === model.scoresTable && /logit/i.test(basename(table.file)));
  const scoreSource = { table, columns, areLogits };

  const first = table.sample(columns[0]).find((cell) => cell !== null && !Number.isNaN(parseAnyNumber(cell)));
  if (columns.length === 1 && first && isLiteral(first) && parseAnyNumber(first) === undefined) {
    const labelsColumn = toColumnKey(columns[0]) === "scores" ? findScoredLabelsColumn(table) : undefined;
    if (labelsColumn) scoreSource.columns = [labelsColumn, ...columns];
    return { ...scoreSource, areInCells: true, ...(await readScoreCells(table, columns[0], labelsColumn)) };
  }
  const arrays = await Promise.all(columns.map((column) => table.numbers(column)));
  return { ...scoreSource, arrays, names: labels };
}

async function selectScoreColumns(
  model: JoinedModel,
  table: Table,
  isSeparateFile: boolean,
  isLabel: LabelTest,
  isInPredictionColumn: boolean,
): Promise<ScoreColumns> {
  const { name, columns: configured } = model.source;
  const attachLabels = (columns: string[]): ScoreColumns => ({ columns, labels: extractLabels(columns, isLabel) });
  if (configured?.scores !== undefined) {
    const names = [configured.scores].flat().filter(Boolean);
    return attachLabels(
      await Promise.all(names.map((column) => resolveConfiguredColumn(table, column, "scores", name))),
    );
  }
  const isScoresFile = table === model.scoresTable;
  const candidates = isScoresFile
    ? table.columns.filter((column) => column !== INDEX && !roleNames.id.includes(toColumnKey(column)))
    : model.unusedColumns;
  const perLabel = findLabelScores(table, candidates, isLabel);
  if (perLabel) return perLabel;
  if (isInPredictionColumn && model.predictionColumn && !isScoresFile) {
    // The 1 of `pred_1` numbers a model, and names no label.
    return isModelName(model.predictionColumn)
      ? { columns: [model.predictionColumn] }
      : attachLabels([model.predictionColumn]);
  }
  const numbered = findNumberedScores(table, candidates, isSeparateFile);
  if (numbered) return { columns: numbered };
  const single = findSingleScores(table, candidates, isLabel);
  if (single.length > 0) {
    const columns = selectConsistentScores(table, single, model.table === table ? model.predictionColumn : undefined);
    const isOfModel =
      isModelName(model.predictionColumn ?? "") &&
      getNameHints(columns[0] ?? "").stem === getNameHints(model.predictionColumn ?? "").stem;
    return isOfModel ? { columns } : attachLabels(columns);
  }
  if (!isScoresFile) {
    const modelNamedColumns = model.predictionColumn
      ? findModelNamedScores(table, candidates, model.predictionColumn)
      : [];
    return { columns: modelNamedColumns.length === 1 ? modelNamedColumns : [] };
  }
  if (candidates.length === 1) return attachLabels([...candidates]);
  throw new InputError(`${table.name}: none of its columns, ${formatList(candidates)}, is named after a label.`, {
    file: table.file,
  });
}
