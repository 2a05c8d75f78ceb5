import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import {
  computeCalibrationError,
  computeScoreBins,
  getAllCandidateScores,
} from "../../../../src/core/metrics/threshold-curves.ts";
import { formatCount, formatPercent } from "../../../../src/core/text/format.ts";
import { ChartCanvas } from "../../../charts/chart.tsx";
import { createChartConfiguration } from "./drawing.ts";
import { createReliabilityDrawing, RELIABILITY_BINS } from "./plots.ts";
import type { ThresholdTable } from "./threshold-state.ts";

/** The accuracy of the top-scoring label against its predicted probability, over all labels. */
export function OverallReliability({
  table,
  chartHeight,
}: {
  table: ThresholdTable;
  chartHeight: number;
}): JSX.Element {
  const bins = useMemo(() => computeScoreBins(getAllCandidateScores(table), 0, 1, RELIABILITY_BINS), [table]);
  const rows = bins.flatMap(({ right, wrong, total }) => {
    const count = right + wrong;
    return count > 0 ? [[formatPercent(total / count), formatPercent(right / count), formatCount(count)]] : [];
  });
  return (
    <section class="threshold-card" aria-label="All labels">
      <div class="threshold-card-heading">All labels</div>
      <ChartCanvas
        label="Reliability diagram of all labels"
        table={[["mean probability", "share right", "examples"], ...rows]}
        height={chartHeight}
        configure={(palette) => createChartConfiguration(createReliabilityDrawing(bins), table.model, palette)}
        dependencies={[bins]}
      />
      <p class="quiet">calibration error {formatPercent(computeCalibrationError(bins))}</p>
    </section>
  );
}
