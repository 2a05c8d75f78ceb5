import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { compareNames } from "../../../src/core/collections/sorting.ts";
import { createComparison, createModelComparison } from "../../../src/core/query/build.ts";
import { formatCount, formatPercent } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { type Choice, Dropdown } from "../../controls.tsx";
import { Section } from "../../layout.tsx";
import { QueryLink } from "../../links.tsx";
import { useLimitedList } from "../../list-limit.tsx";
import { getViewOption, modelName } from "../../state.ts";
import "./multilabel.css";

type Counts = CallResponse<"labelSetCounts">["labels"][number];
type Order = "errors" | "support" | "f1" | "name";

const INITIAL_LABEL_COUNT = 10;
const outcomes = ["kept", "missed", "extra"] as const;

const orders: (Choice<Order> & { getSortKey(counts: Counts): number })[] = [
  { value: "errors", title: "Most errors", getSortKey: ({ missed, extra }) => -missed - extra },
  { value: "support", title: "By support", getSortKey: ({ support }) => -support },
  { value: "f1", title: "Lowest F1", getSortKey: ({ f1 }) => f1 },
  { value: "name", title: "By name", getSortKey: () => 0 },
];

export function LabelTable({ labels }: { labels: readonly Counts[] }): JSX.Element {
  const [order, setOrder] = getViewOption<Order>("label order", "errors");
  const { getSortKey } = orders.find(({ value }) => value === order) ?? orders[0];
  const sorted = useMemo(
    () =>
      labels.toSorted(
        (first, second) => getSortKey(first) - getSortKey(second) || compareNames(first.label, second.label),
      ),
    [labels, getSortKey],
  );
  const [visibleLabels, showMoreButton] = useLimitedList(sorted, INITIAL_LABEL_COUNT);
  const tools = (
    <>
      {showMoreButton}
      <Dropdown label="Order of labels" value={order} choices={orders} onChange={setOrder} />
    </>
  );
  if (labels.length === 0) return <p class="notice">Nothing here has a gold or a predicted label.</p>;
  return (
    <Section title="Labels" tools={tools}>
      <table class="figures multilabel-labels" aria-label="Labels">
        <thead>
          <tr>
            <th>label</th>
            {["gold", ...outcomes, "P", "R", "F1"].map((title) => (
              <th key={title} class="number">
                {title}
              </th>
            ))}
            <td />
          </tr>
        </thead>
        <tbody>
          {visibleLabels.map((counts) => (
            <LabelRow key={counts.label} counts={counts} />
          ))}
        </tbody>
      </table>
    </Section>
  );
}

function LabelRow({ counts }: { counts: Counts }): JSX.Element {
  const { label, support, precision, recall, f1 } = counts;
  const renderCountCell = (name: string, count: number, query: string): JSX.Element => (
    <td key={name} class="number">
      {count === 0 ? (
        <span class="quiet">0</span>
      ) : (
        <QueryLink class="plain-link" query={query} label={`${label}: ${formatCount(count)} ${name}`}>
          {formatCount(count)}
        </QueryLink>
      )}
    </td>
  );
  const query = support > 0 ? createComparison("gold", label) : createModelComparison(modelName.value, "extra", label);
  return (
    <tr>
      <th scope="row">
        <QueryLink class="plain-link clipped" query={query}>
          {label}
        </QueryLink>
      </th>
      {renderCountCell("gold", support, query)}
      {outcomes.map((outcome) =>
        renderCountCell(outcome, counts[outcome], createModelComparison(modelName.value, outcome, label)),
      )}
      {[precision, recall, f1].map((score, index) => (
        <td key={index} class="number">
          {formatPercent(score)}
        </td>
      ))}
      <td>
        <span class="multilabel-shares" aria-hidden="true">
          {outcomes.map(
            (outcome) =>
              counts[outcome] > 0 && <span key={outcome} class={outcome} style={{ flexGrow: counts[outcome] }} />,
          )}
        </span>
      </td>
    </tr>
  );
}
