import type { JSX } from "preact";
import { formatPercent } from "../../../src/core/text/format.ts";
import { useEngineCall } from "../../engine-calls.tsx";
import { ExplainedText } from "../../explanation/explained-text.tsx";
import { Bars, Section } from "../../layout.tsx";
import { unfiltered } from "../../state.ts";
import type { Example } from "../views.ts";

export function Document({ example }: { example: Example }): JSX.Element {
  const proportions = useEngineCall("topicProportions", { row: example.row }, { scope: unfiltered }).currentValue ?? [];
  const bars = proportions.map(({ name, query, proportion }) => ({
    name,
    query,
    value: proportion,
    text: `${formatPercent(proportion)}%`,
  }));
  return (
    <>
      <ExplainedText example={example} />
      {bars.length > 0 && (
        <Section title="Topics">
          <Bars label="This document's topics" bars={bars} maxValue={1} />
        </Section>
      )}
    </>
  );
}
