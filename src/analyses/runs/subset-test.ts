// The paired bootstrap of two results on some of their examples. Each engine resamples its own side.

import type { Mask, Rows } from "../../core/collections/rows.ts";
import { UNSCORED } from "../../core/metrics/counts.ts";
import { getPrimaryMetrics, type Metrics } from "../../core/metrics/metric.ts";
import { type PairedTest, testMetricDifference } from "../../core/statistics/significance.ts";
import type { AnalysisContext, HasExperiment, HasSelection } from "../context.ts";
import { isUnpredictedOmitted } from "../coverage.ts";
import { computeCountMetrics } from "../scoring.ts";
import { countDiscordant, type Difference } from "./difference.ts";
import { computeResamples, hashString, type Resamples } from "./resampling.ts";
import { pairExamples } from "./row-pairing.ts";
import { getTestSet, type Snapshot } from "./snapshot.ts";

/** The same examples, in the same order, as rows of each result. */
export interface PairedRows {
  before: Rows;
  after: Rows;
  /** For each later model whose primary metric omits unpredicted examples, the ones that it did not predict. */
  omissions: { name: string; missing?: Mask }[];
}

export interface SubsetResamples {
  /** Of each model of the earlier result. `laterRows` are the resampled examples, as rows of the later result. */
  models: { name: string; resamples: Resamples; laterRows: Rows }[];
}

/** Returns those of `rows` that `snapshot` also has, with the same gold. */
export async function findPairedRows(context: AnalysisContext, snapshot: Snapshot, rows: Rows): Promise<PairedRows> {
  const testSet = await getTestSet(context);
  const sourceRows = await pairExamples(snapshot, testSet, context.dataset.examples);
  const after = rows.filter((row) => sourceRows[row] >= 0 && snapshot.gold[sourceRows[row]] === testSet.gold[row]);
  const omissions = context.dataset.models.flatMap(({ source: { name } }) => {
    const outcomes = context.getOutcomes(name);
    const primary = getPrimaryMetrics(context.dataset.metrics, computeCountMetrics(outcomes, after)).at(0);
    return isUnpredictedOmitted(context, primary?.key) ? [{ name, missing: outcomes.missing }] : [];
  });
  return { before: after.map((row) => sourceRows[row]), after, omissions };
}

/** Resamples each model of the earlier result, on the examples that its primary metric covers on both sides. */
export async function resampleSubset(
  context: HasExperiment & HasSelection,
  { before, after, omissions }: PairedRows,
): Promise<SubsetResamples> {
  const models: SubsetResamples["models"] = [];
  for (const { source } of context.dataset.models) {
    const later = omissions.find(
      ({ name }) => name === source.name || context.dataset.models.length * omissions.length === 1,
    );
    const { missing } = context.getOutcomes(source.name);
    const isCovered = (_: number, index: number): boolean =>
      !later || !(missing?.[before[index]] || later.missing?.[after[index]]);
    const resamples = await resampleRows(context, source.name, before.filter(isCovered));
    models.push({ name: source.name, resamples, laterRows: after.filter(isCovered) });
  }
  return { models };
}

/** Groups the examples by a hash of their index in `rows`, which is the same on both sides. */
function resampleRows(
  { dataset, getOutcomes }: HasExperiment & HasSelection,
  name: string,
  rows: Rows,
): Promise<Resamples> {
  const hashes = new Int32Array(dataset.examples.count);
  for (const [index, row] of rows.entries()) hashes[row] = hashString(String(index));
  return computeResamples(getOutcomes(name), dataset.metrics, hashes, rows);
}

export async function testSubset(
  context: HasExperiment & HasSelection,
  key: string,
  { metrics, difference }: { metrics: Metrics; difference: Difference },
  { models }: SubsetResamples,
): Promise<PairedTest> {
  const { before, after } = difference;
  const earlier = models.find(({ name }) => name === before.name);
  const rows = earlier?.laterRows ?? context.rows;
  const later = await resampleRows(context, after.name, rows);
  return testMetricDifference(key, metrics, {
    exampleCount: rows.filter((row) => after.outcomeCodes[row] !== UNSCORED).length,
    countDiscordant: () => countDiscordant(difference, rows),
    getResamples: () => [earlier?.resamples[key], later[key]],
  });
}
