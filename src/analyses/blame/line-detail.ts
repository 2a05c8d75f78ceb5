import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { maskToRows, type Rows } from "../../core/collections/rows.ts";
import { sortRows } from "../../core/collections/sorting.ts";
import type { Weights } from "../../core/features.ts";
import { WRONG } from "../../core/metrics/counts.ts";
import { createComparison, joinWithAnd } from "../../core/query/build.ts";
import { type LineLocation, toLineLocation } from "../../core/source-location.ts";
import type { OutcomeSummary } from "../../tasks/task.ts";
import type { AnalysisContext, HasExperiment, HasSelection, HasSources } from "../context.ts";
import { getFeatureLocations } from "./feature-locations.ts";
import { type EvaluatedFeatures, forEachFiring, getEvaluatedFeatures } from "./firings.ts";
import { createSingleGroup, type Grouping, getMemberMask } from "./grouping.ts";
import { createUnknownLineError, resolveLineReference } from "./line-references.ts";
import { createBlameQueries, createLineQuery } from "./terms.ts";

const LIMITS = { labels: 8, weights: 6, examples: 3, characters: 240 };

interface LabelFirings {
  label: string;
  fires: number;
  errors: number;
  /** Absent for a token's tag, which no query can name. */
  queries?: { fires: string; errors: string };
}

interface Weight {
  feature: string;
  label: string;
  weight: number;
}

export interface LineDetail {
  /** The gold labels that it fires on most, and how many more there are. */
  labels: LabelFirings[];
  omittedLabelCount: number;
  /** The largest weights: by label for a line with one feature, and otherwise by feature, for its top label. */
  weights: Weight[];
  /** The errors that the line contributed most to or, if contributions are unknown, the most severe. */
  worst: (OutcomeSummary & { id: string; text: string })[];
  /** Other lines that write some of the same feature names, and so share their statistics. */
  sharedWith: LineLocation[];
}

export async function getLineDetail(
  context: AnalysisContext & HasSources,
  { address }: { address: string },
): Promise<LineDetail> {
  const { model, outcomes, rows } = context;
  const [evaluated, { lines, grouping }] = await Promise.all([
    getEvaluatedFeatures(model, outcomes),
    getFeatureLocations(context, model),
  ]);
  const lineIndexes = resolveLineReference(lines, address);
  if (lineIndexes.length === 0) throw createUnknownLineError(lines, address);
  const members = getMemberMask(grouping, lineIndexes);
  const line = createSingleGroup(members);
  const queries = createBlameQueries(model, evaluated, address, createLineQuery(address));

  const { labelling, isPerToken } = evaluated.units;
  const byLabel = new Map<number, LabelFirings>();
  const createLabelFirings = (label: string): LabelFirings => {
    const gold = createComparison("gold", label);
    const labelQueries = { fires: joinWithAnd(queries.fires, gold), errors: joinWithAnd(queries.errors, gold) };
    return { label, fires: 0, errors: 0, queries: isPerToken ? undefined : labelQueries };
  };
  const wrong = new Uint8Array(context.dataset.examples.count);
  forEachFiring(evaluated, rows, line, {}, ({ row, unit, outcomeCode }) => {
    if (outcomeCode === WRONG) wrong[row] = 1;
    if (!labelling || labelling.gold[unit] < 0) return;
    const firings = getOrInsertComputed(byLabel, labelling.gold[unit], () =>
      createLabelFirings(labelling.labels[labelling.gold[unit]]),
    );
    firings.fires++;
    if (outcomeCode === WRONG) firings.errors++;
  });

  const overlappingLines = new Set<number>();
  members.forEach((isMember, code) => {
    for (let offset = grouping.offsets[code]; isMember && offset < grouping.offsets[code + 1]; offset++)
      overlappingLines.add(grouping.groups[offset]);
  });
  const { weights } = evaluated.featureData;
  return {
    labels: [...byLabel.values()].sort((first, second) => second.fires - first.fires).slice(0, LIMITS.labels),
    omittedLabelCount: Math.max(0, byLabel.size - LIMITS.labels),
    weights: weights
      ? getLargestWeights(
          weights,
          lineIndexes.flatMap((index) => lines[index].weights),
        )
      : [],
    worst: await getWorstErrors(context, evaluated, maskToRows(wrong), line),
    sharedWith: [...overlappingLines]
      .filter((index) => !lineIndexes.includes(index))
      .map((index) => toLineLocation(lines[index])),
  };
}

async function getWorstErrors(
  context: HasExperiment & HasSelection,
  evaluated: EvaluatedFeatures,
  errors: Rows,
  line: Grouping,
): Promise<LineDetail["worst"]> {
  const errorFractions = new Float64Array(context.dataset.examples.count);
  forEachFiring(evaluated, errors, line, { errorFraction: true }, ({ row, errorFraction }) => {
    errorFractions[row] += errorFraction;
  });
  const worst = sortRows(sortRows(errors, context.outcomes.severity(), true), errorFractions, true).slice(
    0,
    LIMITS.examples,
  );
  const ids = await context.dataset.examples.ids(worst);
  const texts = await context.dataset.examples.texts(worst, { limit: LIMITS.characters });
  return ids.map((id, index) => ({ id, text: texts[index], ...context.outcomes.summarizeExample(worst[index]) }));
}

function getLargestWeights({ names, labels, columns }: Weights, indexes: readonly number[]): Weight[] {
  const getWeight = (index: number, label: number): Weight => ({
    feature: names[index],
    label: labels[label],
    weight: columns[label][index],
  });
  const findTopLabel = (index: number): number =>
    columns.reduce((best, column, label) => (column[index] > columns[best][index] ? label : best), 0);
  // A binary model's second weight only mirrors its first.
  const weights =
    indexes.length === 1 && labels.length > 2
      ? labels.map((_, label) => getWeight(indexes[0], label))
      : indexes.map((index) => getWeight(index, findTopLabel(index)));
  return weights
    .filter(({ weight }) => weight !== 0)
    .sort((first, second) => Math.abs(second.weight) - Math.abs(first.weight))
    .slice(0, LIMITS.weights)
    .sort((first, second) => second.weight - first.weight);
}
