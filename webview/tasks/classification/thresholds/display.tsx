import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Checkbox, type Choice, SegmentedControl } from "../../../controls.tsx";
import { useLimitedList } from "../../../list-limit.tsx";
import { getViewOption, summary } from "../../../state.ts";
import { getModelStroke, ONE_VS_REST_DASH } from "./drawing.ts";
import type { PlotKind } from "./plots.ts";
import type { ThresholdTable } from "./threshold-state.ts";

/** The options shared by all labels' charts. */
export interface ChartOptions {
  kind: PlotKind;
  isLog: boolean;
  isOneVsRestVisible: boolean;
  overlaidModels: string[];
}

export const plotTitles: Record<PlotKind, string> = {
  roc: "ROC curve",
  precision: "Precision-recall curve",
  scores: "Score distributions",
  reliability: "Reliability diagram",
};

const shortTitles: Record<PlotKind, string> = {
  roc: "ROC",
  precision: "PR",
  scores: "Scores",
  reliability: "Reliability",
};

const axisDescriptions: Record<PlotKind, string> = {
  roc: "↑ recall  → false-positive rate",
  precision: "↑ precision  → recall",
  scores: "↑ right  ↓ wrong (square-root scale)  → score",
  reliability: "↑ share right  → probability",
};

const INITIAL_MODEL_COUNT = 4;

const getKindOption = (): ReturnType<typeof getViewOption<PlotKind>> =>
  getViewOption<PlotKind>("threshold chart", "roc");
const getLogOption = (): ReturnType<typeof getViewOption<boolean>> => getViewOption("log axis", true);
const getOneVsRestOption = (): ReturnType<typeof getViewOption<boolean>> => getViewOption("against rest", true);
const getOverlayOption = (model: string): ReturnType<typeof getViewOption<boolean>> =>
  getViewOption(`overlay ${model}`, false);

function getOtherModels({ model }: ThresholdTable): string[] {
  return summary.value.models.filter(({ name, hasScores }) => hasScores && name !== model).map(({ name }) => name);
}

/** Returns the same object until an option changes, since a new object rebuilds every chart. */
export function useChartOptions(table: ThresholdTable): ChartOptions {
  const [kind] = getKindOption();
  const display = {
    kind: kind in plotTitles && (kind !== "reliability" || table.probabilities) ? kind : "roc",
    isLog: getLogOption()[0],
    isOneVsRestVisible: getOneVsRestOption()[0],
    overlaidModels: getOtherModels(table).filter((model) => getOverlayOption(model)[0]),
  };
  return useMemo(() => display, [JSON.stringify(display)]);
}

export function PlotKindSelector({ table, display }: { table: ThresholdTable; display: ChartOptions }): JSX.Element {
  const choices = (Object.keys(plotTitles) as PlotKind[])
    .filter((kind) => kind !== "reliability" || table.probabilities)
    .map((kind): Choice<PlotKind> => ({ value: kind, title: shortTitles[kind], hint: plotTitles[kind] }));
  return <SegmentedControl label="Chart" value={display.kind} choices={choices} onChange={getKindOption()[1]} />;
}

/** One legend for all charts: it names the axes, and has a checkbox for each line. */
export function Legend({ table, display }: { table: ThresholdTable; display: ChartOptions }): JSX.Element {
  const { kind, isLog, isOneVsRestVisible, overlaidModels } = display;
  const isCurve = kind === "roc" || kind === "precision";
  const [models, showMoreButton] = useLimitedList(getOtherModels(table), INITIAL_MODEL_COUNT);
  return (
    <div class="toolbar threshold-legend">
      <span class="quiet">{axisDescriptions[kind]}</span>
      {kind === "roc" && (
        <Checkbox checked={isLog} onChange={getLogOption()[1]}>
          log
        </Checkbox>
      )}
      {isCurve && !table.boundary && (
        <Checkbox checked={isOneVsRestVisible} onChange={getOneVsRestOption()[1]}>
          <Swatch {...getModelStroke(table.model, table.model)} dash={ONE_VS_REST_DASH} /> one against rest
        </Checkbox>
      )}
      {isCurve &&
        models.map((model) => (
          <Checkbox key={model} checked={overlaidModels.includes(model)} onChange={getOverlayOption(model)[1]}>
            <Swatch {...getModelStroke(model, table.model)} /> {model}
          </Checkbox>
        ))}
      {isCurve && showMoreButton}
    </div>
  );
}

function Swatch({ series, dash }: { series: number; dash: number[] }): JSX.Element {
  return (
    <svg width="18" height="8" aria-hidden="true">
      <path d="M0 4H18" stroke={`var(--series-${series})`} stroke-width="2" stroke-dasharray={dash.join(" ")} />
    </svg>
  );
}
