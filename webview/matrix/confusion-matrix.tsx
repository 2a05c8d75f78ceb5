import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { compareNames } from "../../src/core/collections/sorting.ts";
import { getLabelName, NO_LABEL, REJECTED, UNPARSED } from "../../src/core/labels.ts";
import { orderByConfusion } from "../../src/core/layout/seriation.ts";
import {
  computeMarginals,
  getLabelScores,
  getOccurringLabels,
  isCorrectCell,
  type Marginals,
  rejectionMetrics,
} from "../../src/core/metrics/confusion.ts";
import type { Metric } from "../../src/core/metrics/metric.ts";
import { formatCount, formatCountWithNoun, formatPercent } from "../../src/core/text/format.ts";
import { type Choice, Dropdown } from "../controls.tsx";
import { Section } from "../layout.tsx";
import { getViewOption } from "../state.ts";
import { LabelFinder, matchesSearch } from "./label-finder.tsx";
import type { LabelLinks, LabelledConfusion } from "./label-links.ts";
import { Matrix } from "./matrix.tsx";
import type { MatrixCell, MatrixProps, StatisticColumn } from "./model.ts";
import { useNormalization } from "./normalization.tsx";
import { OverallMetrics } from "./overall-metrics.tsx";

type Order = "name" | "support" | "errors" | "confusion";

const orderChoices: Choice<Order>[] = [
  { value: "name", title: "By name" },
  { value: "support", title: "By support" },
  { value: "errors", title: "Most errors" },
  { value: "confusion", title: "Confused together" },
];

const MAX_LABELS_WITHOUT_SEARCH = 25;

const kindOrder = { signal: 0, interference: 1, noise: 2 };

interface Props extends Pick<MatrixProps, "isCompact"> {
  confusion: LabelledConfusion;
  links: LabelLinks;
  title?: string;
  /** What a cell counts. */
  noun?: string;
  /** Returns the change in a cell's count since the baseline run. */
  getChange?(gold: string, predicted: string): number;
  /** The metrics above the matrix. Defaults to `rejectionMetrics` for a model that rejects, and otherwise to none. */
  overall?: readonly Metric<Marginals>[];
  /** A label to highlight and scroll into view, or null for none. If undefined, a large matrix has a search box. */
  marked?: string | null;
}

/** Gold labels down, predictions across, and each label's precision, recall, F1 and support beside its row. */
export function ConfusionMatrix({
  confusion,
  links,
  title = "Confusion matrix",
  noun = "example",
  getChange,
  overall = confusion.rejects ? rejectionMetrics : [],
  marked,
  isCompact,
}: Props): JSX.Element {
  const [normalization, normalizationSelector] = useNormalization("gold label", "predicted label");
  const [order, setOrder] = getViewOption<Order>("order", "name");
  const { labels, kinds } = confusion;
  const { marginals, rows, columns, cells } = useMemo(() => arrangeMatrix(confusion, order), [confusion, order]);
  const getRowName = (row: number): string => labels[rows[row]];
  const getColumnName = (column: number): string => getLabelName(labels, columns[column]);

  const [search, setSearch] = useState("");
  const findMatchingLabel = (): string | undefined => {
    const names = search.trim() ? rows.map((label) => labels[label]) : [];
    return names.includes(search) ? search : names.find((name) => matchesSearch(name, search));
  };

  const tools = (
    <>
      {marked === undefined && rows.length > MAX_LABELS_WITHOUT_SEARCH && (
        <LabelFinder value={search} onInput={setSearch} />
      )}
      {normalizationSelector}
      {rows.length > 2 && <Dropdown label="Order of labels" value={order} choices={orderChoices} onChange={setOrder} />}
    </>
  );
  const isGrouped = kinds.some((kind) => kind !== "signal");
  return (
    <Section title={title} tools={tools}>
      {overall.length > 0 && <OverallMetrics metrics={overall} marginals={marginals} />}
      {rows.length === 0 ? (
        <p class="notice">Nothing here has a gold label.</p>
      ) : (
        <Matrix
          name={title}
          axes={{ rows: "gold", columns: "predicted" }}
          rows={rows.map((label) => ({
            name: labels[label],
            query: links.gold(labels[label]),
            group: isGrouped ? kinds[label] : undefined,
          }))}
          columns={columns.map((_, column) => ({
            name: getColumnName(column),
            query: links.predicted(getColumnName(column)),
          }))}
          cells={cells}
          pinned={columns.filter((code) => code < 0).length}
          normalization={normalization}
          isCompact={isCompact}
          marked={marked ?? findMatchingLabel()}
          statistics={createStatisticColumns(marginals, rows, links, isGrouped)}
          isRight={(row, column) => isCorrectCell(kinds, rows[row], columns[column])}
          getQuery={(row, column) => links.cell(getRowName(row), getColumnName(column))}
          describeCell={(row, column, count) =>
            `gold ${getRowName(row)}, predicted ${getColumnName(column)}: ${formatCountWithNoun(count, noun)}`
          }
          getChange={getChange && ((row, column) => getChange(getRowName(row), getColumnName(column)))}
        />
      )}
    </Section>
  );
}

