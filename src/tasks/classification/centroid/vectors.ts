import { InputError } from "../../../core/errors.ts";
import { NO_LABEL } from "../../../core/labels.ts";
import { computeIdf, computeTfIdf, groupWords, sumRows } from "../../../data/corpus/counts.ts";
import type { TrainingData } from "../../../data/corpus/training.ts";
import { findColumn } from "../../../data/joining/column-names.ts";
import { Vocabulary } from "../../../data/labelling/vocabulary.ts";
import { formatList } from "../../../data/message-format.ts";
import { INDEX } from "../../../data/tables/table.ts";
import type { Table } from "../../../data/types.ts";
import { createLabelReader } from "../../../data/values/labels.ts";
import type { ClassificationSettings } from "../settings.ts";
import type { WordClasses } from "./dimensions.ts";

/** A vector of weights per label. */
export interface Vectors {
  /** The display name and the path of the source file. */
  name: string;
  file: string;
  /** The first wins a tie. */
  labels: readonly string[];
  /** The numbers of the dimensions that have weights. */
  dimensions: readonly number[];
  /** By label, parallel to `dimensions`. */
  columns: readonly Float64Array[];
}

export async function readVectors(table: Table): Promise<Vectors> {
  const { name, file } = table;
  const column = findColumn(table.columns, ["dimension", "dimensions", "dim", INDEX]);
  const labels = table.columns.filter((other) => other !== column && other !== INDEX);
  if (column === undefined || labels.length === 0) {
    const reason = `it needs a "dimension" column, then one per label. It has ${formatList(table.columns)}.`;
    throw new InputError(`${name}: ${reason}`, { file });
  }
  const dimensions = new Set<number>();
  for (const [row, dimension] of (await table.numbers(column)).entries()) {
    if (!Number.isInteger(dimension) || dimension < 0)
      throw await table.createInputError(row, `its dimension must be a non-negative integer, got ${dimension}.`);
    if (dimensions.has(dimension)) throw await table.createInputError(row, `dimension ${dimension} has a second row.`);
    dimensions.add(dimension);
  }
  const columns: Float64Array[] = [];
  for (const label of labels) {
    const weights = (await table.numbers(label)).map((weight) => weight || 0);
    const infiniteRow = weights.findIndex((weight) => !Number.isFinite(weight));
    if (infiniteRow >= 0) throw await table.createInputError(infiniteRow, `the weight for "${label}" is infinite.`);
    columns.push(weights);
  }
  return { name, file, labels, dimensions: [...dimensions], columns };
}

/** Rocchio: each label's vector is the mean of its documents' sublinear TF-IDF vectors. Noise gets none. */
export function trainVectors(
  training: TrainingData,
  classes: WordClasses,
  settings: ClassificationSettings,
  bits?: number,
): Vectors {
  const { name, file, gold } = training;
  if (!gold) {
    const reason = `no column holds the training labels. It has ${formatList(training.columns)}. Name one "label", or use a directory with one subdirectory of documents per label.`;
    throw new InputError(`${name}: ${reason}`, { file });
  }
  const readLabel = createLabelReader(settings);
  const excludedLabels = ["", ...(settings.noise ?? []), ...(settings.unlabelled ?? [])].map((label) =>
    readLabel(String(label)),
  );
  const normalizedLabels = gold.values.map(readLabel);
  const labels = new Vocabulary(settings, []).orderLabels(
    normalizedLabels.filter((label) => !excludedLabels.includes(label)),
  );
  if (labels.length === 0) throw new InputError(`${name}: no document has a label to train on.`, { file });
  const codes = normalizedLabels.map((label) => labels.indexOf(label));
  const labelOfRow = gold.codes.map((code) => codes[code] ?? NO_LABEL);

  const counts = groupWords(training.counts, classes.findDimension);
  const size = counts.keys.length;
  const idf = computeIdf(counts, size);
  const columns = sumRows(computeTfIdf(counts, size, idf), size, labelOfRow, labels.length);
  for (const weights of columns) {
    // A document is scored by its raw counts, so the weights carry its inverse frequencies too.
    for (let index = 0; index < size; index++) weights[index] *= idf[index];
    scaleWeights(weights, bits);
  }
  return { name, file, labels, dimensions: counts.keys, columns };
}

/** Scales the maximum weight to 2 ** (bits ?? 8) - 1, which changes no cosine. With `bits`, it also rounds. */
function scaleWeights(weights: Float64Array, bits: number | undefined): void {
  let maxWeight = Number.MIN_VALUE;
  for (let index = 0; index < weights.length; index++) maxWeight = Math.max(maxWeight, weights[index]);
  const maxValue = 2 ** (bits ?? 8) - 1;
  for (let index = 0; index < weights.length; index++) {
    const weight = (weights[index] / maxWeight) * maxValue;
    weights[index] = bits === undefined ? weight : Math.round(weight);
  }
}
