import { InputError } from "../../../core/errors.ts";
import { NO_LABEL, UNPARSED } from "../../../core/labels.ts";
import { readJoinedTables } from "../../../data/join.ts";
import { createColumnError } from "../../../data/joining/roles.ts";
import {
  assertSharedLabels,
  encodeLabels,
  listDistinctLabels,
  readGold,
} from "../../../data/labelling/label-columns.ts";
import { orderByPredictions, resolvePositionLabels } from "../../../data/labelling/score-arrays.ts";
import { Vocabulary } from "../../../data/labelling/vocabulary.ts";
import { formatList } from "../../../data/message-format.ts";
import type { JoinedModel, JoinedTables, Reader } from "../../../data/types.ts";
import { createLabelReader } from "../../../data/values/labels.ts";
import type { ClassificationData, ClassificationModel } from "../data.ts";
import { checkGold, checkModel } from "./checks.ts";
import type { LabelEncoding } from "./codes.ts";
import { encodeModel } from "./encode-model.ts";
import { mergeGoldVariants } from "./gold-label-variants.ts";
import { type RawModel, readRawModel } from "./raw-model.ts";
import { checkSingleScore } from "./single-score.ts";
import { clearUnlabelled } from "./unlabelled.ts";

/** Reads a classification experiment: the gold, each raw model, the union of their labels, and then the codes. */
export async function readClassificationData(reader: Reader): Promise<ClassificationData> {
  const { settings } = reader.experiment;
  const joined = await readJoinedTables(reader);
  const { table, goldColumn } = joined;
  if (goldColumn === undefined) throw createMissingGoldError(joined);
  // Starts hashing the texts for `checkGold`, in a worker if there are many, while this thread reads the labels.
  for (const column of joined.roles.examples.text ?? []) table.groups(column).catch(() => {});
  const goldLabelColumn = await readGold(table, goldColumn, createLabelReader(settings));
  await mergeGoldVariants(goldLabelColumn, joined.models, reader);
  const vocabulary = new Vocabulary(settings, listDistinctLabels(goldLabelColumn));

  for (const pair of vocabulary.nearDuplicates.slice(0, 3)) {
    const message = `${table.name}: the gold labels ${formatList(pair)} differ only in case, quotes or a full stop, and count as two because a model tells them apart.`;
    reader.warn({ message, file: table.file });
  }

  const rawModels: RawModel[] = [];
  for (const model of joined.models)
    rawModels.push(await readRawModel(model, joined, listDistinctLabels(goldLabelColumn), vocabulary, reader));
  const listModelLabels = (): string[] =>
    rawModels.flatMap(({ predictions, scoreLabels }) => [...listDistinctLabels(predictions), ...(scoreLabels ?? [])]);
  await clearUnlabelled(goldLabelColumn, new Set(listModelLabels()), reader);
  const goldLabels = vocabulary.orderLabels(listDistinctLabels(goldLabelColumn));
  for (const model of rawModels) await resolveScoreLabels(model, goldLabels, listModelLabels(), vocabulary);

  const labels = vocabulary.orderLabels([
    ...goldLabels,
    ...listModelLabels(),
    ...getSingleScoreLabels(rawModels, goldLabels, vocabulary),
  ]);
  const codeByLabel = new Map(labels.map((label, code) => [label, code]));
  const gold = encodeLabels(goldLabelColumn, codeByLabel);
  const codes: LabelEncoding = {
    labels,
    codeByLabel,
    gold,
    goldCodes: goldLabels.map((label) => codeByLabel.get(label) ?? NO_LABEL),
  };
  const examples = await joined.examples(
    rawModels.flatMap((model) => (model.rawScores?.table === table ? model.rawScores.columns : [])),
  );
  const roles = { ...joined.roles, models: { ...joined.roles.models } };

  const goldChecked = checkGold(table, examples, gold, labels, reader);
  goldChecked.catch(() => {});
  const models: ClassificationModel[] = [];
  for (const model of rawModels) {
    const { source } = model.joined;
    const encoded = encodeModel(model, codes);
    if (!encoded) throw createSingleScoreError(model, labels);
    checkSingleScore(model, encoded, codes, reader.experiment.settings);
    await checkModel(model.joined, encoded, gold, examples, reader);
    const prediction =
      encoded.predicted === encoded.statistics?.best || !model.predictions ? undefined : model.joined.predictionColumn;
    // An array file has no names for its columns.
    const scores = encoded.scores && (source.scores ? [source.scores] : model.rawScores?.columns);
    roles.models[source.name] = { ...roles.models[source.name], prediction, scores, scoresAre: encoded.scoresAre };
    const getRawPrediction = model.predictions?.labels.includes(UNPARSED)
      ? createRawPredictionGetter(model)
      : undefined;
    models.push({ source, predicted: encoded.predicted, scores: encoded.scores, rawPrediction: getRawPrediction });
  }
  await goldChecked;
  return {
    examples,
    roles,
    labels,
    gold,
    models,
    getCode: (label) => codeByLabel.get(label) ?? codeByLabel.get(vocabulary.matchName(label)),
  };
}

