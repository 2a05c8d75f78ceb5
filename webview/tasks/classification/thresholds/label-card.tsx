import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { getLabelName, NO_LABEL } from "../../../../src/core/labels.ts";
import {
  type CandidateScores,
  computeCalibrationError,
  computeDecisionCurve,
  computeScoreBins,
  countAccepted,
  getCandidateScores,
  type ThresholdPoint,
} from "../../../../src/core/metrics/threshold-curves.ts";
import {
  createCellQuery,
  createComparison,
  createErrorsQuery,
  createModelComparison,
  joinWithAnd,
} from "../../../../src/core/query/build.ts";
import { quoteQueryValue } from "../../../../src/core/query/syntax.ts";
import { formatCount, formatPercent } from "../../../../src/core/text/format.ts";
import type { CallResponse } from "../../../../src/engine/protocol.ts";
import { ChartCanvas } from "../../../charts/chart.tsx";
import { useEngineCall } from "../../../engine-calls.tsx";
import { QueryLink } from "../../../links.tsx";
import { LabelName } from "../../../matrix/label-name.tsx";
import { type ChartOptions, plotTitles } from "./display.tsx";
import { createChartConfiguration, getModelStroke } from "./drawing.ts";
import { Handle, type HandleProps, ThresholdInput } from "./handle.tsx";
import { createPlot, RELIABILITY_BINS } from "./plots.ts";
import { thresholdTableScope } from "./table-scope.ts";
import type { ThresholdState, ThresholdTable } from "./threshold-state.ts";

const ACCESSIBLE_ROW_COUNT = 6;

interface Props {
  state: ThresholdState;
  code: number;
  display: ChartOptions;
  chartHeight: number;
}

/** One label's chart, handle and counts. Only the card whose threshold changes is re-rendered. */
export function LabelCard({ state, code, display, chartHeight }: Props): JSX.Element {
  const { table } = state;
  const { model, boundary, probabilities } = table;
  const label = table.labelSet.labels[code];
  const candidateScores = useMemo(() => getCandidateScores(table, code), [table, code]);
  const curve = useMemo(() => computeDecisionCurve(candidateScores), [candidateScores]);
  const isCurve = display.kind === "roc" || display.kind === "precision";
  const curves = useEngineCall(
    "labelCurves",
    { label, others: display.overlaidModels },
    { scope: { ...thresholdTableScope.value, model }, skip: !isCurve },
  ).value;
  const plot = useMemo(() => {
    const overlays = (curves ?? []).map((modelCurves) => selectVisibleCurves(modelCurves, table, display));
    return createPlot(display.kind, display.isLog, { model, candidateScores, curve, probabilities, overlays });
  }, [curve, curves, display]);
  const accessibleTable = useMemo(() => createAccessibleTable(curve.points), [curve]);
  const calibration = useMemo(
    () =>
      display.kind === "reliability" &&
      computeCalibrationError(computeScoreBins(candidateScores, 0, 1, RELIABILITY_BINS)),
    [candidateScores, display.kind],
  );

  const threshold = useMemo(() => state.createThresholdSignal(label), [state, label]).value;
  const stops = curve.points;
  const effectiveThreshold = threshold ?? boundary?.threshold ?? stops[stops.length - 1].threshold;
  const handleProps: HandleProps = { state, label, candidateScores, stops, threshold, effectiveThreshold };
  const counts = getCountLinks(table, label, candidateScores, effectiveThreshold);
  return (
    <section class="threshold-card" aria-label={label} onFocusIn={() => state.setActiveLabel(label)}>
      <div class="threshold-card-heading">
        <QueryLink class="plain-link clipped" query={createComparison("gold", label)} title={label} label={label}>
          <LabelName name={label} />
        </QueryLink>
        <ThresholdInput {...handleProps} placeholder={String(boundary?.threshold ?? "none")} />
      </div>
      <ChartCanvas
        label={`${plotTitles[display.kind]} of ${label}`}
        table={accessibleTable}
        height={chartHeight}
        configure={(palette) => createChartConfiguration(plot, model, palette)}
        dependencies={[plot]}
      >
        <Handle {...handleProps} plot={plot} description={counts.map(({ text }) => text).join(", ")} />
      </ChartCanvas>
      <p class="threshold-card-counts">
        {counts.map(({ text, query, className }) => (
          <QueryLink key={query} class={`plain-link ${className}`} query={query}>
            {text}
          </QueryLink>
        ))}
      </p>
      <p class="clipped quiet">
        {isCurve && <Areas curves={curves ?? []} metric={display.kind === "roc" ? "roc_auc" : "average_precision"} />}
        {calibration !== false && `calibration error ${formatPercent(calibration)}`}
      </p>
    </section>
  );
}

