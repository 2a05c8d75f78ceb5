import type { JSX } from "preact";
import { createComparison } from "../../../src/core/query/build.ts";
import { formatNumber } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { useEngineCall } from "../../engine-calls.tsx";
import { ExplainedText } from "../../explanation/explained-text.tsx";
import { type Bar, Bars, Section } from "../../layout.tsx";
import { useLimit } from "../../list-limit.tsx";
import { model } from "../../state.ts";
import type { Example } from "../views.ts";

const INITIAL_SCORE_COUNT = 6;

export function Document({ example }: { example: Example }): JSX.Element {
  const { value: labelScores, diagnostic } = useEngineCall("labelScores", { row: example.row }, { skip: !model.value });
  return (
    <ExplainedText
      example={example}
      ranked={labelScores?.scores.map(({ label }) => label)}
      isRanking={!labelScores && !diagnostic}
    >
      {labelScores?.rawPrediction !== undefined && (
        <Section title="Answer, which matches no label">
          <p class="document-text">{labelScores.rawPrediction}</p>
        </Section>
      )}
      {labelScores && labelScores.scores.length > 0 && <Scores example={example} {...labelScores} />}
    </ExplainedText>
  );
}

function Scores({ example, scores, probabilities }: { example: Example } & CallResponse<"labelScores">): JSX.Element {
  const [limit, renderShowMore] = useLimit(INITIAL_SCORE_COUNT);
  const visibleScores = scores.filter(({ label }, rank) => rank < limit || label === example.gold);
  // Margins can be negative, so the bars start at the minimum score.
  const minScore = Math.min(0, scores[scores.length - 1].score);
  const bars = visibleScores.map(({ label, score }): Bar => {
    const role = label === example.gold ? "gold" : label === example.prediction ? "predicted" : undefined;
    return {
      name: (
        <>
          {label} <span class="quiet">{role}</span>
        </>
      ),
      value: score - minScore,
      text: formatNumber(score),
      tone: role && (role === "gold" ? "right" : "wrong"),
      query: createComparison("gold", label),
    };
  });
  return (
    <Section title={probabilities ? "Probabilities" : "Scores"} tools={renderShowMore(scores.length)}>
      <Bars label="Scores" bars={bars} maxValue={probabilities ? 1 : undefined} />
    </Section>
  );
}
