import type { ComponentChildren, JSX } from "preact";
import type { ParseOverview } from "../../src/core/metrics/breakdowns.ts";
import { createPairLinks, labelFieldNames, tagFieldNames } from "../../src/core/metrics/label-pairs.ts";
import { AsyncContent, useEngineCall } from "../engine-calls.tsx";
import { Bars, Page, Section } from "../layout.tsx";
import { ConfusionMatrix } from "../matrix/confusion-matrix.tsx";
import { TopConfusions } from "../matrix/summaries.tsx";
import { AllMetrics } from "../shell/all-metrics.tsx";
import { model, modelName } from "../state.ts";
import { ScoreTable } from "./score-table.tsx";

interface Props {
  call: "bracketOverview" | "arcOverview";
  /** The task's noun for a label, such as "relation". */
  label: string;
  /** Renders the task's label confusion matrix. */
  children(confusion: ParseOverview["labels"]): ComponentChildren;
}

export function ParserOverview({ call, label, children }: Props): JSX.Element {
  const response = useEngineCall(call, undefined, { skip: !model.value });
  if (!model.value) return <p class="notice">Add a parser's output as a model to see where it goes wrong.</p>;
  return (
    <AsyncContent request={response}>
      {({ errors, byLabel, byLength, byArcLength, labels, tags }) => (
        <Page>
          <Section title="Errors">
            <Bars
              label="Errors"
              bars={errors.map(({ name, count, query }) => ({ name, query, value: count, tone: "wrong" }))}
            />
          </Section>
          <ScoreTable title={`By ${label}`} heading={label} breakdown={byLabel} />
          {byArcLength && <ScoreTable title="By arc length" heading="length" breakdown={byArcLength} />}
          <ScoreTable title="By sentence length" heading="words" breakdown={byLength} />
          <TopConfusions confusion={labels} links={createPairLinks(modelName.value, labelFieldNames)} />
          {children(labels)}
          <ConfusionMatrix
            title="Tags"
            noun="word"
            confusion={tags}
            links={createPairLinks(modelName.value, tagFieldNames)}
          />
          <AllMetrics />
        </Page>
      )}
    </AsyncContent>
  );
}
