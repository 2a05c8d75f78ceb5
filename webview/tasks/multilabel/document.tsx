import { Fragment, type JSX } from "preact";
import { createComparison, createModelComparison } from "../../../src/core/query/build.ts";
import { formatNumber } from "../../../src/core/text/format.ts";
import type { CallResponse } from "../../../src/engine/protocol.ts";
import { Icon } from "../../controls.tsx";
import { useEngineCall } from "../../engine-calls.tsx";
import { ExplainedText } from "../../explanation/explained-text.tsx";
import type { Bar } from "../../layout.tsx";
import { QueryLink } from "../../links.tsx";
import { RankedBars } from "../../matrix/summaries.tsx";
import { model, modelName, unfiltered } from "../../state.ts";
import type { Example } from "../views.ts";
import "./multilabel.css";

type Label = CallResponse<"labelOutcomes">[number];

const groups = [
  { outcome: "missed", icon: "remove", hint: "In the gold, but not given" },
  { outcome: "extra", icon: "add", hint: "Given, but not in the gold" },
  { outcome: "kept", icon: "check", hint: "In the gold, and given" },
  { outcome: "given", icon: "dash", hint: "Given to an example with no gold" },
] as const;

function createLabelQuery({ label, outcome }: Label): string {
  if (outcome === "unused") return createComparison("gold", label);
  return createModelComparison(modelName.value, outcome === "given" ? "prediction" : outcome, label);
}

export function Document({ example }: { example: Example }): JSX.Element {
  const labels =
    useEngineCall("labelOutcomes", { row: example.row }, { skip: !model.value, scope: unfiltered }).currentValue ?? [];
  const nonEmptyGroups = groups
    .map((group) => ({ ...group, members: labels.filter(({ outcome }) => outcome === group.outcome) }))
    .filter(({ members }) => members.length > 0);
  const findFirstLabel = (targetOutcome: Label["outcome"]): string | undefined =>
    labels.find(({ outcome }) => outcome === targetOutcome)?.label;
  // Explains an extra label against a missed one or, failing that, the first available label.
  const gold = findFirstLabel("missed") ?? (findFirstLabel("extra") ? undefined : findFirstLabel("kept"));
  const prediction = findFirstLabel("extra") ?? gold ?? findFirstLabel("given");
  const scored = labels.filter(({ score }) => score !== undefined);
  return (
    <div class="multilabel-document">
      <dl class="multilabel-outcomes" aria-label="Labels of this example">
        {nonEmptyGroups.map(({ outcome, icon, hint, members }) => (
          <Fragment key={outcome}>
            <dt title={hint}>{outcome}</dt>
            <dd class="toolbar">
              {members.map((member) => (
                <QueryLink key={member.label} class={`multilabel-chip ${outcome}`} query={createLabelQuery(member)}>
                  <Icon name={icon} />
                  {member.label}
                </QueryLink>
              ))}
            </dd>
          </Fragment>
        ))}
      </dl>
      <ExplainedText example={{ ...example, gold, prediction }}>
        {scored.length > 0 && <Scores labels={scored} />}
      </ExplainedText>
    </div>
  );
}

/** The example's gold and predicted labels come first, whatever their scores. */
function Scores({ labels }: { labels: readonly Label[] }): JSX.Element {
  // Margins can be negative, so the bars start at the minimum score.
  const minScore = Math.min(0, labels.at(-1)?.score ?? 0);
  const createBar = (entry: Label): Bar => {
    const { label, outcome, score = 0 } = entry;
    return {
      name: (
        <>
          {label} <span class="quiet">{outcome !== "unused" && outcome}</span>
        </>
      ),
      value: score - minScore,
      text: formatNumber(score),
      tone: outcome === "kept" ? "right" : outcome === "missed" || outcome === "extra" ? "wrong" : undefined,
      query: createLabelQuery(entry),
    };
  };
  const ordered = labels.toSorted(
    (findFirstLabel, second) => Number(findFirstLabel.outcome === "unused") - Number(second.outcome === "unused"),
  );
  return <RankedBars title="Scores" items={ordered} createBar={createBar} />;
}
