import { createLazy } from "../../../core/collections/memoization.ts";
import { InputError } from "../../../core/errors.ts";
import { getWordCounts } from "../../../data/corpus/counts.ts";
import { Vocabulary } from "../../../data/labelling/vocabulary.ts";
import { formatList, quoteValue } from "../../../data/message-format.ts";
import type { Reader } from "../../../data/types.ts";
import type { Model } from "../../task.ts";
import type { ClassificationData, ClassificationModel } from "../data.ts";
import { readScorer } from "./scorer.ts";
import { computeCosines, createCentroidFeatureData, type Scorer } from "./scoring.ts";
import type { Vectors } from "./vectors.ts";

/** Computes the scores of the experiment's centroid models. `featureLoaders` is parallel to the models. */
export async function addCentroidModels(
  reader: Reader,
  input: ClassificationData,
): Promise<{ labelled: ClassificationData; featureLoaders: Model["loadFeatureData"][] }> {
  const { examples, roles } = input;
  if (examples.textColumns.length === 0) {
    const message = `${roles.examples.file}: a centroid model scores text, and no column holds any. Name one "text".`;
    throw new InputError(message, { file: reader.locate(reader.experiment.settings.examples) });
  }
  const scorers: (Scorer | undefined)[] = [];
  for (const { source } of input.models)
    scorers.push(source.centroid && (await readScorer(reader, source, roles.examples)));
  const vocabulary = new Vocabulary(reader.experiment.settings, input.labels);
  const scoredLabels = scorers.map((scorer) =>
    scorer ? normalizeVectorLabels(scorer.vectors, vocabulary, input) : [],
  );
  const labelled = extendLabels(input, vocabulary.orderLabels([...input.labels, ...scoredLabels.flat()]), vocabulary);

  const words = await getWordCounts(examples);
  const modelRoles = { ...roles.models };
  const models = labelled.models.map((model, index) => {
    const scorer = scorers[index];
    if (!scorer) return model;
    const { name } = model.source;
    modelRoles[name] = { file: scorer.vectors.name, columns: [], scoresAre: "cosines with each label's vector" };
    const codes = scoredLabels[index].map((label) => labelled.labels.indexOf(label));
    return { source: model.source, ...predictFromScores(computeCosines(words, scorer), codes, labelled.labels) };
  });
  return {
    labelled: { ...labelled, models, roles: { ...roles, models: modelRoles } },
    featureLoaders: scorers.map(
      (scorer, index) =>
        scorer && createLazy(async () => createCentroidFeatureData(words, scorer, scoredLabels[index])),
    ),
  };
}

/** The vectors' labels, as the experiment spells them. */
function normalizeVectorLabels(
  { name, file, labels: rawLabels }: Vectors,
  vocabulary: Vocabulary,
  { labels }: ClassificationData,
): string[] {
  const vectorLabels = rawLabels.map((label) => vocabulary.matchName(label));
  const duplicate = vectorLabels.find((label, index) => vectorLabels.indexOf(label) !== index);
  if (duplicate !== undefined)
    throw new InputError(`${name}: it spells the label ${quoteValue(duplicate)} in two ways.`, { file });
  if (labels.length > 0 && !vectorLabels.some((label) => labels.includes(label))) {
    throw new InputError(
      `${name}: its labels, ${formatList(vectorLabels)}, share none with the gold: ${formatList(labels)}.`,
      { file },
    );
  }
  return vectorLabels;
}

/** The same experiment with more labels, since a vector's label need not be any example's. */
function extendLabels(
  input: ClassificationData,
  labels: readonly string[],
  vocabulary: Vocabulary,
): ClassificationData {
  if (labels.length === input.labels.length) return input;
  const codes = new Map(labels.map((label, code) => [label, code]));
  const newCodes = input.labels.map((label) => codes.get(label) as number);
  const recode = (code: number): number => newCodes[code] ?? code;
  return {
    ...input,
    labels,
    getCode: (rawLabel) => codes.get(rawLabel) ?? codes.get(vocabulary.matchName(rawLabel)),
    gold: input.gold.map(recode),
    models: input.models.map(({ predicted, scores, ...rest }) => ({
      ...rest,
      predicted: predicted.map(recode),
      scores: scores && {
        ...scores,
        columns: labels.map((_, code) => scores.columns[newCodes.indexOf(code)]),
        positive: scores.positive === undefined ? undefined : recode(scores.positive),
      },
    })),
  };
}

function predictFromScores(
  scores: readonly Float64Array[],
  codes: readonly number[],
  labels: readonly string[],
): Pick<ClassificationModel, "predicted" | "scores"> {
  const predicted = new Int32Array(scores[0].length).map((_, row) => {
    let best = 0;
    for (let label = 1; label < scores.length; label++) if (scores[label][row] > scores[best][row]) best = label;
    return codes[best];
  });
  return { predicted, scores: { columns: labels.map((_, code) => scores[codes.indexOf(code)]), probabilities: false } };
}
