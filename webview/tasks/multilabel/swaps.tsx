import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { NONE } from "../../../src/core/labels.ts";
import { createModelComparison, joinWithAnd } from "../../../src/core/query/build.ts";
import { formatCount, formatCountWithNoun } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { Columns, Section } from "../../layout.tsx";
import { LabelPair } from "../../matrix/label-name.tsx";
import { Matrix } from "../../matrix/matrix.tsx";
import type { MatrixCell, MatrixHeading } from "../../matrix/model.ts";
import { RankedBars } from "../../matrix/summaries.tsx";
import { modelName } from "../../state.ts";

type Swap = CallResponse<"labelSetCounts">["swaps"][number];
type Side = "missed" | "extra";

const TITLE = "Missed against extra labels";

/** Which label was predicted instead of which. */
export function Swaps({ swaps, swapCount }: { swaps: readonly Swap[]; swapCount: number }): JSX.Element {
  const { missed, extra, cells } = useMemo(() => buildMatrix(swaps), [swaps]);
  const createSideQuery = (side: Side, label: string): string => createModelComparison(modelName.value, side, label);
  const createSwapQuery = (missedLabel: string, extraLabel: string): string =>
    joinWithAnd(createSideQuery("missed", missedLabel), createSideQuery("extra", extraLabel));
  const createHeadings = (side: Side, labels: string[]): MatrixHeading[] =>
    labels.map((name) => ({ name, query: name === NONE ? undefined : createSideQuery(side, name) }));
  const renderRanking = (title: string, items: Swap[]): JSX.Element => (
    <RankedBars
      title={title}
      items={items}
      createBar={(swap) => ({
        name: <LabelPair from={swap.missed} to={swap.extra} />,
        value: swap.count,
        query: createSwapQuery(swap.missed, swap.extra),
        tone: "wrong",
      })}
    />
  );
  const isSwap = (swap: Swap): boolean => swap.missed !== NONE && swap.extra !== NONE;
  return (
    <>
      <Columns>
        {renderRanking("One label for another", swaps.filter(isSwap))}
        {renderRanking(
          "Dropped or added",
          swaps.filter((swap) => !isSwap(swap)),
        )}
      </Columns>
      <Section title={TITLE}>
        {swaps.length < swapCount ? (
          <p class="notice">
            This report has only the {formatCount(swaps.length)} most frequent of{" "}
            {formatCountWithNoun(swapCount, "pair")} of labels, so it omits the matrix.
          </p>
        ) : (
          <Matrix
            name={TITLE}
            axes={{ rows: "missed", columns: "extra" }}
            rows={createHeadings("missed", missed)}
            columns={createHeadings("extra", extra)}
            cells={cells}
            isRight={() => false}
            getQuery={(row, column) => createSwapQuery(missed[row], extra[column])}
            describeCell={(row, column, count) =>
              `missed ${missed[row]}, extra ${extra[column]}: ${formatCountWithNoun(count, "example")}`
            }
          />
        )}
      </Section>
    </>
  );
}

/** Sorts labels by descending error count, so that the visible corner contains most of the errors. */
function buildMatrix(swaps: readonly Swap[]): Record<Side, string[]> & { cells: MatrixCell[] } {
  const [rows, columns] = (["missed", "extra"] as const).map((side) => {
    const totals = new Map([[NONE, Infinity]]);
    for (const swap of swaps) totals.set(swap[side], (totals.get(swap[side]) ?? 0) + swap.count);
    const order = [...totals].sort((first, second) => second[1] - first[1]);
    return new Map(order.map(([label], index) => [label, index]));
  });
  return {
    missed: [...rows.keys()],
    extra: [...columns.keys()],
    cells: swaps.map(({ missed, extra, count }) => ({
      row: rows.get(missed) ?? 0,
      column: columns.get(extra) ?? 0,
      count,
    })),
  };
}
