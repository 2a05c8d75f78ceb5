import { InputError } from "../../../core/errors.ts";
import { NO_LABEL } from "../../../core/labels.ts";
import { computeSum } from "../../../core/metrics/metric.ts";
import { isFastTextFormat } from "../../../data/formats/fasttext.ts";
import { alignToExamples } from "../../../data/join.ts";
import { findColumn, roleNames } from "../../../data/joining/column-names.ts";
import { createColumnError } from "../../../data/joining/roles.ts";
import { assertSharedLabels, type LabelColumn } from "../../../data/labelling/label-columns.ts";
import { assertDistinctScoreLabels, resolvePositionLabels } from "../../../data/labelling/score-arrays.ts";
import { readScoreCells } from "../../../data/labelling/score-cells.ts";
import { type RawScores, readRawScores } from "../../../data/labelling/score-columns.ts";
import { Vocabulary } from "../../../data/labelling/vocabulary.ts";
import { limits } from "../../../data/limits.ts";
import { formatCountWithNoun, formatList, quoteValue } from "../../../data/message-format.ts";
import type { JoinedModel, JoinedTables, Reader, Table } from "../../../data/types.ts";
import { createLabelReader } from "../../../data/values/labels.ts";
import { hasListPrefix, parseFlag, parseListItems } from "../../../data/values/lists.ts";
import { parseList } from "../../../data/values/literals.ts";
import { EMPTY_SET, LabelSets, type MultilabelData } from "../label-sets.ts";
import { applyDefaultThreshold } from "../thresholds.ts";
import { mergeGoldVariants } from "./gold-variants.ts";
import { encodeLabelSets, getDistinctLabels, type LabelLists, markRowsWithItems, readLabelLists } from "./lists.ts";
import { areLogits, interpretScores } from "./scores.ts";

interface Gold {
  lists: LabelLists;
  /** The labels that occur in the gold or have a flag position. */
  labels: string[];
  vocabulary: Vocabulary;
}

interface RawModel {
  joined: JoinedModel;
  lists?: LabelLists;
  rawScores?: RawScores;
  /** The label of each array in `rawScores`. */
  scoredLabels: string[];
  isFastText: boolean;
}

/** Reads an experiment whose gold is a column of lists. */
export async function readFromLists(reader: Reader, joined: JoinedTables, goldColumn: string): Promise<MultilabelData> {
  const gold = await readGold(reader, joined, goldColumn);
  const { vocabulary } = gold;
  const rawModels: RawModel[] = [];
  for (const model of joined.models) rawModels.push(await readModel(reader, model, joined.table, gold));
  const declared = [...vocabulary.names, ...gold.labels];
  const modelLabels = rawModels.flatMap(({ lists, scoredLabels }) => [...getDistinctLabels(lists), ...scoredLabels]);
  const labels = vocabulary.orderLabels([...declared, ...modelLabels]);
  const codes = new Map(labels.map((label, code) => [label, code]));
  const sets = new LabelSets();

  const roles = { examples: { ...joined.roles.examples, gold: goldColumn }, models: { ...joined.roles.models } };
  const models = rawModels.map(({ joined: model, lists, rawScores, scoredLabels, isFastText }) => {
    const arrays = rawScores?.arrays.map((values) =>
      rawScores.table === model.table ? alignToExamples(model, values, NaN) : values,
    );
    const byCode = labels.map((label) => arrays?.[scoredLabels.indexOf(label)]);
    const { scores, scoresAre } = interpretScores(byCode, rawScores?.areLogits ?? false);
    const { source } = model;
    const prediction = lists?.column;
    roles.models[source.name] = {
      ...roles.models[source.name],
      prediction,
      ...(rawScores && { scores: rawScores.columns, scoresAre }),
    };
    const predictedSets = lists
      ? alignToExamples(model, encodeLabelSets(lists, codes, sets), NO_LABEL)
      : applyDefaultThreshold(scores, sets, joined.table.rowCount);
    // fastText writes a blank line where no label reaches its threshold.
    const predicted = isFastText ? predictedSets.map((set) => (set === NO_LABEL ? EMPTY_SET : set)) : predictedSets;
    return { source, predicted, scores: rawScores && scores };
  });
  const usedColumns = rawModels.flatMap((model) =>
    model.rawScores?.table === joined.table ? model.rawScores.columns : [],
  );
  return {
    examples: await joined.examples([goldColumn, ...usedColumns]),
    roles,
    labels,
    declaredLabels: declared,
    columnLabels: gold.lists.areFlags ? gold.labels : [],
    getCode: (label) => codes.get(label) ?? codes.get(vocabulary.matchName(label)),
    sets,
    gold: encodeLabelSets(gold.lists, codes, sets),
    models,
  };
}

