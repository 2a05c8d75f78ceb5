import { effect } from "@preact/signals";
import type { ComponentProps, JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { createBinaryMetrics } from "../../../../src/core/metrics/confusion.ts";
import { AsyncContent, ErrorNotice, useEngineCall } from "../../../engine-calls.tsx";
import { ConfusionMatrix } from "../../../matrix/confusion-matrix.tsx";
import { createLabelLinks } from "../../../matrix/label-links.ts";
import { Split } from "../../../shell/panes.tsx";
import { isMovingThreshold, modelName, previewedMetrics } from "../../../state.ts";
import { useViewport } from "../../../viewport.ts";
import { Actions } from "./actions.tsx";
import { LabelCharts } from "./label-charts.tsx";
import { thresholdTableScope } from "./table-scope.ts";
import "./thresholds.css";
import { ThresholdState } from "./threshold-state.ts";

/** The minimum widths at which one and two columns of charts fit beside the matrix. */
const SIDE_BY_SIDE_MIN_WIDTH = { oneColumn: 700, twoColumns: 960 };
const COLUMN_WIDTH = 260;

export function Thresholds(): JSX.Element {
  const {
    value: table,
    diagnostic,
    retry,
  } = useEngineCall("thresholdTable", undefined, { scope: thresholdTableScope.value });
  const state = useMemo(() => table && new ThresholdState(table), [table]);
  const body = useRef<HTMLDivElement>(null);
  const { width } = useViewport(body);

  // The header shows the preview whenever the table is loaded, so it is never stale between a commit and its response.
  useLayoutEffect(() => {
    const disposeEffect = effect(() => {
      previewedMetrics.value = state?.computeSummaryMetrics();
      isMovingThreshold.value = state !== undefined && state.live.value !== state.committed.value;
    });
    return () => {
      disposeEffect();
      previewedMetrics.value = undefined;
      isMovingThreshold.value = false;
    };
  }, [state]);

  const matrix = (
    <div class="threshold-matrix">
      {state ? <LiveMatrix state={state} low={width < SIDE_BY_SIDE_MIN_WIDTH.oneColumn} /> : <InitialMatrix />}
    </div>
  );
  const charts = state ? <LabelCharts state={state} /> : <p class="notice">Sorting the scores…</p>;
  return (
    <div ref={body} class="thresholds">
      {state ? <Actions state={state} /> : <div class="threshold-actions" />}
      {diagnostic ? (
        <ErrorNotice diagnostic={diagnostic} retry={retry} />
      ) : (
        width > 0 && <Split id="thresholds" {...getSplitLayout(width, matrix, charts)} />
      )}
    </div>
  );
}

/** In the stacked layout the charts come first, so that the overall metrics are directly below the handles. */
function getSplitLayout(
  width: number,
  matrix: JSX.Element,
  charts: JSX.Element,
): Omit<ComponentProps<typeof Split>, "id"> {
  if (width < SIDE_BY_SIDE_MIN_WIDTH.oneColumn)
    return { direction: "column", sizeRatio: 0.42, first: charts, second: matrix };
  return {
    direction: "row",
    sizeRatio: width < SIDE_BY_SIDE_MIN_WIDTH.twoColumns ? 1 - COLUMN_WIDTH / width : 0.57,
    first: matrix,
    second: charts,
  };
}

/** The placeholder while the threshold table loads. */
function InitialMatrix(): JSX.Element {
  return (
    <AsyncContent request={useEngineCall("confusion", undefined)}>
      {(confusion) => <ConfusionMatrix confusion={confusion} links={createLabelLinks(modelName.value)} />}
    </AsyncContent>
  );
}

function LiveMatrix({ state, low }: { state: ThresholdState; low: boolean }): JSX.Element {
  const { model, boundary, labelSet } = state.table;
  // The rejected column is always present, so that the first drag causes no layout shift.
  const confusion = useMemo(() => ({ ...state.confusion.value, rejects: !boundary }), [state.confusion.value]);
  return (
    <ConfusionMatrix
      confusion={confusion}
      links={createLabelLinks(model)}
      overall={boundary && createBinaryMetrics(labelSet.labels, boundary.positive)}
      isCompact={low}
      marked={state.activeLabel.value}
    />
  );
}
