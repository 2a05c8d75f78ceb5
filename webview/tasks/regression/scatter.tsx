import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { computeSum } from "../../../src/core/metrics/metric.ts";
import { joinWithAnd } from "../../../src/core/query/build.ts";
import { formatCount } from "../../../src/core/text/format.ts";
import { ChartCanvas } from "../../charts/chart.tsx";
import { connection } from "../../connection.ts";
import { Section } from "../../layout.tsx";
import { ActionLink } from "../../links.tsx";
import { focus, navigateView, scope } from "../../state.ts";
import { type Plot, parseBoundsQuery } from "./box.ts";
import { Brush } from "./brush.tsx";
import { createDensityChart, type ReferenceLine } from "./drawing.ts";

const HEIGHT = 320;

/** A binned scatter plot with a selection brush. */
export function Scatter({
  title,
  plot,
  referenceLine,
}: {
  title: string;
  plot: Plot;
  referenceLine: ReferenceLine;
}): JSX.Element {
  const brush = useRef<HTMLDivElement>(null);
  const { density, x, y } = plot;
  const table = [
    ["examples", "beyond the tolerance", x.title, y.title],
    [
      ...[density.counts, density.wrong].map((counts) => formatCount(computeSum(counts))),
      ...[density.xEdges, density.yEdges].map((edges) => `${edges[0]} to ${edges.at(-1)}`),
    ],
  ];
  const zoomIn = (): void => {
    // The link is removed with the selection, so the focus moves to the brush.
    brush.current?.focus();
    navigateView({ filter: joinWithAnd(scope.value.filter, focus.value), focus: undefined });
  };
  const zoomButton = parseBoundsQuery(plot, focus.value) && connection.editor && (
    <ActionLink title="Make the selection part of the filter" onClick={zoomIn}>
      Zoom in
    </ActionLink>
  );
  return (
    <Section title={title} tools={zoomButton}>
      <ChartCanvas
        label={title}
        table={table}
        height={HEIGHT}
        dependencies={[density]}
        configure={(colours) => createDensityChart(plot, referenceLine, colours)}
      >
        {connection.editor && <Brush plot={plot} name={title} element={brush} />}
      </ChartCanvas>
    </Section>
  );
}
