import type { JSX } from "preact";
import { MAX_RECORDED_SWAPS } from "../../../src/core/recording.ts";
import { connection } from "../../connection.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { Page } from "../../layout.tsx";
import { AllMetrics } from "../../shell/all-metrics.tsx";
import { model } from "../../state.ts";
import { LabelTable } from "./label-table.tsx";
import { Swaps } from "./swaps.tsx";

export function Overview(): JSX.Element {
  const input = connection.editor ? undefined : { maxSwaps: MAX_RECORDED_SWAPS };
  const response = useEngineCall("labelSetCounts", input, { skip: !model.value });
  if (!model.value) return <p class="notice">Add a model's predictions to see which labels it misses.</p>;
  return (
    <AsyncContent request={response}>
      {({ labels, swaps, swapCount }) => (
        <Page>
          <LabelTable labels={labels} />
          {swaps.length > 0 && <Swaps swaps={swaps} swapCount={swapCount} />}
          <AllMetrics />
        </Page>
      )}
    </AsyncContent>
  );
}
