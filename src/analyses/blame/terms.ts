import type { Mask } from "../../core/collections/rows.ts";
import { InputError } from "../../core/errors.ts";
import { RIGHT, WRONG } from "../../core/metrics/counts.ts";
import { createErrorsQuery, joinWithAnd } from "../../core/query/build.ts";
import { quoteQueryValue } from "../../core/query/syntax.ts";
import type { Model } from "../../tasks/task.ts";
import type { AnalysisContext, HasCache, HasExperiment, HasSources, QueryTerms } from "../context.ts";
import { loadFeatureData } from "../explanation/contributions.ts";
import { getFeatureLocations } from "./feature-locations.ts";
import {
  type EvaluatedFeatures,
  type Firing,
  type FiringOptions,
  forEachFiring,
  getEvaluatedFeatures,
} from "./firings.ts";
import { createSingleGroup, getMemberMask } from "./grouping.ts";
import { createUnknownLineError, resolveLineReference } from "./line-references.ts";

/** The query that selects the examples counted by each statistic. */
export type BlameQueries = Record<"fires" | "errors" | "misled" | "fixes" | "breaks", string>;

/** `target` is a line reference or a feature name, and `fires` is the query for the examples on which it fires. */
export function createBlameQueries(
  { source }: Model,
  { units }: EvaluatedFeatures,
  target: string,
  fires: string,
): BlameQueries {
  const value = `(${quoteQueryValue(target)})`;
  return {
    fires,
    errors: units.isPerToken ? `wrong_at${value}` : joinWithAnd(fires, createErrorsQuery(source.name)),
    misled: `misled_by${value}`,
    fixes: `fixed_without${value}`,
    breaks: `broken_without${value}`,
  };
}

export function createLineQuery(address: string): string {
  return `line(${quoteQueryValue(address)})`;
}

/** The features of a line or, failing that, the feature of that name. */
export async function resolveFeatureMask(
  context: HasExperiment & HasCache & HasSources,
  model: Model,
  target: string,
): Promise<Mask> {
  const [{ lines, grouping }, { features }] = await Promise.all([
    getFeatureLocations(context, model),
    loadFeatureData(model),
  ]);
  const lineIndexes = resolveLineReference(lines, target);
  const featureMask = getMemberMask(grouping, lineIndexes);
  if (lineIndexes.length > 0) return featureMask;
  const code = features.names.indexOf(target);
  if (code < 0) throw createUnknownLineError(lines, target);
  featureMask[code] = 1;
  return featureMask;
}

async function selectFiringRows(
  context: AnalysisContext & HasSources,
  model: Model,
  target: string,
  options: FiringOptions,
  isMatch: (firing: Firing) => boolean,
): Promise<Mask> {
  const evaluated = await getEvaluatedFeatures(model, context.getOutcomes(model.source.name));
  const mask = new Uint8Array(context.dataset.examples.count);
  forEachFiring(
    evaluated,
    context.rows,
    createSingleGroup(await resolveFeatureMask(context, model, target)),
    options,
    (firing) => {
      if (isMatch(firing)) mask[firing.row] = 1;
    },
  );
  return mask;
}

async function selectFlippedRows(context: AnalysisContext & HasSources, target: string, from: number): Promise<Mask> {
  const { model, outcomes } = context;
  if (!(await getEvaluatedFeatures(model, outcomes)).linear?.reproduces)
    throw new InputError(
      `fixed_without() and broken_without() require "weights" that reproduce the predictions of ${model.source.name}.`,
    );
  return selectFiringRows(
    context,
    model,
    target,
    { flips: true },
    ({ flips, outcomeCode }) => flips && outcomeCode === from,
  );
}

export const blameTerms: QueryTerms = {
  functions: {
    /** In the selected model's features or, if it has none, in those of the first model that does. */
    line(context, address) {
      const { model, dataset } = context;
      const featureModel = [model, ...dataset.models].find(({ source }) => source.features) ?? model;
      return selectFiringRows(context, featureModel, address, {}, () => true);
    },
    wrong_at: (context, target) =>
      selectFiringRows(context, context.model, target, {}, ({ outcomeCode }) => outcomeCode === WRONG),
    async misled_by(context, target) {
      const { model, outcomes } = context;
      if ((await getEvaluatedFeatures(model, outcomes)).basis === "none")
        throw new InputError(`misled_by() requires the "weights" or the contributions of ${model.source.name}.`);
      return selectFiringRows(
        context,
        model,
        target,
        { errorFraction: true },
        ({ errorFraction }) => errorFraction > 0,
      );
    },
    fixed_without: (context, target) => selectFlippedRows(context, target, WRONG),
    broken_without: (context, target) => selectFlippedRows(context, target, RIGHT),
  },
};
