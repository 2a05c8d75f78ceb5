import { createLazy } from "../../core/collections/memoization.ts";
import { InputError } from "../../core/errors.ts";
import { NO_LABEL } from "../../core/labels.ts";
import type { Categories } from "../../core/query/field.ts";
import { getWordCounts } from "../../data/corpus/counts.ts";
import { fitKmeans } from "../../data/corpus/kmeans.ts";
import { alignToExamples, readJoinedTables } from "../../data/join.ts";
import { findColumn } from "../../data/joining/column-names.ts";
import { createColumnError } from "../../data/joining/roles.ts";
import { formatCountWithNoun, formatList } from "../../data/message-format.ts";
import type { Settings } from "../../data/settings.ts";
import type { Examples, JoinedModel, JoinedTables, ModelSource, Reader } from "../../data/types.ts";
import { createLabelReader, getLabelNames, sortLabels } from "../../data/values/labels.ts";
import { defineRecordingPlan } from "../recording.ts";
import type { Dataset } from "../task.ts";
import { createClusteringCalls, getClusterQueries } from "./calls.ts";
import { clusteringMetrics } from "./metrics.ts";
import { type ClusteringOutcomes, evaluateModel } from "./outcomes.ts";

const CLUSTER_COLUMNS = ["cluster", "cluster_id", "clusters", "cluster_label"];
/** The number of k-means clusters if there are fewer than two gold labels. */
const DEFAULT_CLUSTER_COUNT = 10;

export async function readClustering(reader: Reader): Promise<Dataset<ClusteringOutcomes>> {
  const { settings } = reader.experiment;
  const joined = await readJoinedTables(reader);
  const { table, goldColumn } = joined;
  const models = assignClusterColumns(joined, reader);
  const examples = await joined.examples(
    models.flatMap((model) => (model.table === table && model.predictionColumn) || []),
  );
  const unlabelled = { codes: new Int32Array(examples.count).fill(NO_LABEL), values: [] };
  const gold =
    goldColumn === undefined ? unlabelled : normalizeCategories(await table.categories(goldColumn), settings);

  const roles = { ...joined.roles, models: { ...joined.roles.models } };
  const datasetModels: Dataset<ClusteringOutcomes>["models"][number][] = [];
  for (const model of models) {
    const { source, table: modelTable, predictionColumn: prediction } = model;
    const clusters = source.kmeans
      ? await runKmeans(reader, source, examples, gold)
      : await readClusterColumn(model, reader);
    if (modelTable)
      roles.models[source.name] = {
        ...roles.models[source.name],
        file: modelTable.name,
        columns: modelTable.columns,
        prediction,
      };
    datasetModels.push({ source, evaluate: createLazy(() => evaluateModel(gold, clusters)) });
  }
  const calls = createClusteringCalls(examples);
  return {
    examples,
    roles,
    nouns: { example: "example" },
    capabilities: { hasScalarGold: true, isGoldOptional: true, hasWordAnalysis: true },
    metrics: clusteringMetrics,
    fields: { gold: () => ({ kind: "category", ...gold }) },
    models: datasetModels,
    calls,
    recorded: defineRecordingPlan(calls, {
      overview: {
        clusterTable: { text: { labels: "name", clusters: { id: "name", name: "name" } } },
        clusterWords: {
          text: "quote",
          restrictToSelection: (clusters) => clusters.filter(([, words]) => words.length > 0),
        },
      },
      example: [],
      links: getClusterQueries,
    }),
  };
}

/** Uses a column in `CLUSTER_COLUMNS` as the prediction column, unless the experiment sets `columns.prediction`. */
function assignClusterColumns({ table, models }: JoinedTables, { experiment }: Reader): JoinedModel[] {
  const defaultModel: JoinedModel = { source: { name: experiment.name }, table, unusedColumns: [] };
  return (models.length > 0 ? models : [defaultModel]).map((model) => {
    const clusterColumn = !model.source.columns?.prediction && findColumn(model.table?.columns ?? [], CLUSTER_COLUMNS);
    const isOneOfSeveral = models.some(
      (other) => other !== model && other.table === model.table && other.predictionColumn,
    );
    return clusterColumn && !(isOneOfSeveral && model.predictionColumn)
      ? { ...model, predictionColumn: clusterColumn }
      : model;
  });
}

/** Merges the variants of each label into one code. Codes follow `settings.labels`, then the other labels sorted. */
function normalizeCategories(
  { codes, values }: Categories,
  settings: Pick<Settings, "labels" | "unlabelled">,
): Categories {
  const readLabel = createLabelReader(settings);
  const normalizedLabels = values.map(readLabel);
  const remainingLabels = new Set(normalizedLabels);
  for (const value of ["", ...(settings.unlabelled ?? [])]) remainingLabels.delete(readLabel(String(value)));
  const labels = [
    ...getLabelNames(settings).filter((name) => remainingLabels.delete(name)),
    ...sortLabels(remainingLabels),
  ];
  const codeByLabel = new Map(labels.map((label, code) => [label, code]));
  const recoded = normalizedLabels.map((label) => codeByLabel.get(label) ?? NO_LABEL);
  return {
    values: labels,
    codes: codes.map((code) => recoded[code] ?? NO_LABEL),
    getCode: (label) => codeByLabel.get(readLabel(label)),
  };
}

async function readClusterColumn(model: JoinedModel, reader: Reader): Promise<Categories> {
  const { table, predictionColumn, source } = model;
  const { file } = reader.experiment;
  if (!table) throw new InputError(`In a clustering, ${source.name} needs "predictions" or "kmeans".`, { file });
  if (predictionColumn === undefined) {
    const reason = `no column contains the clusters. It has ${formatList(table.columns)}. Name one "cluster", or add a "kmeans" model.`;
    throw createColumnError(table, reason, "prediction", source.predictions && source.name);
  }
  const clusters = normalizeCategories(await table.categories(predictionColumn), {});
  const codes = alignToExamples(model, clusters.codes, NO_LABEL);
  const missingCount = codes.filter((code) => code < 0).length;
  if (missingCount > 0)
    reader.warn({
      message: `${source.name} has no cluster for ${formatCountWithNoun(missingCount, "example")}.`,
      file: table.file,
    });
  return { ...clusters, codes };
}

async function runKmeans(
  reader: Reader,
  source: ModelSource,
  examples: Examples,
  gold: Categories,
): Promise<Categories> {
  const { settings, file } = reader.experiment;
  const { clusters = gold.values.length > 1 ? gold.values.length : DEFAULT_CLUSTER_COUNT, seed = 0 } =
    source.kmeans ?? {};
  if (examples.textColumns.length === 0) {
    throw new InputError(`${source.name} clusters text, and no column of ${settings.examples} contains text.`, {
      file,
    });
  }
  const clusterCount = Math.min(clusters, examples.count);
  const key = JSON.stringify(["kmeans", clusterCount, seed, examples.textColumns]);
  const codes = await reader.getOrCompute(key, [settings.examples], async () =>
    fitKmeans(await getWordCounts(examples), clusterCount, seed),
  );
  return { codes, values: Array.from({ length: clusterCount }, (_, cluster) => String(cluster)) };
}