function checkLabelCount(lists: LabelLists, model?: string): void {
  const labels = getDistinctLabels(lists);
  if (labels.length <= limits.labels) return;
  const reason = `column ${quoteValue(lists.column)} has ${formatCountWithNoun(labels.length, "label")}, such as ${formatList(labels.slice(0, 2))}, which exceeds the limit of ${formatCountWithNoun(limits.labels, "label")}.`;
  throw createColumnError(lists.table, reason, model === undefined ? "gold" : "prediction", model);
}

/** Returns the label for each position in a row of flags. */
function getPositionLabels(lists: LabelLists, knownLabels: string[], vocabulary: Vocabulary): Promise<string[]> {
  const arrays = lists.items.map(() => new Float64Array());
  return resolvePositionLabels(
    { table: lists.table, columns: [lists.column], arrays, areLogits: false },
    [knownLabels],
    vocabulary,
  );
}

async function readGold(reader: Reader, { table, models }: JoinedTables, column: string): Promise<Gold> {
  const { settings } = reader.experiment;
  const readLabel = createLabelReader(settings);
  const rawLists = await readLabelLists(table, column);
  checkLabelCount(rawLists);
  const items = rawLists.areFlags
    ? await getPositionLabels(rawLists, [], new Vocabulary(settings, []))
    : await mergeGoldVariants(reader, rawLists, models);
  const unlabelled = new Set(settings.unlabelled?.map((value) => readLabel(String(value))));
  const unlabelledMask = markRowsWithItems(
    rawLists,
    items.map((item) => unlabelled.has(item)),
  );
  const lists = {
    ...rawLists,
    hasList: rawLists.hasList.map((hasList, row) => (unlabelledMask[row] ? 0 : hasList)),
    items: items.map((item) => (unlabelled.has(item) ? "" : item)),
  };
  const labels = getDistinctLabels(lists);
  return { lists, labels, vocabulary: new Vocabulary(settings, labels) };
}

/** Whether `column` contains per-label scores rather than predicted labels. */
function containsScores(table: Table, column: string, vocabulary: Vocabulary): boolean {
  const isScore = (item: string): boolean =>
    /^\s*-?\d*\.\d/.test(item) && parseFlag(item) === undefined && !vocabulary.has(vocabulary.read(item));
  return table.sample(column).some((cell) => {
    if (cell === null || !hasListPrefix(cell)) return false;
    return parseListItems(cell)?.some(isScore) ?? /\d\.\d|\de-\d/.test(cell);
  });
}

