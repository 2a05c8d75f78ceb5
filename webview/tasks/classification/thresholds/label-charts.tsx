import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import { compareNames } from "../../../../src/core/collections/sorting.ts";
import { LabelFinder, matchesSearch } from "../../../matrix/label-finder.tsx";
import { computeVirtualWindow, formatPixels, useViewport } from "../../../viewport.ts";
import { Legend, PlotKindSelector, useChartOptions } from "./display.tsx";
import { LabelCard } from "./label-card.tsx";
import { OverallReliability } from "./overall-reliability.tsx";
import type { ThresholdState } from "./threshold-state.ts";

const CARD_WIDTH = { min: 190, max: 520 };
const CHART_HEIGHT = { min: 110, max: 340 };
/** A card's heading, its two lines of metrics and the gap below it. */
const CARD_TEXT_HEIGHT = 72;
const MAX_LABELS_WITHOUT_SEARCH = 12;
/** The sentinel label code of the card that aggregates all labels. */
const ALL_LABELS = -1;

/** A virtualized grid of small charts: only the visible ones are rendered. */
export function LabelCharts({ state }: { state: ThresholdState }): JSX.Element {
  const { table } = state;
  const { labels } = table.labelSet;
  const display = useChartOptions(table);
  const [searchText, setSearchText] = useState("");
  const sortedCodes = useMemo(() => table.adjustable.toSorted((a, b) => compareNames(labels[a], labels[b])), [table]);
  const codes = sortedCodes.filter((code) => matchesSearch(labels[code], searchText));
  if (display.kind === "reliability" && !table.boundary && !searchText) codes.unshift(ALL_LABELS);

  const scroller = useRef<HTMLDivElement>(null);
  const { width, height, top } = useViewport(scroller);
  const columnCount = Math.max(1, Math.min(sortedCodes.length, Math.floor(width / CARD_WIDTH.min)));
  const cardWidth = Math.min(CARD_WIDTH.max, Math.floor(width / columnCount));
  const chartHeight = Math.floor(
    Math.max(CHART_HEIGHT.min, Math.min(CHART_HEIGHT.max, 0.68 * cardWidth, height - CARD_TEXT_HEIGHT)),
  );
  const rows = computeVirtualWindow(
    Math.ceil(codes.length / columnCount),
    chartHeight + CARD_TEXT_HEIGHT,
    top,
    height,
    1,
  );

  const renderCardRow = (row: number): JSX.Element[] =>
    codes.slice(row * columnCount, (row + 1) * columnCount).map((code, column) => (
      <div
        key={code}
        style={{
          top: formatPixels(rows.getPosition(row)),
          left: formatPixels(column * cardWidth),
          width: formatPixels(cardWidth),
        }}
      >
        {code === ALL_LABELS ? (
          <OverallReliability table={table} chartHeight={chartHeight} />
        ) : (
          <LabelCard state={state} code={code} display={display} chartHeight={chartHeight} />
        )}
      </div>
    ));
  return (
    <section class="section threshold-charts">
      <div class="toolbar">
        <h2>{table.boundary ? "Boundary" : "Labels"}</h2>
        {(sortedCodes.length > MAX_LABELS_WITHOUT_SEARCH || searchText) && (
          <LabelFinder value={searchText} onInput={setSearchText} />
        )}
        <PlotKindSelector table={table} display={display} />
      </div>
      <Legend table={table} display={display} />
      <div ref={scroller} class="threshold-cards">
        {codes.length === 0 && <p class="notice">No label name contains this text.</p>}
        <div style={{ height: formatPixels(rows.length) }}>{width > 0 && rows.indexes.flatMap(renderCardRow)}</div>
      </div>
    </section>
  );
}
