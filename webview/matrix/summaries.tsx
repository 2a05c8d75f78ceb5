import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { getLabelName } from "../../src/core/labels.ts";
import { isCorrectCell } from "../../src/core/metrics/confusion.ts";
import { computeSum } from "../../src/core/metrics/metric.ts";
import { formatCount, formatPercent } from "../../src/core/text/format.ts";
import { type Bar, Bars, Section } from "../layout.tsx";
import { useLimitedList } from "../list-limit.tsx";
import type { LabelLinks, LabelledConfusion } from "./label-links.ts";
import { LabelPair } from "./label-name.tsx";

const INITIAL_BAR_COUNT = 10;

interface Props {
  confusion: LabelledConfusion;
  links: LabelLinks;
}

export function TopConfusions({ confusion, links }: Props): JSX.Element {
  const { labels, kinds, gold, predicted, counts } = confusion;
  const cells = useMemo(
    () =>
      [...counts.keys()]
        .filter((cell) => counts[cell] > 0 && gold[cell] >= 0 && !isCorrectCell(kinds, gold[cell], predicted[cell]))
        .sort((first, second) => counts[second] - counts[first]),
    [confusion],
  );
  const createBar = (cell: number): Bar => {
    const [from, to] = [labels[gold[cell]], getLabelName(labels, predicted[cell])];
    return { name: <LabelPair from={from} to={to} />, value: counts[cell], query: links.cell(from, to), tone: "wrong" };
  };
  return <RankedBars title="Top confusions" items={cells} createBar={createBar} />;
}

export function GoldDistribution({ confusion, links }: Props): JSX.Element {
  return <Distribution title="Gold distribution" confusion={confusion} side="gold" getQuery={links.gold} />;
}

export function PredictedDistribution({ confusion, links }: Props): JSX.Element {
  return <Distribution title="Predictions" confusion={confusion} side="predicted" getQuery={links.predicted} />;
}

interface DistributionProps {
  title: string;
  confusion: LabelledConfusion;
  side: "gold" | "predicted";
  getQuery(label: string): string;
}

function Distribution({ title, confusion, side, getQuery }: DistributionProps): JSX.Element {
  const sizes = new Float64Array(confusion.labels.length);
  confusion[side].forEach((label, cell) => {
    if (label >= 0) sizes[label] += confusion.counts[cell];
  });
  const total = computeSum(sizes);
  const bySize = [...sizes.keys()]
    .filter((label) => sizes[label] > 0)
    .sort((first, second) => sizes[second] - sizes[first]);
  const createBar = (label: number): Bar =>
    createProportionBar(confusion.labels[label], sizes[label], total, getQuery(confusion.labels[label]));
  return <RankedBars title={title} items={bySize} createBar={createBar} />;
}

/** A bar that shows `count` and its percentage of `total`. */
export function createProportionBar(name: string, count: number, total: number, query: string): Bar {
  return { name, query, value: count, text: `${formatCount(count)} · ${formatPercent(count / total)}%` };
}

/** The first few of a ranked list, with more on request. */
export function RankedBars<Item>({
  title,
  items,
  createBar,
}: {
  title: string;
  items: readonly Item[];
  createBar(item: Item): Bar;
}): JSX.Element {
  const [visibleItems, moreLink] = useLimitedList(items, INITIAL_BAR_COUNT);
  return (
    <Section title={title} tools={moreLink}>
      {items.length > 0 ? <Bars label={title} bars={visibleItems.map(createBar)} /> : <p class="notice">None.</p>}
    </Section>
  );
}
