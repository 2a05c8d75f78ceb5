// `offdiag diff`: the loaded result against a snapshot that another engine made.

import { sumOverRows } from "../../core/collections/rows.ts";
import { InputError } from "../../core/errors.ts";
import type { TestSetChange } from "../../core/metrics/baseline-change.ts";
import { getPrimaryMetrics } from "../../core/metrics/metric.ts";
import { computeMcNemarPValue, type PairedTest } from "../../core/statistics/significance.ts";
import type { AnalysisContext, HasExperiment, HasSelection } from "../context.ts";
import { computeCoverage } from "../coverage.ts";
import { computeCountMetrics } from "../scoring.ts";
import { testDifference } from "./baseline.ts";
import { alignResult, computeDifference, countDiscordant, getCurrentResult } from "./difference.ts";
import { createSnapshot, type Snapshot } from "./snapshot.ts";
import { findPairedRows, type PairedRows, resampleSubset, type SubsetResamples, testSubset } from "./subset-test.ts";

/** `p` and `test` are those of the primary metric, whose key is `metric`. */
interface ModelDiff extends PairedTest {
  fixed: string[];
  broken: string[];
  fixed_units: number;
  broken_units: number;
  mcnemar_p: number;
  metric: string;
  /** The later result's. Absent if the metric omits no example. */
  coverage?: number;
}

/** The output of `offdiag diff`. */
export interface Diff {
  models: Record<string, ModelDiff>;
  test_set?: TestSetChange;
  warnings: string[];
}

/** A snapshot has every example and the experiment's own thresholds. It has corrections if the scope does. */
function getUnfilteredContext<TContext extends HasExperiment & HasSelection>(context: TContext): Promise<TContext> {
  const { dataset, reader, scope } = context;
  if (dataset.models.length === 0) throw new InputError(`${reader.experiment.name} has no model to compare.`);
  return context.within({ model: scope.model, corrected: scope.corrected });
}

export const diffCalls = {
  async snapshot(context: AnalysisContext): Promise<Snapshot & { task: string }> {
    return { task: context.task, ...(await createSnapshot(await getUnfilteredContext(context))) };
  },

  /** The filtered examples that the result of `before` also has. */
  async pairedRows(context: AnalysisContext, before: Snapshot): Promise<PairedRows> {
    return findPairedRows(await getUnfilteredContext(context), before, context.rows);
  },

  /** Called on the earlier result, with the `pairedRows` of the later one. */
  resampleSubset,

  /** Models pair by name; but if each side has just one, those two do. */
  async diff(scoped: AnalysisContext, before: Snapshot & { task: string; subset?: SubsetResamples }): Promise<Diff> {
    const context = await getUnfilteredContext(scoped);
    const { task, dataset } = context;
    if (task !== before.task) throw new InputError(`The first result is ${before.task} and the second ${task}.`);
    const { rows } = scoped;
    const areSingle = before.models.length === 1 && dataset.models.length === 1;
    const names = (scoped.scope.model === undefined ? dataset.models : [scoped.model]).map(({ source }) => source.name);
    const entries: [string, ModelDiff][] = [];
    const warnings: string[] = [];
    let testSet: TestSetChange | undefined;
    for (const name of names) {
      const stored = before.models.find((model) => areSingle || model.name === name);
      if (!stored) {
        warnings.push(`The first result has no model named ${name}.`);
        continue;
      }
      const aligned = await alignResult(context, name, before, stored);
      const difference = computeDifference(aligned, await getCurrentResult(context, name));
      testSet = difference.testSet;
      if (testSet?.added === dataset.examples.count)
        throw new InputError(`The two results share no ${dataset.examples.idColumn === undefined ? "example" : "id"}.`);
      const listIds = (counts: Uint32Array): Promise<string[]> =>
        dataset.examples.ids(rows.filter((row) => counts[row]));
      const metrics = computeCountMetrics(context.getOutcomes(name), rows);
      const metric = getPrimaryMetrics(dataset.metrics, metrics).at(0)?.key ?? "";
      entries.push([
        name,
        {
          fixed: await listIds(difference.fixed),
          broken: await listIds(difference.broken),
          fixed_units: sumOverRows(difference.fixed, rows),
          broken_units: sumOverRows(difference.broken, rows),
          mcnemar_p: computeMcNemarPValue(...countDiscordant(difference, rows)),
          metric,
          coverage: computeCoverage(dataset.metrics, context.getOutcomes(name), rows)[metric],
          ...(before.subset
            ? await testSubset(context, metric, { metrics, difference }, before.subset)
            : await testDifference(context, metric, { metrics, difference, rows }, before)),
        },
      ]);
    }
    if (entries.length === 0) throw new InputError(`The first result has no model named ${names.join(" or ")}.`);
    return { models: Object.fromEntries(entries), test_set: testSet, warnings };
  },
};