function createMissingGoldError({ table, models }: JoinedTables): InputError {
  const inlineModels = models.filter((model: JoinedModel) => model.table === table);
  const reason = `no column holds the gold labels. It has ${formatList(table.columns)}.`;
  if (inlineModels.length === 0)
    return createColumnError(
      table,
      `${reason} Select it with --gold, or under "columns" in an experiment file.`,
      "gold",
    );
  const advice = "Open the file of examples first and this one after it, or select the gold column with --gold.";
  return new InputError(`${table.name}: ${reason} ${advice}`, { file: table.file, fix: { kind: "examples" } });
}

/** Assigns labels to a model's unnamed score arrays. Throws if the model shares no label with the gold. */
async function resolveScoreLabels(
  model: RawModel,
  gold: string[],
  modelLabels: string[],
  vocabulary: Vocabulary,
): Promise<void> {
  const { predictions, rawScores, scoreLabels } = model;
  if (
    predictions &&
    !gold.some(
      (label) =>
        scoreLabels?.includes(label) &&
        listDistinctLabels(predictions).every((predictedLabel) => scoreLabels.includes(predictedLabel)),
    )
  ) {
    await assertSharedLabels(predictions, gold, vocabulary);
  }
  if (rawScores?.names && scoreLabels) {
    await assertSharedLabels(
      { table: rawScores.table, codes: Int32Array.of(0), rawValues: rawScores.names, labels: scoreLabels },
      gold,
      vocabulary,
    );
  } else if (rawScores && rawScores.arrays.length > 1) {
    const candidateLabelSets = [[...gold, ...listDistinctLabels(predictions)], [...gold, ...modelLabels], gold];
    model.scoreLabels = await resolvePositionLabels(rawScores, candidateLabelSets, vocabulary);
    if (predictions?.table === rawScores.table && vocabulary.names.length === 0)
      model.scoreLabels = orderByPredictions(rawScores.arrays, predictions, model.scoreLabels);
  }
}

/** A single score implies two labels, even if the examples have only one. */
function getSingleScoreLabels(models: readonly RawModel[], gold: readonly string[], vocabulary: Vocabulary): string[] {
  const pair = ["0", "1"].map(vocabulary.read);
  const isBinary = vocabulary.names.length <= 2 && gold.every((label) => pair.includes(label));
  const hasBinaryScore = ({ rawScores, predictions }: RawModel): boolean =>
    rawScores?.arrays.length === 1 && listDistinctLabels(predictions).every((label) => pair.includes(label));
  return isBinary && models.some(hasBinaryScore) ? pair : [];
}

function createSingleScoreError({ joined, rawScores }: RawModel, labels: readonly string[]): InputError {
  const table = rawScores?.table ?? joined.table;
  const reason = `one score a row (${formatList(rawScores?.columns ?? [])}) cannot choose among the labels ${formatList(labels)}. Add a "prediction" column.`;
  return table ? createColumnError(table, reason, "prediction", joined.source.name) : new InputError(reason);
}

function createRawPredictionGetter({ joined, predictions }: RawModel): ClassificationModel["rawPrediction"] {
  return async (example) => predictions?.rawValues[predictions.codes[joined.rowInTable?.[example] ?? example]] ?? null;
}
