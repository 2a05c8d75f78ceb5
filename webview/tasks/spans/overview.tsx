import type { JSX } from "preact";
import { formatCount, formatPercent } from "../../../src/core/text/format.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { Bars, Page, Section } from "../../layout.tsx";
import { RankedBars } from "../../matrix/summaries.tsx";
import { AllMetrics } from "../../shell/all-metrics.tsx";
import { model } from "../../state.ts";
import { EntityMatrix } from "./entity-matrix.tsx";
import { errorKindLabels, type Overview as OverviewData } from "./error-kinds.ts";
import "./spans.css";

export function Overview(): JSX.Element {
  const response = useEngineCall("spanOverview", undefined, { skip: !model.value });
  if (!model.value) return <p class="notice">Add a model's predictions to see which spans it gets wrong.</p>;
  return (
    <AsyncContent request={response}>
      {(overview) => (
        <Page>
          <EntityMatrix overview={overview} />
          {overview.kinds.some(({ count }) => count > 0) && <ErrorKinds errors={overview.kinds} />}
          {overview.strings.length > 0 && <WrongStrings {...overview} />}
          <AllMetrics />
        </Page>
      )}
    </AsyncContent>
  );
}

function ErrorKinds({ errors }: { errors: OverviewData["kinds"] }): JSX.Element {
  const bars = errors
    .toSorted((first, second) => second.gain - first.gain)
    .map(({ kind, count, gain, query }) => ({
      name: (
        <span title={errorKindLabels[kind].hint}>
          {errorKindLabels[kind].title} <span class="quiet">{formatCount(count)}</span>
        </span>
      ),
      value: gain,
      text: `+${formatPercent(gain)}`,
      query: count > 0 ? query : undefined,
      tone: "wrong" as const,
    }));
  return (
    <Section title="Errors by kind" tools={<span class="quiet spans-note">F1 gained by fixing them</span>}>
      <Bars label="Errors by kind" bars={bars} />
    </Section>
  );
}

function WrongStrings({ strings, margins }: OverviewData): JSX.Element {
  function formatOutcome({ gold, predicted }: OverviewData["strings"][number]["mostFrequentCell"]): string {
    if (gold === margins.spurious) return `spurious ${predicted}`;
    if (predicted === margins.missed) return `missed ${gold}`;
    return predicted === margins.boundary ? `${gold} boundary` : `${gold} → ${predicted}`;
  }
  return (
    <RankedBars
      title="Wrong strings"
      items={strings}
      createBar={({ text, mostFrequentCell, count, query }) => ({
        name: (
          <>
            <bdi>{text}</bdi> <span class="quiet spans-note">{formatOutcome(mostFrequentCell)}</span>
          </>
        ),
        value: count,
        query,
        tone: "wrong",
      })}
    />
  );
}