async function readModel(reader: Reader, joined: JoinedModel, examples: Table, gold: Gold): Promise<RawModel> {
  const { table, predictionColumn, source } = joined;
  const { vocabulary } = gold;
  const areScoresInPrediction =
    !!table && predictionColumn !== undefined && containsScores(table, predictionColumn, vocabulary);
  const isFastText =
    table !== examples &&
    source.predictions !== undefined &&
    isFastTextFormat(await reader.readHead(source.predictions));
  // If fastText output includes probabilities, the prediction column has only the top label.
  const isRanking = isFastText && table?.columns.includes("scores");
  const lists =
    table && predictionColumn !== undefined && !areScoresInPrediction && !isRanking
      ? await readPredictions(reader, await readLabelLists(table, predictionColumn, gold.lists), source.name, gold)
      : undefined;
  const predicted = new Set(getDistinctLabels(lists));
  const isLabel = (name: string): boolean =>
    vocabulary.has(vocabulary.matchName(name)) || predicted.has(vocabulary.read(name));
  const rawScores =
    (lists && (await readParallelScores(joined, lists, gold))) ??
    (await readRawScores(joined, examples, isLabel, areScoresInPrediction));

  // A single unnamed score applies to the whole example, so it cannot determine any label.
  if (!rawScores || rawScores.arrays.length < (rawScores.names ? 1 : 2)) {
    if (lists) return { joined, lists, scoredLabels: [], isFastText };
    if (!table)
      throw new InputError(`${source.name}: a multilabel model needs "predictions", or a score for each label.`);
    const reason = `no column contains lists of labels or their scores. It has ${formatList(table.columns)}. Name one "prediction", or choose it under "columns" in an experiment file.`;
    throw createColumnError(table, reason, "prediction", table === examples ? undefined : source.name);
  }
  const scoredLabels =
    rawScores.names?.map((name) => vocabulary.matchName(name)) ??
    (await resolvePositionLabels(rawScores, [[...gold.labels, ...predicted], gold.labels], vocabulary));
  await assertDistinctScoreLabels(rawScores, scoredLabels);
  await assertSharedLabels(toLabelColumn(rawScores.table, scoredLabels), gold.labels, vocabulary);
  return { joined, lists, rawScores, scoredLabels, isFastText };
}

/** Builds the input of the check that predictions share a label with the gold. The first label is at `row`. */
function toLabelColumn(table: Table, labels: string[], row = 0): LabelColumn {
  return { table, codes: new Int32Array(row + 1).fill(-1, 0, row), rawValues: labels, labels };
}

async function readPredictions(reader: Reader, rawLists: LabelLists, model: string, gold: Gold): Promise<LabelLists> {
  const { vocabulary } = gold;
  const { table, offsets, items } = rawLists;
  checkLabelCount(rawLists, model);
  if (rawLists.areFlags) return { ...rawLists, items: await getPositionLabels(rawLists, gold.labels, vocabulary) };
  const lists = { ...rawLists, items: items.map((item) => vocabulary.match(item)) };
  const firstRow = offsets.findIndex((offset) => offset > 0) - 1;
  await assertSharedLabels(
    toLabelColumn(table, getDistinctLabels(lists), Math.max(0, firstRow)),
    gold.labels,
    vocabulary,
  );

  const areLooseMatches = items.map((item, index) => lists.items[index] !== vocabulary.read(item));
  const first = areLooseMatches.indexOf(true);
  if (first >= 0) {
    const count = formatCountWithNoun(computeSum(markRowsWithItems(lists, areLooseMatches)), "prediction");
    const example = `${quoteValue(items[first])} as ${quoteValue(lists.items[first])}`;
    const message = `${table.name}: in ${count}, a label differs from the gold's only in case, quotes or a full stop, and was read as it: ${example}.`;
    reader.warn({ message, file: table.file });
  }
  return lists;
}

/** Reads a column of score lists that are parallel to the lists of predicted labels, if there is one. */
async function readParallelScores(model: JoinedModel, lists: LabelLists, gold: Gold): Promise<RawScores | undefined> {
  const column = findColumn(model.unusedColumns, [model.source.columns?.scores ?? roleNames.scores].flat());
  if (column === undefined || lists.areFlags || model.scoresTable) return undefined;
  const { table } = lists;
  const [labelLists, scores] = [lists.column, column].map((name) =>
    table.sample(name).map((cell) => parseList(cell ?? "[]")),
  );
  const isParallel = scores.every(
    (list, row) => list && list.length === labelLists[row]?.length && list.every((score) => typeof score === "number"),
  );
  if (!isParallel || scores.every((list) => list?.length === gold.labels.length)) return undefined;
  return {
    table,
    columns: [column],
    areLogits: areLogits(column),
    ...(await readScoreCells(table, column, lists.column)),
  };
}
