import { InputError } from "../../core/errors.ts";
import { getLabelName } from "../../core/labels.ts";
import { computeSum } from "../../core/metrics/metric.ts";
import { createCellQuery, createComparison, createModelComparison } from "../../core/query/build.ts";
import type { HasExperiment, HasSelection } from "../context.ts";

const MAX_CONFUSIONS = 3;

/** A count of examples, and the query that lists them. */
interface CountWithQuery {
  count: number;
  query: string;
}

export interface LabelStatistics {
  gold: CountWithQuery;
  predicted: CountWithQuery;
  matched: number;
  /** The false negatives by predicted label, and the false positives by gold label, in descending order of count. */
  falseNegativeLabels: (CountWithQuery & { label: string })[];
  falsePositiveLabels: (CountWithQuery & { label: string })[];
}

/** The experiment's labels. There are none in a task that does not give each example one. */
export function getLabelNames({ dataset, getOutcomes }: HasExperiment & HasSelection): readonly string[] {
  return dataset.models.flatMap(({ source }) => getOutcomes(source.name).labelling ?? [])[0]?.labels ?? [];
}

export function getLabelStatistics(
  { model, outcomes, rows }: HasSelection,
  { label }: { label: string },
): LabelStatistics {
  const { labelling } = outcomes;
  const code = labelling?.getCode(label);
  if (!labelling || code === undefined) throw new InputError(`Unknown label "${label}".`);
  const { labels, gold, predicted } = labelling;
  const [falseNegatives, falsePositives] = [new Map<number, number>(), new Map<number, number>()];
  let matched = 0;
  for (const row of rows) {
    if (gold[row] === code && predicted[row] === code) matched++;
    else if (gold[row] === code) falseNegatives.set(predicted[row], (falseNegatives.get(predicted[row]) ?? 0) + 1);
    else if (predicted[row] === code && gold[row] >= 0)
      falsePositives.set(gold[row], (falsePositives.get(gold[row]) ?? 0) + 1);
  }
  const { name } = model.source;
  const getTotal = (counts: Map<number, number>): number => matched + computeSum(counts.values());
  const getTopConfusions = (
    counts: Map<number, number>,
    getQuery: (other: string) => string,
  ): LabelStatistics["falseNegativeLabels"] =>
    [...counts]
      .sort(([, first], [, second]) => second - first)
      .slice(0, MAX_CONFUSIONS)
      .map(([other, count]) => ({
        label: getLabelName(labels, other),
        count,
        query: getQuery(getLabelName(labels, other)),
      }));
  return {
    gold: { count: getTotal(falseNegatives), query: createComparison("gold", labels[code]) },
    predicted: { count: getTotal(falsePositives), query: createModelComparison(name, "prediction", labels[code]) },
    matched,
    falseNegativeLabels: getTopConfusions(falseNegatives, (other) => createCellQuery(name, labels[code], other)),
    falsePositiveLabels: getTopConfusions(falsePositives, (other) => createCellQuery(name, other, labels[code])),
  };
}
