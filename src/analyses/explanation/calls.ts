import type { Mask } from "../../core/collections/rows.ts";
import { InputError } from "../../core/errors.ts";
import type { FeatureMatrix } from "../../core/features.ts";
import { getLabelName } from "../../core/labels.ts";
import { formatList } from "../../data/message-format.ts";
import type { AnalysisContext, QueryTerms } from "../context.ts";
import { getRowById } from "../examples.ts";
import { loadCentroidFeatureData, loadFeatureData } from "./contributions.ts";
import { explainExample } from "./explanation.ts";
import { getFeatureValues, selectRowsByValue } from "./feature-values.ts";
import { explainTextPrefix } from "./text-prefix.ts";

/** The output of `offdiag explain`. */
export interface Contributions {
  label?: string;
  score: number | null;
  contributions: Record<string, number>;
  intercept?: number;
}

export const explanationCalls = {
  explanation: explainExample,
  prefixExplanation: explainTextPrefix,
  featureValues: getFeatureValues,

  /** For the predicted label, unless another is named. */
  async contributions(context: AnalysisContext, request: { id: string; label?: string }): Promise<Contributions> {
    const row = await getRowById(context, request.id);
    const { labelling } = context.outcomes;
    if (!labelling) throw new InputError(`Explaining by label requires classification; the task is "${context.task}".`);
    const code = request.label === undefined ? labelling.predicted[row] : labelling.getCode(request.label);
    if (code === undefined) throw new InputError(`Unknown label "${request.label}".`);

    const label = getLabelName(labelling.labels, code);
    const { basis, labels, features, words, intercept } = await explainExample(context, { row, label });
    const name = context.model.source.name;
    if (basis === "none") {
      if (code >= 0 && labels.length > 0 && !labels.includes(label))
        throw new InputError(
          `${name} has no ${context.model.source.weights || context.model.source.centroid ? "weights" : "contributions"} for "${label}", only for ${formatList(labels)}.`,
        );
      throw new InputError(
        code < 0
          ? `${name} gave "${request.id}" no label: name one.`
          : `${name} has neither "weights" nor contributions.`,
      );
    }
    if (basis === "attributions" && labels.length === 0 && code !== labelling.predicted[row]) {
      throw new InputError(
        `Cannot explain label "${label}": ${name} has contributions for its prediction only. Other labels require "weights".`,
      );
    }

    const contributions = new Map(
      features.flatMap(({ name, contribution }) => (contribution === undefined ? [] : [[name, contribution]])),
    );
    const [text] = await context.dataset.examples.texts([row]);
    for (const { start, end, weight } of words.filter((word) => word.features.length === 0)) {
      contributions.set(text.slice(start, end), (contributions.get(text.slice(start, end)) ?? 0) + weight);
    }
    const { scores, predicted } = labelling;
    const score = scores?.confidence && code === predicted[row] ? scores.confidence[row] : scores?.columns[code]?.[row];
    return { label, score: score ?? null, contributions: Object.fromEntries(contributions), intercept };
  },
};

/** Returns a mask of the rows on which any feature of `featureMask` fired. */
function selectRowsWithFeatures({ offsets, codes }: FeatureMatrix, featureMask: Mask): Mask {
  const mask = new Uint8Array(offsets.length - 1);
  for (let row = 0; row < mask.length; row++) {
    for (let entry = offsets[row]; entry < offsets[row + 1]; entry++) mask[row] |= featureMask[codes[entry]];
  }
  return mask;
}

export const featureTerms: QueryTerms = {
  functions: {
    /** In the selected model's features or, if it has none, in those of the first model that does. */
    async has({ model, dataset }, name) {
      const featureData = await loadFeatureData(
        [model, ...dataset.models].find(({ loadFeatureData }) => loadFeatureData) ?? model,
      );
      const { features } = featureData;
      const valueMask = features.names.includes(name) ? undefined : selectRowsByValue(featureData, name);
      return (
        valueMask ??
        selectRowsWithFeatures(
          features,
          Uint8Array.from(features.names, (candidate) => Number(candidate === name)),
        )
      );
    },

    /** The examples that contain any word of one of a centroid model's dimensions. */
    async dimension({ model }, number) {
      const { features, dimensions } = await loadCentroidFeatureData(model);
      if (!/^\d+$/.test(number)) throw new InputError(`A dimension is named by its number, as in dimension(12).`);
      return selectRowsWithFeatures(
        features,
        Uint8Array.from(features.names, (word) => Number(dimensions.findDimension(word) === Number(number))),
      );
    },
  },
};