type ModelCurves = CallResponse<"labelCurves">[number];

/** A model with a single score has only one curve, which is drawn as its `rule` curve. */
function selectVisibleCurves(curves: ModelCurves, table: ThresholdTable, display: ChartOptions): ModelCurves {
  const isSelectedModel = curves.model === table.model;
  const hasOneCurve = isSelectedModel ? table.boundary : !curves.rule;
  if (hasOneCurve) return { ...curves, rule: isSelectedModel ? undefined : curves.rest, rest: undefined };
  return display.isOneVsRestVisible ? curves : { ...curves, rest: undefined };
}

function Areas({ curves, metric }: { curves: readonly ModelCurves[]; metric: string }): JSX.Element | null {
  const curvesWithArea = curves.filter(({ areas }) => metric in areas);
  if (curvesWithArea.length === 0) return null;
  const [abbreviation, fullName] =
    metric === "roc_auc" ? ["AUC", "Area under the ROC curve"] : ["AP", "Average precision"];
  const descriptions = curvesWithArea.map(({ model, areas }) => `${model} ${formatPercent(areas[metric])}`);
  return (
    <span title={`${fullName}, one against the rest: ${descriptions.join(", ")}`}>
      {abbreviation}
      {curvesWithArea.map(({ model, areas }) => (
        <span key={model} class="threshold-area">
          {curves.length > 1 && (
            <span style={{ color: `var(--series-${getModelStroke(model, model).series})` }}>{model} </span>
          )}
          {formatPercent(areas[metric])}
        </span>
      ))}
    </span>
  );
}

function getCountLinks(
  { model, boundary, fallback, labelSet, gold }: ThresholdTable,
  label: string,
  candidateScores: CandidateScores,
  threshold: number,
): { text: string; query: string; className: string }[] {
  const { right, wrong } = countAccepted(candidateScores, threshold);
  const predictionQuery = createModelComparison(model, "prediction", label);
  const fallbackLabel = getLabelName(labelSet.labels, fallback);
  // As in the matrix, examples with no gold are not counted.
  const scoredQuery = gold.includes(NO_LABEL) ? `${quoteQueryValue(model)} OR ${createErrorsQuery(model)}` : undefined;
  const belowThreshold = boundary
    ? {
        text: `${formatCount(candidateScores.right.length - right)} missed`,
        query: createCellQuery(model, label, fallbackLabel),
      }
    : {
        text: `${formatCount(candidateScores.right.length + candidateScores.wrong.length - right - wrong)} rejected`,
        query: joinWithAnd(
          createModelComparison(model, "best", label),
          createModelComparison(model, "prediction", fallbackLabel),
          scoredQuery,
        ),
      };
  return [
    { text: `${formatCount(right)} right`, query: createCellQuery(model, label, label), className: "right-ink" },
    {
      text: `${formatCount(wrong)} wrong`,
      query: joinWithAnd(createErrorsQuery(model), predictionQuery),
      className: "wrong-ink",
    },
    { ...belowThreshold, className: "" },
  ];
}

function createAccessibleTable(stops: readonly ThresholdPoint[]): string[][] {
  const stride = Math.ceil(stops.length / ACCESSIBLE_ROW_COUNT);
  const rows = stops.filter((_, index) => index % stride === 0 || index === stops.length - 1);
  return [
    ["threshold", "right", "wrong"],
    ...rows.map(({ threshold, right, wrong }) => [threshold, right, wrong].map(String)),
  ];
}
