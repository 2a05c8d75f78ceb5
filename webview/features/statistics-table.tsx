import { type ComponentChildren, Fragment, type JSX } from "preact";
import { formatCount, formatNumber, NO_VALUE } from "../../src/core/text/format.ts";
import type { CallInput, CallResponse } from "../../src/engine/protocol.ts";
import { QueryLink } from "../links.tsx";
import { useRowNavigation } from "./row-navigation.ts";

export type Blame = CallResponse<"blamedLines">;
export type Order = NonNullable<CallInput<"featureRanking">["order"]>;
type FeatureStatistics = Omit<CallResponse<"featureRanking">["features"][number], "name" | "sites">;

interface Column {
  order?: Order;
  title: string;
  hint: string;
  renderCell(statistics: FeatureStatistics, maxBlame: number): ComponentChildren;
}

function createCountColumn(order: Exclude<Order, "blame">, title: string, hint: string): Column {
  const renderCell = ({ [order]: count = 0, queries }: FeatureStatistics): JSX.Element =>
    count > 0 ? (
      <QueryLink class="plain-link" query={queries[order]}>
        {formatCount(count)}
      </QueryLink>
    ) : (
      <span class="quiet">0</span>
    );
  return { order, title, hint, renderCell };
}

function formatBlame(blame: number): string {
  // Adding 0 turns -0 into 0.
  const tenths = Math.round(10 * blame) / 10 + 0;
  return Math.abs(tenths) >= 100 ? formatNumber(tenths) : tenths.toFixed(1).replace("-", "−");
}

function createBlameColumn({ basis }: Blame): Column {
  const renderCell = ({ blame, queries }: FeatureStatistics, maxBlame: number): JSX.Element => (
    <QueryLink class="plain-link features-blame" query={basis === "none" ? queries.errors : queries.misled}>
      <span>
        <span class="bar wrong" style={{ width: `${maxBlame > 0 ? (100 * Math.max(0, blame)) / maxBlame : 0}%` }} />
      </span>
      <span>{formatBlame(blame)}</span>
    </QueryLink>
  );
  const hint =
    basis === "none"
      ? "Errors where it fires, less those that the base rate would give"
      : "Its share of the errors: each is divided among what pushed toward the wrong label";
  return { order: "blame", title: basis === "none" ? "excess errors" : "blame", hint, renderCell };
}

export function createColumns(blame: Blame): Column[] {
  const lift: Column = {
    title: "rate",
    hint: "Its error rate, as a multiple of the base rate",
    renderCell: ({ lift }) => (lift === null ? NO_VALUE : `${lift.toFixed(1)}×`),
  };
  const removal = [
    createCountColumn("fixes", "fix", "Errors that would be right without it, with the other weights held fixed"),
    createCountColumn(
      "breaks",
      "break",
      "Right answers that would be wrong without it, with the other weights held fixed",
    ),
  ];
  return [
    createBlameColumn(blame),
    createCountColumn("fires", "fires", `The ${blame.unit}s that it fires on`),
    createCountColumn("errors", "errors", "Those of them that are wrong"),
    lift,
    ...(blame.reproduces ? removal : []),
  ];
}

interface Props<Item> {
  label: string;
  /** The first column's title. */
  nameTitle: string;
  columns: Column[];
  items: readonly Item[];
  order: Order;
  onOrder(order: Order): void;
  renderName(item: Item): ComponentChildren;
  isCurrent?(item: Item): boolean;
  /** Content for a full-width row below that of `item`. */
  renderDetail?(item: Item): ComponentChildren;
}

/** Lines or features with their statistics. A heading sorts by its column. */
export function StatisticsTable<Item extends FeatureStatistics>(props: Props<Item>): JSX.Element {
  const { label, nameTitle, columns, items, order, onOrder, renderName, isCurrent, renderDetail } = props;
  const rowKeys = useRowNavigation();
  const maxBlame = items.reduce((largest, { blame }) => Math.max(largest, blame), 0);
  return (
    <table class="figures features-table" aria-label={label}>
      <thead>
        <tr>
          <th scope="col">{nameTitle}</th>
          {columns.map(({ order: columnOrder, title, hint }) => (
            <th
              key={title}
              scope="col"
              class="number"
              title={hint}
              aria-sort={columnOrder === order ? "descending" : undefined}
            >
              {columnOrder ? (
                <button type="button" class="plain-link" onClick={() => onOrder(columnOrder)}>
                  {title}
                </button>
              ) : (
                title
              )}
            </th>
          ))}
        </tr>
      </thead>
      <tbody {...rowKeys}>
        {items.map((item) => {
          const detail = renderDetail?.(item);
          return (
            <Fragment key={item.queries.fires}>
              <tr aria-current={isCurrent?.(item) || undefined}>
                <th scope="row">
                  <div class="features-name">{renderName(item)}</div>
                </th>
                {columns.map(({ title, renderCell }) => (
                  <td key={title} class="number">
                    {renderCell(item, maxBlame)}
                  </td>
                ))}
              </tr>
              {detail && (
                <tr class="features-detail">
                  <td colSpan={columns.length + 1}>{detail}</td>
                </tr>
              )}
            </Fragment>
          );
        })}
      </tbody>
    </table>
  );
}
