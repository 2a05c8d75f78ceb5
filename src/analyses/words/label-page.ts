import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import { InputError } from "../../core/errors.ts";
import type { Dimensions, FeatureData, Weights } from "../../core/features.ts";
import { countDocumentFrequencies, groupWords } from "../../data/corpus/counts.ts";
import { createLabelReader } from "../../data/values/labels.ts";
import type { AnalysisContext, HasExperiment, HasSelection } from "../context.ts";
import { type ExampleListItem, getExampleListItems } from "../examples.ts";
import { getFeatureWordMapping } from "../explanation/explanation.ts";
import { getTrainingVocabulary, loadOptionalFeatureData, type TrainingVocabulary } from "./training-vocabulary.ts";

const TOP_DOCUMENTS = 10;
const TOP_WORD_COUNT = 100;
/** A word in at most this many training documents is specific to them rather than to their label. */
const MAX_RARE_DOCUMENT_COUNT = 2;

interface TopWord {
  word: string;
  weight: number;
  /** In a centroid model, with how many other words it has. */
  dimension?: { number: number; others: number };
  /** The training documents that contain it, where they are known. */
  trained?: number;
  rare: boolean;
}

export interface LabelPage {
  label: string;
  /** Those that have a page. */
  labels: string[];
  /** `score` is this label's. Empty where the model has no score for each label. */
  documents: ExampleListItem[];
  words: TopWord[];
  /** Whether the model names its training documents. */
  hasTrainingIds: boolean;
}

/** For the first label, unless another that the model has is named. */
export async function getLabelPage(context: AnalysisContext, request: { label?: string }): Promise<LabelPage> {
  const { labelling } = context.outcomes;
  if (!labelling) throw new InputError(`${context.model.source.name} does not score labels.`);
  const { scores } = labelling;
  const labels = labelling.labels.filter((_, code) => !scores || scores.confidence || scores.columns[code]);
  const label = labels.find((candidate) => candidate === request.label) ?? labels[0];
  const [featureData, trained] = await Promise.all([loadOptionalFeatureData(context), getTrainingVocabulary(context)]);
  const column = scores?.columns[labelling.labels.indexOf(label)];
  const words = featureData ? await getTopWords(context, featureData, label, trained) : [];
  return {
    label,
    labels,
    documents: column ? await getTopDocuments(context, column) : [],
    words: words.map((word) => ({
      ...word,
      rare: word.trained !== undefined && word.trained > 0 && word.trained <= MAX_RARE_DOCUMENT_COUNT,
    })),
    hasTrainingIds: trained !== undefined,
  };
}

async function getTopDocuments(
  context: HasExperiment & HasSelection,
  scores: Float64Array,
): Promise<ExampleListItem[]> {
  const top = sortRows(context.rows, scores, true)
    .slice(0, TOP_DOCUMENTS)
    .filter((row) => !Number.isNaN(scores[row]));
  return (await getExampleListItems(context, top)).map((example) => ({
    ...example,
    score: scores[example.row],
  }));
}

type WeightedWord = Omit<TopWord, "rare">;

async function getTopWords(
  context: AnalysisContext,
  featureData: FeatureData,
  label: string,
  trained?: TrainingVocabulary,
): Promise<WeightedWord[]> {
  const { weights, dimensions } = featureData;
  const column = weights?.columns[weights.labels.indexOf(label)];
  if (!weights || !column) return [];
  const order = sortRows(createRowRange(column.length), column, true).filter((index) => column[index] > 0);
  if (!dimensions) return getTopFeatureWords(context, featureData, weights, order, column, trained);
  const getRepresentative = trained && createRepresentativeLookup(context, trained, dimensions, label);
  return Array.from(order.subarray(0, TOP_WORD_COUNT)).flatMap((index) => {
    const number = dimensions.weighted[index];
    const words = dimensions.getWords(number);
    if (words.length === 0) return [];
    return [
      {
        word: words[0],
        weight: column[index],
        dimension: { number, others: words.length - 1 },
        ...getRepresentative?.(number),
      },
    ];
  });
}

async function getTopFeatureWords(
  context: AnalysisContext,
  featureData: FeatureData,
  { names }: Weights,
  order: Rows,
  column: Float64Array,
  trained?: TrainingVocabulary,
): Promise<WeightedWord[]> {
  const mapping = await getFeatureWordMapping(context, featureData);
  const topWords = new Map<string, WeightedWord>();
  for (const index of order) {
    const word = mapping.getWord(names[index]);
    if (word === undefined || topWords.has(word)) continue;
    topWords.set(word, { word, weight: column[index], trained: trained?.countDocumentsWithWord(word) });
    if (topWords.size === TOP_WORD_COUNT) break;
  }
  return [...topWords.values()];
}

/**
 * Finds a dimension's representative word: the one in most of the label's training documents. The words of a listed
 * class are related, so their documents are counted together; those of words that only share a hash are not.
 */
function createRepresentativeLookup(
  { reader }: HasExperiment,
  { counts, gold, countDocumentsWithWord }: TrainingVocabulary,
  dimensions: Dimensions,
  label: string,
): (dimension: number) => Partial<WeightedWord> {
  const goldLabels = gold?.values.map(createLabelReader(reader.experiment.settings));
  const labelRows = createRowRange(counts.offsets.length - 1).filter(
    (row) => !gold || goldLabels?.[gold.codes[row]] === label,
  );
  const frequencies = countDocumentFrequencies(counts, counts.names.length, labelRows);
  const classes = groupWords(counts, dimensions.findDimension);
  const classFrequencies = countDocumentFrequencies(classes, classes.keys.length);
  const representatives = new Int32Array(classes.keys.length).fill(-1);
  classes.groupOfWord.forEach((group, code) => {
    if (group >= 0 && (representatives[group] < 0 || frequencies[code] > frequencies[representatives[group]]))
      representatives[group] = code;
  });
  return (dimension) => {
    const group = classes.keys.indexOf(dimension);
    if (group < 0) return { trained: 0 };
    const word = counts.names[representatives[group]];
    return { word, trained: dimensions.isHashed ? countDocumentsWithWord(word) : classFrequencies[group] };
  };
}
