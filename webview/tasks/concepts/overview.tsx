import type { JSX } from "preact";
import { formatCount, formatCountWithNoun, formatNumber } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { connection } from "../../connection.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { type Bar, Bars, Columns, Page, Section } from "../../layout.tsx";
import { RankedBars } from "../../matrix/summaries.tsx";
import { AllMetrics } from "../../shell/all-metrics.tsx";
import { model, modelName } from "../../state.ts";
import "./concepts.css";
import { Ranking } from "./ranking.tsx";

type Patterns = CallResponse<"conceptPatterns">;
type Pattern = Patterns["misses"][number];

export function Overview(): JSX.Element {
  const response = useEngineCall("conceptPatterns", undefined, { skip: !model.value });
  if (!model.value) return <p class="notice">Add a model's predictions to see how close it comes to the gold.</p>;
  return (
    <Page>
      <Ranking />
      <AsyncContent request={response}>
        {({ depth, tightness, misses, substitutions, missed, extra, unknown }) => (
          <>
            <Columns>
              <Contrast title="Specificity" metricName="Mean depth" contrast={depth} />
              <Contrast title="Tightness" metricName="Similarity within a list" contrast={tightness} />
            </Columns>
            <RankedBars
              title="Misses, by nearest prediction"
              items={misses}
              createBar={(kind) => ({
                ...createErrorBar(kind),
                text: `${formatCount(kind.occurrenceCount)} in ${formatCountWithNoun(kind.examples, "example")}`,
              })}
            />
            {!connection.omitsText && (
              <>
                <div class="concepts-substitutions">
                  <RankedBars title="Substitutions" items={substitutions} createBar={createErrorBar} />
                </div>
                <Columns>
                  <RankedBars title="Missed concepts" items={missed} createBar={createErrorBar} />
                  <RankedBars title="Extra concepts" items={extra} createBar={createErrorBar} />
                </Columns>
              </>
            )}
            {unknown.length > 0 && <RankedBars title="Unknown concepts" items={unknown} createBar={createBar} />}
          </>
        )}
      </AsyncContent>
      <AllMetrics />
    </Page>
  );
}

function createBar({ name, note, occurrenceCount, query }: Pattern): Bar {
  const label = (
    <>
      {name} {note && <span class="quiet">{note}</span>}
    </>
  );
  return { name: label, value: occurrenceCount, query };
}

function createErrorBar(pattern: Pattern): Bar {
  return { ...createBar(pattern), tone: "wrong" };
}

/** A metric for the gold and the model, and the examples in which the model's value is lower, equal and higher. */
function Contrast(props: { title: string; metricName: string; contrast: Patterns["depth"] }): JSX.Element {
  const { gold, predicted, groups } = props.contrast;
  return (
    <Section title={props.title}>
      {gold === null ? (
        <p class="notice">No example has enough known concepts on both sides.</p>
      ) : (
        <>
          <Bars label={props.title} bars={groups.map(createBar)} />
          <p class="quiet">
            {props.metricName}: {modelName.value} {formatNumber(predicted)}, gold {formatNumber(gold)}
          </p>
        </>
      )}
    </Section>
  );
}
