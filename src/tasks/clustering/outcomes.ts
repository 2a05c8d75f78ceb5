import { getOrInsertComputed } from "../../core/collections/memoization.ts";
import { createRowRange, type Rows } from "../../core/collections/rows.ts";
import { getLabelName, NO_LABEL } from "../../core/labels.ts";
import { countByCode, RIGHT, UNSCORED, WRONG } from "../../core/metrics/counts.ts";
import { evaluateMetrics } from "../../core/metrics/metric.ts";
import type { Categories } from "../../core/query/field.ts";
import type { Outcomes } from "../task.ts";
import { type ClusterLabelPairs, clusteringMetrics, computeContingencyCounts } from "./metrics.ts";

/** An example is correct if it has its cluster's majority label, so the fraction of correct examples is the purity. */
export interface ClusteringOutcomes extends Outcomes {
  gold: Categories;
  clusters: Categories;
  pairs: ClusterLabelPairs;
  /** By cluster, its most frequent label over all examples regardless of the filter (lowest code on ties), or -1. */
  majorityLabels: Int32Array;
  countPairs(rows: Rows): Uint32Array;
}

export function evaluateModel(gold: Categories, clusters: Categories): ClusteringOutcomes {
  const pairIndexByKey = new Map<number, number>();
  const firstRows: number[] = [];
  const pairByRow = clusters.codes.map((cluster, row) =>
    getOrInsertComputed(
      pairIndexByKey,
      cluster * (gold.values.length + 1) + gold.codes[row],
      () => firstRows.push(row) - 1,
    ),
  );
  const [cluster, label] = [clusters, gold].map(({ codes }) => Int32Array.from(firstRows, (row) => codes[row]));
  const pairs = { cluster, gold: label };
  const countPairs = (rows: Rows): Uint32Array => countByCode(pairByRow, firstRows.length, rows);
  const counts = countPairs(createRowRange(pairByRow.length));
  const majorityLabels = findMajorityLabels(pairs, counts, clusters.values.length);
  const getOutcomeCode = (pair: number): number => {
    if (label[pair] < 0) return UNSCORED;
    return label[pair] === majorityLabels[cluster[pair]] ? RIGHT : WRONG;
  };
  return {
    gold,
    clusters,
    pairs,
    majorityLabels,
    countPairs,
    outcomeCodes: Uint8Array.from(pairByRow, getOutcomeCode),
    missing: Uint8Array.from(pairByRow, (pair) => Number(label[pair] >= 0 && cluster[pair] < 0)),
    severity: () => Float64Array.from(pairByRow, (pair) => -counts[pair]),
    counts: {
      width: firstRows.length,
      profiles: { count: firstRows.length, codeByRow: pairByRow },
      add(pair, weight, totals) {
        if (label[pair] >= 0) totals[pair] += weight;
      },
    },
    measure: (totals) => evaluateMetrics(clusteringMetrics, computeContingencyCounts(pairs, totals)),
    fields: { prediction: () => ({ kind: "category", ...clusters }) },
    summarizeExample(row) {
      const code = clusters.codes[row];
      return {
        gold: gold.codes[row] < 0 ? "" : gold.values[gold.codes[row]],
        prediction:
          code < 0
            ? getLabelName([], NO_LABEL)
            : formatClusterName(clusters.values[code], gold.values[majorityLabels[code]]),
      };
    },
  };
}

export function formatClusterName(id: string, label: string | undefined): string {
  return label === undefined ? `cluster ${id}` : `${id} · ${label}`;
}

function findMajorityLabels(
  { cluster, gold }: ClusterLabelPairs,
  counts: Uint32Array,
  clusterCount: number,
): Int32Array {
  const majorityLabels = new Int32Array(clusterCount).fill(NO_LABEL);
  const maxCounts = new Uint32Array(clusterCount);
  counts.forEach((count, pair) => {
    const [code, label] = [cluster[pair], gold[pair]];
    if (code < 0 || label < 0 || count < maxCounts[code] || (count === maxCounts[code] && label > majorityLabels[code]))
      return;
    majorityLabels[code] = label;
    maxCounts[code] = count;
  });
  return majorityLabels;
}
