import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { createModelComparison } from "../../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun, formatPercent } from "../../../src/core/text/format.ts";
import { Section } from "../../layout.tsx";
import { Matrix } from "../../matrix/matrix.tsx";
import type { MatrixCell, MatrixHeading, StatisticColumn } from "../../matrix/model.ts";
import { useNormalization } from "../../matrix/normalization.tsx";
import { modelName } from "../../state.ts";
import type { ErrorKind, Overview } from "./error-kinds.ts";

const TITLE = "Entity confusion";

/** Only exact spans are on the diagonal, so that each row's diagonal fraction is its recall. */
export function EntityMatrix({ overview }: { overview: Overview }): JSX.Element {
  const [normalization, normalizationSelector] = useNormalization("gold type", "predicted type");
  const { rows, columns, cells } = useMemo(() => buildMatrix(overview), [overview]);
  const { types } = overview;
  if (types.length === 0) return <p class="notice">Nothing here has a gold or a predicted span to score.</p>;

  const getGoldQuery = (row: number): string => rows[row].query ?? "";
  const getPredictedQuery = (row: number): string => types[row]?.predictedQuery ?? getGoldQuery(row);
  const createMetricColumn = (
    title: string,
    name: string,
    formatValue: (type: Overview["types"][number]) => string,
    getQuery: (row: number) => string,
  ): StatisticColumn => ({
    title,
    name,
    getQuery,
    formatCell: (row) => (row < types.length ? formatValue(types[row]) : ""),
  });
  return (
    <Section title={TITLE} tools={normalizationSelector}>
      <Matrix
        name={TITLE}
        axes={{ rows: "gold", columns: "predicted" }}
        rows={rows}
        columns={columns}
        cells={cells}
        pinned={2}
        normalization={normalization}
        statistics={[
          createMetricColumn("P", "precision", ({ precision }) => formatPercent(precision), getPredictedQuery),
          createMetricColumn("R", "recall", ({ recall }) => formatPercent(recall), getGoldQuery),
          createMetricColumn(
            "F1",
            "F1",
            ({ f1 }) => formatPercent(f1),
            (row) => (row < types.length ? `${getGoldQuery(row)} OR ${getPredictedQuery(row)}` : getGoldQuery(row)),
          ),
          createMetricColumn("n", "support", ({ support }) => formatCount(support), getGoldQuery),
        ]}
        isRight={(row, column) => row === column && row < types.length}
        getQuery={(row, column) =>
          createModelComparison(modelName.value, "pair", `${rows[row].name}/${columns[column].name}`)
        }
        describeCell={(row, column, count) =>
          `gold ${rows[row].name}, predicted ${columns[column].name}: ${formatCountWithNoun(count, "span")}`
        }
      />
    </Section>
  );
}

function buildMatrix({ types, margins, kinds, cells }: Overview): {
  rows: MatrixHeading[];
  columns: MatrixHeading[];
  cells: MatrixCell[];
} {
  const createMarginHeading = (kind: ErrorKind & keyof typeof margins): MatrixHeading => ({
    name: margins[kind],
    query: kinds.find((each) => each.kind === kind)?.query,
  });
  const rows = [
    ...types.map(({ type, goldQuery }) => ({ name: type, query: goldQuery })),
    createMarginHeading("spurious"),
  ];
  const columns = [
    ...types.map(({ type, predictedQuery }) => ({ name: type, query: predictedQuery })),
    createMarginHeading("boundary"),
    createMarginHeading("missed"),
  ];
  const [rowByName, columnByName] = [rows, columns].map(
    (headings) => new Map(headings.map(({ name }, index) => [name, index])),
  );
  const positionedCells = cells.map((cell) => ({
    ...cell,
    row: rowByName.get(cell.gold) ?? 0,
    column: columnByName.get(cell.predicted) ?? 0,
  }));
  return { rows, columns, cells: positionedCells };
}