function arrangeMatrix(
  confusion: LabelledConfusion,
  order: Order,
): { marginals: Marginals; rows: number[]; columns: number[]; cells: MatrixCell[] } {
  const marginals = computeMarginals(confusion, confusion);
  const { labels, kinds, gold, unlabelled } = marginals;
  let rows = getOccurringLabels(marginals).sort((first, second) => compareNames(labels[first], labels[second]));
  if (order === "support") rows.sort((first, second) => gold[second] - gold[first]);
  if (order === "errors") {
    const errors = new Float64Array(labels.length);
    confusion.counts.forEach((count, cell) => {
      const label = confusion.gold[cell];
      if (label >= 0 && !isCorrectCell(kinds, label, confusion.predicted[cell])) errors[label] += count;
    });
    rows.sort((first, second) => errors[second] - errors[first]);
  }
  if (order === "confusion") rows = orderByConfusion(rows, confusion, gold);
  rows.sort((first, second) => kindOrder[kinds[first]] - kindOrder[kinds[second]]);

  const columns = [
    ...rows.filter((label) => kinds[label] === "signal" || marginals.predicted[label] > 0),
    ...[REJECTED, UNPARSED, NO_LABEL].filter(
      (code) => unlabelled[-1 - code] > 0 || (code === REJECTED && marginals.rejects),
    ),
  ];
  const rowByLabel = new Map(rows.map((label, row) => [label, row]));
  const columnByLabel = new Map(columns.map((label, column) => [label, column]));
  const cells: MatrixCell[] = [];
  confusion.counts.forEach((count, cell) => {
    const [row, column] = [rowByLabel.get(confusion.gold[cell]), columnByLabel.get(confusion.predicted[cell])];
    if (count > 0 && row !== undefined && column !== undefined) cells.push({ row, column, count });
  });
  return { marginals, rows, columns, cells };
}

function createStatisticColumns(
  marginals: Marginals,
  rows: readonly number[],
  links: LabelLinks,
  isGrouped: boolean,
): StatisticColumn[] {
  const isSignal = (row: number): boolean => marginals.kinds[rows[row]] === "signal";
  const getGoldQuery = (row: number): string => links.gold(marginals.labels[rows[row]]);
  const getPredictedQuery = (row: number): string => links.predicted(marginals.labels[rows[row]]);
  const queries = {
    precision: getPredictedQuery,
    recall: getGoldQuery,
    f1: (row: number): string => `${getGoldQuery(row)} OR ${getPredictedQuery(row)}`,
  };
  const createScoreColumn = (key: keyof typeof queries, title: string, name: string): StatisticColumn => ({
    title,
    name,
    getQuery: queries[key],
    formatCell: (row) => (isSignal(row) ? formatPercent(getLabelScores(marginals, rows[row])[key]) : ""),
  });
  const rejection: StatisticColumn = {
    title: "Rej.",
    name: "rejection accuracy",
    getQuery: getGoldQuery,
    formatCell: (row) =>
      isSignal(row) ? "" : formatPercent(marginals.rejected[rows[row]] / marginals.gold[rows[row]]),
  };
  return [
    createScoreColumn("precision", "P", "precision"),
    createScoreColumn("recall", "R", "recall"),
    createScoreColumn("f1", "F1", "F1"),
    ...(isGrouped ? [rejection] : []),
    {
      title: "n",
      name: "support",
      getQuery: getGoldQuery,
      formatCell: (row) => formatCount(marginals.gold[rows[row]]),
    },
  ];
}
