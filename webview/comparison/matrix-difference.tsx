import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { compareNames } from "../../src/core/collections/sorting.ts";
import { nonLabelNames } from "../../src/core/labels.ts";
import { createComparison, createModelComparison, joinWithAnd } from "../../src/core/query/build.ts";
import { formatCount } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Section } from "../layout.tsx";
import { Matrix } from "../matrix/matrix.tsx";
import type { ModelPair } from "./pair.ts";

type Changes = CallResponse<"matrixDifference">;

export function MatrixDifference(pair: ModelPair): JSX.Element {
  return (
    <Section title="Confusion matrix, second − first">
      <AsyncContent request={useEngineCall("matrixDifference", pair)}>
        {(changes) =>
          changes.length > 0 ? (
            <ChangeMatrix {...pair} changes={changes} />
          ) : (
            <p class="notice">The matrices are equal.</p>
          )
        }
      </AsyncContent>
    </Section>
  );
}

/** Only the labels with a change are shown. Blue is a change for the better. */
function ChangeMatrix({ a, b, changes }: ModelPair & { changes: Changes }): JSX.Element {
  const { rows, columns, cells, getChange } = useMemo(() => arrangeChanges(changes), [changes]);
  const createDisagreementQuery = (label: string): string => {
    const createExclusiveQuery = (model: string, other: string): string =>
      joinWithAnd(
        createModelComparison(model, "prediction", label),
        createModelComparison(other, "prediction", label, "!="),
      );
    return `${createExclusiveQuery(a, b)} OR ${createExclusiveQuery(b, a)}`;
  };
  return (
    <Matrix
      name="Difference of the matrices"
      axes={{ rows: "gold", columns: "predicted" }}
      rows={rows.map((name) => ({ name, query: createComparison("gold", name) }))}
      columns={columns.map((name) => ({ name, query: createDisagreementQuery(name) }))}
      cells={cells}
      isSigned
      isRight={(row, column, count) => count > 0 === getChange(row, column)?.isRight}
      getQuery={(row, column) =>
        joinWithAnd(createComparison("gold", rows[row]), createDisagreementQuery(columns[column]))
      }
      describeCell={(row, column, count) => {
        const change = getChange(row, column);
        const counts = change && `from ${formatCount(change.a)} with ${a} to ${formatCount(change.b)} with ${b}`;
        const difference = counts ? `${count > 0 ? "+" : "−"}${Math.abs(count)}, ${counts}` : "no change";
        return `gold ${rows[row]}, predicted ${columns[column]}: ${difference}`;
      }}
    />
  );
}

function arrangeChanges(changes: Changes): {
  rows: string[];
  columns: string[];
  cells: { row: number; column: number; count: number }[];
  getChange(row: number, column: number): Changes[number] | undefined;
} {
  const names = new Set(changes.flatMap(({ gold, predicted }) => [gold, predicted]));
  const extras = nonLabelNames.filter((name) => names.delete(name));
  const rows = [...names].sort(compareNames);
  const columns = [...rows, ...extras];
  const positions = new Map(columns.map((name, position) => [name, position]));
  const cells = changes.map(({ gold, predicted, a, b }) => ({
    row: positions.get(gold) ?? 0,
    column: positions.get(predicted) ?? 0,
    count: b - a,
  }));
  const changesByCell = new Map(cells.map(({ row, column }, index) => [`${row} ${column}`, changes[index]]));
  return { rows, columns, cells, getChange: (row, column) => changesByCell.get(`${row} ${column}`) };
}
