import { getLabelName, NO_LABEL } from "../../core/labels.ts";
import { countByCode } from "../../core/metrics/counts.ts";
import { createCellQuery, createModelComparison } from "../../core/query/build.ts";
import { getWordCounts } from "../../data/corpus/counts.ts";
import type { Examples } from "../../data/types.ts";
import type { Selection } from "../task.ts";
import { type ClusteringOutcomes, formatClusterName } from "./outcomes.ts";
import { findTypicalWords } from "./typical-words.ts";

interface Cluster {
  /** The cluster's value in queries. */
  id: string;
  /** The id and the cluster's majority label. */
  name: string;
  size: number;
  /** The column index of the majority label, or -1. */
  column: number;
}

/** Clusters are sorted by majority label, so that a good clustering gives a diagonal table. */
interface ClusterTable {
  labels: string[];
  clusters: Cluster[];
  cells: { row: number; column: number; count: number }[];
}

function computeClusterTable({ outcomes, rows }: Selection<ClusteringOutcomes>): ClusterTable {
  const { gold, clusters, pairs, majorityLabels } = outcomes;
  const support = countByCode(gold.codes, gold.values.length, rows);
  const sizes = countByCode(clusters.codes, clusters.values.length, rows);
  const visibleCodes = [...sizes.keys()].filter((code) => sizes[code] > 0);
  const majorityLabelSet = new Set(visibleCodes.map((code) => majorityLabels[code]));
  // Labels that are no cluster's majority label are sorted last, to preserve the diagonal.
  const labels = [...support.keys()]
    .filter((label) => support[label] > 0)
    .sort((first, second) => Number(majorityLabelSet.has(second)) - Number(majorityLabelSet.has(first)));
  const columnByLabel = new Map(labels.map((label, column) => [label, column]));
  const getRank = (code: number): number => columnByLabel.get(majorityLabels[code]) ?? labels.length;
  visibleCodes.sort((first, second) => getRank(first) - getRank(second) || sizes[second] - sizes[first]);

  const tableClusters = visibleCodes.map((code) => ({
    id: clusters.values[code],
    name: formatClusterName(clusters.values[code], gold.values[majorityLabels[code]]),
    size: sizes[code],
    column: columnByLabel.get(majorityLabels[code]) ?? -1,
  }));
  const unclusteredCount = rows.length - tableClusters.reduce((total, { size }) => total + size, 0);
  const id = getLabelName([], NO_LABEL);
  if (unclusteredCount > 0) tableClusters.push({ id, name: id, size: unclusteredCount, column: -1 });
  const rowByCluster = new Map([...visibleCodes, NO_LABEL].map((code, row) => [code, row]));
  const cells = [...outcomes.countPairs(rows)].flatMap((count, pair) => {
    const [row, column] = [rowByCluster.get(pairs.cluster[pair]), columnByLabel.get(pairs.gold[pair])];
    return count > 0 && row !== undefined && column !== undefined ? [{ row, column, count }] : [];
  });
  return { labels: labels.map((label) => gold.values[label]), clusters: tableClusters, cells };
}

export type ClusteringCalls = {
  clusterTable: typeof computeClusterTable;
  clusterWords(selection: Selection<ClusteringOutcomes>): Promise<[cluster: string, words: string[]][]>;
};

export function createClusteringCalls(examples: Examples): ClusteringCalls {
  return {
    clusterTable: computeClusterTable,
    async clusterWords({ outcomes: { clusters }, rows }) {
      const wordsByCluster = findTypicalWords(await getWordCounts(examples), clusters, rows);
      return wordsByCluster.map((words, code) => [clusters.values[code], words]);
    },
  };
}

/** Returns a query for each cluster, then one for each non-empty cell by descending count. */
export function getClusterQueries(selection: Selection<ClusteringOutcomes>): string[] {
  const { labels, clusters, cells } = computeClusterTable(selection);
  const { name } = selection.model.source;
  return [
    ...clusters.map(({ id }) => createModelComparison(name, "prediction", id)),
    ...cells
      .sort((first, second) => second.count - first.count)
      .map(({ row, column }) => createCellQuery(name, labels[column], clusters[row].id)),
  ];
}
