import type { JSX } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { Columns, Page } from "../../layout.tsx";
import { ConfusionMatrix } from "../../matrix/confusion-matrix.tsx";
import { estimateMatrixWidth } from "../../matrix/geometry.ts";
import { createLabelLinks } from "../../matrix/label-links.ts";
import { GoldDistribution, PredictedDistribution, TopConfusions } from "../../matrix/summaries.tsx";
import { useCellChanges } from "../../runs/change.tsx";
import { AllMetrics } from "../../shell/all-metrics.tsx";
import { requiredWidth } from "../../shell/width.ts";
import { modelName } from "../../state.ts";

/** A matrix with more labels scrolls anyway, so it requests no extra width from the example list. */
const MAX_FITTED_LABELS = 28;
/** Two names longer than this do not fit beside a bar in half a tab. */
const MAX_SHORT_NAME_LENGTH = 10;

export function Overview(): JSX.Element {
  const links = createLabelLinks(modelName.value);
  const getCellChange = useCellChanges();
  const response = useEngineCall("confusion", undefined);
  const labels = response.value?.labels;
  const matrixWidth = labels && (labels.length > MAX_FITTED_LABELS ? 0 : estimateMatrixWidth(labels));
  useLayoutEffect(() => {
    if (matrixWidth !== undefined) requiredWidth.value = matrixWidth;
  }, [matrixWidth]);
  return (
    <AsyncContent request={response}>
      {(confusion) =>
        !confusion.counts.some((count, cell) => count > 0 && confusion.gold[cell] >= 0) ? (
          <Page>
            <p class="notice">Nothing here has a gold label, so nothing is scored.</p>
            <PredictedDistribution confusion={confusion} links={links} />
          </Page>
        ) : (
          <Page>
            <ConfusionMatrix confusion={confusion} links={links} getChange={getCellChange} />
            <Columns wide={confusion.labels.some((label) => label.length > MAX_SHORT_NAME_LENGTH)}>
              <TopConfusions confusion={confusion} links={links} />
              <GoldDistribution confusion={confusion} links={links} />
            </Columns>
            <AllMetrics />
          </Page>
        )
      }
    </AsyncContent>
  );
}
