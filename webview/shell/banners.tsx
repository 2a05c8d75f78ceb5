import type { JSX } from "preact";
import { useState } from "preact/hooks";
import type { Diagnostic } from "../../src/core/errors.ts";
import { getPrimaryMetrics } from "../../src/core/metrics/metric.ts";
import { connection, status } from "../connection.ts";
import { Icon, IconButton } from "../controls.tsx";
import { useEngineCall } from "../engine-calls.tsx";
import { ActionLink, formatSourceLocation, LocationLink, QueryLink } from "../links.tsx";
import { useLimitedList } from "../list-limit.tsx";
import { openRoleEditor } from "../role-editor/visibility.ts";
import { model, summary, unfiltered, updateView, view } from "../state.ts";
import { FixButtons } from "./error-page.tsx";

/** What the user must know before trusting the numbers: a stale result, a restart, and the experiment's warnings. */
export function Banners(): JSX.Element {
  const { diagnostic, notice, runFailure, newerSourceFile, isRunning } = status.value;
  const { editor } = connection;
  return (
    <>
      {diagnostic && (
        <div class="banner error" role="alert">
          <Icon name="error" />
          <p>
            <strong>Stale: this is the last good result.</strong> <DiagnosticText diagnostic={diagnostic} />
          </p>
          <FixButtons diagnostic={diagnostic} />
        </div>
      )}
      {notice && (
        <div class="banner" role="status">
          <Icon name="info" />
          <p>{notice}</p>
          <IconButton icon="close" label="Dismiss" onClick={() => editor?.dismissNotice()} />
        </div>
      )}
      {runFailure && (
        <div class="banner error" role="alert">
          <Icon name="error" />
          <p>
            {runFailure} This is the last result.{" "}
            <ActionLink onClick={() => editor?.showRunOutput()}>Show its output</ActionLink>
          </p>
          <IconButton icon="close" label="Dismiss" onClick={() => editor?.dismissNotice()} />
        </div>
      )}
      {newerSourceFile && !isRunning && !runFailure && (
        <div class="banner" role="status">
          <Icon name="history" />
          <p>
            These results are older than <LocationLink location={{ file: newerSourceFile }} />.
          </p>
        </div>
      )}
      <MissingModel />
      <InvalidThresholds />
      <MissingRoles />
      <Warnings warnings={summary.value.warnings} />
    </>
  );
}

/** A view can hold thresholds that are out of range, or for a label that is gone. Every request then fails. */
function InvalidThresholds(): JSX.Element | null {
  const skip = !connection.editor || !view.value.thresholds;
  const { diagnostic, retry } = useEngineCall("summaryMetrics", undefined, { skip, scope: unfiltered });
  if (!diagnostic || retry) return null;
  return (
    <div class="banner error" role="alert">
      <Icon name="error" />
      <p>
        {diagnostic.message}{" "}
        <ActionLink onClick={() => updateView({ thresholds: undefined })}>Discard this view’s thresholds</ActionLink>
      </p>
    </div>
  );
}

/** A saved view, a link or a restored tab can name a model that has since been removed or renamed. */
function MissingModel(): JSX.Element | null {
  const requested = view.value.model;
  const displayed = model.value?.name;
  if (requested === undefined || requested === displayed) return null;
  return (
    <div class="banner warning" role="alert">
      <Icon name="warning" />
      <p>
        This view is of the model “{requested}”, which is not in the experiment.
        {displayed !== undefined && ` “${displayed}” is shown instead.`}
      </p>
      <IconButton icon="close" label="Dismiss" onClick={() => updateView({ model: undefined })} />
    </div>
  );
}

/** Offers the role editor for a table that loads with nothing to score, unless the experiment file specifies that. */
function MissingRoles(): JSX.Element | null {
  const [isDismissed, setDismissed] = useState(false);
  const { capabilities, models, metrics, roles, metadata, warnings } = summary.value;
  const { task, topics, columns } = status.value.experiment?.settings ?? {};
  const hasGold =
    roles.examples.gold !== undefined ||
    models.some((candidate) =>
      getPrimaryMetrics(metrics, candidate.metrics).some(({ key }) => candidate.metrics[key] !== null),
    );
  const isGoldOptional = task !== undefined && capabilities.isGoldOptional;
  const missing = [
    ...(hasGold || columns?.gold === "" || isGoldOptional ? [] : ["the gold"]),
    ...(models.length > 0 || (hasGold && metadata.length === 0) || columns?.prediction === "" ? [] : ["a prediction"]),
  ];
  const isIntended = (task !== undefined && metrics.length === 0) || topics !== undefined;
  const isOfferedByWarning = warnings[0]?.fix?.kind === "column";
  if (isOfferedByWarning) return null;
  if (!connection.editor || isDismissed || isIntended || missing.length === 0 || roles.examples.columns.length < 2)
    return null;
  return (
    <div class="banner" role="status">
      <Icon name="info" />
      <p>
        Nothing is scored, because no column was recognized as {missing.join(" or ")}.{" "}
        <ActionLink onClick={openRoleEditor}>Choose columns…</ActionLink>
      </p>
      <IconButton icon="close" label="Dismiss" onClick={() => setDismissed(true)} />
    </div>
  );
}

function Warnings({ warnings }: { warnings: readonly Diagnostic[] }): JSX.Element | null {
  const [visibleWarnings, moreLink] = useLimitedList(warnings, 1);
  const [dismissed, setDismissed] = useState("");
  const warningsKey = warnings.map(({ message }) => message).join();
  if (warningsKey === dismissed || warnings.length === 0) return null;
  return (
    <div class="banner warning" role="status">
      <Icon name="warning" />
      <div>
        {visibleWarnings.map((warning) => (
          <p key={warning.message}>
            <DiagnosticText diagnostic={warning} />
            {warning.fix?.kind === "column" && connection.editor && (
              <>
                · <ActionLink onClick={openRoleEditor}>Choose columns…</ActionLink>
              </>
            )}
          </p>
        ))}
      </div>
      {moreLink}
      <IconButton icon="close" label="Dismiss the warnings" onClick={() => setDismissed(warningsKey)} />
    </div>
  );
}

function DiagnosticText({ diagnostic: { message, file, line, query } }: { diagnostic: Diagnostic }): JSX.Element {
  return (
    <>
      {message} {file && line !== undefined && <LocationLink location={{ file, line }} />}
      {file && line === undefined && !query && (
        <LocationLink location={{ file }}>Open {formatSourceLocation({ file })}</LocationLink>
      )}{" "}
      {query && connection.editor && <QueryLink query={query}>List them</QueryLink>}
    </>
  );
}
