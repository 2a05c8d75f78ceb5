import type { CacheTable } from "../../core/collections/memoization.ts";
import { createRowRange } from "../../core/collections/rows.ts";
import { nonLabelNames } from "../../core/labels.ts";
import { createComparison, joinWithAnd } from "../../core/query/build.ts";
import { isJsonObject, parseJson } from "../../data/values/json.ts";
import type { Site } from "../../sources/types.ts";
import type { HasCache, HasExperiment, HasSources } from "../context.ts";
import { getFieldValues } from "./columns.ts";
import { getColumnDistribution } from "./distribution.ts";
import { getModelMetrics } from "./model-metrics.ts";
import { getTableColumns, getTablePage } from "./page.ts";

const TRACED_ROWS = 200;

/** The feature names in the first `TRACED_ROWS` cells of a column. */
const sampleNamesCache: CacheTable<{ column: string }, Promise<string[]>> = {};

interface MetadataCell {
  row: number;
  /** The name of a metadata column. */
  column: string;
}

export const tableCalls = {
  tableColumns: getTableColumns,
  tablePage: getTablePage,
  distribution: getColumnDistribution,
  modelMetrics: getModelMetrics,

  /** The query for the examples that share a cell's value, which may be written as no query would: 1,5 or a list. */
  async sameValueQuery({ dataset }: HasExperiment, { row, column }: MetadataCell): Promise<string> {
    const values = getFieldValues(await dataset.examples.field(column), row);
    return (
      joinWithAnd(...values.map((value) => createComparison(column, value))) ||
      createComparison(column, nonLabelNames[0])
    );
  },

  /** Where each name in a cell's feature vector is written. */
  async vectorSites(
    context: HasExperiment & HasCache & HasSources,
    { row, column }: MetadataCell,
  ): Promise<[name: string, sites: readonly Site[]][]> {
    const { examples } = context.dataset;
    const position = examples.metadata.findIndex(({ name }) => name === column);
    const getFeatureNames = async (rows: ArrayLike<number>): Promise<string[]> =>
      (await examples.cells(rows)).flatMap((cells) => {
        const vector = parseJson(cells[position] ?? "");
        return isJsonObject(vector) ? Object.keys(vector) : [];
      });
    // Only many names together show whether bare words come from a vocabulary.
    const [index, names, others] = await Promise.all([
      context.sources(),
      getFeatureNames([row]),
      context.getOrCompute(sampleNamesCache, { column }, () =>
        getFeatureNames(createRowRange(Math.min(examples.count, TRACED_ROWS))),
      ),
    ]);
    const sites = index.trace([...new Set([...names, ...others])]);
    return names.map((name, nameIndex) => [name, sites[nameIndex]]);
  },
};
