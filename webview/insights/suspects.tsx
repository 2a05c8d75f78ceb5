import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { formatCountWithNoun } from "../../src/core/text/format.ts";
import type { CallResponse } from "../../src/engine/protocol.ts";
import { Icon } from "../controls.tsx";
import { ErrorNotice, useEngineCall } from "../engine-calls.tsx";
import { currentExampleId } from "../examples/current-example.ts";
import { Listbox, useListState } from "../examples/listbox.tsx";
import { Section } from "../layout.tsx";
import { QueryLink } from "../links.tsx";
import { lastSaveError, saveNote, UNSCOPED } from "../notes/saving.ts";
import { getShortcutKey, KeyButton } from "../notes/shortcuts.tsx";
import { summary } from "../state.ts";

type Suspect = CallResponse<"likelySuspects">["suspects"][number];

const MAX_VISIBLE_ROWS = 10;

/** By shortcut key, the action on the open example's label. */
const reviewActions: Record<string, { title: string; getLabel(suspect: Omit<Suspect, "text">): string; step: number }> =
  {
    a: { title: "Accept the suggestion", getLabel: ({ suggested }) => suggested, step: 1 },
    k: { title: "Keep the label", getLabel: ({ gold }) => gold, step: 1 },
    u: { title: "Undo", getLabel: () => "", step: 0 },
  };

export function Suspects(): JSX.Element {
  const [total, setTotal] = useState(0);
  const listState = useListState(total);
  const response = useEngineCall("likelySuspects", listState.range);
  const { suspects = [], start = 0 } = response.value ?? {};
  useLayoutEffect(() => setTotal(response.value?.total ?? 0), [response.value]);
  const labels = useEngineCall(
    "reviewedLabels",
    { ids: suspects.map((suspect) => suspect.id) },
    { scope: UNSCOPED },
  ).value;
  const reviewed = new Map(labels);
  const currentId = currentExampleId.value;
  const indexInPage = suspects.findIndex((suspect) => suspect.id === currentId);
  const skip = currentId === undefined || indexInPage >= 0 || total <= suspects.length;
  const outsidePage = useEngineCall("findLikelySuspect", { id: currentId ?? "" }, { skip }).currentValue;
  const current = indexInPage >= 0 ? { index: start + indexInPage, suspect: suspects[indexInPage] } : outsidePage;

  const applyReviewAction = (key: string): void => {
    if (!current) return;
    void saveNote({ id: current.suspect.id, label: reviewActions[key].getLabel(current.suspect) });
    listState.setPendingIndex(Math.min(total - 1, current.index + reviewActions[key].step));
    listState.scroller.current?.focus();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    const key = getShortcutKey(event) ?? "";
    if (!Object.hasOwn(reviewActions, key)) return;
    applyReviewAction(key);
    event.preventDefault();
  };

  const { example } = summary.value.nouns;
  const failure = lastSaveError.value;
  return (
    <Section
      title="Likely mislabelled"
      tools={total > 0 && <QueryLink query="suspect">{formatCountWithNoun(total, example)}</QueryLink>}
    >
      {response.diagnostic && <ErrorNotice diagnostic={response.diagnostic} retry={response.retry} />}
      {response.value?.total === 0 && <p class="notice">No {example} looks mislabelled.</p>}
      <Listbox
        listState={listState}
        label="Likely mislabelled"
        class="insights-suspects"
        maxRows={MAX_VISIBLE_ROWS}
        total={total}
        page={{ start, items: suspects }}
        selected={currentId}
        onKeyDown={onKeyDown}
      >
        {(suspect) => <SuspectLine suspect={suspect} reviewed={reviewed.get(suspect.id)} />}
      </Listbox>
      {failure && failure.id !== currentId && <ErrorNotice diagnostic={failure.diagnostic} />}
      {total > 0 && (
        <p class="insights-caption review-actions">
          {Object.entries(reviewActions).map(([key, { title }]) => (
            <KeyButton
              key={key}
              letter={key}
              title={title}
              disabled={!current}
              onClick={() => applyReviewAction(key)}
            />
          ))}
        </p>
      )}
    </Section>
  );
}

function SuspectLine({ suspect, reviewed }: { suspect: Suspect; reviewed?: string }): JSX.Element {
  const { id, text, gold, suggested, confident, agreeing } = suspect;
  const modelCount = summary.value.models.length;
  const [icon, state] =
    reviewed === undefined
      ? ["question", "not reviewed"]
      : reviewed === gold
        ? ["check", "kept"]
        : ["edit", "corrected"];
  const reasons = [
    confident && "Confident learning flags it.",
    modelCount > 1 && `${agreeing} of ${modelCount} models say ${suggested}.`,
  ];
  return (
    <>
      <span
        class={`verdict ${reviewed === undefined ? "quiet" : "right-ink"}`}
        role="img"
        aria-label={state}
        title={state}
      >
        <Icon name={icon} />
      </span>
      <span class="example-snippet clipped">{text || id}</span>
      <span class="clipped" title={`labelled ${gold}, suggested ${suggested}`}>
        {reviewed === undefined && `${gold} → ${suggested}?`}
        {reviewed !== undefined && reviewed !== gold && <s>{gold}</s>} <span class="right-ink">{reviewed}</span>
      </span>
      {modelCount > 1 && (
        <span class="insights-evidence" title={reasons.filter(Boolean).join(" ")}>
          {agreeing}/{modelCount} models
        </span>
      )}
    </>
  );
}
