import type { JSX } from "preact";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { connection } from "../../connection.ts";
import { AsyncContent, useEngineCall } from "../../engine-calls.tsx";
import { Columns, Page } from "../../layout.tsx";
import { RankedBars } from "../../matrix/summaries.tsx";
import { model } from "../../state.ts";
import { ScoreTable } from "../../structures/score-table.tsx";

type OverviewData = CallResponse<"alignmentOverview">;

export function Overview(): JSX.Element {
  const response = useEngineCall("alignmentOverview", undefined, { skip: !model.value });
  if (!model.value) return <p class="notice">Add an aligner's links to see which words it aligns wrongly.</p>;
  return (
    <AsyncContent request={response}>
      {({ errors, byLength }) => (
        <Page>
          <Columns>
            <ErrorRanking title="Missed pairs" errors={errors.missed} />
            <ErrorRanking title="Extra pairs" errors={errors.extra} />
          </Columns>
          <ScoreTable title="By sentence length" heading="source words" breakdown={byLength} />
          <Columns>
            <ErrorRanking title="Wrong source words" errors={errors.wrong_source} />
            <ErrorRanking title="Wrong target words" errors={errors.wrong_target} />
          </Columns>
        </Page>
      )}
    </AsyncContent>
  );
}

function ErrorRanking({
  title,
  errors,
}: {
  title: string;
  errors: OverviewData["errors"]["missed"];
}): JSX.Element | null {
  if (connection.omitsText) return null;
  return (
    <RankedBars
      title={title}
      items={errors}
      createBar={({ name, count, query }) => ({
        name: name
          .split(" ")
          .flatMap((word, index) => [index > 0 && <span class="quiet"> ↔ </span>, <bdi key={index}>{word}</bdi>]),
        value: count,
        query,
        tone: "wrong",
      })}
    />
  );
}
