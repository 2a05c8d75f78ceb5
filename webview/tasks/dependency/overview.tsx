import type { JSX } from "preact";
import { createPairLinks, labelFieldNames } from "../../../src/core/metrics/label-pairs.ts";
import { ConfusionMatrix } from "../../matrix/confusion-matrix.tsx";
import { modelName } from "../../state.ts";
import { ParserOverview } from "../../structures/parser-overview.tsx";

export function Overview(): JSX.Element {
  const links = createPairLinks(modelName.value, labelFieldNames);
  return (
    <ParserOverview call="arcOverview" label="relation">
      {(confusion) => (
        <ConfusionMatrix title="Relations, whatever the head" noun="arc" confusion={confusion} links={links} />
      )}
    </ParserOverview>
  );
}
