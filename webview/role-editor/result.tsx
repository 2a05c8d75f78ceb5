import type { JSX } from "preact";
import type { Diagnostic } from "../../src/core/errors.ts";
import { getPrimaryMetrics } from "../../src/core/metrics/metric.ts";
import { formatCountWithNoun, formatMetric } from "../../src/core/text/format.ts";
import type { Summary } from "../../src/engine/protocol.ts";
import { Button, Icon } from "../controls.tsx";
import { LocationLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { CoverageNote } from "../shell/coverage.tsx";
import { fixTitles } from "../shell/error-page.tsx";
import type { DraftState } from "./use-draft.ts";

const MAX_INITIAL_WARNINGS = 2;

/** The result of loading the draft: each model's primary metric, or the load error. */
export function DraftResult({ draft }: { draft: DraftState }): JSX.Element {
  const { preview, isLoading, resolutions, saveError } = draft;
  const { diagnostic, summary } = (!isLoading && preview) || {};
  const ambiguities = [
    ...resolutions.map((resolution) => resolution.diagnostic),
    ...(diagnostic?.interpretations?.length ? [diagnostic] : []),
  ];
  return (
    <div class="role-result">
      {ambiguities.map((ambiguity, index) => (
        <Interpretations key={index} draft={draft} diagnostic={ambiguity} index={index} />
      ))}
      <div role="status" aria-label="Result" aria-busy={isLoading}>
        {isLoading && (
          <p class="role-message quiet">
            <Icon name="sync" /> Loading…
          </p>
        )}
        {diagnostic && !ambiguities.includes(diagnostic) && <LoadError draft={draft} diagnostic={diagnostic} />}
        {summary && <Metrics summary={summary} />}
        {saveError && <LoadError draft={draft} diagnostic={saveError} />}
      </div>
    </div>
  );
}

function Interpretations({
  draft,
  diagnostic,
  index,
}: {
  draft: DraftState;
  diagnostic: Diagnostic;
  index: number;
}): JSX.Element {
  const selected = draft.resolutions.at(index)?.selected;
  return (
    <div class="role-interpretations" role="group" aria-label="Interpretations">
      <p class="role-message">
        <Icon name="question" /> <span>{diagnostic.reason ?? diagnostic.message}</span>
      </p>
      <div class="toolbar">
        {diagnostic.interpretations?.map((interpretation) => (
          <button
            key={interpretation.description}
            type="button"
            aria-pressed={interpretation === selected}
            onClick={() => draft.selectInterpretation(index, diagnostic, interpretation)}
          >
            <Icon name={interpretation === selected ? "pass-filled" : "circle-large"} />
            {interpretation.description}
          </button>
        ))}
      </div>
    </div>
  );
}

function LoadError({
  draft,
  diagnostic: { message, reason, file, line, fix },
}: {
  draft: DraftState;
  diagnostic: Diagnostic;
}): JSX.Element {
  return (
    <>
      <p class="role-message">
        <Icon name="error" />
        <span>
          {reason ?? message} {file && <LocationLink location={{ file, line }} />}
        </span>
      </p>
      {fix && fix.kind !== "column" && (
        <p>
          <Button onClick={() => void draft.applyFix(fix)}>{fixTitles[fix.kind]}</Button>
        </p>
      )}
    </>
  );
}

function Metrics({ summary: { models, metrics, examples, nouns, warnings } }: { summary: Summary }): JSX.Element {
  const [visibleWarnings, moreLink] = useLimitedList(warnings, MAX_INITIAL_WARNINGS);
  const exampleCount = formatCountWithNoun(examples, nouns.example);
  return (
    <>
      {models.length === 0 && (
        <p class="role-message">
          <Icon name="info" /> {exampleCount} and no model. To score one, choose its prediction or its scores, and the
          gold.
        </p>
      )}
      {models.map((model) => {
        const [metric] = getPrimaryMetrics(metrics, model.metrics);
        const value = metric && model.metrics[metric.key];
        const coverage = metric && model.coverage?.[metric.key];
        return (
          <p key={model.name} class="role-metric">
            {typeof value === "number" ? (
              <>
                {metric.title} <strong>{formatMetric(metric, value)}</strong>
                <CoverageNote fraction={coverage} /> for <code>{model.name}</code> on {exampleCount}
              </>
            ) : (
              <>
                <code>{model.name}</code> has no metric on {exampleCount}. To score it, choose the gold.
              </>
            )}
          </p>
        );
      })}
      {visibleWarnings.map(({ message }) => (
        <p key={message} class="role-message">
          <Icon name="warning" /> <span>{message}</span>
        </p>
      ))}
      {moreLink}
    </>
  );
}
